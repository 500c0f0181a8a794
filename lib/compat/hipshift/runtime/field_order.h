// HIP has the fields of some structures in alphabetical order. `{address, 0, 7, 4, 16, 1}` fills them in CUDA's order
// when it is written `{hipshift::inHipOrder<hipMemsetParams>({address, 0, 7, 4, 16, 1})}`.
#pragma once

#include <hip/hip_runtime_api.h>

namespace hipshift {

template <class Structure>
struct InCudaOrder;

template <>
struct InCudaOrder<hipMemsetParams> {
  void* dst;
  size_t pitch;
  unsigned value, elementSize;
  size_t width, height;

  constexpr void copyTo(hipMemsetParams& to) const {
    to.dst = dst;
    to.pitch = pitch;
    to.value = value;
    to.elementSize = elementSize;
    to.width = width;
    to.height = height;
  }
};

template <>
struct InCudaOrder<hipKernelNodeParams> {
  void* func;
  dim3 gridDim, blockDim;
  unsigned sharedMemBytes;
  void **kernelParams, **extra;

  constexpr void copyTo(hipKernelNodeParams& to) const {
    to.func = func;
    to.gridDim = gridDim;
    to.blockDim = blockDim;
    to.sharedMemBytes = sharedMemBytes;
    to.kernelParams = kernelParams;
    to.extra = extra;
  }
};

template <>
struct InCudaOrder<hipAccessPolicyWindow> {
  void* base_ptr;
  size_t num_bytes;
  float hitRatio;
  hipAccessProperty hitProp, missProp;

  constexpr void copyTo(hipAccessPolicyWindow& to) const {
    to.base_ptr = base_ptr;
    to.num_bytes = num_bytes;
    to.hitRatio = hitRatio;
    to.hitProp = hitProp;
    to.missProp = missProp;
  }
};

template <>
struct InCudaOrder<hipGraphEdgeData> {
  unsigned char from_port, to_port, type, reserved[5];

  constexpr void copyTo(hipGraphEdgeData& to) const {
    to.from_port = from_port;
    to.to_port = to_port;
    to.type = type;
  }
};

template <>
struct InCudaOrder<hipGraphInstantiateParams> {
  unsigned long long flags;
  hipStream_t uploadStream;
  hipGraphNode_t errNode_out;
  hipGraphInstantiateResult result_out;

  constexpr void copyTo(hipGraphInstantiateParams& to) const {
    to.flags = flags;
    to.uploadStream = uploadStream;
    to.errNode_out = errNode_out;
    to.result_out = result_out;
  }
};

template <class Structure>
constexpr Structure inHipOrder(const InCudaOrder<Structure>& fields) {
  Structure structure{};
  fields.copyTo(structure);
  return structure;
}

}  // namespace hipshift
