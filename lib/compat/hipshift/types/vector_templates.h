// Generic code may treat CUDA's vector types as the aggregates that they are. This lets it do so with HIP's classes.
#pragma once

#include <hip/hip_vector_types.h>

#include <type_traits>

#include <hipshift/types/vector_types.h>

namespace hipshift {

template <class Type>
struct IsVector : std::false_type {};
template <class Element, unsigned kLanes>
struct IsVector<HIP_vector_type<Element, kLanes>> : std::true_type {};

namespace detail {
template <class Type, class Value>
using AreNumbers = std::integral_constant<bool, std::is_arithmetic<Type>::value && std::is_arithmetic<Value>::value>;
}  // namespace detail

// The only element of `Type{value}`, where Type may be a vector. Any other type gets the value as it is.
template <class Type, class Value, std::enable_if_t<IsVector<std::remove_cv_t<Type>>::value, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr Type firstOf(const Value& value) {
  return zeroFilled<std::remove_cv_t<Type>>(value);
}

// By value, since no reference binds to a bit-field.
template <class Type, class Value, std::enable_if_t<detail::AreNumbers<Type, Value>::value, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr Value firstOf(Value value) {
  return value;
}

// Not deduced, so that 0 stays a null pointer.
template <class Type, std::enable_if_t<std::is_pointer<Type>::value, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr Type firstOf(std::remove_cv_t<Type> value) {
  return value;
}

template <class Type, class Value,
          std::enable_if_t<!IsVector<std::remove_cv_t<Type>>::value && !std::is_pointer<Type>::value &&
                               !detail::AreNumbers<Type, std::remove_reference_t<Value>>::value,
                           int> = 0>
HIPSHIFT_HOST_DEVICE constexpr Value&& firstOf(Value&& value) {
  static_assert(!std::is_lvalue_reference<Type>::value || std::is_lvalue_reference<Value>::value,
                "hipshift: this reference would outlive its temporary; initialise it with = and no braces");
  return static_cast<Value&&>(value);
}

// For firstOf in `Type{values...}`, which needs help only if the pack holds one value.
template <class Type, class... Values>
using IfAlone = std::conditional_t<sizeof...(Values) == 1, Type, void>;

}  // namespace hipshift

// auto [x, y] = point;
template <class Element, unsigned kLanes>
struct std::tuple_size<HIP_vector_type<Element, kLanes>> : std::integral_constant<std::size_t, kLanes> {};

template <std::size_t kIndex, class Element, unsigned kLanes>
struct std::tuple_element<kIndex, HIP_vector_type<Element, kLanes>> {
  using type = Element;
};

template <std::size_t kIndex, class Element, unsigned kLanes>
HIPSHIFT_HOST_DEVICE Element& get(HIP_vector_type<Element, kLanes>& vector) {
  return reinterpret_cast<Element*>(&vector)[kIndex];
}

template <std::size_t kIndex, class Element, unsigned kLanes>
HIPSHIFT_HOST_DEVICE const Element& get(const HIP_vector_type<Element, kLanes>& vector) {
  return reinterpret_cast<const Element*>(&vector)[kIndex];
}

template <std::size_t kIndex, class Element, unsigned kLanes>
HIPSHIFT_HOST_DEVICE Element&& get(HIP_vector_type<Element, kLanes>&& vector) {
  return static_cast<Element&&>(get<kIndex>(vector));
}
