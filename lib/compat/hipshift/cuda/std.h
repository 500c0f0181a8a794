// cuda::std, and libcu++'s small numeric helpers.
//
// cuda::std is the host's standard library under another name: Clang lets device code call every constexpr function.
// Added here is what libcu++ offers beyond that in C++17, and the limits of the small floating-point types. tuple and
// complex are types of their own for their layout, and before C++20 so are pair and array, which device code could not
// change.
#pragma once

#ifdef __cplusplus
#include <hip/hip_runtime.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <limits>
#include <numeric>
#include <optional>
#include <ratio>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#if __cplusplus >= 202002L
#include <bit>
#include <concepts>
#include <span>
#endif

#include <hipshift/cuda/array.h>
#include <hipshift/cuda/complex.h>
#include <hipshift/cuda/fp8_limits.h>
#include <hipshift/cuda/limits_of.h>
#include <hipshift/cuda/span.h>
#include <hipshift/cuda/tuple.h>

#ifdef __HIP__
struct __half;
struct __hip_bfloat16;
#endif

namespace hipshift {

// A 16-bit floating-point format, described by its precision and the decimal figures that follow from it.
template <class Number, int Digits, int Digits10, int MaxDigits10, int MaxExponent10>
struct Float16Limits : std::numeric_limits<float> {
  static constexpr int digits = Digits;
  static constexpr int digits10 = Digits10;
  static constexpr int max_digits10 = MaxDigits10;
  static constexpr int max_exponent = 1 << (15 - Digits);
  static constexpr int min_exponent = 3 - max_exponent;
  static constexpr int max_exponent10 = MaxExponent10;
  static constexpr int min_exponent10 = Digits == 11 ? -4 : -37;

  static __host__ __device__ Number(min)() { return fromBits(kExponentUnit); }
  static __host__ __device__ Number(max)() { return fromBits(kInfinity - 1); }
  static __host__ __device__ Number lowest() { return fromBits(0x8000 | (kInfinity - 1)); }
  static __host__ __device__ Number epsilon() { return fromBits((max_exponent - Digits) * kExponentUnit); }
  static __host__ __device__ Number round_error() { return fromBits((max_exponent - 2) * kExponentUnit); }
  static __host__ __device__ Number infinity() { return fromBits(kInfinity); }
  static __host__ __device__ Number quiet_NaN() { return fromBits(kInfinity | kExponentUnit / 2); }
  static __host__ __device__ Number signaling_NaN() { return fromBits(kInfinity | kExponentUnit / 4); }
  static __host__ __device__ Number denorm_min() { return fromBits(1); }

 private:
  static constexpr int kExponentUnit = 1 << (Digits - 1);
  static constexpr int kInfinity = 0x8000 - kExponentUnit;

  static __host__ __device__ Number fromBits(int pattern) {
    const auto bits = static_cast<std::uint16_t>(pattern);
    Number number;
    __builtin_memcpy(static_cast<void*>(&number), &bits, sizeof(bits));
    return number;
  }
};

template <class Tuple, class = void>
struct TupleSize {};
template <class Tuple>
struct TupleSize<Tuple, std::void_t<decltype(std::tuple_size<Tuple>::value)>> : std::tuple_size<Tuple> {};

}  // namespace hipshift

namespace cuda {

// cuda::std is reached through a using-directive, so that a port's own `namespace std = ::std` here can hide it.
namespace hipshift_provided {}
using namespace hipshift_provided;

namespace hipshift_provided::std {

using namespace ::std;

// These can be specialised without changing what a structured binding does.
template <class Tuple>
struct tuple_size : hipshift::TupleSize<Tuple> {};
template <class Tuple>
struct tuple_size<const Tuple> : tuple_size<Tuple> {};
template <class Tuple>
inline constexpr size_t tuple_size_v = tuple_size<Tuple>::value;
template <size_t kIndex, class Tuple>
struct tuple_element : ::std::tuple_element<kIndex, Tuple> {};
template <size_t kIndex, class Tuple>
struct tuple_element<kIndex, const Tuple> {
  using type = const typename tuple_element<kIndex, Tuple>::type;
};
template <size_t kIndex, class Tuple>
using tuple_element_t = typename tuple_element<kIndex, Tuple>::type;
using ::std::get;

// A type of its own, since programs overload on both.
enum class byte : unsigned char {};

template <class Integer>
constexpr Integer to_integer(byte value) noexcept {
  return static_cast<Integer>(value);
}
constexpr byte operator~(byte value) noexcept { return static_cast<byte>(~static_cast<unsigned>(value)); }
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are an operator and a type
#define HIPSHIFT_BYTE_OPERATOR(operation, Right)                                                  \
  constexpr byte operator operation(byte left, Right right) noexcept {                            \
    return static_cast<byte>(static_cast<unsigned>(left) operation static_cast<unsigned>(right)); \
  }                                                                                               \
  constexpr byte& operator operation##=(byte & left, Right right) noexcept { return left = left operation right; }
HIPSHIFT_BYTE_OPERATOR(|, byte)
HIPSHIFT_BYTE_OPERATOR(&, byte)
HIPSHIFT_BYTE_OPERATOR(^, byte)
HIPSHIFT_BYTE_OPERATOR(<<, unsigned)
HIPSHIFT_BYTE_OPERATOR(>>, unsigned)
#undef HIPSHIFT_BYTE_OPERATOR
// NOLINTEND(bugprone-macro-parentheses)

// The standard library's is a host function, which a device function's signature may not name.
template <class Type>
__host__ __device__ add_rvalue_reference_t<Type> declval() noexcept;

// For the 16-bit and 8-bit floats, the standard library's would answer 0 to everything.
template <class Number>
struct numeric_limits : ::std::numeric_limits<Number> {};

#ifdef __HIP__
template <>
struct numeric_limits<__half> : hipshift::Float16Limits<__half, 11, 3, 5, 4> {};
template <>
struct numeric_limits<__hip_bfloat16> : hipshift::Float16Limits<__hip_bfloat16, 8, 2, 4, 38> {};
#endif

template <>
struct numeric_limits<hipshift_fp8_e4m3> : hipshift::Fp8Limits<hipshift_fp8_e4m3> {};
template <>
struct numeric_limits<hipshift_fp8_e5m2> : hipshift::Fp8Limits<hipshift_fp8_e5m2> {};
template <>
struct numeric_limits<hipshift_fp8_e8m0> : hipshift::Fp8Limits<hipshift_fp8_e8m0> {};

template <class Number>
struct numeric_limits<const Number> : numeric_limits<Number> {};

// Numbers come back by value: rocThrust would keep a reference to its own temporary.
struct identity {
  using is_transparent = void;
  template <class Value, class Plain = typename ::std::decay<Value>::type>
  constexpr typename ::std::conditional<::std::is_arithmetic<Plain>::value, Plain, Value&&>::type operator()(
      Value&& value) const noexcept {
    return static_cast<Value&&>(value);
  }
};

#if __cplusplus < 202002L

template <class Type>
struct type_identity {
  using type = Type;
};
template <class Type>
using type_identity_t = typename type_identity<Type>::type;

template <class Type>
using remove_cvref = remove_cv<remove_reference_t<Type>>;
template <class Type>
using remove_cvref_t = typename remove_cvref<Type>::type;

constexpr bool is_constant_evaluated() noexcept { return __builtin_is_constant_evaluated(); }

template <class Target, class Source>
constexpr Target bit_cast(const Source& source) noexcept {
  return __builtin_bit_cast(Target, source);
}

template <class Bits>
constexpr int popcount(Bits bits) noexcept {
  return __builtin_popcountll(bits);
}

template <class Bits>
constexpr int bit_width(Bits bits) noexcept {
  return bits == 0 ? 0 : 64 - __builtin_clzll(bits);
}

template <class Bits>
constexpr int countl_zero(Bits bits) noexcept {
  return numeric_limits<Bits>::digits - bit_width(bits);
}

template <class Bits>
constexpr int countr_zero(Bits bits) noexcept {
  return bits == 0 ? numeric_limits<Bits>::digits : __builtin_ctzll(bits);
}

template <class Bits>
constexpr int countl_one(Bits bits) noexcept {
  return countl_zero(static_cast<Bits>(~bits));
}

template <class Bits>
constexpr int countr_one(Bits bits) noexcept {
  return countr_zero(static_cast<Bits>(~bits));
}

template <class Bits>
constexpr Bits rotl(Bits bits, int count) noexcept {
  constexpr unsigned kWidth = numeric_limits<Bits>::digits;
  const unsigned left = static_cast<unsigned>(count) % kWidth;
  return static_cast<Bits>(bits << left | bits >> (kWidth - left) % kWidth);
}

template <class Bits>
constexpr Bits rotr(Bits bits, int count) noexcept {
  return rotl(bits, -(count % numeric_limits<Bits>::digits));
}

template <class Bits>
constexpr bool has_single_bit(Bits bits) noexcept {
  return popcount(bits) == 1;
}

template <class Bits>
constexpr Bits bit_floor(Bits bits) noexcept {
  return bits == 0 ? 0 : Bits{1} << (bit_width(bits) - 1);
}

template <class Bits>
constexpr Bits bit_ceil(Bits bits) noexcept {
  return bits <= 1 ? 1 : Bits{1} << bit_width(static_cast<Bits>(bits - 1));
}

#ifdef __HIP__
// Before C++20 these are not constexpr, so device code needs its own.
using ::std::exchange;

template <class Value, class Other = Value>
__device__ Value exchange(Value& target, Other&& replacement) {
  Value old = ::std::move(target);
  target = static_cast<Other&&>(replacement);
  return old;
}

// The device pass also picks swap for a host type, in a function for both sides that only the host calls.
template <class Value>
__host__ __device__ void hipshiftSwap(Value& left, Value& right) {
  Value old = ::std::move(left);
  left = ::std::move(right);
  right = ::std::move(old);
}

template <class Value>
__device__ void swap(Value& left, Value& right) noexcept(is_nothrow_move_assignable_v<Value>) {
  hipshift_provided::std::hipshiftSwap(left, right);
}
#endif

#endif  // before C++20

}  // namespace hipshift_provided::std

#define HIPSHIFT_DEFINE_CHOICE(name, expression)                                                         \
  template <class Value = void>                                                                          \
  struct name {                                                                                          \
    constexpr Value operator()(const Value& left, const Value& right) const { return expression; }       \
  };                                                                                                     \
  template <>                                                                                            \
  struct name<void> {                                                                                    \
    template <class Left, class Right>                                                                   \
    constexpr ::std::common_type_t<Left, Right> operator()(const Left& left, const Right& right) const { \
      return expression;                                                                                 \
    }                                                                                                    \
  };
HIPSHIFT_DEFINE_CHOICE(maximum, left < right ? right : left)
HIPSHIFT_DEFINE_CHOICE(minimum, left < right ? left : right)
#undef HIPSHIFT_DEFINE_CHOICE

template <class Dividend, class Divisor>
constexpr ::std::common_type_t<Dividend, Divisor> ceil_div(Dividend dividend, Divisor divisor) noexcept {
  return dividend / divisor + (dividend % divisor != 0 ? 1 : 0);
}

template <class Number, class Step>
constexpr ::std::common_type_t<Number, Step> round_up(Number number, Step step) noexcept {
  return cuda::ceil_div(number, step) * step;
}

template <class Number, class Step>
constexpr ::std::common_type_t<Number, Step> round_down(Number number, Step step) noexcept {
  return number / step * step;
}

// nvcc's host pass cannot see a device lambda's return type. Clang's can.
template <class Result, class Function>
constexpr ::std::decay_t<Function> proclaim_return_type(Function&& function) {
  return static_cast<Function&&>(function);
}

}  // namespace cuda

template <class Number>
struct hipshift::LimitsOf<Number, std::enable_if_t<cuda::std::numeric_limits<Number>::is_specialized>>
    : cuda::std::numeric_limits<Number> {};

#endif
