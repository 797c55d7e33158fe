# Shared by the run scripts: installs missing packages, then configures and builds. Source it.
#
#   SDFGL_BUILD_DIR             where builds go (default: build/ in the checkout)
#   CMAKE_BUILD_PARALLEL_LEVEL  how many jobs run at once (default: one a core)
#   SDFGL_WERROR                ON makes warnings errors

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_root=${SDFGL_BUILD_DIR:-$root/build}
[[ $build_root == /* ]] || build_root=$PWD/$build_root
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}

core_packages=(g++ cmake ninja-build libglm-dev libxsimd-dev)
drawing_packages=(nlohmann-json3-dev libstb-dev libegl-dev libegl-mesa0 libgl1-mesa-dri)
mesh_packages=(libassimp-dev libtinygltf-dev libzip-dev)
glslang_packages=(glslang-dev glslang-tools spirv-tools)
test_packages=("${core_packages[@]}" "${drawing_packages[@]}" "${glslang_packages[@]}"
  "${mesh_packages[@]}" catch2 libcoin-dev libopengl-dev libgl-dev libglu1-mesa-dev)

# For checks that call the compiler directly.
strict_flags=(-std=c++20 -I "$root/include" -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)

have_command() { command -v "$1" >/dev/null; }

have_header() {
  local prefix prefixes flags=(-E -x c++)
  IFS=: read -ra prefixes <<<"${CMAKE_PREFIX_PATH:-}:/usr/local"
  for prefix in "${prefixes[@]}"; do flags+=(-I "$prefix/include"); done
  printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" |
    "${CXX:-c++}" "${flags[@]}" - >/dev/null 2>&1
}

# Looks for what a Debian package provides, so that a copy from any other source counts too.
have_package() {
  case $1 in
    g++) have_command "${CXX:-c++}" ;;
    ninja-build) have_command ninja ;;
    glslang-tools) have_command glslangValidator ;;
    spirv-tools) have_command spirv-val ;;
    xvfb) have_command Xvfb ;;
    admesh | prusa-slicer) have_command "$1" ;;
    cmake | git | clang | clang-format | clang-tidy | chromium | xdotool) have_command "$1" ;;
    libglm-dev) have_header glm/glm.hpp ;;
    libxsimd-dev) have_header xsimd/xsimd.hpp ;;
    nlohmann-json3-dev) have_header nlohmann/json.hpp ;;
    libstb-dev) have_header stb/stb_image_write.h || have_header stb_image_write.h ;;
    libassimp-dev) have_header assimp/Exporter.hpp ;;
    libtinygltf-dev) have_header tiny_gltf.h ;;
    libzip-dev) have_header zip.h ;;
    libegl-dev) have_header EGL/egl.h ;;
    libgl-dev) have_header GL/gl.h ;;
    libglu1-mesa-dev) have_header GL/glu.h ;;
    glslang-dev) have_header glslang/Public/ShaderLang.h ;;
    catch2) have_header catch2/catch.hpp || have_header catch2/catch_all.hpp ;;
    libcoin-dev) have_header Inventor/SoDB.h ;;
    libglfw3-dev) have_header GLFW/glfw3.h ;;
    libbenchmark-dev) have_header benchmark/benchmark.h ;;
    # Drivers and run-time libraries: only Debian's database knows about those.
    *) ! have_command dpkg-query ||
      [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]] ;;
  esac
}

# require PACKAGE...: installs those that are missing on Debian and Ubuntu; elsewhere, names them.
require() {
  local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  for package; do have_package "$package" || missing+=("$package"); done
  [[ ${#missing[@]} -gt 0 ]] || return 0

  if ! have_command apt-get; then
    echo "Install your system's equivalents of these Debian packages: ${missing[*]}" >&2
    exit 1
  fi
  if [[ $EUID -ne 0 ]]; then
    if ! have_command sudo; then
      echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
      exit 1
    fi
    as_root=(sudo "${as_root[@]}")
  fi
  echo "Installing missing packages with apt-get: ${missing[*]}" >&2
  "${as_root[@]}" apt-get -qq update >&2 || echo "Going on with the old package lists." >&2
  "${as_root[@]}" apt-get -qq -y install --no-install-recommends "${missing[@]}" >&2
}

# configure NAME [CMAKE_ARGUMENT...]: sets up $build_root/NAME, with nothing enabled by default.
configure() {
  cmake -S "$root" -B "$build_root/$1" -G Ninja --log-level=WARNING --no-warn-unused-cli \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DSDFGL_BUILD_TESTS=OFF -DSDFGL_BUILD_EXAMPLES=OFF \
    -DSDFGL_WERROR="${SDFGL_WERROR:-OFF}" "${@:2}" >/dev/null
}

# fresh_folder NAME: empties $build_root/NAME and prints its path.
fresh_folder() {
  rm -rf "${build_root:?}/$1"
  mkdir -p "$build_root/$1"
  echo "$build_root/$1"
}

# build NAME [TARGET...]
build() { ninja -C "$build_root/$1" -j "$jobs" -k 0 "${@:2}" >&2; }

# run_tests NAME [SUITE [CATCH_ARGUMENT...]]: builds and runs every suite, or one.
run_tests() {
  if [[ $# -eq 1 ]]; then
    build "$1"
    ctest --test-dir "$build_root/$1" -j "$jobs" --output-on-failure --no-tests=error
  else
    build "$1" "$2_tests"
    MESA_SHADER_CACHE_DISABLE=true "$build_root/$1/tests/$2_tests" "${@:3}"
  fi
}
