find_package(Catch2 REQUIRED)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  add_library(catch_main INTERFACE)
  target_link_libraries(catch_main INTERFACE Catch2::Catch2WithMain)
else()
  add_library(catch_main STATIC support/catch_main.cpp)
  target_link_libraries(catch_main PUBLIC Catch2::Catch2)
  target_compile_features(catch_main PUBLIC cxx_std_20)
endif()
find_package(OpenGL REQUIRED COMPONENTS OpenGL)

file(GLOB_RECURSE unclaimed CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.cpp)

# Builds the test files whose paths match a pattern as one translation unit, because most of the
# time that a test file takes to compile goes into templates that its neighbours need too.
function(add_suite name pattern)
  set(sources ${unclaimed})
  list(FILTER sources INCLUDE REGEX "${pattern}")
  if(NOT sources)
    return()
  endif()
  list(REMOVE_ITEM unclaimed ${sources})
  set(unclaimed ${unclaimed} PARENT_SCOPE)

  add_executable(${name}_tests ${sources})
  sdfgl_configure_program(${name}_tests io testing coin)
  target_include_directories(${name}_tests PRIVATE .)
  target_link_libraries(${name}_tests PRIVATE catch_main OpenGL::OpenGL)
  set_target_properties(${name}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  add_test(NAME ${name} COMMAND ${name}_tests --warn NoAssertions)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "MESA_SHADER_CACHE_DISABLE=true")
endfunction()

# The slowest come first, so that they run side by side.
add_suite(mesh "^mesh/")
add_suite(catalogue "^(shapes|ops|testing|shader/inline)/")
add_suite(scene "^(query|prune|io)/")
add_suite(render "^(shader|gl|coin|solid)/")
add_suite(core ".")
# Meshing is too slow to test without optimisation.
target_link_libraries(mesh_tests PRIVATE sdfgl::mesh_io)
target_include_directories(mesh_tests PRIVATE ../examples)
target_compile_options(mesh_tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)
target_sources(scene_tests PRIVATE ../examples/own_node/nodes_test.cpp)

# This file must fail to compile, with the messages that it lists.
add_library(mistakes OBJECT EXCLUDE_FROM_ALL node/mistakes.cpp)
sdfgl_configure_program(mistakes)
set_target_properties(mistakes PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_test(NAME mistakes COMMAND "${CMAKE_COMMAND}" "-DBUILD=${CMAKE_BINARY_DIR}" -P
                               "${CMAKE_CURRENT_SOURCE_DIR}/node/mistakes.cmake")

# The rest is built only on request, by the scripts in .ci/.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*_fuzz.cpp)
  foreach(source IN LISTS fuzzers)
    cmake_path(GET source STEM name)
    add_executable(${name} EXCLUDE_FROM_ALL ${source})
    sdfgl_configure_program(${name} io testing)
    target_compile_options(${name} PRIVATE -fsanitize=fuzzer)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()

add_executable(consumer EXCLUDE_FROM_ALL consumer/main.cpp)
sdfgl_configure_program(consumer)

file(GLOB browser_checks CONFIGURE_DEPENDS browser/*_check.cpp)
add_executable(browser_tests EXCLUDE_FROM_ALL ${browser_checks})
set_target_properties(browser_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
sdfgl_configure_program(browser_tests io headless)
target_include_directories(browser_tests PRIVATE .)
target_link_libraries(browser_tests PRIVATE catch_main)

add_executable(environment EXCLUDE_FROM_ALL environment/main.cpp environment/second.cpp)
sdfgl_configure_program(environment io mesh_io testing coin)
# GLM_FORCE_SIZE_T_LENGTH makes every int index a sign conversion.
target_compile_options(environment PRIVATE -fno-rtti -ffast-math -Wno-sign-conversion)

# One of the query tests, built with other flags.
function(add_query_variant name source)
  add_executable(queries_${name} EXCLUDE_FROM_ALL query/${source})
  sdfgl_configure_program(queries_${name})
  target_include_directories(queries_${name} PRIVATE .)
  target_link_libraries(queries_${name} PRIVATE catch_main)
  target_compile_options(queries_${name} PRIVATE ${ARGN})
  set_target_properties(queries_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

add_query_variant(one_lane batch_test.cpp -USDFGL_USE_XSIMD)
add_query_variant(avx2 batch_test.cpp -mavx2 -mfma)
add_query_variant(avx512f batch_test.cpp -mavx512f)
add_query_variant(threads threads_test.cpp -fsanitize=thread)
target_link_options(queries_threads PRIVATE -fsanitize=thread)
