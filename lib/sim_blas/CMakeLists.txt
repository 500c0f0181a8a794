# hipBLAS's and hipBLASLt's matrix products, and hipRAND's generators, for the simulator. It is a library of its own, so
# that only programs that use it load the host's BLAS.
find_package(BLAS QUIET)
if(NOT TARGET hipshift_sim OR NOT BLAS_FOUND OR NOT EXISTS "${HIPSHIFT_HIP_INCLUDE}/hipblaslt/hipblaslt.h")
  message(STATUS "hipBLAS is not simulated: that needs the simulator, a BLAS, and hipBLASLt's headers")
  return()
endif()

file(READ "${HIPSHIFT_HIP_INCLUDE}/hipblas/hipblas.h" api)
file(READ "${HIPSHIFT_HIP_INCLUDE}/hipblaslt/hipblaslt.h" lt_api)
string(APPEND api "${lt_api}")
list_names(blas_functions.inc BLAS_FUNCTION "hipblasStatus_t[ \n]+(hipblas[A-Za-z0-9_]+) *\\(")

add_library(hipshift_sim_blas SHARED blas.cpp blas_lt.cpp missing.cpp product.cpp random.cpp)
set_target_properties(hipshift_sim_blas PROPERTIES INSTALL_RPATH "$ORIGIN" BUILD_RPATH_USE_ORIGIN ON
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/hipshift")
target_include_directories(hipshift_sim_blas PRIVATE "${PROJECT_SOURCE_DIR}/lib")
target_include_directories(hipshift_sim_blas SYSTEM PRIVATE "${HIPSHIFT_HIP_INCLUDE}" "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(hipshift_sim_blas PRIVATE __HIP_PLATFORM_AMD__=1 HIPBLAS_V2)
target_link_libraries(hipshift_sim_blas PRIVATE hipshift_warnings hipshift_exports hipshift_sim BLAS::BLAS)
add_dependencies(hipshift-sim-cxx hipshift_sim_blas)
install(TARGETS hipshift_sim_blas LIBRARY DESTINATION lib/hipshift)
