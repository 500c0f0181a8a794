cmake_minimum_required(VERSION 3.25)
project(nibbles LANGUAGES CXX)

option(WITH_HIP "Build for AMD GPUs" OFF)
option(WITH_TORCH "Also build the PyTorch module" OFF)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

if(WITH_HIP)
  find_package(hipshift REQUIRED)
  hipshift_enable_hip()
else()
  set(CMAKE_CUDA_ARCHITECTURES 80 CACHE STRING "Compute capabilities, from 80 on")
  enable_language(CUDA)
  find_package(CUDAToolkit REQUIRED)
endif()

add_library(nibbles_kernels STATIC csrc/rms_norm.cu csrc/sparse_compress.cu csrc/sparse_gemm.cu csrc/tiled_layout.cu)
target_include_directories(nibbles_kernels PUBLIC csrc)
target_link_libraries(nibbles_kernels PUBLIC CUDA::cudart)

add_executable(nibbles_check
  check/main.cpp check/rms_norm_check.cpp check/sparse_check.cpp check/tiled_layout_check.cpp)
target_link_libraries(nibbles_check PRIVATE nibbles_kernels)

enable_testing()
add_test(NAME kernels COMMAND nibbles_check --compare "${PROJECT_SOURCE_DIR}/check/recorded.txt")

if(WITH_TORCH)
  find_package(Torch REQUIRED)
  add_library(nibbles_module MODULE csrc/binding.cpp)
  target_link_libraries(nibbles_module PRIVATE nibbles_kernels ${TORCH_LIBRARIES})
  set_target_properties(nibbles_module PROPERTIES PREFIX "" OUTPUT_NAME _C INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS nibbles_module DESTINATION nibbles)
  install(DIRECTORY nibbles DESTINATION . FILES_MATCHING PATTERN "*.py")
endif()

if(WITH_HIP)
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  hipshift_translate_target(${targets})
endif()
