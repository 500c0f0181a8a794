// cuda::std::tuple. The host's standard one keeps its elements in reverse order, and before C++20 device code cannot
// assign it. Clang lets device code call every constexpr function. See <hipshift/cuda/std.h>.
#pragma once

#ifdef __cplusplus
#include <hipshift/cuda/pair.h>
#include <hipshift/cuda/tuple_elements.h>

namespace cuda::hipshift_provided::std {

template <class... Elements>
class tuple : public hipshift::TupleElements<::std::index_sequence_for<Elements...>, Elements...> {
  using Indices = ::std::index_sequence_for<Elements...>;
  using Base = hipshift::TupleElements<Indices, Elements...>;

  template <class Other, ::std::size_t... kIndex>
  constexpr tuple(Other&& other, ::std::index_sequence<kIndex...>, Base*)
      : Base(::std::in_place, hipshift::elementOf<kIndex>(::std::forward<Other>(other))...) {}

  template <class Other, ::std::size_t... kIndex>
  constexpr Other as(::std::index_sequence<kIndex...>) const {
    return Other(hipshift::elementOf<kIndex>(*this)...);
  }

 public:
  constexpr tuple() = default;
  template <bool kHasElements = sizeof...(Elements) != 0, ::std::enable_if_t<kHasElements, int> = 0>
  constexpr tuple(const Elements&... elements) : Base(::std::in_place, elements...) {}
  // NOLINTBEGIN(bugprone-forwarding-reference-overload): the conditions leave copies alone
  template <class... Values, ::std::enable_if_t<hipshift::MakesElements<tuple, void(Values&&...)>::value, int> = 0>
  constexpr tuple(Values&&... values) : Base(::std::in_place, ::std::forward<Values>(values)...) {}
  template <class Other, ::std::enable_if_t<hipshift::ConvertsByElement<tuple, Other>::value, long> = 0>
  constexpr tuple(Other&& other) : tuple(::std::forward<Other>(other), Indices(), static_cast<Base*>(nullptr)) {}
  // NOLINTEND(bugprone-forwarding-reference-overload)

  template <class Other, ::std::enable_if_t<!::std::is_same_v<::std::decay_t<Other>, tuple> &&
                                                ::std::tuple_size<::std::decay_t<Other>>::value == sizeof...(Elements),
                                            int> = 0>
  constexpr tuple& operator=(Other&& other) {
    return hipshift::assignElements(*this, ::std::forward<Other>(other), Indices());
  }

  template <class Other, ::std::enable_if_t<hipshift::ForeignTuple<Other>::kSize == sizeof...(Elements), int> = 0>
  constexpr operator Other() const {
    return as<Other>(Indices());
  }

  constexpr void swap(tuple& other) noexcept((::std::is_nothrow_swappable_v<Elements> && ...)) {
    hipshift::swapElements(*this, other, Indices());
  }
};

HIPSHIFT_BEGIN_GUIDES
template <class... Elements>
__host__ __device__ tuple(Elements...) -> tuple<Elements...>;
template <class First, class Second>
__host__ __device__ tuple(pair<First, Second>) -> tuple<First, Second>;
HIPSHIFT_END_GUIDES

using ::std::get;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are qualifiers
#define HIPSHIFT_DEFINE_GET(constness, reference)                                                       \
  template <::std::size_t kIndex, class... Elements,                                                    \
            class Element = ::std::tuple_element_t<kIndex, ::std::tuple<Elements...>>>                  \
  constexpr constness Element reference get(constness tuple<Elements...> reference elements) noexcept { \
    return static_cast<constness Element reference>(                                                    \
        static_cast<constness hipshift::TupleElement<kIndex, Element>&>(elements).value);               \
  }                                                                                                     \
  template <class Element, class... Elements>                                                           \
  constexpr constness Element reference get(constness tuple<Elements...> reference elements) noexcept { \
    return std::get<hipshift::placeOfType<Element, Elements...>()>(                                     \
        static_cast<constness tuple<Elements...> reference>(elements));                                 \
  }
HIPSHIFT_DEFINE_GET(, &)
HIPSHIFT_DEFINE_GET(, &&)
HIPSHIFT_DEFINE_GET(const, &)
#undef HIPSHIFT_DEFINE_GET

#define HIPSHIFT_DEFINE_COMPARISON(symbol)                                                   \
  template <class... Left, class... Right>                                                   \
  constexpr bool operator symbol(const tuple<Left...>& left, const tuple<Right...>& right) { \
    return hipshift::referencesTo(left) symbol hipshift::referencesTo(right);                \
  }
// NOLINTEND(bugprone-macro-parentheses)
HIPSHIFT_DEFINE_COMPARISON(==)
HIPSHIFT_DEFINE_COMPARISON(!=)
HIPSHIFT_DEFINE_COMPARISON(<)
HIPSHIFT_DEFINE_COMPARISON(<=)
HIPSHIFT_DEFINE_COMPARISON(>)
HIPSHIFT_DEFINE_COMPARISON(>=)
#undef HIPSHIFT_DEFINE_COMPARISON

template <class... Elements>
HIPSHIFT_OVER_STANDARD tuple<hipshift::Stored<Elements>...> make_tuple(Elements&&... elements) {
  return tuple<hipshift::Stored<Elements>...>(::std::forward<Elements>(elements)...);
}

template <class... Elements>
HIPSHIFT_OVER_STANDARD tuple<Elements&...> tie(Elements&... elements) noexcept {
  return tuple<Elements&...>(elements...);
}

template <class... Elements>
HIPSHIFT_OVER_STANDARD tuple<Elements&&...> forward_as_tuple(Elements&&... elements) noexcept {
  return tuple<Elements&&...>(::std::forward<Elements>(elements)...);
}

template <class... Elements, class References>
constexpr tuple<Elements...> hipshiftTupleLike(::std::tuple<Elements...>*, References&& references) {
  return ::std::make_from_tuple<tuple<Elements...>>(::std::forward<References>(references));
}

template <class... Tuples>
HIPSHIFT_OVER_STANDARD auto tuple_cat(Tuples&&... tuples) {
  using Standard = decltype(::std::tuple_cat(::std::declval<hipshift::StandardTuple<::std::decay_t<Tuples>>>()...));
  return std::hipshiftTupleLike(static_cast<Standard*>(nullptr),
                                ::std::tuple_cat(hipshift::referencesTo(::std::forward<Tuples>(tuples))...));
}

template <class Function, class Tuple>
HIPSHIFT_OVER_STANDARD decltype(auto) apply(Function&& function, Tuple&& arguments) {
  return ::std::apply(::std::forward<Function>(function), hipshift::referencesTo(::std::forward<Tuple>(arguments)));
}

using ::std::swap;

template <class... Elements>
constexpr void swap(tuple<Elements...>& left, tuple<Elements...>& right) noexcept(noexcept(left.swap(right))) {
  left.swap(right);
}

}  // namespace cuda::hipshift_provided::std

template <class... Elements>
struct std::tuple_size<cuda::hipshift_provided::std::tuple<Elements...>> : tuple_size<tuple<Elements...>> {};
template <std::size_t kIndex, class... Elements>
struct std::tuple_element<kIndex, cuda::hipshift_provided::std::tuple<Elements...>>
    : tuple_element<kIndex, tuple<Elements...>> {};

#endif
