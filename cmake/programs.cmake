# Settings for sdfgl's own tests, examples and benchmarks. None of them reaches a user's targets.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Gives a target the project's warnings and sanitizers, and links it to the sdfgl:: targets named.
function(sdfgl_configure_program target)
  foreach(component IN ITEMS sdfgl ${ARGN})
    if(NOT TARGET sdfgl::${component})
      message(FATAL_ERROR "${target} needs ${sdfgl_${component}_NEEDS}")
    endif()
    target_link_libraries(${target} PRIVATE sdfgl::${component})
  endforeach()
  target_compile_definitions(${target} PRIVATE SDFGL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  if(MSVC)
    return()
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow
                                           $<$<BOOL:${SDFGL_WERROR}>:-Werror>)
  if(SDFGL_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_link_options(${target} PRIVATE -fsanitize=address,undefined)
  endif()
endfunction()
