// A graph's copy nodes, whose ends may be arrays. Valid C.
#pragma once

#include <hipshift/texture/copies.h>

static inline hipError_t hipshiftGraphAddMemcpyNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                                    size_t count, const hipMemcpy3DParms* copy) {
  if (!copy) return hipErrorInvalidValue;
  hipMemcpy3DParms resolved = *copy;
  const hipError_t status = hipshiftResolveCopy(&resolved);
  return status == hipSuccess ? hipGraphAddMemcpyNode(node, graph, after, count, &resolved) : status;
}

static inline hipError_t hipshiftGraphMemcpyNodeSetParams(hipGraphNode_t node, const hipMemcpy3DParms* copy) {
  if (!copy) return hipErrorInvalidValue;
  hipMemcpy3DParms resolved = *copy;
  const hipError_t status = hipshiftResolveCopy(&resolved);
  return status == hipSuccess ? hipGraphMemcpyNodeSetParams(node, &resolved) : status;
}

static inline hipError_t hipshiftGraphExecMemcpyNodeSetParams(hipGraphExec_t graph, hipGraphNode_t node,
                                                              const hipMemcpy3DParms* copy) {
  if (!copy) return hipErrorInvalidValue;
  hipMemcpy3DParms resolved = *copy;
  const hipError_t status = hipshiftResolveCopy(&resolved);
  return status == hipSuccess ? hipGraphExecMemcpyNodeSetParams(graph, node, &resolved) : status;
}

static inline int hipshiftIsCopyNode(const hipGraphNodeParams* node) {
  return node && node->type == hipGraphNodeTypeMemcpy;
}

static inline hipError_t hipshiftGraphAddNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                              size_t count, hipGraphNodeParams* params) {
  return hipshiftIsCopyNode(params) ? hipshiftGraphAddMemcpyNode(node, graph, after, count, &params->memcpy.copyParams)
                                    : hipGraphAddNode(node, graph, after, count, params);
}

static inline hipError_t hipshiftGraphNodeSetParams(hipGraphNode_t node, hipGraphNodeParams* params) {
  return hipshiftIsCopyNode(params) ? hipshiftGraphMemcpyNodeSetParams(node, &params->memcpy.copyParams)
                                    : hipGraphNodeSetParams(node, params);
}

static inline hipError_t hipshiftGraphExecNodeSetParams(hipGraphExec_t graph, hipGraphNode_t node,
                                                        hipGraphNodeParams* params) {
  return hipshiftIsCopyNode(params) ? hipshiftGraphExecMemcpyNodeSetParams(graph, node, &params->memcpy.copyParams)
                                    : hipGraphExecNodeSetParams(graph, node, params);
}

#ifdef __cplusplus
// CUDA 13's form. Edge data can only let a node start early, so every edge is a full dependency.
extern "C++" template <class = void>
hipError_t hipshiftGraphAddNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                const hipGraphEdgeData* /*edges*/, size_t count, hipGraphNodeParams* params) {
  return hipshiftGraphAddNode(node, graph, after, count, params);
}
#endif
