// PyTorch's warp and block helpers with 32-lane warps.
//
// Its ROCm build makes them as wide as the wave: a block of 32 or 96 threads then counts too few warps and drops
// values. Its own headers keep that width; only a program's uses come here. None of its headers is needed.
#pragma once

#include <hipshift/warp.h>

#define HIPSHIFT_WARP_SIZE 32

#ifdef __cplusplus
#include <limits>
#include <type_traits>

namespace hipshift {

constexpr int warp_size() { return kWarpLanes; }

namespace torch_utils {

constexpr int kBlockReduceMaxThreads = kWarpLanes * kWarpLanes;

// Later PyTorch versions made it a function; this reads either way.
constexpr std::integral_constant<int, kBlockReduceMaxThreads> blockReduceMaxThreads;

}  // namespace torch_utils
}  // namespace hipshift

#ifdef __HIP__

// Programs often define these names themselves. A trailing empty pack makes each lose to such a template.
#define HIPSHIFT_DEFINE_SHUFFLE(name, Operand, source)                                                               \
  template <class Value, class... None>                                                                              \
  __device__ __forceinline__ Value name(HIPSHIFT_MAYBE_UNSET Value value, Operand operand,                           \
                                        int width = hipshift::kWarpLanes, unsigned = hipshift::kFullMask, None...) { \
    return hipshift::readWaveLane(value, hipshift::source(operand, width));                                          \
  }
HIPSHIFT_DEFINE_SHUFFLE(hipshift_WARP_SHFL, int, sourceAt)
HIPSHIFT_DEFINE_SHUFFLE(hipshift_WARP_SHFL_UP, unsigned, sourceBelow)
HIPSHIFT_DEFINE_SHUFFLE(hipshift_WARP_SHFL_DOWN, unsigned, sourceAbove)
HIPSHIFT_DEFINE_SHUFFLE(hipshift_WARP_SHFL_XOR, int, sourceAcross)
#undef HIPSHIFT_DEFINE_SHUFFLE

template <class = void>
__device__ __forceinline__ unsigned hipshift_WARP_BALLOT(int predicate, unsigned mask = hipshift::kFullMask) {
  return hipshift::ballot(predicate != 0) & mask;
}

template <class = void>
__device__ __forceinline__ unsigned hipshift_ACTIVE_MASK() {
  return hipshift::activeMask();
}

template <class = void>
__device__ __forceinline__ void hipshift_WARP_SYNC(unsigned = hipshift::kFullMask) {
  hipshift::syncWarp();
}

namespace hipshift {
namespace torch_utils {

__device__ __forceinline__ int getLaneId() { return static_cast<int>(laneId()); }

struct Block1D {
  static __device__ __forceinline__ int Tid() { return static_cast<int>(threadIdx.x); }
  static __device__ __forceinline__ int Warps() { return static_cast<int>(blockDim.x / kWarpLanes); }
};

struct Block2D {
  static __device__ __forceinline__ int Tid() { return static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x); }
  static __device__ __forceinline__ int Warps() { return static_cast<int>(blockDim.x * blockDim.y / kWarpLanes); }
};

// Operations in the form that WarpReduce takes.
template <class Value>
struct ShuffledOperation {
  __device__ Value warp_shfl_down(const Value& value, int delta) const {
    return readWaveLane(value, sourceAbove(delta, kWarpLanes));
  }
};

template <class Value>
struct SumOperation : ShuffledOperation<Value> {
  __device__ Value combine(Value left, const Value& right) const {
    left += right;
    return left;
  }
};

// A NaN wins.
template <class Value>
struct MaxOperation : ShuffledOperation<Value> {
  __device__ Value combine(const Value& left, const Value& right) const {
    return right != right || left < right ? right : left;
  }
};

// The result is in lane 0. It depends on no lane beyond 31, so PyTorch's own operations, which shuffle across the
// wave, give it too.
template <class Value, class Operation>
__device__ __forceinline__ Value WarpReduce(Value value, const Operation& operation) {
#pragma unroll
  for (int delta = kWarpLanes / 2; delta > 0; delta /= 2) {
    value = operation.combine(value, operation.warp_shfl_down(value, delta));
  }
  return value;
}

// The result is in thread 0. `shared` has room for a value from each warp, and may be in use until the call.
template <class Value, class Operation, class Block = Block1D>
__device__ __forceinline__ Value BlockReduce(Value value, const Operation& operation, const Value& identity,
                                             Value* shared) {
  const int thread = Block::Tid();
  const Value ofWarp = torch_utils::WarpReduce(value, operation);
  __syncthreads();
  if (thread % kWarpLanes == 0) shared[thread / kWarpLanes] = ofWarp;
  __syncthreads();
  if (thread >= kWarpLanes) return identity;
  return torch_utils::WarpReduce<Value>(thread < Block::Warps() ? shared[thread] : identity, operation);
}

template <class Value>
__device__ __forceinline__ Value WarpReduceSum(Value value) {
  return torch_utils::WarpReduce(value, SumOperation<Value>());
}

template <class Value>
__device__ __forceinline__ Value WarpReduceMax(Value value) {
  return torch_utils::WarpReduce(value, MaxOperation<Value>());
}

template <class Value, class Block = Block1D>
__device__ __forceinline__ Value BlockReduceSum(Value value, Value* shared) {
  return torch_utils::BlockReduce<Value, SumOperation<Value>, Block>(value, {}, Value(0), shared);
}

template <class Value, class Block = Block1D>
__device__ __forceinline__ Value BlockReduceMax(Value value, Value* shared) {
  return torch_utils::BlockReduce<Value, MaxOperation<Value>, Block>(value, {}, std::numeric_limits<Value>::lowest(),
                                                                     shared);
}

}  // namespace torch_utils
}  // namespace hipshift

#endif  // __HIP__
#endif  // __cplusplus
