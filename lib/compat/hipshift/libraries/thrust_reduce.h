// Thrust's reductions, with their running totals in the types that CUDA's Thrust keeps them in. With an operation that
// takes any types, rocThrust would add up ints from `0LL` as ints.
#pragma once

#include <hipshift/libraries/accumulating.h>
#include <hipshift/libraries/thrust_last_keys.h>
#include <thrust/functional.h>
#include <thrust/inner_product.h>
#include <thrust/reduce.h>

namespace hipshift {
namespace detail {

template <class Derived>
using Policy = ::thrust::detail::execution_policy_base<Derived>;

// By key, the totals have the type of the values, though the default operation is that of the output's type.
template <class Values, class Operation>
__host__ __device__ Accumulating<ValueOf<Values>, Operation> accumulatingByKey(Operation operation) {
  return {operation};
}

template <class Values, class Totals>
using DefaultSum = ::thrust::plus<
    std::conditional_t<::thrust::detail::is_output_iterator<Totals>::value, ValueOf<Values>, ValueOf<Totals>>>;

}  // namespace detail

template <class Input, class Initial, class Operation>
__host__ __device__ Initial thrustReduce(Input first, Input last, Initial initial, Operation operation) {
  return ::thrust::reduce(first, last, initial, detail::accumulatingAsCub<Initial, detail::ValueOf<Input>>(operation));
}

template <class Derived, class Input, class Initial>
__host__ __device__ Initial thrustReduce(const detail::Policy<Derived>& policy, Input first, Input last,
                                         Initial initial) {
  return ::thrust::reduce(policy, first, last, initial);
}

template <class Derived, class Input, class Initial, class Operation>
__host__ __device__ Initial thrustReduce(const detail::Policy<Derived>& policy, Input first, Input last,
                                         Initial initial, Operation operation) {
  return ::thrust::reduce(policy, first, last, initial,
                          detail::accumulatingAsCub<Initial, detail::ValueOf<Input>>(operation));
}

template <class Left, class Right, class Initial, class Add, class Multiply>
__host__ __device__ Initial thrustInnerProduct(Left first, Left last, Right right, Initial initial, Add add,
                                               Multiply multiply) {
  using Product = detail::ResultOf<Multiply, detail::ValueOf<Left>, detail::ValueOf<Right>>;
  return ::thrust::inner_product(first, last, right, initial, detail::accumulatingAsCub<Initial, Product>(add),
                                 multiply);
}

template <class Derived, class Left, class Right, class Initial, class Add, class Multiply>
__host__ __device__ Initial thrustInnerProduct(const detail::Policy<Derived>& policy, Left first, Left last,
                                               Right right, Initial initial, Add add, Multiply multiply) {
  using Product = detail::ResultOf<Multiply, detail::ValueOf<Left>, detail::ValueOf<Right>>;
  return ::thrust::inner_product(policy, first, last, right, initial, detail::accumulatingAsCub<Initial, Product>(add),
                                 multiply);
}

template <class Keys, class Values, class UniqueKeys, class Totals,
          class Equal = ::thrust::equal_to<detail::ValueOf<Keys>>, class Operation = detail::DefaultSum<Values, Totals>>
__host__ __device__ ::thrust::pair<UniqueKeys, Totals> thrustReduceByKey(Keys first, Keys last, Values values,
                                                                         UniqueKeys uniqueKeys, Totals totals,
                                                                         Equal equal = {}, Operation operation = {}) {
  return ::thrust::reduce_by_key(first, last, values, uniqueKeys, totals, equal,
                                 detail::accumulatingByKey<Values>(operation));
}

template <class Derived, class Keys, class Values, class UniqueKeys, class Totals,
          class Equal = ::thrust::equal_to<detail::ValueOf<Keys>>, class Operation = detail::DefaultSum<Values, Totals>>
__host__ __device__ ::thrust::pair<UniqueKeys, Totals> thrustReduceByKey(const detail::Policy<Derived>& policy,
                                                                         Keys first, Keys last, Values values,
                                                                         UniqueKeys uniqueKeys, Totals totals,
                                                                         Equal equal = {}, Operation operation = {}) {
  return ::thrust::reduce_by_key(policy, first, last, values, uniqueKeys, totals, equal,
                                 detail::accumulatingByKey<Values>(operation));
}

}  // namespace hipshift
