// The element of a zip iterator. rocThrust's can be assigned only its own tuples and pairs, and an assignment cannot be
// added from outside. So this takes its place, with the same base and layout. See thrust_tuple.h.
#pragma once

#include <hipshift/cuda/tuple.h>
#include <thrust/iterator/detail/tuple_of_iterator_references.h>

THRUST_NAMESPACE_BEGIN
namespace detail {

template <class First, class... Rest>
class tuple_of_iterator_references<First, Rest...> : public ::thrust::tuple<First, Rest...> {
 public:
  using super_t = ::thrust::tuple<First, Rest...>;
  using super_t::super_t;

  __host__ __device__ tuple_of_iterator_references() {}
  __host__ __device__ tuple_of_iterator_references(const super_t& references) : super_t(references) {}

  template <class... Values>
  __host__ __device__ tuple_of_iterator_references& operator=(const ::thrust::tuple<Values...>& values) {
    super_t::operator=(values);
    return *this;
  }

  template <class Left, class Right>
  __host__ __device__ tuple_of_iterator_references& operator=(const ::thrust::pair<Left, Right>& values) {
    super_t::operator=(values);
    return *this;
  }

  // An element of a device's vector.
  template <class Value, class Pointer, class Derived>
  __host__ __device__ tuple_of_iterator_references& operator=(const reference<Value, Pointer, Derived>& element) {
    const std::remove_const_t<Value> values = element;
    return *this = values;
  }

  template <class... Values>
  __host__ __device__ tuple_of_iterator_references& operator=(
      const ::cuda::hipshift_provided::std::tuple<Values...>& values) {
    return assign(values, std::index_sequence_for<First, Rest...>());
  }

  template <class Left, class Right>
  __host__ __device__ tuple_of_iterator_references& operator=(const std::pair<Left, Right>& values) {
    return assign(values, std::index_sequence_for<First, Rest...>());
  }

#if HIP_VERSION_MAJOR >= 7
  template <class... Others>
  __host__ __device__ friend void swap(tuple_of_iterator_references&& left,
                                       tuple_of_iterator_references<Others...>&& right) {
    left.swap(right);
  }
#endif

 private:
  template <class Values, size_t... kIndex>
  __host__ __device__ tuple_of_iterator_references& assign(const Values& values, std::index_sequence<kIndex...>) {
    static_assert(std::tuple_size<Values>::value == sizeof...(kIndex), "each iterator needs one value");
    (void(this->template get<kIndex>() = ::hipshift::elementOf<kIndex>(values)), ...);
    return *this;
  }
};

}  // namespace detail
THRUST_NAMESPACE_END
