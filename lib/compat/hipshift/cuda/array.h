// cuda::std::array before C++20, when device code cannot fill, swap or compare the standard library's.
//
// It cannot derive from that one, since nested braces would then mean something else. See <hipshift/cuda/std.h>.
#pragma once

#if defined(__cplusplus) && __cplusplus < 202002L
#include <hipshift/cuda/tuple.h>

#include <array>
#include <iterator>
#include <stdexcept>
#include <variant>

namespace cuda::hipshift_provided::std {

template <class Value, ::std::size_t kSize>
struct array {
  using value_type = Value;
  using size_type = ::std::size_t;
  using difference_type = ::std::ptrdiff_t;
  using reference = Value&;
  using const_reference = const Value&;
  using pointer = Value*;
  using const_pointer = const Value*;
  using iterator = Value*;
  using const_iterator = const Value*;
  using reverse_iterator = ::std::reverse_iterator<iterator>;
  using const_reverse_iterator = ::std::reverse_iterator<const_iterator>;

  [[nodiscard]] constexpr size_type size() const noexcept { return kSize; }
  [[nodiscard]] constexpr size_type max_size() const noexcept { return kSize; }
  [[nodiscard]] constexpr bool empty() const noexcept { return kSize == 0; }

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is `const` or nothing
#define HIPSHIFT_ACCESSORS(Const)                                                             \
  constexpr Const Value* data() Const noexcept { return hipshiftElements; }                   \
  constexpr Const Value* begin() Const noexcept { return data(); }                            \
  constexpr Const Value* end() Const noexcept { return data() + kSize; }                      \
  constexpr auto rbegin() Const noexcept { return ::std::make_reverse_iterator(end()); }      \
  constexpr auto rend() Const noexcept { return ::std::make_reverse_iterator(begin()); }      \
  constexpr Const Value& operator[](size_type index) Const noexcept { return data()[index]; } \
  constexpr Const Value& at(size_type index) Const { return data()[checked(index)]; }         \
  constexpr Const Value& front() Const noexcept { return data()[0]; }                         \
  constexpr Const Value& back() Const noexcept { return data()[kSize - 1]; }
  // NOLINTEND(bugprone-macro-parentheses)
  HIPSHIFT_ACCESSORS()
  HIPSHIFT_ACCESSORS(const)
#undef HIPSHIFT_ACCESSORS

  constexpr const_iterator cbegin() const noexcept { return begin(); }
  constexpr const_iterator cend() const noexcept { return end(); }
  constexpr const_reverse_iterator crbegin() const noexcept { return rbegin(); }
  constexpr const_reverse_iterator crend() const noexcept { return rend(); }

  constexpr void fill(const Value& value) {
    for (Value& element : *this) element = value;
  }

  constexpr void swap(array& other) {
    for (size_type index = 0; index != kSize; ++index) hipshift::swapValues((*this)[index], other[index]);
  }
  friend constexpr void swap(array& left, array& right) { left.swap(right); }

  friend constexpr bool operator==(const array& left, const array& right) {
    for (size_type index = 0; index != kSize; ++index) {
      if (!(left[index] == right[index])) return false;
    }
    return true;
  }

  friend constexpr bool operator<(const array& left, const array& right) {
    for (size_type index = 0; index != kSize; ++index) {
      if (left[index] < right[index]) return true;
      if (right[index] < left[index]) return false;
    }
    return false;
  }

  friend constexpr bool operator!=(const array& left, const array& right) { return !(left == right); }
  friend constexpr bool operator>(const array& left, const array& right) { return right < left; }
  friend constexpr bool operator<=(const array& left, const array& right) { return !(right < left); }
  friend constexpr bool operator>=(const array& left, const array& right) { return !(left < right); }

  struct NoElements {
    constexpr operator Value*() const { return nullptr; }
  };
  ::std::conditional_t<kSize == 0, NoElements, Value[kSize + (kSize == 0)]> hipshiftElements;

 private:
  static constexpr size_type checked(size_type index) {
#if defined(__HIP_DEVICE_COMPILE__) || !defined(__cpp_exceptions)
    if (index >= kSize) __builtin_trap();
#else
    if (index >= kSize) throw ::std::out_of_range("array::at");
#endif
    return index;
  }
};

HIPSHIFT_BEGIN_GUIDES
template <class First, class... Others>
__host__ __device__ array(First, Others...) -> array<First, 1 + sizeof...(Others)>;
HIPSHIFT_END_GUIDES

using ::std::get;

template <::std::size_t kIndex, class Value, ::std::size_t kSize>
constexpr Value& get(array<Value, kSize>& values) noexcept {
  return values[kIndex];
}

template <::std::size_t kIndex, class Value, ::std::size_t kSize>
constexpr const Value& get(const array<Value, kSize>& values) noexcept {
  return values[kIndex];
}

template <::std::size_t kIndex, class Value, ::std::size_t kSize>
constexpr Value&& get(array<Value, kSize>&& values) noexcept {
  return ::std::move(values[kIndex]);
}

}  // namespace cuda::hipshift_provided::std

template <class Value, std::size_t kSize>
struct std::tuple_size<cuda::hipshift_provided::std::array<Value, kSize>> : integral_constant<size_t, kSize> {};
template <std::size_t kIndex, class Value, std::size_t kSize>
struct std::tuple_element<kIndex, cuda::hipshift_provided::std::array<Value, kSize>>
    : enable_if<(kIndex < kSize), Value> {};

#endif  // before C++20
