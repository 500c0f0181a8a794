// cuda::std::pair and cuda::std::tuple before C++20, when device code cannot assign or swap the standard library's.
//
// These derive from the standard ones and add that, so std::get and the comparisons take them as they are. Clang lets
// device code call every constexpr function. See <hipshift/cuda/std.h>.
#pragma once

#if defined(__cplusplus) && __cplusplus < 202002L
#include <hip/hip_runtime.h>
#include <hipshift/language/overload.h>

#include <tuple>
#include <type_traits>
#include <utility>

// For a function that must win over the standard one, which an unqualified call finds too.
#ifdef __HIP__
#define HIPSHIFT_OVER_STANDARD HIPSHIFT_CORRECT constexpr
#else
#define HIPSHIFT_OVER_STANDARD constexpr
#endif

namespace hipshift {

template <class Target, class Source, std::size_t... kIndex>
constexpr Target& assignElements(Target& target, Source&& source, std::index_sequence<kIndex...>) {
  (void(std::get<kIndex>(target) = std::get<kIndex>(std::forward<Source>(source))), ...);
  return target;
}

template <class Value>
constexpr void swapValues(Value& left, Value& right) {
  Value old = std::move(left);
  left = std::move(right);
  right = std::move(old);
}

template <class Tuple, std::size_t... kIndex>
constexpr void swapElements(Tuple& left, Tuple& right, std::index_sequence<kIndex...>) {
  (hipshift::swapValues(std::get<kIndex>(left), std::get<kIndex>(right)), ...);
}

// Whether a constructor passes these on to the standard class. Clang would make an inherited one a host function.
template <class Self, class Standard, class... Arguments>
using IfForwarded =
    std::enable_if_t<std::conjunction_v<std::bool_constant<sizeof...(Arguments) != 0>,
                                        std::negation<std::is_same<void(std::decay_t<Arguments>*...), void(Self*)>>,
                                        std::is_constructible<Standard, Arguments...>>,
                     int>;

// What make_pair and make_tuple keep of an argument: its value, or the reference in a std::ref.
template <class Argument>
using Stored = std::tuple_element_t<0, decltype(std::make_tuple(std::declval<Argument>()))>;

// The standard class behind an argument of tuple_cat, which accepts no derived class.
template <class Argument, class Standard = typename std::decay_t<Argument>::HipshiftStandard>
constexpr decltype(auto) asStandard(Argument&& argument, int) {
  return static_cast<std::conditional_t<std::is_same_v<Argument, std::decay_t<Argument>>, Standard&&, const Standard&>>(
      argument);
}

template <class Argument>
constexpr Argument&& asStandard(Argument&& argument, long) {
  return std::forward<Argument>(argument);
}

}  // namespace hipshift

namespace cuda::hipshift_provided::std {

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define HIPSHIFT_ASSIGNABLE(Self)                                                                            \
  constexpr Self() = default;                                                                                \
  constexpr Self(const Self&) = default;                                                                     \
  constexpr Self(Self&&) = default;                                                                          \
  template <class... Arguments, hipshift::IfForwarded<Self, HipshiftStandard, Arguments...> = 0>             \
  constexpr Self(Arguments&&... arguments) : HipshiftStandard(::std::forward<Arguments>(arguments)...) {}    \
                                                                                                             \
  constexpr Self& operator=(const Self& other) { return hipshift::assignElements(*this, other, Indices()); } \
  constexpr Self& operator=(Self&& other) noexcept(::std::is_nothrow_move_assignable_v<HipshiftStandard>) {  \
    return hipshift::assignElements(*this, ::std::move(other), Indices());                                   \
  }                                                                                                          \
  template <class Other,                                                                                     \
            ::std::enable_if_t<::std::tuple_size<::std::decay_t<Other>>::value == Indices::size(), int> = 0> \
  constexpr Self& operator=(Other&& other) {                                                                 \
    return hipshift::assignElements(*this, ::std::forward<Other>(other), Indices());                         \
  }                                                                                                          \
  constexpr void swap(Self& other) { hipshift::swapElements(*this, other, Indices()); }
// NOLINTEND(bugprone-macro-parentheses)

// NOLINTBEGIN(bugprone-forwarding-reference-overload): IfForwarded leaves copies alone
template <class First, class Second>
class pair : public ::std::pair<First, Second> {
  using Indices = ::std::make_index_sequence<2>;

 public:
  using HipshiftStandard = ::std::pair<First, Second>;
  constexpr pair(const First& left, const Second& right) : HipshiftStandard(left, right) {}
  HIPSHIFT_ASSIGNABLE(pair)
};

template <class... Elements>
class tuple : public ::std::tuple<Elements...> {
  using Indices = ::std::index_sequence_for<Elements...>;

 public:
  using HipshiftStandard = ::std::tuple<Elements...>;
  template <bool kHasElements = sizeof...(Elements) != 0, ::std::enable_if_t<kHasElements, int> = 0>
  constexpr tuple(const Elements&... elements) : HipshiftStandard(elements...) {}
  HIPSHIFT_ASSIGNABLE(tuple)
};
// NOLINTEND(bugprone-forwarding-reference-overload)

#undef HIPSHIFT_ASSIGNABLE

template <class Value, ::std::size_t kSize>
struct array;

// Older Clangs let device code use a deduction guide only if it is marked, and newer ones warn of the mark.
#ifdef __HIP__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-attributes"
#endif
template <class First, class Second>
__host__ __device__ pair(First, Second) -> pair<First, Second>;
template <class... Elements>
__host__ __device__ tuple(Elements...) -> tuple<Elements...>;
template <class First, class Second>
__host__ __device__ tuple(pair<First, Second>) -> tuple<First, Second>;
template <class First, class... Others>
__host__ __device__ array(First, Others...) -> array<First, 1 + sizeof...(Others)>;
#ifdef __HIP__
#pragma clang diagnostic pop
#endif

template <class First, class Second>
HIPSHIFT_OVER_STANDARD pair<hipshift::Stored<First>, hipshift::Stored<Second>> make_pair(First&& first,
                                                                                         Second&& second) {
  return ::std::make_pair(::std::forward<First>(first), ::std::forward<Second>(second));
}

template <class... Elements>
HIPSHIFT_OVER_STANDARD tuple<hipshift::Stored<Elements>...> make_tuple(Elements&&... elements) {
  return tuple<hipshift::Stored<Elements>...>(::std::forward<Elements>(elements)...);
}

template <class... Elements>
HIPSHIFT_OVER_STANDARD tuple<Elements&...> tie(Elements&... elements) noexcept {
  return ::std::tie(elements...);
}

template <class... Elements>
HIPSHIFT_OVER_STANDARD tuple<Elements&&...> forward_as_tuple(Elements&&... elements) noexcept {
  return ::std::forward_as_tuple(::std::forward<Elements>(elements)...);
}

template <class... Elements>
constexpr tuple<Elements...> hipshiftAssignable(::std::tuple<Elements...>&& standard) {
  return ::std::move(standard);
}

template <class... Tuples>
HIPSHIFT_OVER_STANDARD auto tuple_cat(Tuples&&... tuples) {
  return std::hipshiftAssignable(::std::tuple_cat(hipshift::asStandard(::std::forward<Tuples>(tuples), 0)...));
}

using ::std::swap;

template <class First, class Second>
constexpr void swap(pair<First, Second>& left, pair<First, Second>& right) {
  left.swap(right);
}

template <class... Elements>
constexpr void swap(tuple<Elements...>& left, tuple<Elements...>& right) {
  left.swap(right);
}

}  // namespace cuda::hipshift_provided::std

template <class First, class Second>
struct std::tuple_size<cuda::hipshift_provided::std::pair<First, Second>> : tuple_size<pair<First, Second>> {};
template <std::size_t kIndex, class First, class Second>
struct std::tuple_element<kIndex, cuda::hipshift_provided::std::pair<First, Second>>
    : tuple_element<kIndex, pair<First, Second>> {};

template <class... Elements>
struct std::tuple_size<cuda::hipshift_provided::std::tuple<Elements...>> : tuple_size<tuple<Elements...>> {};
template <std::size_t kIndex, class... Elements>
struct std::tuple_element<kIndex, cuda::hipshift_provided::std::tuple<Elements...>>
    : tuple_element<kIndex, tuple<Elements...>> {};

#endif  // before C++20
