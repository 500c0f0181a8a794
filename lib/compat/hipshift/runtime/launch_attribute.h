// The value of an attribute of a launch, a kernel node or a stream. HIP's union has the same size but fewer members.
// Valid C.
#pragma once

#include <hip/hip_runtime_api.h>

typedef union hipshiftLaunchAttributeValue {
  char pad[64];
  hipAccessPolicyWindow accessPolicyWindow;
  int cooperative;
  int priority;
  int programmaticStreamSerializationAllowed;
  unsigned sharedMemCarveout;
#if HIP_VERSION >= 70200000
  hipSynchronizationPolicy syncPolicy;
  hipLaunchMemSyncDomainMap memSyncDomainMap;
  hipLaunchMemSyncDomain memSyncDomain;
#endif

  // The attributes that would read these get a finding where they are named.
  struct {
    unsigned x, y, z;
  } clusterDim, preferredClusterDim;
  struct {
    hipEvent_t event;
    int flags, triggerAtBlockStart;
  } programmaticEvent, launchCompletionEvent;
  struct {
    int deviceUpdatable;
  } deviceUpdatableKernelNode;
  unsigned nvlinkUtilCentricScheduling;
} hipshiftLaunchAttributeValue;

static inline hipError_t hipshiftGraphKernelNodeSetAttribute(hipGraphNode_t node, hipLaunchAttributeID attribute,
                                                             const hipshiftLaunchAttributeValue* value) {
  return hipGraphKernelNodeSetAttribute(node, attribute, (const hipLaunchAttributeValue*)value);
}

static inline hipError_t hipshiftGraphKernelNodeGetAttribute(hipGraphNode_t node, hipLaunchAttributeID attribute,
                                                             hipshiftLaunchAttributeValue* value) {
  return hipGraphKernelNodeGetAttribute(node, attribute, (hipLaunchAttributeValue*)value);
}

// Each attribute of a stream concerns only caching, priority or the way in which the host waits.
static inline hipError_t hipshiftStreamSetAttribute(hipStream_t stream, hipLaunchAttributeID attribute,
                                                    const hipshiftLaunchAttributeValue* value) {
  (void)stream;
  return value && attribute != hipLaunchAttributeCooperative ? hipSuccess : hipErrorInvalidValue;
}

#if HIP_VERSION >= 70200000
static inline hipError_t hipshiftStreamGetAttribute(hipStream_t stream, hipLaunchAttributeID attribute,
                                                    hipshiftLaunchAttributeValue* value) {
  return hipStreamGetAttribute(stream, attribute, (hipLaunchAttributeValue*)value);
}
#endif
