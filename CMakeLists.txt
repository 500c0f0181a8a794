cmake_minimum_required(VERSION 3.25)
project(hipshift VERSION 0.1.0 DESCRIPTION "Translates CUDA source trees to HIP" LANGUAGES C CXX)

option(HIPSHIFT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(HIPSHIFT_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include(tool/build/dependencies.cmake)
include(tool/build/targets.cmake)

add_subdirectory(lib/source)
add_subdirectory(lib/mapping)
add_subdirectory(lib/program)
add_subdirectory(lib/ptx)
add_subdirectory(lib/toolchain)
add_subdirectory(lib/sim)
add_subdirectory(lib/curation)
add_subdirectory(lib/ast)
add_subdirectory(lib/rules)
add_subdirectory(tool/cli)

if(HIPSHIFT_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
