# The simulator is a shared library that simulated programs link in place of libamdhip64. It needs HIP's headers.
set(cache "$ENV{XDG_CACHE_HOME}")
if(NOT cache)
  set(cache "$ENV{HOME}/.cache")
endif()
find_path(HIPSHIFT_HIP_INCLUDE hip/hip_runtime_api.h NO_DEFAULT_PATH PATH_SUFFIXES include rocm/include
  PATHS ENV ROCM_PATH /opt/rocm ENV HIPSHIFT_SDK "${cache}/hipshift/sdk")
if(NOT HIPSHIFT_HIP_INCLUDE OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  message(STATUS "The simulator is not built: it needs HIP's headers and x86-64")
  return()
endif()

# list_names(FILE MACRO PATTERN) writes MACRO(name) for each name that the pattern's group matches in HIP's header.
file(READ "${HIPSHIFT_HIP_INCLUDE}/hip/hip_runtime_api.h" api)
file(READ "${HIPSHIFT_HIP_INCLUDE}/hip/amd_detail/amd_hip_runtime_pt_api.h" per_thread_api)
string(APPEND api "${per_thread_api}")
function(list_names file macro pattern)
  string(REGEX MATCHALL "${pattern}" names "${api}")
  list(TRANSFORM names REPLACE "${pattern}" "${macro}(\\1)\n")
  list(REMOVE_DUPLICATES names)
  list(JOIN names "" text)
  file(CONFIGURE OUTPUT ${file} CONTENT "${text}")
endfunction()
list_names(hip_functions.inc HIP_FUNCTION "\nhipError_t[ \n]+(hip[A-Za-z0-9_]+) *\\(")
list_names(hip_errors.inc HIP_ERROR "\n +(hipSuccess|hipError[A-Z][A-Za-z]+) *=")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(hipshift_sim SHARED ${sources})
set_target_properties(hipshift_sim PROPERTIES CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/hipshift")
target_include_directories(hipshift_sim PRIVATE "${PROJECT_SOURCE_DIR}/lib")
target_include_directories(hipshift_sim SYSTEM PRIVATE
  "${HIPSHIFT_HIP_INCLUDE}" ${LLVM_INCLUDE_DIRS} "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(hipshift_sim PRIVATE __HIP_PLATFORM_AMD__=1)
target_link_libraries(hipshift_sim PRIVATE hipshift_warnings hipshift_exports hipshift_jit hipshift_fmt)
install(TARGETS hipshift_sim LIBRARY DESTINATION lib/hipshift)
# The stand-in for a ROCm PyTorch is compiled against this on the user's machine.
configure_file(embedding.h "${PROJECT_BINARY_DIR}/lib/hipshift/embedding.h" COPYONLY)
install(FILES embedding.h DESTINATION lib/hipshift)

# A definition that differs from HIP's declaration would silently become an overload, and the call "not simulated".
file(GLOB calls runtime/*.cpp)
list(FILTER calls EXCLUDE REGEX "(missing|registry)\\.cpp$")
set_source_files_properties(${calls} PROPERTIES COMPILE_OPTIONS
  "-Werror=$<IF:$<CXX_COMPILER_ID:GNU>,missing-declarations,missing-prototypes>")

# These spend their time inside LLVM, and build much faster unoptimised.
file(GLOB lowering jit/*.cpp)
set_source_files_properties(${lowering} PROPERTIES COMPILE_OPTIONS -O0)

add_subdirectory("${PROJECT_SOURCE_DIR}/tool/sim" "${PROJECT_BINARY_DIR}/tool/sim")
