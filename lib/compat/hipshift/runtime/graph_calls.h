// The graph functions as CUDA 12 and 13 declare them. HIP has those of CUDA 11.
// Edge data can only let a node start early, so every edge here is a full dependency.
#pragma once

#include <hip/hip_runtime_api.h>

typedef struct cudaGraphExecUpdateResultInfo {
  hipGraphExecUpdateResult result;
  hipGraphNode_t errorNode;
  hipGraphNode_t errorFromNode;
} cudaGraphExecUpdateResultInfo;

#ifdef __cplusplus

namespace hipshift {

// `count` is read only after the query that gave `status` has written it.
inline hipError_t withFullEdges(hipError_t status, hipGraphEdgeData* edges, const size_t* count) {
  for (size_t index = 0; status == hipSuccess && edges && index < *count; ++index) edges[index] = {};
  return status;
}

// As in CUDA, a void pointer is the symbol's address; anything else, a typed pointer too, is the symbol itself.
inline const void* symbolAddress(const void* address) { return address; }

template <class Symbol>
const void* symbolAddress(const Symbol& symbol) {
  return __builtin_addressof(symbol);
}

}  // namespace hipshift

template <class = void>
hipError_t hipGraphInstantiate(hipGraphExec_t* exec, hipGraph_t graph, unsigned long long flags = 0) {
  return hipGraphInstantiateWithFlags(exec, graph, flags);
}

// The object is deleted with the last reference to it.
template <class Object>
hipError_t hipUserObjectCreate(hipUserObject_t* handle, Object* object, unsigned references, unsigned flags) {
  const hipHostFn_t destroy = [](void* owned) { delete static_cast<Object*>(owned); };
  return hipUserObjectCreate(handle, object, destroy, references, flags);
}

template <class = void>
hipError_t hipGraphExecUpdate(hipGraphExec_t exec, hipGraph_t graph, cudaGraphExecUpdateResultInfo* info) {
  *info = {};
  return hipGraphExecUpdate(exec, graph, &info->errorNode, &info->result);
}

template <class = void>
hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to,
                                   const hipGraphEdgeData*, size_t count) {
  return hipGraphAddDependencies(graph, from, to, count);
}

template <class = void>
hipError_t hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to,
                                      const hipGraphEdgeData*, size_t count) {
  return hipGraphRemoveDependencies(graph, from, to, count);
}

template <class = void>
hipError_t hipGraphGetEdges(hipGraph_t graph, hipGraphNode_t* from, hipGraphNode_t* to, hipGraphEdgeData* edges,
                            size_t* count) {
  return hipshift::withFullEdges(hipGraphGetEdges(graph, from, to, count), edges, count);
}

template <class = void>
hipError_t hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t* found, hipGraphEdgeData* edges,
                                       size_t* count) {
  return hipshift::withFullEdges(hipGraphNodeGetDependencies(node, found, count), edges, count);
}

template <class = void>
hipError_t hipGraphNodeGetDependentNodes(hipGraphNode_t node, hipGraphNode_t* found, hipGraphEdgeData* edges,
                                         size_t* count) {
  return hipshift::withFullEdges(hipGraphNodeGetDependentNodes(node, found, count), edges, count);
}

template <class = void>
hipError_t hipStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t* dependencies, const hipGraphEdgeData*,
                                              size_t count, unsigned flags = 0) {
  return hipStreamUpdateCaptureDependencies(stream, dependencies, count, flags);
}

template <class = void>
hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id,
                                      hipGraph_t* graph, const hipGraphNode_t** dependencies,
                                      const hipGraphEdgeData** edges, size_t* count = nullptr) {
  if (edges) return hipErrorNotSupported;
  return hipStreamGetCaptureInfo_v2(stream, status, id, graph, dependencies, count);
}

#endif
