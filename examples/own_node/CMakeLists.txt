# A project of its own, as yours would be. After installing sdfgl:
#   cmake -S examples/own_node -B own_node && cmake --build own_node && own_node/nodes_test
cmake_minimum_required(VERSION 3.20)
project(own_node CXX)

find_package(sdfgl REQUIRED COMPONENTS io testing)
find_package(Catch2 REQUIRED)

add_executable(nodes_test nodes_test.cpp)
target_link_libraries(nodes_test PRIVATE sdfgl::io sdfgl::testing)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_link_libraries(nodes_test PRIVATE Catch2::Catch2WithMain)
else()
  target_link_libraries(nodes_test PRIVATE Catch2::Catch2)
  target_compile_definitions(nodes_test PRIVATE CATCH_CONFIG_MAIN)
endif()
