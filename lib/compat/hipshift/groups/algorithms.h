// Reductions, scans and single calls over a tile or a coalesced group. Operands meet in CUDA's order, which shows with
// an operation that does not commute or associate. The groups do the moving of data themselves.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/groups/tile.h>

#include <atomic>
#include <type_traits>

namespace hipshift {
namespace groups {

// `less` and `greater` give the smaller and the larger value, not a truth value.
#define HIPSHIFT_DEFINE_OPERATION(name, expression)                                                   \
  template <class Value>                                                                              \
  struct name {                                                                                       \
    __device__ __forceinline__ Value operator()(Value left, Value right) const { return expression; } \
  };
HIPSHIFT_DEFINE_OPERATION(plus, left + right)
HIPSHIFT_DEFINE_OPERATION(less, right < left ? right : left)
HIPSHIFT_DEFINE_OPERATION(greater, left < right ? right : left)
HIPSHIFT_DEFINE_OPERATION(bit_and, (left & right))
HIPSHIFT_DEFINE_OPERATION(bit_or, left | right)
HIPSHIFT_DEFINE_OPERATION(bit_xor, left ^ right)
#undef HIPSHIFT_DEFINE_OPERATION

namespace detail {

// Combines `value` into a cuda::atomic or cuda::atomic_ref, and returns what that held before.
template <class Atomic, class Value, class Combine>
__device__ __forceinline__ Value updateAtomic(Atomic& target, const Value& value, Combine& combine) {
  if constexpr (std::is_same<std::remove_cv_t<Combine>, plus<Value>>::value && std::is_arithmetic<Value>::value) {
    return target.fetch_add(value, std::memory_order_relaxed);
  } else {
    Value seen = target.load(std::memory_order_relaxed);
    while (!target.compare_exchange_weak(seen, combine(seen, value), std::memory_order_relaxed)) {
    }
    return seen;
  }
}

// Adds the group's total to `target`; every thread gets what that held before.
template <class Group, class Atomic, class Value, class Combine>
__device__ __forceinline__ Value claim(const Group& group, Atomic& target, Value inclusive, Combine& combine) {
  if (group.thread_rank() == group.size() - 1) inclusive = updateAtomic(target, inclusive, combine);
  return group.shfl(inclusive, group.size() - 1);
}

// The first thread gets a value-initialised result, whatever the operation. For a sum of integers CUDA takes the
// thread's value off again, which differs only for bool.
template <class Combine, class Group, class Value>
__device__ __forceinline__ Value exclusiveOf(const Group& group, const Value& value, const Value& inclusive) {
  if constexpr (std::is_same<std::remove_cv_t<Combine>, plus<bool>>::value && std::is_same<Value, bool>::value) {
    return inclusive != value;
  } else {
    const Value earlier = group.shfl_up(inclusive, 1);
    return group.thread_rank() == 0 ? Value{} : earlier;
  }
}

// A scan starts from what `target` holds, if one is given, and adds its total to that.
template <bool kIsInclusive, class Group, class Value, class Combine, class... Atomic>
__device__ __forceinline__ auto scan(const Group& group, Value value, Combine& combine, Atomic&... target)
    -> decltype(group.scanInclusive(value, combine)) {
  const Value inclusive = group.scanInclusive(value, combine);
  Value result = inclusive;
  if constexpr (!kIsInclusive) result = detail::exclusiveOf<Combine>(group, value, inclusive);
  if constexpr (sizeof...(target) != 0) result = combine(detail::claim(group, target..., inclusive, combine), result);
  return result;
}

template <bool kIsInclusive, unsigned Size, class Value, class Combine, class... Atomic>
__device__ __forceinline__ Value scan(const WarpsTile<Size>& tile, Value value, Combine& combine, Atomic&... target) {
  using Warp = LaneTile<kWarpLanes>;
  const LaneTile<Size / kWarpLanes> warps{};
  constexpr bool kHasTarget = sizeof...(target) != 0;
  Value inWarp = Warp::scanInclusive(value, combine);
  const Value ofWarp = tile.ofEachWarp(inWarp, kWarpLanes - 1);
  const Value upToWarp = warps.scanInclusive(ofWarp, combine);
  Value before = Warp::shfl(detail::exclusiveOf<Combine>(warps, ofWarp, upToWarp), tile.warp());
  if constexpr (kHasTarget) {
    const Value held = detail::claim(tile, target..., upToWarp, combine);
    before = tile.warp() == 0 ? held : Value(combine(before, held));
  }
  if constexpr (!kIsInclusive) {
    inWarp = Warp::shfl_up(inWarp, 1);
    if (laneId() == 0) return before;
  }
  return !kHasTarget && tile.warp() == 0 ? inWarp : Value(combine(inWarp, before));
}

}  // namespace detail

template <class Group, class Value, class Combine>
__device__ __forceinline__ auto reduce(const Group& group, Value value, Combine&& combine)
    -> decltype(group.reduceAll(value, combine)) {
  return group.reduceAll(value, combine);
}

template <class Group, class Value, class Combine = plus<Value>>
__device__ __forceinline__ auto inclusive_scan(const Group& group, Value value, Combine&& combine = Combine())
    -> decltype(detail::scan<true>(group, value, combine)) {
  return detail::scan<true>(group, value, combine);
}

template <class Group, class Value, class Combine = plus<Value>>
__device__ __forceinline__ auto exclusive_scan(const Group& group, Value value, Combine&& combine = Combine())
    -> decltype(detail::scan<false>(group, value, combine)) {
  return detail::scan<false>(group, value, combine);
}

template <class Group, class Atomic, class Value, class Combine = plus<Value>>
__device__ __forceinline__ Value inclusive_scan_update(const Group& group, Atomic&& target, Value value,
                                                       Combine&& combine = Combine()) {
  return detail::scan<true>(group, value, combine, target);
}

template <class Group, class Atomic, class Value, class Combine = plus<Value>>
__device__ __forceinline__ Value exclusive_scan_update(const Group& group, Atomic&& target, Value value,
                                                       Combine&& combine = Combine()) {
  return detail::scan<false>(group, value, combine, target);
}

template <class Group, class Atomic, class Value, class Combine>
__device__ __forceinline__ void reduce_update_async(const Group& group, Atomic&& target, Value value,
                                                    Combine&& combine) {
  const Value total = group.reduceAll(value, combine);
  if (group.thread_rank() == 0) detail::updateAtomic(target, total, combine);
}

// The target is an atomic or a pointer.
template <class Group, class Target, class Value, class Combine>
__device__ __forceinline__ void reduce_store_async(const Group& group, Target&& target, Value value,
                                                   Combine&& combine) {
  const Value total = group.reduceAll(value, combine);
  if (group.thread_rank() != 0) return;
  if constexpr (std::is_pointer<std::decay_t<Target>>::value) {
    *target = total;
  } else {
    target.store(total, std::memory_order_relaxed);
  }
}

template <class Group, class Function, class... Arguments>
__device__ __forceinline__ void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0) function(static_cast<Arguments&&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
__device__ __forceinline__ auto invoke_one_broadcast(const Group& group, Function&& function,
                                                     Arguments&&... arguments) {
  std::decay_t<decltype(function(static_cast<Arguments&&>(arguments)...))> result{};
  if (group.thread_rank() == 0) result = function(static_cast<Arguments&&>(arguments)...);
  return group.shfl(result, 0);
}

}  // namespace groups
}  // namespace hipshift

#endif
