// rocPRIM keeps a running total in the type that the operation returns for two inputs. CUB and Thrust choose that type
// in other ways, so `0.5f` added up from an `int` zero, or bytes added up by key, would come out differently.
#pragma once

#include <hip/hip_runtime.h>

#include <iterator>
#include <type_traits>
#include <utility>

namespace hipshift::detail {

template <class Iterator>
using ValueOf = typename std::iterator_traits<Iterator>::value_type;

// Unlike std::invoke_result, this can ask an operation that exists only on the device.
template <class Operation, class Left, class Right>
__host__ __device__ auto resultOf(Operation& operation, Left& left, Right& right) -> decltype(operation(left, right));

template <class Operation, class Left, class Right>
using ResultOf =
    std::decay_t<decltype(resultOf(std::declval<Operation&>(), std::declval<Left&>(), std::declval<Right&>()))>;

// The operation, with a result that makes rocPRIM keep its totals as Total.
template <class Total, class Operation>
struct Accumulating {
  mutable Operation operation;

  template <class Left, class Right>
  __host__ __device__ Total operator()(Left&& left, Right&& right) const {
    return static_cast<Total>(operation(static_cast<Left&&>(left), static_cast<Right&&>(right)));
  }
};

// CUB's rule: the type of operation(initial value, input). Where the two agree, rocPRIM gets the operation itself.
template <class Initial, class Input, class Operation>
__host__ __device__ auto accumulatingAsCub(Operation operation) {
  if constexpr (std::is_same_v<Initial, Input>) {
    return operation;
  } else {
    return Accumulating<ResultOf<Operation, Initial, Input>, Operation>{operation};
  }
}

}  // namespace hipshift::detail
