// Thrust's copy and transform, where they store a floating value into an integer. That conversion stands in the
// library, where no edit can make it clamp as NVIDIA's does.
#pragma once

#include <hipshift/libraries/accumulating.h>
#include <hipshift/math/saturate.h>
#include <thrust/copy.h>
#include <thrust/transform.h>

#include <tuple>

namespace hipshift {
namespace detail {

template <class Integer, class Operation>
struct Converting {
  mutable Operation operation;

  template <class... Values>
  __host__ __device__ Integer operator()(Values&&... values) const {
    return static_cast<Integer>(saturated<Integer>(operation(static_cast<Values&&>(values)...)));
  }
};

template <class Real>
struct As {
  __host__ __device__ Real operator()(Real value) const { return value; }
};

template <size_t kFromEnd, class... Arguments>
using ArgumentFromEnd = std::decay_t<std::tuple_element_t<sizeof...(Arguments) - kFromEnd, std::tuple<Arguments...>>>;

template <class Integer, size_t... kIndex, class Arguments>
__host__ __device__ auto transformInto(std::index_sequence<kIndex...> /*allButOperation*/, Arguments arguments) {
  auto& operation = std::get<sizeof...(kIndex)>(arguments);
  return ::thrust::transform(std::get<kIndex>(arguments)...,
                             Converting<Integer, std::decay_t<decltype(operation)>>{operation});
}

}  // namespace detail

template <class... Arguments>
__host__ __device__ auto thrustTransform(Arguments&&... arguments) {
  using Output = detail::ValueOf<detail::ArgumentFromEnd<2, Arguments...>>;
  // AMD's own instruction clamps to 32 bits.
  if constexpr (kIsSaturable<Output> && !std::is_same_v<Output, int> && !std::is_same_v<Output, unsigned>) {
    return detail::transformInto<Output>(std::make_index_sequence<sizeof...(Arguments) - 1>(),
                                         std::tuple<Arguments&...>(arguments...));
  } else {
    return ::thrust::transform(static_cast<Arguments&&>(arguments)...);
  }
}

template <class... Arguments>
__host__ __device__ auto thrustCopy(Arguments&&... arguments) {
  using From = detail::ArgumentFromEnd<2, Arguments...>;
  using To = detail::ArgumentFromEnd<1, Arguments...>;
  if constexpr (std::is_floating_point_v<detail::ValueOf<From>> && kIsSaturable<detail::ValueOf<To>> &&
                std::is_same_v<typename ::thrust::iterator_system<From>::type,
                               typename ::thrust::iterator_system<To>::type>) {
    return thrustTransform(arguments..., detail::As<detail::ValueOf<From>>());
  } else {
    return ::thrust::copy(static_cast<Arguments&&>(arguments)...);
  }
}

}  // namespace hipshift
