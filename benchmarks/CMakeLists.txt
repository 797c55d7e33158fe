find_package(benchmark REQUIRED)

set(SDFGL_LIBFIVE_DIR "" CACHE PATH "A built libfive checkout to compare with (optional)")
if(SDFGL_LIBFIVE_DIR)
  find_package(Eigen3 REQUIRED CONFIG)
  find_path(SDFGL_LIBFIVE_INCLUDE_DIR libfive.h HINTS "${SDFGL_LIBFIVE_DIR}"
            PATH_SUFFIXES include libfive/include REQUIRED)
  find_library(SDFGL_LIBFIVE_LIBRARY five HINTS "${SDFGL_LIBFIVE_DIR}"
               PATH_SUFFIXES lib libfive/src build/libfive/src REQUIRED)
endif()

# Each file is a program with its own main(): benchmarks/NAME.cpp becomes the target bench_NAME.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} ${source})
  sdfgl_configure_program(bench_${name} io headless)
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(bench_${name} PRIVATE benchmark::benchmark)
  if(name MATCHES "coin|^edit$")
    sdfgl_configure_program(bench_${name} coin)
  endif()
  if(SDFGL_LIBFIVE_DIR)
    target_compile_definitions(bench_${name} PRIVATE SDFGL_HAVE_LIBFIVE)
    target_include_directories(bench_${name} SYSTEM PRIVATE "${SDFGL_LIBFIVE_INCLUDE_DIR}")
    target_link_libraries(bench_${name} PRIVATE "${SDFGL_LIBFIVE_LIBRARY}" Eigen3::Eigen)
  endif()
endforeach()
