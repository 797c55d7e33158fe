cmake_minimum_required(VERSION 3.21)
project(
  sdfgl
  VERSION 0.1.0
  DESCRIPTION "Signed-distance trees as GLSL shaders"
  LANGUAGES CXX)

option(SDFGL_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SDFGL_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(SDFGL_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(SDFGL_INSTALL "Generate install and package rules" ${PROJECT_IS_TOP_LEVEL})
option(SDFGL_WERROR "Treat warnings in sdfgl's own programs as errors" OFF)
option(SDFGL_SANITIZE "Build sdfgl's own programs with AddressSanitizer and UBSan" OFF)

set(sdfgl_INCLUDE_DIR "${PROJECT_SOURCE_DIR}/include")
include(cmake/sdfgl-targets.cmake)
if(NOT TARGET sdfgl::sdfgl)
  message(FATAL_ERROR "sdfgl needs ${sdfgl_sdfgl_NEEDS}")
endif()

include(cmake/programs.cmake)
if(SDFGL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SDFGL_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(SDFGL_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(SDFGL_INSTALL)
  include(cmake/install.cmake)
endif()
