// Written by tool/propose_mappings from mappings/numbers/. Each table gives P a value x, a member's number in CUDA and
// the member in ROCm, which it names with the prefix E. See <hipshift/runtime/numbers.h>.
#pragma once

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define HIPSHIFT_NUMBERS_hipblasComputeType_t(P, E, x) \
  P(x, 64, E HIPBLAS_COMPUTE_16F) P(x, 65, E HIPBLAS_COMPUTE_16F_PEDANTIC) P(x, 68, E HIPBLAS_COMPUTE_32F) \
  P(x, 69, E HIPBLAS_COMPUTE_32F_PEDANTIC) P(x, 70, E HIPBLAS_COMPUTE_64F) \
  P(x, 71, E HIPBLAS_COMPUTE_64F_PEDANTIC) P(x, 72, E HIPBLAS_COMPUTE_32I) \
  P(x, 73, E HIPBLAS_COMPUTE_32I_PEDANTIC) P(x, 74, E HIPBLAS_COMPUTE_32F_FAST_16F) \
  P(x, 75, E HIPBLAS_COMPUTE_32F_FAST_16BF) P(x, 77, E HIPBLAS_COMPUTE_32F_FAST_TF32) P(x, 78, HIPSHIFT_LACKING) \
  P(x, 79, HIPSHIFT_LACKING)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipblasComputeType_t, HIPBLAS_COMPUTE_16F)

#define HIPSHIFT_NUMBERS_hipblasDiagType_t(P, E, x) \
  P(x, 0, E HIPBLAS_DIAG_NON_UNIT) P(x, 1, E HIPBLAS_DIAG_UNIT)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipblasDiagType_t, HIPBLAS_DIAG_NON_UNIT)

#define HIPSHIFT_NUMBERS_hipblasFillMode_t(P, E, x) \
  P(x, 0, E HIPBLAS_FILL_MODE_LOWER) P(x, 1, E HIPBLAS_FILL_MODE_UPPER) P(x, 2, E HIPBLAS_FILL_MODE_FULL)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipblasFillMode_t, HIPBLAS_FILL_MODE_LOWER)

#define HIPSHIFT_NUMBERS_hipblasGemmAlgo_t(P, E, x) \
  P(x, -1, E HIPBLAS_GEMM_DEFAULT) P(x, 0, 161) P(x, 1, 162) P(x, 2, 163) P(x, 3, 164) P(x, 4, 165) P(x, 5, 166) \
  P(x, 6, 167) P(x, 7, 168) P(x, 8, 169) P(x, 9, 170) P(x, 10, 171) P(x, 11, 172) P(x, 12, 173) P(x, 13, 174) \
  P(x, 14, 175) P(x, 15, 176) P(x, 16, 177) P(x, 17, 178) P(x, 18, 179) P(x, 19, 180) P(x, 20, 181) P(x, 21, 182) \
  P(x, 22, 183) P(x, 23, 184) P(x, 99, 185) P(x, 100, 186) P(x, 101, 187) P(x, 102, 188) P(x, 103, 189) \
  P(x, 104, 190) P(x, 105, 191) P(x, 106, 192) P(x, 107, 193) P(x, 108, 194) P(x, 109, 195) P(x, 110, 196) \
  P(x, 111, 197) P(x, 112, 198) P(x, 113, 199) P(x, 114, 200) P(x, 115, 201) P(x, 999, 202)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipblasGemmAlgo_t, HIPBLAS_GEMM_DEFAULT)

#define HIPSHIFT_NUMBERS_hipblasMath_t(P, E, x) \
  P(x, 1, E HIPBLAS_TENSOR_OP_MATH) P(x, 4, HIPSHIFT_LACKING) P(x, 8, HIPSHIFT_LACKING) \
  P(x, 16, E HIPBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipblasMath_t, HIPBLAS_TENSOR_OP_MATH)

#define HIPSHIFT_NUMBERS_hipblasOperation_t(P, E, x) \
  P(x, 0, E HIPBLAS_OP_N) P(x, 1, E HIPBLAS_OP_T) P(x, 2, E HIPBLAS_OP_C) P(x, 3, 3)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipblasOperation_t, HIPBLAS_OP_N)

#define HIPSHIFT_NUMBERS_hipblasSideMode_t(P, E, x) \
  P(x, 0, E HIPBLAS_SIDE_LEFT) P(x, 1, E HIPBLAS_SIDE_RIGHT)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipblasSideMode_t, HIPBLAS_SIDE_LEFT)

#define HIPSHIFT_NUMBERS_hipblasStatus_t(P, E, x) \
  P(x, 3, E HIPBLAS_STATUS_ALLOC_FAILED) P(x, 7, E HIPBLAS_STATUS_INVALID_VALUE) \
  P(x, 11, E HIPBLAS_STATUS_MAPPING_ERROR) P(x, 13, E HIPBLAS_STATUS_EXECUTION_FAILED) \
  P(x, 14, E HIPBLAS_STATUS_INTERNAL_ERROR) P(x, 15, E HIPBLAS_STATUS_NOT_SUPPORTED) P(x, 16, 15)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipblasStatus_t, HIPBLAS_STATUS_ALLOC_FAILED)

#define HIPSHIFT_NUMBERS_hipblasLtMatmulDescAttributes_t(P, E, x) \
  P(x, 0, 124) P(x, 1, 125) P(x, 2, E HIPBLASLT_MATMUL_DESC_POINTER_MODE) P(x, 3, E HIPBLASLT_MATMUL_DESC_TRANSA) \
  P(x, 4, E HIPBLASLT_MATMUL_DESC_TRANSB) P(x, 5, HIPSHIFT_LACKING) P(x, 6, HIPSHIFT_LACKING) \
  P(x, 7, E HIPBLASLT_MATMUL_DESC_EPILOGUE) P(x, 8, E HIPBLASLT_MATMUL_DESC_BIAS_POINTER) \
  P(x, 10, HIPSHIFT_LACKING) P(x, 11, E HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER) \
  P(x, 12, E HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD) P(x, 13, E HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE) \
  P(x, 14, HIPSHIFT_LACKING) P(x, 15, 127) P(x, 17, E HIPBLASLT_MATMUL_DESC_A_SCALE_POINTER) \
  P(x, 18, E HIPBLASLT_MATMUL_DESC_B_SCALE_POINTER) P(x, 19, E HIPBLASLT_MATMUL_DESC_C_SCALE_POINTER) \
  P(x, 20, E HIPBLASLT_MATMUL_DESC_D_SCALE_POINTER) P(x, 21, E HIPBLASLT_MATMUL_DESC_AMAX_D_POINTER) \
  P(x, 23, E HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_POINTER) P(x, 24, HIPSHIFT_LACKING) P(x, 25, 126) \
  P(x, 26, E HIPBLASLT_MATMUL_DESC_BIAS_DATA_TYPE) P(x, 33, HIPSHIFT_LACKING) P(x, 34, HIPSHIFT_LACKING) \
  P(x, 35, HIPSHIFT_LACKING) P(x, 36, HIPSHIFT_LACKING) P(x, 37, HIPSHIFT_LACKING) P(x, 38, HIPSHIFT_LACKING)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipblasLtMatmulDescAttributes_t, HIPBLASLT_MATMUL_DESC_POINTER_MODE)

#define HIPSHIFT_NUMBERS_hipblasLtMatrixLayoutAttribute_t(P, E, x) \
  P(x, 0, E HIPBLASLT_MATRIX_LAYOUT_TYPE) P(x, 1, E HIPBLASLT_MATRIX_LAYOUT_ORDER) \
  P(x, 2, E HIPBLASLT_MATRIX_LAYOUT_ROWS) P(x, 3, E HIPBLASLT_MATRIX_LAYOUT_COLS) \
  P(x, 4, E HIPBLASLT_MATRIX_LAYOUT_LD) P(x, 5, E HIPBLASLT_MATRIX_LAYOUT_BATCH_COUNT) \
  P(x, 6, E HIPBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET) P(x, 7, HIPSHIFT_LACKING) P(x, 8, HIPSHIFT_LACKING)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipblasLtMatrixLayoutAttribute_t, HIPBLASLT_MATRIX_LAYOUT_TYPE)

#define HIPSHIFT_NUMBERS_miopenStatus_t(P, E, x) \
  P(x, 1001, E miopenStatusNotInitialized) P(x, 2000, E miopenStatusBadParm) \
  P(x, 2001, E miopenStatusInvalidValue) P(x, 3000, E miopenStatusUnsupportedOp) \
  P(x, 4000, E miopenStatusInternalError) P(x, 4003, E miopenStatusAllocFailed)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_miopenStatus_t, miopenStatusNotInitialized)

#define HIPSHIFT_NUMBERS_hipfftXtSubFormat(P, E, x) \
  P(x, 5, HIPSHIFT_LACKING) P(x, 6, HIPSHIFT_LACKING) P(x, 7, E HIPFFT_FORMAT_UNDEFINED)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipfftXtSubFormat, HIPFFT_FORMAT_UNDEFINED)

#define HIPSHIFT_NUMBERS_hiprandRngType(P, E, x) \
  P(x, 100, E HIPRAND_RNG_PSEUDO_DEFAULT) P(x, 101, E HIPRAND_RNG_PSEUDO_XORWOW) \
  P(x, 121, E HIPRAND_RNG_PSEUDO_MRG32K3A) P(x, 141, E HIPRAND_RNG_PSEUDO_MTGP32) \
  P(x, 142, E HIPRAND_RNG_PSEUDO_MT19937) P(x, 161, E HIPRAND_RNG_PSEUDO_PHILOX4_32_10) \
  P(x, 200, E HIPRAND_RNG_QUASI_DEFAULT) P(x, 201, E HIPRAND_RNG_QUASI_SOBOL32) \
  P(x, 202, E HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL32) P(x, 203, E HIPRAND_RNG_QUASI_SOBOL64) \
  P(x, 204, E HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hiprandRngType, HIPRAND_RNG_PSEUDO_DEFAULT)

#define HIPSHIFT_NUMBERS_hipsolverAlgMode_t(P, E, x) \
  P(x, 0, E HIPSOLVER_ALG_0) P(x, 1, E HIPSOLVER_ALG_1) P(x, 2, HIPSHIFT_LACKING)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipsolverAlgMode_t, HIPSOLVER_ALG_0)

#define HIPSHIFT_NUMBERS_hipsolverDeterministicMode_t(P, E, x) \
  P(x, 1, E HIPSOLVER_DETERMINISTIC_RESULTS) P(x, 2, E HIPSOLVER_ALLOW_NON_DETERMINISTIC_RESULTS)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipsolverDeterministicMode_t, HIPSOLVER_DETERMINISTIC_RESULTS)

#define HIPSHIFT_NUMBERS_hipsolverEigMode_t(P, E, x) \
  P(x, 0, E HIPSOLVER_EIG_MODE_NOVECTOR) P(x, 1, E HIPSOLVER_EIG_MODE_VECTOR)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipsolverEigMode_t, HIPSOLVER_EIG_MODE_NOVECTOR)

#define HIPSHIFT_NUMBERS_hipsolverEigRange_t(P, E, x) \
  P(x, 1001, E HIPSOLVER_EIG_RANGE_ALL) P(x, 1002, E HIPSOLVER_EIG_RANGE_I) P(x, 1003, E HIPSOLVER_EIG_RANGE_V)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipsolverEigRange_t, HIPSOLVER_EIG_RANGE_ALL)

#define HIPSHIFT_NUMBERS_hipsolverEigType_t(P, E, x) \
  P(x, 1, E HIPSOLVER_EIG_TYPE_1) P(x, 2, E HIPSOLVER_EIG_TYPE_2) P(x, 3, E HIPSOLVER_EIG_TYPE_3)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipsolverEigType_t, HIPSOLVER_EIG_TYPE_1)

#define HIPSHIFT_NUMBERS_hipsolverStatus_t(P, E, x) \
  P(x, 4, E HIPSOLVER_STATUS_ARCH_MISMATCH) P(x, 5, E HIPSOLVER_STATUS_MAPPING_ERROR) \
  P(x, 6, E HIPSOLVER_STATUS_EXECUTION_FAILED) P(x, 7, E HIPSOLVER_STATUS_INTERNAL_ERROR) \
  P(x, 8, E HIPSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED) P(x, 9, E HIPSOLVER_STATUS_NOT_SUPPORTED) \
  P(x, 10, E HIPSOLVER_STATUS_ZERO_PIVOT) P(x, 11, 14) P(x, 31, 15)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipsolverStatus_t, HIPSOLVER_STATUS_ARCH_MISMATCH)

#define HIPSHIFT_NUMBERS_hipDeviceP2PAttr(P, E, x) \
  P(x, 1, E hipDevP2PAttrPerformanceRank) P(x, 2, E hipDevP2PAttrAccessSupported) \
  P(x, 3, E hipDevP2PAttrNativeAtomicSupported) P(x, 4, E hipDevP2PAttrHipArrayAccessSupported) \
  P(x, 5, HIPSHIFT_LACKING)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipDeviceP2PAttr, hipDevP2PAttrPerformanceRank)

#define HIPSHIFT_NUMBERS_hipDeviceAttribute_t(P, E, x) \
  P(x, 1, E hipDeviceAttributeMaxThreadsPerBlock) P(x, 2, E hipDeviceAttributeMaxBlockDimX) \
  P(x, 3, E hipDeviceAttributeMaxBlockDimY) P(x, 4, E hipDeviceAttributeMaxBlockDimZ) \
  P(x, 5, E hipDeviceAttributeMaxGridDimX) P(x, 6, E hipDeviceAttributeMaxGridDimY) \
  P(x, 7, E hipDeviceAttributeMaxGridDimZ) P(x, 8, E hipDeviceAttributeMaxSharedMemoryPerBlock) \
  P(x, 9, E hipDeviceAttributeTotalConstantMemory) P(x, 10, E hipDeviceAttributeWarpSize) \
  P(x, 11, E hipDeviceAttributeMaxPitch) P(x, 12, E hipDeviceAttributeMaxRegistersPerBlock) \
  P(x, 13, E hipDeviceAttributeClockRate) P(x, 14, E hipDeviceAttributeTextureAlignment) \
  P(x, 15, E hipDeviceAttributeDeviceOverlap) P(x, 16, E hipDeviceAttributeMultiprocessorCount) \
  P(x, 17, E hipDeviceAttributeKernelExecTimeout) P(x, 18, E hipDeviceAttributeIntegrated) \
  P(x, 19, E hipDeviceAttributeCanMapHostMemory) P(x, 20, E hipDeviceAttributeComputeMode) \
  P(x, 21, E hipDeviceAttributeMaxTexture1DWidth) P(x, 22, E hipDeviceAttributeMaxTexture2DWidth) \
  P(x, 23, E hipDeviceAttributeMaxTexture2DHeight) P(x, 24, E hipDeviceAttributeMaxTexture3DWidth) \
  P(x, 25, E hipDeviceAttributeMaxTexture3DHeight) P(x, 26, E hipDeviceAttributeMaxTexture3DDepth) \
  P(x, 27, E hipDeviceAttributeMaxTexture2DLayered) P(x, 28, HIPSHIFT_LACKING) P(x, 29, HIPSHIFT_LACKING) \
  P(x, 30, E hipDeviceAttributeSurfaceAlignment) P(x, 31, E hipDeviceAttributeConcurrentKernels) \
  P(x, 32, E hipDeviceAttributeEccEnabled) P(x, 33, E hipDeviceAttributePciBusId) \
  P(x, 34, E hipDeviceAttributePciDeviceId) P(x, 35, E hipDeviceAttributeTccDriver) \
  P(x, 36, E hipDeviceAttributeMemoryClockRate) P(x, 37, E hipDeviceAttributeMemoryBusWidth) \
  P(x, 38, E hipDeviceAttributeL2CacheSize) P(x, 39, E hipDeviceAttributeMaxThreadsPerMultiProcessor) \
  P(x, 40, E hipDeviceAttributeAsyncEngineCount) P(x, 41, E hipDeviceAttributeUnifiedAddressing) \
  P(x, 42, E hipDeviceAttributeMaxTexture1DLayered) P(x, 43, HIPSHIFT_LACKING) P(x, 44, HIPSHIFT_LACKING) \
  P(x, 46, HIPSHIFT_LACKING) P(x, 47, E hipDeviceAttributeMaxTexture3DAlt) P(x, 48, HIPSHIFT_LACKING) \
  P(x, 49, HIPSHIFT_LACKING) P(x, 50, E hipDeviceAttributePciDomainID) \
  P(x, 51, E hipDeviceAttributeTexturePitchAlignment) P(x, 52, E hipDeviceAttributeMaxTextureCubemap) \
  P(x, 53, E hipDeviceAttributeMaxTextureCubemapLayered) P(x, 54, HIPSHIFT_LACKING) \
  P(x, 55, E hipDeviceAttributeMaxSurface1D) P(x, 56, E hipDeviceAttributeMaxSurface2D) P(x, 57, HIPSHIFT_LACKING) \
  P(x, 58, E hipDeviceAttributeMaxSurface3D) P(x, 59, HIPSHIFT_LACKING) P(x, 60, HIPSHIFT_LACKING) \
  P(x, 61, E hipDeviceAttributeMaxSurface1DLayered) P(x, 62, HIPSHIFT_LACKING) \
  P(x, 63, E hipDeviceAttributeMaxSurface2DLayered) P(x, 64, HIPSHIFT_LACKING) P(x, 65, HIPSHIFT_LACKING) \
  P(x, 66, E hipDeviceAttributeMaxSurfaceCubemap) P(x, 67, E hipDeviceAttributeMaxSurfaceCubemapLayered) \
  P(x, 68, HIPSHIFT_LACKING) P(x, 69, E hipDeviceAttributeMaxTexture1DLinear) \
  P(x, 70, E hipDeviceAttributeMaxTexture2DLinear) P(x, 71, HIPSHIFT_LACKING) P(x, 72, HIPSHIFT_LACKING) \
  P(x, 73, E hipDeviceAttributeMaxTexture2DMipmap) P(x, 74, HIPSHIFT_LACKING) \
  P(x, 75, E hipDeviceAttributeComputeCapabilityMajor) P(x, 76, E hipDeviceAttributeComputeCapabilityMinor) \
  P(x, 77, E hipDeviceAttributeMaxTexture1DMipmap) P(x, 79, E hipDeviceAttributeGlobalL1CacheSupported) \
  P(x, 80, E hipDeviceAttributeLocalL1CacheSupported) \
  P(x, 81, E hipDeviceAttributeMaxSharedMemoryPerMultiprocessor) \
  P(x, 82, E hipDeviceAttributeMaxRegistersPerMultiprocessor) P(x, 83, E hipDeviceAttributeManagedMemory) \
  P(x, 84, E hipDeviceAttributeIsMultiGpuBoard) P(x, 85, E hipDeviceAttributeMultiGpuBoardGroupID) \
  P(x, 86, E hipDeviceAttributeHostNativeAtomicSupported) \
  P(x, 87, E hipDeviceAttributeSingleToDoublePrecisionPerfRatio) \
  P(x, 88, E hipDeviceAttributePageableMemoryAccess) P(x, 89, E hipDeviceAttributeConcurrentManagedAccess) \
  P(x, 90, E hipDeviceAttributeComputePreemptionSupported) \
  P(x, 91, E hipDeviceAttributeCanUseHostPointerForRegisteredMem) P(x, 92, HIPSHIFT_LACKING) \
  P(x, 93, HIPSHIFT_LACKING) P(x, 94, HIPSHIFT_LACKING) P(x, 95, E hipDeviceAttributeCooperativeLaunch) \
  P(x, 96, E hipDeviceAttributeCooperativeMultiDeviceLaunch) P(x, 97, E hipDeviceAttributeSharedMemPerBlockOptin) \
  P(x, 98, HIPSHIFT_LACKING) P(x, 99, E hipDeviceAttributeHostRegisterSupported) \
  P(x, 100, E hipDeviceAttributePageableMemoryAccessUsesHostPageTables) \
  P(x, 101, E hipDeviceAttributeDirectManagedMemAccessFromHost) \
  P(x, 102, E hipDeviceAttributeVirtualMemoryManagementSupported) P(x, 103, HIPSHIFT_LACKING) \
  P(x, 104, HIPSHIFT_LACKING) P(x, 105, HIPSHIFT_LACKING) \
  P(x, 106, E hipDeviceAttributeMaxBlocksPerMultiProcessor) P(x, 107, HIPSHIFT_LACKING) \
  P(x, 108, E hipDeviceAttributePersistingL2CacheMaxSize) P(x, 109, E hipDeviceAttributeAccessPolicyMaxWindowSize) \
  P(x, 110, HIPSHIFT_LACKING) P(x, 111, E hipDeviceAttributeReservedSharedMemPerBlock) P(x, 112, HIPSHIFT_LACKING) \
  P(x, 113, HIPSHIFT_LACKING) P(x, 114, HIPSHIFT_LACKING) P(x, 115, E hipDeviceAttributeMemoryPoolsSupported) \
  P(x, 116, HIPSHIFT_LACKING) P(x, 117, HIPSHIFT_LACKING) P(x, 118, HIPSHIFT_LACKING) \
  P(x, 119, E hipDeviceAttributeMemoryPoolSupportedHandleTypes) P(x, 120, HIPSHIFT_LACKING) \
  P(x, 121, HIPSHIFT_LACKING) P(x, 122, HIPSHIFT_LACKING) P(x, 123, E hipDeviceAttributeCanUseStreamWaitValue) \
  P(x, 124, HIPSHIFT_LACKING) P(x, 125, HIPSHIFT_LACKING) P(x, 126, HIPSHIFT_LACKING) P(x, 127, HIPSHIFT_LACKING) \
  P(x, 128, HIPSHIFT_LACKING) P(x, 129, HIPSHIFT_LACKING) P(x, 130, HIPSHIFT_LACKING) P(x, 131, HIPSHIFT_LACKING) \
  P(x, 132, HIPSHIFT_LACKING) P(x, 133, HIPSHIFT_LACKING) \
  P(x, 134, HIPSHIFT_SINCE_7_2(E hipDeviceAttributeHostNumaId)) P(x, 135, HIPSHIFT_LACKING) \
  P(x, 136, HIPSHIFT_LACKING) P(x, 137, HIPSHIFT_LACKING) P(x, 138, HIPSHIFT_LACKING) P(x, 139, HIPSHIFT_LACKING) \
  P(x, 140, HIPSHIFT_LACKING) P(x, 141, HIPSHIFT_LACKING) P(x, 142, HIPSHIFT_LACKING) P(x, 143, HIPSHIFT_LACKING) \
  P(x, 144, HIPSHIFT_LACKING) P(x, 145, HIPSHIFT_LACKING) P(x, 146, HIPSHIFT_LACKING) P(x, 147, HIPSHIFT_LACKING) \
  P(x, 148, HIPSHIFT_LACKING)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipDeviceAttribute_t, hipDeviceAttributeMaxThreadsPerBlock)

#define HIPSHIFT_NUMBERS_hipFunction_attribute(P, E, x) \
  P(x, 10, HIPSHIFT_LACKING) P(x, 11, HIPSHIFT_LACKING) P(x, 12, HIPSHIFT_LACKING) P(x, 13, HIPSHIFT_LACKING) \
  P(x, 14, HIPSHIFT_LACKING) P(x, 15, HIPSHIFT_LACKING) P(x, 16, E HIP_FUNC_ATTRIBUTE_MAX)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipFunction_attribute, HIP_FUNC_ATTRIBUTE_MAX)

#define HIPSHIFT_NUMBERS_hipGraphNodeType(P, E, x) \
  P(x, 12, E hipGraphNodeTypeBatchMemOp) P(x, 13, HIPSHIFT_LACKING) P(x, 14, E hipGraphNodeTypeCount)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipGraphNodeType, hipGraphNodeTypeBatchMemOp)

#define HIPSHIFT_NUMBERS_hipJitInputType(P, E, x) \
  P(x, 6, E hipJitNumInputTypes)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipJitInputType, hipJitNumInputTypes)

#define HIPSHIFT_NUMBERS_hipJitOption(P, E, x) \
  P(x, 25, HIPSHIFT_LACKING) P(x, 26, HIPSHIFT_LACKING) P(x, 27, HIPSHIFT_LACKING) P(x, 28, HIPSHIFT_LACKING) \
  P(x, 29, HIPSHIFT_LACKING) P(x, 30, E hipJitOptionPositionIndependentCode) P(x, 31, E hipJitOptionMinCTAPerSM) \
  P(x, 32, E hipJitOptionMaxThreadsPerBlock) P(x, 33, E hipJitOptionOverrideDirectiveValues) \
  P(x, 34, HIPSHIFT_LACKING) P(x, 35, E hipJitOptionNumOptions)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipJitOption, hipJitOptionPositionIndependentCode)

#define HIPSHIFT_NUMBERS_hipMemoryType(P, E, x) \
  P(x, 3, E hipMemoryTypeArray) P(x, 4, E hipMemoryTypeUnified)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipMemoryType, hipMemoryTypeArray)

#define HIPSHIFT_NUMBERS_hipFuncAttribute(P, E, x) \
  P(x, 10, HIPSHIFT_LACKING) P(x, 11, HIPSHIFT_LACKING) P(x, 12, HIPSHIFT_LACKING) P(x, 13, HIPSHIFT_LACKING) \
  P(x, 14, HIPSHIFT_LACKING) P(x, 15, HIPSHIFT_LACKING) P(x, 16, E hipFuncAttributeMax)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipFuncAttribute, hipFuncAttributeMax)

#define HIPSHIFT_NUMBERS_hipSurfaceBoundaryMode(P, E, x) \
  P(x, 1, E hipBoundaryModeClamp) P(x, 2, E hipBoundaryModeTrap)
HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_hipSurfaceBoundaryMode, hipBoundaryModeClamp)

// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
