// How cuda::std::tuple keeps its elements, and what it, pair and array do element by element.
#pragma once

#ifdef __cplusplus
#include <hip/hip_runtime.h>
#include <hipshift/language/overload.h>

#include <array>
#include <tuple>
#include <type_traits>
#include <utility>

#ifdef __HIP__
// For a function that must win over the standard one, which an unqualified call finds too.
#define HIPSHIFT_OVER_STANDARD HIPSHIFT_CORRECT constexpr
// Older Clangs let device code use a deduction guide only if it is marked, and newer ones warn of the mark.
#define HIPSHIFT_BEGIN_GUIDES \
  _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wdeprecated-attributes\"")
#define HIPSHIFT_END_GUIDES _Pragma("clang diagnostic pop")
#else
#define HIPSHIFT_OVER_STANDARD constexpr
#define HIPSHIFT_BEGIN_GUIDES
#define HIPSHIFT_END_GUIDES
#endif

namespace hipshift {

template <std::size_t kIndex, class Element, bool kIsEmpty = std::is_empty_v<Element>>
struct TupleElement {
  constexpr TupleElement() : value() {}
  template <class Value>
  constexpr TupleElement(std::in_place_t, Value&& given) : value(std::forward<Value>(given)) {}
  Element value;
};

template <std::size_t kIndex, class Element>
struct TupleElement<kIndex, Element, true> {
  constexpr TupleElement() : value() {}
  template <class Value>
  constexpr TupleElement(std::in_place_t, Value&& given) : value(std::forward<Value>(given)) {}
  [[no_unique_address]] Element value;
};

// Assignment goes through a reference.
template <std::size_t kIndex, class Target>
struct TupleElement<kIndex, Target&, false> {
  constexpr TupleElement(std::in_place_t, Target& given) : value(given) {}
  constexpr TupleElement(const TupleElement&) = default;
  constexpr TupleElement& operator=(const TupleElement& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    value = other.value;
    return *this;
  }
  Target& value;
};

template <class Indices, class... Elements>
struct TupleElements;

template <std::size_t... kIndex, class... Elements>
struct TupleElements<std::index_sequence<kIndex...>, Elements...> : TupleElement<kIndex, Elements>... {
  constexpr TupleElements() = default;
  template <class... Values>
  constexpr TupleElements(std::in_place_t, Values&&... values)
      : TupleElement<kIndex, Elements>(std::in_place, std::forward<Values>(values))... {}
};

template <class Wanted, class... Elements>
constexpr std::size_t placeOfType() {
  static_assert((std::is_same_v<Wanted, Elements> + ... + 0) == 1, "the tuple must hold this type once");
  std::size_t place = 0;
  static_cast<void>(((++place, std::is_same_v<Wanted, Elements>) || ...));
  return place - 1;
}

// Of any type that a structured binding can take apart.
template <std::size_t kIndex, class Tuple>
constexpr decltype(auto) elementOf(Tuple&& elements) {
  using std::get;
  return get<kIndex>(std::forward<Tuple>(elements));
}

template <class Tuple>
using IndicesOf = std::make_index_sequence<std::tuple_size<std::decay_t<Tuple>>::value>;

template <class Tuple, std::size_t... kIndex>
constexpr auto referencesTo(Tuple&& elements, std::index_sequence<kIndex...>) {
  return std::forward_as_tuple(hipshift::elementOf<kIndex>(std::forward<Tuple>(elements))...);
}

// A standard tuple, for the standard library's functions.
template <class Tuple>
constexpr auto referencesTo(Tuple&& elements) {
  return hipshift::referencesTo(std::forward<Tuple>(elements), IndicesOf<Tuple>());
}

template <class Tuple, class Indices = IndicesOf<Tuple>>
struct StandardTupleOf;
template <class Tuple, std::size_t... kIndex>
struct StandardTupleOf<Tuple, std::index_sequence<kIndex...>> {
  using type = std::tuple<std::tuple_element_t<kIndex, Tuple>...>;
};
template <class Tuple>
using StandardTuple = typename StandardTupleOf<Tuple>::type;

// Whether each argument of a constructor makes one element.
template <class Tuple, class Arguments, class = void>
struct MakesElements : std::false_type {};
template <template <class...> class Tuple, class... Elements, class... Values>
struct MakesElements<Tuple<Elements...>, void(Values...),
                     std::enable_if_t<sizeof...(Values) == sizeof...(Elements) && sizeof...(Values) != 0>>
    : std::conjunction<std::negation<std::is_same<std::decay_t<Values>, Tuple<Elements...>>>...,
                       std::is_constructible<Elements, Values>...> {};

template <class Tuple, class Other, class Indices = IndicesOf<Tuple>>
struct ElementsMakeElements;
template <class Tuple, class Other, std::size_t... kIndex>
struct ElementsMakeElements<Tuple, Other, std::index_sequence<kIndex...>>
    : MakesElements<Tuple, void(decltype(hipshift::elementOf<kIndex>(std::declval<Other>()))...)> {};

// Whether a constructor's one argument is taken apart.
template <class Tuple, class Other, class = void>
struct ConvertsByElement : std::false_type {};
template <class Tuple, class Other>
struct ConvertsByElement<Tuple, Other,
                         std::enable_if_t<std::tuple_size<std::decay_t<Other>>::value == std::tuple_size<Tuple>::value>>
    : std::conjunction<std::negation<std::is_same<std::decay_t<Other>, Tuple>>,
                       std::negation<MakesElements<Tuple, void(Other&&)>>, ElementsMakeElements<Tuple, Other>> {};

// Has kSize for another library's tuple that is libcu++'s under CUDA.
template <class Tuple>
struct ForeignTuple {};

template <class Target, class Source, std::size_t... kIndex>
constexpr Target& assignElements(Target& target, Source&& source, std::index_sequence<kIndex...>) {
  (void(hipshift::elementOf<kIndex>(target) = hipshift::elementOf<kIndex>(std::forward<Source>(source))), ...);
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
  (hipshift::swapValues(hipshift::elementOf<kIndex>(left), hipshift::elementOf<kIndex>(right)), ...);
}

// What make_pair and make_tuple keep of an argument: its value, or the reference in a std::ref.
template <class Argument>
using Stored = std::tuple_element_t<0, decltype(std::make_tuple(std::declval<Argument>()))>;

}  // namespace hipshift
#endif
