// The odd members that have another number in HIP, where the rest of their enumeration has CUDA's. They keep CUDA's.
// They are macros so that this header need include no library. Valid C.
#pragma once

#include <hip/hip_runtime_api.h>

// It would name each of them after `case`.
#pragma GCC diagnostic ignored "-Wswitch"

// These only count their enumeration. A number outside the type's range is a constant to Clang only under this test.
#define cudaFuncAttributeMax (__builtin_constant_p(0) ? (hipFuncAttribute)16 : hipFuncAttributeMax)
#define CU_FUNC_ATTRIBUTE_MAX (__builtin_constant_p(0) ? (hipFunction_attribute)16 : HIP_FUNC_ATTRIBUTE_MAX)
#define cudaGraphNodeTypeCount ((hipGraphNodeType)14)
#define CU_JIT_NUM_OPTIONS ((hipJitOption)35)
#define CU_JIT_NUM_INPUT_TYPES ((hipJitInputType)6)
#define CUFFT_FORMAT_UNDEFINED ((hipfftXtSubFormat)7)

// HIP ignores these options, under any number.
#define CU_JIT_POSITION_INDEPENDENT_CODE ((hipJitOption)30)
#define CU_JIT_MIN_CTA_PER_SM ((hipJitOption)31)
#define CU_JIT_MAX_THREADS_PER_BLOCK ((hipJitOption)32)
#define CU_JIT_OVERRIDE_DIRECTIVE_VALUES ((hipJitOption)33)
#define cudaJitPositionIndependentCode ((hipJitOption)30)
#define cudaJitMinCtaPerSm ((hipJitOption)31)
#define cudaJitMaxThreadsPerBlock ((hipJitOption)32)
#define cudaJitOverrideDirectiveValues ((hipJitOption)33)

// The driver's copies convert these.
#define CU_MEMORYTYPE_ARRAY ((hipMemoryType)3)
#define CU_MEMORYTYPE_UNIFIED ((hipMemoryType)4)

#define CU_GRAPH_NODE_TYPE_BATCH_MEM_OP ((hipGraphNodeType)12)

static inline hipError_t hipshiftGraphNodeGetType(hipGraphNode_t node, hipGraphNodeType* type) {
  const hipError_t status = hipGraphNodeGetType(node, type);
  if (status == hipSuccess && *type == hipGraphNodeTypeBatchMemOp) *type = CU_GRAPH_NODE_TYPE_BATCH_MEM_OP;
  return status;
}
