// In CUDA, Thrust's pairs and tuples are libcu++'s. rocThrust has its own unless libhipcxx is installed, so this lets
// cuda::std::get and its traits take them, and zip iterators and Thrust's tuples take libcu++'s.
#pragma once

#if defined(__HIP__) && __has_include(<thrust/tuple.h>)
#include <hipshift/cuda/std.h>
#include <thrust/iterator/detail/tuple_of_iterator_references.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/pair.h>
#include <thrust/tuple.h>

#if !_THRUST_HAS_DEVICE_SYSTEM_STD
#include <hipshift/libraries/thrust_zip_element.h>

template <class... Elements>
struct hipshift::ForeignTuple<thrust::tuple<Elements...>> {
  static constexpr size_t kSize = thrust::tuple_size<thrust::tuple<Elements...>>::value;
};

namespace cuda::hipshift_provided::std {

using ::thrust::get;

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a template
#define HIPSHIFT_AS_TUPLE(Kind)                                                                                        \
  template <class... Elements>                                                                                         \
  struct tuple_size<Kind<Elements...>> : integral_constant<size_t, ::thrust::tuple_size<Kind<Elements...>>::value> {}; \
  template <size_t kIndex, class... Elements>                                                                          \
  struct tuple_element<kIndex, Kind<Elements...>> : ::std::tuple_element<kIndex, ::std::tuple<Elements...>> {};
HIPSHIFT_AS_TUPLE(::thrust::pair)
HIPSHIFT_AS_TUPLE(::thrust::tuple)
HIPSHIFT_AS_TUPLE(::thrust::detail::tuple_of_iterator_references)
#undef HIPSHIFT_AS_TUPLE
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace cuda::hipshift_provided::std

#if HIP_VERSION_MAJOR < 7
template <class... Elements>
struct std::tuple_size<thrust::detail::tuple_of_iterator_references<Elements...>>
    : integral_constant<size_t, thrust::tuple_size<thrust::detail::tuple_of_iterator_references<Elements...>>::value> {
};
#endif

THRUST_NAMESPACE_BEGIN
template <class... Iterators>
__host__ __device__ auto make_zip_iterator(::cuda::hipshift_provided::std::tuple<Iterators...> iterators) {
  return ::cuda::hipshift_provided::std::apply(
      [](auto... each) { return zip_iterator<tuple<Iterators...>>(thrust::make_tuple(each...)); }, iterators);
}
THRUST_NAMESPACE_END
#endif

#endif
