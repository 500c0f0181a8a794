// A small header library with code for several GPUs, in the manner of the large ones.
#pragma once

#include <cuda.h>

#include <cstddef>
#include <cuda/std/cstddef>
#include <cuda/std/span>
#include <cuda/std/tuple>
#include <cuda/stream_ref>
#include <nv/target>

namespace library {

// Nothing below uses these three.
inline CUresult describe(CUtensorMap* map, void* data, const cuuint64_t* sizes, const cuuint32_t* box) {
  return cuTensorMapEncodeTiled(map, CU_TENSOR_MAP_DATA_TYPE_FLOAT32, 1, data, sizes, sizes, box, box,
                                CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE,
                                CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
}

template <class Kernel>
int clustersOf(Kernel kernel, cudaLaunchConfig_t config) {
  config.attrs[0].id = cudaLaunchAttributeClusterDimension;
  int count = 0;
  return cudaOccupancyMaxActiveClusters(&count, kernel, &config) == cudaSuccess ? count : 0;
}

struct Warpgroup {
  static __device__ void fence() { asm volatile("wgmma.fence.sync.aligned;"); }
};

template <int kValue>
struct Constant {};
template <class Number, int kValue, cuda::std::enable_if_t<cuda::std::is_integral_v<Number>, int> = 0>
__host__ __device__ constexpr int operator+(Number number, Constant<kValue>) { return number + kValue; }

#define OPERATION(name, symbol)                                                    \
  struct name {                                                                    \
    template <class Left, class Right>                                             \
    __host__ __device__ constexpr decltype(auto) operator()(Left&& left, Right&& right) const { \
      return static_cast<Left&&>(left) symbol static_cast<Right&&>(right);         \
    }                                                                              \
  };
OPERATION(Plus, +)
OPERATION(ShiftLeft, <<)
OPERATION(ShiftLeftInPlace, <<=)

struct Slot {
  int key, value;
};

struct Scale {
  template <int kFactor>
  __device__ int operator()(int value) const { return value * kFactor; }
};

template <class Policy, bool kDoubles>
struct Table {
  static constexpr bool doubles = kDoubles;
  Policy policy;

  __device__ int scaled(int value) const {
    if constexpr (this->doubles) return this->policy.operator()<2>(value);
    return value;
  }
};

inline __device__ int kindOf(const cuda::std::byte*) { return 1; }
inline __device__ int kindOf(const std::byte*) { return 2; }

inline __host__ __device__ int generation() {
  NV_DISPATCH_TARGET(NV_PROVIDES_SM_100, (asm volatile("tcgen05.fence::before_thread_sync;"); return 10;),
                     NV_PROVIDES_SM_70, (return 7;), NV_IS_DEVICE, (return 5;), NV_IS_HOST, (return 0;))
}

}  // namespace library

namespace cuda::std {
template <>
struct tuple_size<library::Slot> : integral_constant<size_t, 2> {};
}  // namespace cuda::std
