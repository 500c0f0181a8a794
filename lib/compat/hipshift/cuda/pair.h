// cuda::std::pair before C++20, when device code cannot assign or swap the standard library's.
//
// It derives from that one and adds those, so std::get and the comparisons take it as it is. See <hipshift/cuda/std.h>.
#pragma once

#ifdef __cplusplus
#include <hipshift/cuda/tuple_elements.h>

#if __cplusplus >= 202002L
namespace cuda::hipshift_provided::std {
using ::std::pair;
}
#else
namespace hipshift {

// Whether a constructor passes these on to the standard class. Clang would make an inherited one a host function.
template <class Self, class Standard, class... Arguments>
using IfForwarded =
    std::enable_if_t<std::conjunction_v<std::bool_constant<sizeof...(Arguments) != 0>,
                                        std::negation<std::is_same<void(std::decay_t<Arguments>*...), void(Self*)>>,
                                        std::is_constructible<Standard, Arguments...>>,
                     int>;

}  // namespace hipshift

namespace cuda::hipshift_provided::std {

template <class First, class Second>
class pair : public ::std::pair<First, Second> {
  using Indices = ::std::make_index_sequence<2>;
  using Standard = ::std::pair<First, Second>;

 public:
  constexpr pair() = default;
  constexpr pair(const pair&) = default;
  constexpr pair(pair&&) = default;
  constexpr pair(const First& left, const Second& right) : Standard(left, right) {}
  template <class... Arguments, hipshift::IfForwarded<pair, Standard, Arguments...> = 0>
  // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): IfForwarded leaves copies alone
  constexpr pair(Arguments&&... arguments) : Standard(::std::forward<Arguments>(arguments)...) {}

  constexpr pair& operator=(const pair& other) { return hipshift::assignElements(*this, other, Indices()); }
  constexpr pair& operator=(pair&& other) noexcept(::std::is_nothrow_move_assignable_v<Standard>) {
    return hipshift::assignElements(*this, ::std::move(other), Indices());
  }
  template <class Other, ::std::enable_if_t<::std::tuple_size<::std::decay_t<Other>>::value == 2, int> = 0>
  constexpr pair& operator=(Other&& other) {
    return hipshift::assignElements(*this, ::std::forward<Other>(other), Indices());
  }

  constexpr void swap(pair& other) { hipshift::swapElements(*this, other, Indices()); }
};

HIPSHIFT_BEGIN_GUIDES
template <class First, class Second>
__host__ __device__ pair(First, Second) -> pair<First, Second>;
HIPSHIFT_END_GUIDES

template <class First, class Second>
HIPSHIFT_OVER_STANDARD pair<hipshift::Stored<First>, hipshift::Stored<Second>> make_pair(First&& first,
                                                                                         Second&& second) {
  return ::std::make_pair(::std::forward<First>(first), ::std::forward<Second>(second));
}

using ::std::swap;

template <class First, class Second>
constexpr void swap(pair<First, Second>& left, pair<First, Second>& right) {
  left.swap(right);
}

}  // namespace cuda::hipshift_provided::std

template <class First, class Second>
struct std::tuple_size<cuda::hipshift_provided::std::pair<First, Second>> : tuple_size<pair<First, Second>> {};
template <std::size_t kIndex, class First, class Second>
struct std::tuple_element<kIndex, cuda::hipshift_provided::std::pair<First, Second>>
    : tuple_element<kIndex, pair<First, Second>> {};

#endif  // before C++20
#endif
