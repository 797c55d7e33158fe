# Defines sdfgl::sdfgl, and each optional target whose dependencies are on this machine. The source
# tree and the installed package both run this file, so an installation is not tied to the libraries
# that were present when it was made. Reads sdfgl_INCLUDE_DIR.

option(SDFGL_USE_XSIMD "Evaluate batches of points with xsimd, if it is found" ON)

# Defines sdfgl::<name> if every WHEN variable is true. Sets sdfgl_<name>_FOUND and
# sdfgl_<name>_NEEDS.
function(sdfgl_add_component name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NEEDS" "WHEN;INCLUDE;LINK")
  set(sdfgl_${name}_NEEDS "${arg_NEEDS}" PARENT_SCOPE)
  set(sdfgl_${name}_FOUND FALSE PARENT_SCOPE)
  foreach(condition IN LISTS arg_WHEN)
    if(NOT ${condition})
      return()
    endif()
  endforeach()
  set(sdfgl_${name}_FOUND TRUE PARENT_SCOPE)
  if(TARGET sdfgl::${name})
    return()
  endif()

  if(PROJECT_NAME STREQUAL "sdfgl")
    set(target sdfgl_${name})
    add_library(${target} INTERFACE)
    add_library(sdfgl::${name} ALIAS ${target})
  else()
    set(target sdfgl::${name})
    add_library(${target} INTERFACE IMPORTED)
  endif()
  target_include_directories(${target} SYSTEM INTERFACE ${arg_INCLUDE})
  target_link_libraries(${target} INTERFACE ${arg_LINK})

  if(name STREQUAL "sdfgl")
    target_include_directories(${target} INTERFACE "${sdfgl_INCLUDE_DIR}")
    target_compile_features(${target} INTERFACE cxx_std_20)
    if(SDFGL_USE_XSIMD AND SDFGL_XSIMD_INCLUDE_DIR)
      target_include_directories(${target} SYSTEM INTERFACE "${SDFGL_XSIMD_INCLUDE_DIR}")
      target_compile_definitions(${target} INTERFACE SDFGL_USE_XSIMD)
    endif()
  else()
    target_link_libraries(${target} INTERFACE sdfgl::sdfgl)
  endif()
endfunction()

# A project that brings its own copy of a library has defined its target already.
macro(sdfgl_find_target result target package)
  if(NOT TARGET ${target})
    find_package(${package} QUIET ${ARGN})
  endif()
  set(${result} FALSE)
  if(TARGET ${target})
    set(${result} TRUE)
  endif()
endmacro()

sdfgl_find_target(sdfgl_has_threads Threads::Threads Threads)
sdfgl_find_target(sdfgl_has_glm glm::glm glm CONFIG)
find_path(SDFGL_XSIMD_INCLUDE_DIR xsimd/xsimd.hpp)
sdfgl_add_component(
  sdfgl
  NEEDS "GLM (Debian: libglm-dev)"
  WHEN sdfgl_has_glm sdfgl_has_threads
  LINK glm::glm Threads::Threads)

sdfgl_find_target(sdfgl_has_json nlohmann_json::nlohmann_json nlohmann_json 3.9 CONFIG)
find_path(SDFGL_STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb)
sdfgl_add_component(
  io
  NEEDS "nlohmann/json and stb (Debian: nlohmann-json3-dev libstb-dev)"
  WHEN sdfgl_has_json SDFGL_STB_INCLUDE_DIR
  INCLUDE "${SDFGL_STB_INCLUDE_DIR}"
  LINK nlohmann_json::nlohmann_json)

# libzip's package file can be a fatal error where its programs are missing.
find_path(SDFGL_ASSIMP_INCLUDE_DIR assimp/Exporter.hpp)
find_library(SDFGL_ASSIMP_LIBRARY assimp)
find_path(SDFGL_TINYGLTF_INCLUDE_DIR tiny_gltf.h)
find_library(SDFGL_TINYGLTF_LIBRARY tinygltf)
find_path(SDFGL_ZIP_INCLUDE_DIR zip.h)
find_library(SDFGL_ZIP_LIBRARY zip)
sdfgl_add_component(
  mesh_io
  NEEDS "Assimp, TinyGLTF and libzip (Debian: libassimp-dev libtinygltf-dev libzip-dev)"
  WHEN SDFGL_ASSIMP_INCLUDE_DIR SDFGL_ASSIMP_LIBRARY SDFGL_TINYGLTF_INCLUDE_DIR
       SDFGL_TINYGLTF_LIBRARY SDFGL_ZIP_INCLUDE_DIR SDFGL_ZIP_LIBRARY
  INCLUDE "${SDFGL_ASSIMP_INCLUDE_DIR}" "${SDFGL_TINYGLTF_INCLUDE_DIR}" "${SDFGL_ZIP_INCLUDE_DIR}"
  LINK "${SDFGL_ASSIMP_LIBRARY}" "${SDFGL_TINYGLTF_LIBRARY}" "${SDFGL_ZIP_LIBRARY}")

find_path(SDFGL_EGL_INCLUDE_DIR EGL/egl.h)
find_library(SDFGL_EGL_LIBRARY EGL)
sdfgl_add_component(
  headless
  NEEDS "EGL (Debian: libegl-dev)"
  WHEN SDFGL_EGL_INCLUDE_DIR SDFGL_EGL_LIBRARY
  INCLUDE "${SDFGL_EGL_INCLUDE_DIR}"
  LINK "${SDFGL_EGL_LIBRARY}")

# Coin 4.0's package file is a fatal error under CMake 4, even to a project that does not want Coin.
if(TARGET Coin::Coin)
  sdfgl_add_component(coin LINK Coin::Coin)
else()
  find_path(SDFGL_COIN_INCLUDE_DIR Inventor/SoDB.h)
  find_library(SDFGL_COIN_LIBRARY Coin)
  sdfgl_add_component(
    coin
    NEEDS "Coin3D (Debian: libcoin-dev)"
    WHEN SDFGL_COIN_INCLUDE_DIR SDFGL_COIN_LIBRARY
    INCLUDE "${SDFGL_COIN_INCLUDE_DIR}"
    LINK "${SDFGL_COIN_LIBRARY}")
endif()

# So is glslang's where its programs, which Debian packages apart, are missing.
find_program(SDFGL_GLSLANG_PROGRAM NAMES glslangValidator glslang)
if(SDFGL_GLSLANG_PROGRAM)
  sdfgl_find_target(sdfgl_has_glslang glslang::glslang-default-resource-limits glslang CONFIG)
endif()
sdfgl_add_component(
  testing
  NEEDS "glslang and EGL (Debian: glslang-dev glslang-tools libegl-dev)"
  WHEN sdfgl_has_glslang sdfgl_headless_FOUND
  LINK sdfgl::headless glslang::glslang glslang::glslang-default-resource-limits)
