// Some of Thrust's algorithms, with the totals that CUDA's Thrust has on the device: of the type of operation(initial
// value, input). rocThrust cuts each input down to the initial value's type in one, and the reverse in the scans.
// These overloads take the place of rocThrust's own for the device, so calls and host containers stay as they are.
#pragma once

#include <hipshift/libraries/accumulating.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/transform_reduce.h>
#include <thrust/transform_scan.h>

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_HIP

namespace hipshift::detail {

template <class Transform, class Value>
__host__ __device__ auto transformed(Transform& transform, Value& value) -> decltype(transform(value));

template <class Total>
struct CastTo {
  template <class Value>
  __host__ __device__ Total operator()(const Value& value) const {
    return static_cast<Total>(value);
  }
};

}  // namespace hipshift::detail

THRUST_NAMESPACE_BEGIN
namespace hip_rocprim {

template <class Derived, class Input, class Transform, class Initial, class Operation>
__host__ __device__ Initial transform_reduce(execution_policy<Derived>& policy, Input first, Input last,
                                             Transform transform, Initial initial, Operation operation)
    __attribute__((enable_if(true, ""))) {
  namespace ours = ::hipshift::detail;
  using Term = std::decay_t<decltype(ours::transformed(transform, std::declval<ours::ValueOf<Input>&>()))>;
  using Kept = std::conditional_t<std::is_arithmetic_v<Term> && std::is_arithmetic_v<Initial>, Term, Initial>;
  const transform_iterator<Transform, Input, Kept, Kept> terms(first, transform);
  using Total = std::conditional_t<std::is_same_v<Kept, Initial>, Initial, ours::ResultOf<Operation, Initial, Kept>>;
  return reduce_n(policy, terms, last - first, static_cast<Total>(initial),
                  ours::accumulatingAsCub<Initial, Kept>(operation));
}

#if THRUST_VERSION >= 200700
template <class Derived, class Input, class Output, class Initial, class Operation>
__host__ __device__ Output inclusive_scan(execution_policy<Derived>& policy, Input first, Input last, Output result,
                                          Initial initial, Operation operation) __attribute__((enable_if(true, ""))) {
  namespace ours = ::hipshift::detail;
  using Total = ours::ResultOf<Operation, ours::ValueOf<Input>, Initial>;
  const transform_iterator<ours::CastTo<Total>, Input, Total, Total> terms(first, {});
  return inclusive_scan_n(policy, terms, last - first, result, static_cast<Total>(initial), operation);
}

template <class Derived, class Input, class Output, class Transform, class Initial, class Operation>
__host__ __device__ Output transform_inclusive_scan(execution_policy<Derived>& policy, Input first, Input last,
                                                    Output result, Transform transform, Initial initial,
                                                    Operation operation) __attribute__((enable_if(true, ""))) {
  namespace ours = ::hipshift::detail;
  using Term = std::decay_t<decltype(ours::transformed(transform, std::declval<ours::ValueOf<Input>&>()))>;
  const transform_iterator<Transform, Input, Term, Term> terms(first, transform);
  return hip_rocprim::inclusive_scan(policy, terms, terms + (last - first), result, initial, operation);
}
#endif

}  // namespace hip_rocprim
THRUST_NAMESPACE_END

#endif
