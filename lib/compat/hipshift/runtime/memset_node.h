// The descriptions of a graph's memset node. HIP's has its fields in another order, so `{address, 0, 7, 4, 16, 1}`
// would fill the wrong ones.
#pragma once

#include <hipshift/runtime/device_address.h>

typedef struct CUDA_MEMSET_NODE_PARAMS {
  hipshiftDeviceptr dst;
  size_t pitch;
  unsigned value, elementSize;
  size_t width, height;
} CUDA_MEMSET_NODE_PARAMS;

#if HIP_VERSION_MAJOR < 7
typedef HIP_MEMSET_NODE_PARAMS hipshiftDrvMemsetParams;
#else
typedef hipMemsetParams hipshiftDrvMemsetParams;
#endif

#define HIPSHIFT_COPY_MEMSET_FIELDS(to, from, Address) \
  (to).dst = (Address)(from).dst;                      \
  (to).pitch = (from).pitch;                           \
  (to).value = (from).value;                           \
  (to).elementSize = (from).elementSize;               \
  (to).width = (from).width;                           \
  (to).height = (from).height

static inline hipError_t hipshiftDrvGraphAddMemsetNode(hipGraphNode_t* node, hipGraph_t graph,
                                                       const hipGraphNode_t* dependencies, size_t count,
                                                       const CUDA_MEMSET_NODE_PARAMS* params, hipCtx_t context) {
  hipshiftDrvMemsetParams converted;
  if (!params) return hipErrorInvalidValue;
  HIPSHIFT_COPY_MEMSET_FIELDS(converted, *params, void*);
  return hipDrvGraphAddMemsetNode(node, graph, dependencies, count, &converted, context);
}

static inline hipError_t hipshiftDrvGraphExecMemsetNodeSetParams(hipGraphExec_t exec, hipGraphNode_t node,
                                                                 const CUDA_MEMSET_NODE_PARAMS* params,
                                                                 hipCtx_t context) {
  hipshiftDrvMemsetParams converted;
  if (!params) return hipErrorInvalidValue;
  HIPSHIFT_COPY_MEMSET_FIELDS(converted, *params, void*);
  return hipDrvGraphExecMemsetNodeSetParams(exec, node, &converted, context);
}

#undef HIPSHIFT_COPY_MEMSET_FIELDS
