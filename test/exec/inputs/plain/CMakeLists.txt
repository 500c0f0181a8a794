cmake_minimum_required(VERSION 3.24)
project(plain LANGUAGES CXX CUDA)
find_package(CUDAToolkit 12 REQUIRED)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12)
  message(FATAL_ERROR "nvcc is too old")
endif()

add_library(kernels STATIC src/sum.cu src/scale.cu)
set_target_properties(kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_RESOLVE_DEVICE_SYMBOLS ON CUDA_ARCHITECTURES 86)
target_include_directories(kernels PUBLIC include)
target_compile_options(kernels PRIVATE --expt-relaxed-constexpr -lineinfo -Xcompiler=-Wall)

add_executable(app src/main.cpp src/plain.cpp)
target_link_libraries(app PRIVATE kernels CUDA::cudart_static CUDA::cublas)
