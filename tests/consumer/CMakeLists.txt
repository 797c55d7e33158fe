# Someone else's project. .ci/packaging builds it once for each way of getting sdfgl.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(SDFGL_CHECKOUT)
  add_subdirectory("${SDFGL_CHECKOUT}" sdfgl)
elseif(SDFGL_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(sdfgl GIT_REPOSITORY "${SDFGL_GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(sdfgl)
else()
  find_package(sdfgl 0.1 REQUIRED COMPONENTS ${SDFGL_COMPONENTS})
endif()

if(TARGET core_tests OR TARGET render_scene)
  message(FATAL_ERROR "sdfgl added its tests or examples to another project")
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE sdfgl::sdfgl)
foreach(component IN LISTS SDFGL_COMPONENTS)
  target_link_libraries(consumer PRIVATE sdfgl::${component})
endforeach()
