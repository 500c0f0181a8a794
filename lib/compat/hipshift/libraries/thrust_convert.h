// Thrust's algorithms, where they store a floating value into an integer on the device. That conversion stands in the
// library, where no edit can make it clamp as NVIDIA's does. Thrust finds an algorithm through the execution policy's
// namespace, so these overloads also serve its vectors and the algorithms that are built on others.
#pragma once

#if defined(__HIP__) && __has_include(<thrust/system/hip/detail/cross_system.h>)
#include <hipshift/libraries/accumulating.h>
#include <hipshift/math/saturate.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/system/hip/detail/cross_system.h>
#include <thrust/system/hip/detail/execution_policy.h>

namespace hipshift::detail {

// AMD's own instruction clamps to 32 bits.
template <class Integer>
constexpr bool kNeedsClamp =
    kIsSaturable<Integer> && !std::is_same_v<Integer, int> && !std::is_same_v<Integer, unsigned>;

template <class Integer>
struct Clamp {
  template <class Value>
  __host__ __device__ Integer operator()(const Value& value) const {
    if constexpr (std::is_floating_point_v<Value> && sizeof(Integer) <= 8) {
      return convertAsNvidiaGpu<Integer>(value);
    } else {
      return static_cast<Integer>(value);
    }
  }
};

template <class Integer, class Operation>
struct Clamping {
  mutable Operation operation;

  template <class... Values>
  __host__ __device__ Integer operator()(Values&&... values) const {
    return Clamp<Integer>()(operation(static_cast<Values&&>(values)...));
  }
};

// An operation or an output that has been wrapped.
template <class Wrapper>
constexpr bool kClamps = false;
template <class Integer, class Output>
constexpr bool kClamps<::thrust::transform_output_iterator<Clamp<Integer>, Output>> = true;
template <class Integer, class Operation>
constexpr bool kClamps<Clamping<Integer, Operation>> = true;

template <class Value, class Output>
using IfConverts =
    std::enable_if_t<std::is_floating_point_v<Value> && kNeedsClamp<ValueOf<Output>> && !kClamps<Output>, int>;
template <class Operation, class Output>
using IfMayConvert = std::enable_if_t<kNeedsClamp<ValueOf<Output>> && !kClamps<Operation> && !kClamps<Output>, int>;
template <class Output>
using IfOnDevice = std::enable_if_t<
    std::is_convertible_v<typename ::thrust::iterator_system<Output>::type, ::thrust::hip_rocprim::tag>, int>;

template <class Output, class Input>
auto clampedFor(Input input) {
  using Integer = ValueOf<Output>;
  return ::thrust::transform_iterator<Clamp<Integer>, Input, Integer, Integer>(input, {});
}

}  // namespace hipshift::detail

THRUST_NAMESPACE_BEGIN
namespace hip_rocprim {

#define HIPSHIFT_LIST(...) __VA_ARGS__

// An algorithm that passes values of its input on to `result`. It gets `clamped` instead.
#define HIPSHIFT_CLAMP_OUTPUT(name, types, parameters, arguments)                                     \
  template <class Derived, class In, HIPSHIFT_LIST types,                                             \
            ::hipshift::detail::IfConverts<::hipshift::detail::ValueOf<In>, Out> = 0>                 \
  __host__ __device__ Out name(execution_policy<Derived>& policy, In first, HIPSHIFT_LIST parameters) \
      HIPSHIFT_CORRECT {                                                                              \
    using Clamp = ::hipshift::detail::Clamp<::hipshift::detail::ValueOf<Out>>;                        \
    const transform_output_iterator<Clamp, Out> clamped(result, Clamp());                             \
    return name(policy, first, HIPSHIFT_LIST arguments).base();                                       \
  }
HIPSHIFT_CLAMP_OUTPUT(copy, (class Out), (In last, Out result), (last, clamped))
HIPSHIFT_CLAMP_OUTPUT(copy_n, (class Size, class Out), (Size count, Out result), (count, clamped))
HIPSHIFT_CLAMP_OUTPUT(copy_if, (class Out, class Test), (In last, Out result, Test test), (last, clamped, test))
HIPSHIFT_CLAMP_OUTPUT(copy_if, (class Stencil, class Out, class Test),
                      (In last, Stencil stencil, Out result, Test test), (last, stencil, clamped, test))
HIPSHIFT_CLAMP_OUTPUT(remove_copy_if, (class Out, class Test), (In last, Out result, Test test), (last, clamped, test))
HIPSHIFT_CLAMP_OUTPUT(reverse_copy, (class Out), (In last, Out result), (last, clamped))
HIPSHIFT_CLAMP_OUTPUT(unique_copy, (class Out), (In last, Out result), (last, clamped))
HIPSHIFT_CLAMP_OUTPUT(unique_copy, (class Out, class Test), (In last, Out result, Test test), (last, clamped, test))
HIPSHIFT_CLAMP_OUTPUT(adjacent_difference, (class Out), (In last, Out result), (last, clamped))
HIPSHIFT_CLAMP_OUTPUT(adjacent_difference, (class Out, class Op), (In last, Out result, Op op), (last, clamped, op))
HIPSHIFT_CLAMP_OUTPUT(inclusive_scan, (class Out), (In last, Out result), (last, clamped))
HIPSHIFT_CLAMP_OUTPUT(inclusive_scan, (class Out, class Op), (In last, Out result, Op op), (last, clamped, op))
HIPSHIFT_CLAMP_OUTPUT(exclusive_scan, (class Out), (In last, Out result), (last, clamped))
HIPSHIFT_CLAMP_OUTPUT(exclusive_scan, (class Out, class T), (In last, Out result, T start), (last, clamped, start))
HIPSHIFT_CLAMP_OUTPUT(exclusive_scan, (class Out, class T, class Op), (In last, Out result, T start, Op op),
                      (last, clamped, start, op))
#undef HIPSHIFT_CLAMP_OUTPUT

// An algorithm that stores what `op` returns. It gets `clamped` instead.
#define HIPSHIFT_CLAMP_RESULT(Result, name, types, parameters, arguments)                                         \
  template <class Derived, HIPSHIFT_LIST types, ::hipshift::detail::IfMayConvert<Op, Out> = 0>                    \
  __host__ __device__ Result name(execution_policy<Derived>& policy, HIPSHIFT_LIST parameters) HIPSHIFT_CORRECT { \
    const ::hipshift::detail::Clamping<::hipshift::detail::ValueOf<Out>, Op> clamped{op};                         \
    return name(policy, HIPSHIFT_LIST arguments);                                                                 \
  }
HIPSHIFT_CLAMP_RESULT(Out, transform, (class In, class Out, class Op), (In first, In last, Out result, Op op),
                      (first, last, result, clamped))
HIPSHIFT_CLAMP_RESULT(Out, transform, (class In, class Second, class Out, class Op),
                      (In first, In last, Second second, Out result, Op op), (first, last, second, result, clamped))
HIPSHIFT_CLAMP_RESULT(Out, transform_if, (class In, class Out, class Op, class Test),
                      (In first, In last, Out result, Op op, Test test), (first, last, result, clamped, test))
HIPSHIFT_CLAMP_RESULT(Out, transform_if, (class In, class Stencil, class Out, class Op, class Test),
                      (In first, In last, Stencil stencil, Out result, Op op, Test test),
                      (first, last, stencil, result, clamped, test))
HIPSHIFT_CLAMP_RESULT(Out, transform_if, (class In, class Second, class Stencil, class Out, class Op, class Test),
                      (In first, In last, Second second, Stencil stencil, Out result, Op op, Test test),
                      (first, last, second, stencil, result, clamped, test))
HIPSHIFT_CLAMP_RESULT(void, tabulate, (class Out, class Op), (Out first, Out last, Op op), (first, last, clamped))
HIPSHIFT_CLAMP_RESULT(void, generate, (class Out, class Op), (Out first, Out last, Op op), (first, last, clamped))
HIPSHIFT_CLAMP_RESULT(Out, generate_n, (class Out, class Size, class Op), (Out first, Size count, Op op),
                      (first, count, clamped))
#undef HIPSHIFT_CLAMP_RESULT
#undef HIPSHIFT_LIST

template <class Derived, class Out, class T, ::hipshift::detail::IfConverts<T, Out> = 0>
__host__ __device__ void fill(execution_policy<Derived>& policy, Out first, Out last, const T& value) HIPSHIFT_CORRECT {
  fill(policy, first, last, ::hipshift::detail::Clamp<::hipshift::detail::ValueOf<Out>>()(value));
}

template <class Derived, class Out, class Size, class T, ::hipshift::detail::IfConverts<T, Out> = 0>
__host__ __device__ Out fill_n(execution_policy<Derived>& policy, Out first, Size count,
                               const T& value) HIPSHIFT_CORRECT {
  return fill_n(policy, first, count, ::hipshift::detail::Clamp<::hipshift::detail::ValueOf<Out>>()(value));
}

// CUDA's Thrust sends the host's floats to the device, and converts them there.
template <class From, class To, class In, class Out,
          ::hipshift::detail::IfConverts<::hipshift::detail::ValueOf<In>, Out> = 0,
          ::hipshift::detail::IfOnDevice<Out> = 0>
Out copy(cross_system<From, To> systems, In first, In last, Out result) HIPSHIFT_CORRECT {
  return copy(systems, ::hipshift::detail::clampedFor<Out>(first), ::hipshift::detail::clampedFor<Out>(last), result);
}

template <class From, class To, class In, class Size, class Out,
          ::hipshift::detail::IfConverts<::hipshift::detail::ValueOf<In>, Out> = 0,
          ::hipshift::detail::IfOnDevice<Out> = 0>
Out copy_n(cross_system<From, To> systems, In first, Size count, Out result) HIPSHIFT_CORRECT {
  return copy_n(systems, ::hipshift::detail::clampedFor<Out>(first), count, result);
}

}  // namespace hip_rocprim
THRUST_NAMESPACE_END

#endif
