// The types that CUDA's warp functions take and return, for <hipshift/warp.h> and <hipshift/warp/wave.h>.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hip/hip_runtime.h>

#include <type_traits>

namespace hipshift {
namespace detail {

// CUDA's overloads, so that an argument converts as it does there: a shuffled short comes back as an int.
__host__ __device__ int reducedAs(int);
__host__ __device__ unsigned reducedAs(unsigned);

__host__ __device__ int shuffledAs(int);
__host__ __device__ unsigned shuffledAs(unsigned);
__host__ __device__ long shuffledAs(long);
__host__ __device__ unsigned long shuffledAs(unsigned long);
__host__ __device__ long long shuffledAs(long long);
__host__ __device__ unsigned long long shuffledAs(unsigned long long);
__host__ __device__ float shuffledAs(float);
__host__ __device__ double shuffledAs(double);

// half, bfloat16, their pairs and wrappers such as at::Half travel as bits. A larger or an empty class may be a proxy
// for a number, and has to convert.
template <class Value,
          std::enable_if_t<std::is_class<Value>::value && !std::is_empty<Value>::value && sizeof(Value) <= 4, int> = 0>
__host__ __device__ Value shuffledAs(const Value&);

template <class Value>
using Reduced = decltype(reducedAs(*static_cast<Value*>(nullptr)));

}  // namespace detail

template <class Value>
using Shuffled = decltype(detail::shuffledAs(*static_cast<Value*>(nullptr)));

// The operations of __reduce_add_sync and its kin. The bitwise ones know only unsigned.
#define HIPSHIFT_DEFINE_OPERATION(Name, ResultType, expression)  \
  struct Name {                                                  \
    template <class Value>                                       \
    using Result = ResultType;                                   \
    template <class Value>                                       \
    __device__ Value operator()(Value left, Value right) const { \
      return static_cast<Value>(expression);                     \
    }                                                            \
  };
HIPSHIFT_DEFINE_OPERATION(ReduceAdd, detail::Reduced<Value>, static_cast<unsigned>(left) + static_cast<unsigned>(right))
HIPSHIFT_DEFINE_OPERATION(ReduceMin, detail::Reduced<Value>, right < left ? right : left)
HIPSHIFT_DEFINE_OPERATION(ReduceMax, detail::Reduced<Value>, left < right ? right : left)
HIPSHIFT_DEFINE_OPERATION(ReduceAnd, unsigned, (left & right))
HIPSHIFT_DEFINE_OPERATION(ReduceOr, unsigned, left | right)
HIPSHIFT_DEFINE_OPERATION(ReduceXor, unsigned, left ^ right)
#undef HIPSHIFT_DEFINE_OPERATION

}  // namespace hipshift

#endif
