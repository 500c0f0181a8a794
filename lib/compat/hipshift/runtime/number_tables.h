// Written by tool/propose_mappings from mappings/numbers/. Members are named through the template's parameter, so that
// no library need be included. See <hipshift/runtime/numbers.h>.
#pragma once

// clang-format off
namespace hipshift {

template <class E>
struct Numbers<E, decltype(void(E::HIPBLAS_COMPUTE_16F))> : NumberPairs<
    64, E::HIPBLAS_COMPUTE_16F, 65, E::HIPBLAS_COMPUTE_16F_PEDANTIC, 68, E::HIPBLAS_COMPUTE_32F,
    69, E::HIPBLAS_COMPUTE_32F_PEDANTIC, 70, E::HIPBLAS_COMPUTE_64F,
    71, E::HIPBLAS_COMPUTE_64F_PEDANTIC, 72, E::HIPBLAS_COMPUTE_32I,
    73, E::HIPBLAS_COMPUTE_32I_PEDANTIC, 74, E::HIPBLAS_COMPUTE_32F_FAST_16F,
    75, E::HIPBLAS_COMPUTE_32F_FAST_16BF, 77, E::HIPBLAS_COMPUTE_32F_FAST_TF32> {};

template <class E>
struct Numbers<E, decltype(void(E::HIPBLAS_DIAG_NON_UNIT))> : NumberPairs<
    0, E::HIPBLAS_DIAG_NON_UNIT, 1, E::HIPBLAS_DIAG_UNIT> {};

template <class E>
struct Numbers<E, decltype(void(E::HIPBLAS_FILL_MODE_LOWER))> : NumberPairs<
    0, E::HIPBLAS_FILL_MODE_LOWER, 1, E::HIPBLAS_FILL_MODE_UPPER, 2, E::HIPBLAS_FILL_MODE_FULL> {};

template <class E>
struct Numbers<E, decltype(void(E::HIPBLAS_GEMM_DEFAULT))> : NumberPairs<
    -1, E::HIPBLAS_GEMM_DEFAULT, 0, E::HIPBLAS_GEMM_DEFAULT, 1, E::HIPBLAS_GEMM_DEFAULT,
    2, E::HIPBLAS_GEMM_DEFAULT, 3, E::HIPBLAS_GEMM_DEFAULT, 4, E::HIPBLAS_GEMM_DEFAULT,
    5, E::HIPBLAS_GEMM_DEFAULT, 6, E::HIPBLAS_GEMM_DEFAULT, 7, E::HIPBLAS_GEMM_DEFAULT,
    8, E::HIPBLAS_GEMM_DEFAULT, 9, E::HIPBLAS_GEMM_DEFAULT, 10, E::HIPBLAS_GEMM_DEFAULT,
    11, E::HIPBLAS_GEMM_DEFAULT, 12, E::HIPBLAS_GEMM_DEFAULT, 13, E::HIPBLAS_GEMM_DEFAULT,
    14, E::HIPBLAS_GEMM_DEFAULT, 15, E::HIPBLAS_GEMM_DEFAULT, 16, E::HIPBLAS_GEMM_DEFAULT,
    17, E::HIPBLAS_GEMM_DEFAULT, 18, E::HIPBLAS_GEMM_DEFAULT, 19, E::HIPBLAS_GEMM_DEFAULT,
    20, E::HIPBLAS_GEMM_DEFAULT, 21, E::HIPBLAS_GEMM_DEFAULT, 22, E::HIPBLAS_GEMM_DEFAULT,
    23, E::HIPBLAS_GEMM_DEFAULT, 99, E::HIPBLAS_GEMM_DEFAULT, 100, E::HIPBLAS_GEMM_DEFAULT,
    101, E::HIPBLAS_GEMM_DEFAULT, 102, E::HIPBLAS_GEMM_DEFAULT, 103, E::HIPBLAS_GEMM_DEFAULT,
    104, E::HIPBLAS_GEMM_DEFAULT, 105, E::HIPBLAS_GEMM_DEFAULT, 106, E::HIPBLAS_GEMM_DEFAULT,
    107, E::HIPBLAS_GEMM_DEFAULT, 108, E::HIPBLAS_GEMM_DEFAULT, 109, E::HIPBLAS_GEMM_DEFAULT,
    110, E::HIPBLAS_GEMM_DEFAULT, 111, E::HIPBLAS_GEMM_DEFAULT, 112, E::HIPBLAS_GEMM_DEFAULT,
    113, E::HIPBLAS_GEMM_DEFAULT, 114, E::HIPBLAS_GEMM_DEFAULT, 115, E::HIPBLAS_GEMM_DEFAULT,
    999, E::HIPBLAS_GEMM_DEFAULT> {};

template <class E>
struct Numbers<E, decltype(void(E::HIPBLAS_TENSOR_OP_MATH))> : NumberPairs<
    1, E::HIPBLAS_TENSOR_OP_MATH, 16, E::HIPBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION> {};

template <class E>
struct Numbers<E, decltype(void(E::HIPBLAS_OP_N))> : NumberPairs<
    0, E::HIPBLAS_OP_N, 1, E::HIPBLAS_OP_T, 2, E::HIPBLAS_OP_C, 3, 3> {};

template <class E>
struct Numbers<E, decltype(void(E::HIPBLAS_SIDE_LEFT))> : NumberPairs<
    0, E::HIPBLAS_SIDE_LEFT, 1, E::HIPBLAS_SIDE_RIGHT> {};

template <class E>
struct Numbers<E, decltype(void(E::HIPBLAS_STATUS_ALLOC_FAILED))> : NumberPairs<
    3, E::HIPBLAS_STATUS_ALLOC_FAILED, 7, E::HIPBLAS_STATUS_INVALID_VALUE,
    11, E::HIPBLAS_STATUS_MAPPING_ERROR, 13, E::HIPBLAS_STATUS_EXECUTION_FAILED,
    14, E::HIPBLAS_STATUS_INTERNAL_ERROR, 15, E::HIPBLAS_STATUS_NOT_SUPPORTED, 16, 15> {};

template <class E>
struct Numbers<E, decltype(void(E::HIPBLASLT_MATMUL_DESC_POINTER_MODE))> : NumberPairs<
    0, 124, 1, 125, 2, E::HIPBLASLT_MATMUL_DESC_POINTER_MODE, 3, E::HIPBLASLT_MATMUL_DESC_TRANSA,
    4, E::HIPBLASLT_MATMUL_DESC_TRANSB, 7, E::HIPBLASLT_MATMUL_DESC_EPILOGUE,
    8, E::HIPBLASLT_MATMUL_DESC_BIAS_POINTER, 11, E::HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER,
    12, E::HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD,
    13, E::HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE, 15, 127,
    17, E::HIPBLASLT_MATMUL_DESC_A_SCALE_POINTER, 18, E::HIPBLASLT_MATMUL_DESC_B_SCALE_POINTER,
    19, E::HIPBLASLT_MATMUL_DESC_C_SCALE_POINTER, 20, E::HIPBLASLT_MATMUL_DESC_D_SCALE_POINTER,
    21, E::HIPBLASLT_MATMUL_DESC_AMAX_D_POINTER,
    23, E::HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_POINTER, 25, 126,
    26, E::HIPBLASLT_MATMUL_DESC_BIAS_DATA_TYPE> {};

template <class E>
struct Numbers<E, decltype(void(E::HIPBLASLT_MATRIX_LAYOUT_TYPE))> : NumberPairs<
    0, E::HIPBLASLT_MATRIX_LAYOUT_TYPE, 1, E::HIPBLASLT_MATRIX_LAYOUT_ORDER,
    2, E::HIPBLASLT_MATRIX_LAYOUT_ROWS, 3, E::HIPBLASLT_MATRIX_LAYOUT_COLS,
    4, E::HIPBLASLT_MATRIX_LAYOUT_LD, 5, E::HIPBLASLT_MATRIX_LAYOUT_BATCH_COUNT,
    6, E::HIPBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET> {};

template <class E>
struct Numbers<E, decltype(void(E::miopenFloat))> : NumberPairs<
    0, E::miopenFloat, 1, E::miopenDouble, 2, E::miopenHalf, 4, E::miopenInt32, 9, E::miopenBFloat16> {};

template <class E>
struct Numbers<E, decltype(void(E::miopenStatusNotInitialized))> : NumberPairs<
    1001, E::miopenStatusNotInitialized, 2000, E::miopenStatusBadParm,
    2001, E::miopenStatusInvalidValue, 3000, E::miopenStatusUnsupportedOp,
    4000, E::miopenStatusInternalError, 4003, E::miopenStatusAllocFailed> {};

template <class E>
struct Numbers<E, decltype(void(E::HIPFFT_FORMAT_UNDEFINED))> : NumberPairs<
    7, E::HIPFFT_FORMAT_UNDEFINED> {};

template <class E>
struct Numbers<E, decltype(void(E::HIPRAND_RNG_PSEUDO_DEFAULT))> : NumberPairs<
    100, E::HIPRAND_RNG_PSEUDO_DEFAULT, 101, E::HIPRAND_RNG_PSEUDO_XORWOW,
    121, E::HIPRAND_RNG_PSEUDO_MRG32K3A, 141, E::HIPRAND_RNG_PSEUDO_MTGP32,
    142, E::HIPRAND_RNG_PSEUDO_MT19937, 161, E::HIPRAND_RNG_PSEUDO_PHILOX4_32_10,
    200, E::HIPRAND_RNG_QUASI_DEFAULT, 201, E::HIPRAND_RNG_QUASI_SOBOL32,
    202, E::HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL32, 203, E::HIPRAND_RNG_QUASI_SOBOL64,
    204, E::HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64> {};

template <class E>
struct Numbers<E, decltype(void(E::HIPSOLVER_ALG_0))> : NumberPairs<
    0, E::HIPSOLVER_ALG_0, 1, E::HIPSOLVER_ALG_1> {};

template <class E>
struct Numbers<E, decltype(void(E::HIPSOLVER_DETERMINISTIC_RESULTS))> : NumberPairs<
    1, E::HIPSOLVER_DETERMINISTIC_RESULTS, 2, E::HIPSOLVER_ALLOW_NON_DETERMINISTIC_RESULTS> {};

template <class E>
struct Numbers<E, decltype(void(E::HIPSOLVER_EIG_MODE_NOVECTOR))> : NumberPairs<
    0, E::HIPSOLVER_EIG_MODE_NOVECTOR, 1, E::HIPSOLVER_EIG_MODE_VECTOR> {};

template <class E>
struct Numbers<E, decltype(void(E::HIPSOLVER_EIG_RANGE_ALL))> : NumberPairs<
    1001, E::HIPSOLVER_EIG_RANGE_ALL, 1002, E::HIPSOLVER_EIG_RANGE_I, 1003, E::HIPSOLVER_EIG_RANGE_V> {};

template <class E>
struct Numbers<E, decltype(void(E::HIPSOLVER_EIG_TYPE_1))> : NumberPairs<
    1, E::HIPSOLVER_EIG_TYPE_1, 2, E::HIPSOLVER_EIG_TYPE_2, 3, E::HIPSOLVER_EIG_TYPE_3> {};

template <class E>
struct Numbers<E, decltype(void(E::HIPSOLVER_STATUS_ARCH_MISMATCH))> : NumberPairs<
    4, E::HIPSOLVER_STATUS_ARCH_MISMATCH, 5, E::HIPSOLVER_STATUS_MAPPING_ERROR,
    6, E::HIPSOLVER_STATUS_EXECUTION_FAILED, 7, E::HIPSOLVER_STATUS_INTERNAL_ERROR,
    8, E::HIPSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED, 9, E::HIPSOLVER_STATUS_NOT_SUPPORTED,
    10, E::HIPSOLVER_STATUS_ZERO_PIVOT, 11, 14, 31, 15> {};

template <class E>
struct Numbers<E, decltype(void(E::hipDevP2PAttrPerformanceRank))> : NumberPairs<
    1, E::hipDevP2PAttrPerformanceRank, 2, E::hipDevP2PAttrAccessSupported,
    3, E::hipDevP2PAttrNativeAtomicSupported, 4, E::hipDevP2PAttrHipArrayAccessSupported> {};

template <class E>
struct Numbers<E, decltype(void(E::hipDeviceAttributeMaxThreadsPerBlock))> : NumberPairs<
    1, E::hipDeviceAttributeMaxThreadsPerBlock, 2, E::hipDeviceAttributeMaxBlockDimX,
    3, E::hipDeviceAttributeMaxBlockDimY, 4, E::hipDeviceAttributeMaxBlockDimZ,
    5, E::hipDeviceAttributeMaxGridDimX, 6, E::hipDeviceAttributeMaxGridDimY,
    7, E::hipDeviceAttributeMaxGridDimZ, 8, E::hipDeviceAttributeMaxSharedMemoryPerBlock,
    9, E::hipDeviceAttributeTotalConstantMemory, 10, E::hipDeviceAttributeWarpSize,
    11, E::hipDeviceAttributeMaxPitch, 12, E::hipDeviceAttributeMaxRegistersPerBlock,
    13, E::hipDeviceAttributeClockRate, 14, E::hipDeviceAttributeTextureAlignment,
    15, E::hipDeviceAttributeDeviceOverlap, 16, E::hipDeviceAttributeMultiprocessorCount,
    17, E::hipDeviceAttributeKernelExecTimeout, 18, E::hipDeviceAttributeIntegrated,
    19, E::hipDeviceAttributeCanMapHostMemory, 20, E::hipDeviceAttributeComputeMode,
    21, E::hipDeviceAttributeMaxTexture1DWidth, 22, E::hipDeviceAttributeMaxTexture2DWidth,
    23, E::hipDeviceAttributeMaxTexture2DHeight, 24, E::hipDeviceAttributeMaxTexture3DWidth,
    25, E::hipDeviceAttributeMaxTexture3DHeight, 26, E::hipDeviceAttributeMaxTexture3DDepth,
    27, E::hipDeviceAttributeMaxTexture2DLayered, 30, E::hipDeviceAttributeSurfaceAlignment,
    31, E::hipDeviceAttributeConcurrentKernels, 32, E::hipDeviceAttributeEccEnabled,
    33, E::hipDeviceAttributePciBusId, 34, E::hipDeviceAttributePciDeviceId,
    35, E::hipDeviceAttributeTccDriver, 36, E::hipDeviceAttributeMemoryClockRate,
    37, E::hipDeviceAttributeMemoryBusWidth, 38, E::hipDeviceAttributeL2CacheSize,
    39, E::hipDeviceAttributeMaxThreadsPerMultiProcessor, 40, E::hipDeviceAttributeAsyncEngineCount,
    41, E::hipDeviceAttributeUnifiedAddressing, 42, E::hipDeviceAttributeMaxTexture1DLayered,
    47, E::hipDeviceAttributeMaxTexture3DAlt, 50, E::hipDeviceAttributePciDomainID,
    51, E::hipDeviceAttributeTexturePitchAlignment, 52, E::hipDeviceAttributeMaxTextureCubemap,
    53, E::hipDeviceAttributeMaxTextureCubemapLayered, 55, E::hipDeviceAttributeMaxSurface1D,
    56, E::hipDeviceAttributeMaxSurface2D, 58, E::hipDeviceAttributeMaxSurface3D,
    61, E::hipDeviceAttributeMaxSurface1DLayered, 63, E::hipDeviceAttributeMaxSurface2DLayered,
    66, E::hipDeviceAttributeMaxSurfaceCubemap, 67, E::hipDeviceAttributeMaxSurfaceCubemapLayered,
    69, E::hipDeviceAttributeMaxTexture1DLinear, 70, E::hipDeviceAttributeMaxTexture2DLinear,
    73, E::hipDeviceAttributeMaxTexture2DMipmap, 75, E::hipDeviceAttributeComputeCapabilityMajor,
    76, E::hipDeviceAttributeComputeCapabilityMinor, 77, E::hipDeviceAttributeMaxTexture1DMipmap,
    79, E::hipDeviceAttributeGlobalL1CacheSupported, 80, E::hipDeviceAttributeLocalL1CacheSupported,
    81, E::hipDeviceAttributeMaxSharedMemoryPerMultiprocessor,
    82, E::hipDeviceAttributeMaxRegistersPerMultiprocessor, 83, E::hipDeviceAttributeManagedMemory,
    84, E::hipDeviceAttributeIsMultiGpuBoard, 85, E::hipDeviceAttributeMultiGpuBoardGroupID,
    86, E::hipDeviceAttributeHostNativeAtomicSupported,
    87, E::hipDeviceAttributeSingleToDoublePrecisionPerfRatio,
    88, E::hipDeviceAttributePageableMemoryAccess, 89, E::hipDeviceAttributeConcurrentManagedAccess,
    90, E::hipDeviceAttributeComputePreemptionSupported,
    91, E::hipDeviceAttributeCanUseHostPointerForRegisteredMem,
    95, E::hipDeviceAttributeCooperativeLaunch, 96, E::hipDeviceAttributeCooperativeMultiDeviceLaunch,
    97, E::hipDeviceAttributeSharedMemPerBlockOptin, 99, E::hipDeviceAttributeHostRegisterSupported,
    100, E::hipDeviceAttributePageableMemoryAccessUsesHostPageTables,
    101, E::hipDeviceAttributeDirectManagedMemAccessFromHost,
    102, E::hipDeviceAttributeVirtualMemoryManagementSupported,
    106, E::hipDeviceAttributeMaxBlocksPerMultiProcessor,
    108, E::hipDeviceAttributePersistingL2CacheMaxSize,
    109, E::hipDeviceAttributeAccessPolicyMaxWindowSize,
    111, E::hipDeviceAttributeReservedSharedMemPerBlock, 115, E::hipDeviceAttributeMemoryPoolsSupported,
    119, E::hipDeviceAttributeMemoryPoolSupportedHandleTypes,
    123, E::hipDeviceAttributeCanUseStreamWaitValue> {};

template <class E>
struct Numbers<E, decltype(void(E::HIP_FUNC_ATTRIBUTE_MAX))> : NumberPairs<
    16, E::HIP_FUNC_ATTRIBUTE_MAX> {};

template <class E>
struct Numbers<E, decltype(void(E::hipGraphNodeTypeBatchMemOp))> : NumberPairs<
    12, E::hipGraphNodeTypeBatchMemOp, 14, E::hipGraphNodeTypeCount> {};

template <class E>
struct Numbers<E, decltype(void(E::hipJitNumInputTypes))> : NumberPairs<
    6, E::hipJitNumInputTypes> {};

template <class E>
struct Numbers<E, decltype(void(E::hipJitOptionPositionIndependentCode))> : NumberPairs<
    30, E::hipJitOptionPositionIndependentCode, 31, E::hipJitOptionMinCTAPerSM,
    32, E::hipJitOptionMaxThreadsPerBlock, 33, E::hipJitOptionOverrideDirectiveValues,
    35, E::hipJitOptionNumOptions> {};

template <class E>
struct Numbers<E, decltype(void(E::hipMemoryTypeArray))> : NumberPairs<
    3, E::hipMemoryTypeArray, 4, E::hipMemoryTypeUnified> {};

template <class E>
struct Numbers<E, decltype(void(E::hipFuncAttributeMax))> : NumberPairs<
    16, E::hipFuncAttributeMax> {};

template <class E>
struct Numbers<E, decltype(void(E::hipBoundaryModeClamp))> : NumberPairs<
    1, E::hipBoundaryModeClamp, 2, E::hipBoundaryModeTrap> {};

}  // namespace hipshift
// clang-format on
