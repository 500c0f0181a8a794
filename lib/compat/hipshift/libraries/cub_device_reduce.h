// cub::DeviceReduce. CUB takes the limits of a program's own type from cuda::std::numeric_limits or its own Traits.
// hipCUB asks std::numeric_limits, which answers zero for a type that it does not know.
#pragma once

#include <hipshift/cuda/limits_of.h>
#include <hipshift/language/overload.h>
#include <hipshift/libraries/accumulating.h>
#include <hipshift/libraries/cub_traits.h>

#include <hipcub/device/device_reduce.hpp>
#include <hipcub/util_type.hpp>

namespace hipshift {
namespace detail {

template <class Value, class = void>
inline constexpr bool kHasCubTraits = false;
template <class Value>
inline constexpr bool kHasCubTraits<Value, std::void_t<decltype(hipcub::Traits<Value>::Lowest())>> = true;

template <bool kIsLowest, class Value>
Value limitOf() {
  if constexpr (std::numeric_limits<Value>::is_specialized) {
    return kIsLowest ? std::numeric_limits<Value>::lowest() : (std::numeric_limits<Value>::max)();
  } else if constexpr (LimitsOf<Value>::is_specialized) {
    return kIsLowest ? LimitsOf<Value>::lowest() : (LimitsOf<Value>::max)();
  } else if constexpr (kHasCubTraits<Value>) {
    return kIsLowest ? hipcub::Traits<Value>::Lowest() : hipcub::Traits<Value>::Max();
  } else {
    return kIsLowest ? hipcub::detail::get_lowest_value<Value>() : hipcub::detail::get_max_value<Value>();
  }
}

template <class Input>
using IfLimitsAreUnknown = std::enable_if_t<!std::numeric_limits<ValueOf<Input>>::is_specialized &&
                                            !rocprim::is_arithmetic<ValueOf<Input>>::value>;

}  // namespace detail

#define HIPSHIFT_REFUSE_UNKNOWN_LIMITS(name)                                       \
  template <class Input, class... Rest, class = detail::IfLimitsAreUnknown<Input>> \
  HIPSHIFT_CORRECT static hipError_t name(void*, size_t&, Input, Rest...)          \
      __attribute__((unavailable("hipCUB would start from zero; specialise std::numeric_limits for this type")));

struct DeviceReduce : hipcub::DeviceReduce {
  template <class Input, class Output, class Count>
  static hipError_t Min(void* storage, size_t& bytes, Input input, Output output, Count count,
                        hipStream_t stream = nullptr, bool /*debug*/ = false) {
    return Reduce(storage, bytes, input, output, count, hipcub::Min(), detail::limitOf<false, detail::ValueOf<Input>>(),
                  stream);
  }

  template <class Input, class Output, class Count>
  static hipError_t Max(void* storage, size_t& bytes, Input input, Output output, Count count,
                        hipStream_t stream = nullptr, bool /*debug*/ = false) {
    return Reduce(storage, bytes, input, output, count, hipcub::Max(), detail::limitOf<true, detail::ValueOf<Input>>(),
                  stream);
  }

  using hipcub::DeviceReduce::ArgMax;
  using hipcub::DeviceReduce::ArgMin;
  HIPSHIFT_REFUSE_UNKNOWN_LIMITS(ArgMin)
  HIPSHIFT_REFUSE_UNKNOWN_LIMITS(ArgMax)
};

}  // namespace hipshift
