cmake_minimum_required(VERSION 3.25)
project(shapes LANGUAGES CXX)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(get_hipshift.cmake)
hipshift_enable_hip()

add_library(tuning INTERFACE)
target_compile_options(tuning INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;-DFROM_INTERFACE=3>")
add_library(plain INTERFACE)
target_compile_options(plain INTERFACE --extended-lambda -Xptxas -v)
target_compile_features(plain INTERFACE cuda_std_20)
target_link_libraries(tuning INTERFACE plain)
add_library(host_tuning INTERFACE)
target_compile_options(host_tuning INTERFACE -ffast-math)
add_library(unwanted INTERFACE)
target_compile_definitions(unwanted INTERFACE $<$<COMPILE_LANGUAGE:CUDA>:UNWANTED>)

file(GLOB sources CONFIGURE_DEPENDS src/*.cu)
add_library(kernels STATIC ${sources})
hipshift_translate_target(kernels)

# All of this comes after the call.
add_custom_command(OUTPUT made.cu DEPENDS made.cu.in
  COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_CURRENT_SOURCE_DIR}/made.cu.in" made.cu)
target_sources(kernels PRIVATE "$<$<BOOL:ON>:${CMAKE_CURRENT_BINARY_DIR}/made.cu>" $<$<BOOL:OFF>:app/unused.cu>)
target_include_directories(kernels PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(kernels PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:FOR_CUDA=20> "GREETING=\"a b\"")
target_compile_options(kernels PRIVATE --expt-relaxed-constexpr -gencode arch=compute_80,code=sm_80
  "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:SHELL:-Xcompiler -Wall,-Werror>")
target_compile_features(kernels PUBLIC cuda_std_14)
target_link_libraries(kernels PUBLIC CUDA::cudart PRIVATE tuning host_tuning $<$<BOOL:OFF>:unwanted>)
set_source_files_properties(src/sum.cu PROPERTIES COMPILE_DEFINITIONS OWN=100 COMPILE_OPTIONS "-Xptxas;-v")

add_subdirectory(app)
hipshift_translate_target(app)
