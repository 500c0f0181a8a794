// The number formats of tensor-core operands, named as in PTX. A Word holds elements of kBits each, the first in its
// low bits, and element() widens one to the type that sums are kept in.
#pragma once

#include <hipshift/tensor/tile.h>

#ifdef __HIP__
#include <type_traits>

namespace hipshift::tensor {

template <int kWidth, class SumType, class WordType = uint32_t>
struct Format {
  using Word = WordType;
  using Sum = SumType;
  static constexpr int kBits = kWidth;
  static constexpr int kPerWord = 8 * sizeof(Word) / kWidth;
};

using TwoHalves = Packed<_Float16, 2>;

struct F16 : Format<16, float> {
  static HIPSHIFT_TENSOR_INLINE float element(Word word, int index) {
    return __builtin_bit_cast(TwoHalves, word)[index];
  }
};

struct Bf16 : Format<16, float> {
  static HIPSHIFT_TENSOR_INLINE float element(Word word, int index) {
    return __builtin_bit_cast(float, index == 0 ? word << 16 : word & 0xffff0000U);
  }
};

// A float whose last 13 bits are ignored.
struct Tf32 : Format<32, float> {
  static HIPSHIFT_TENSOR_INLINE float element(Word word, int /*index*/) {
    return __builtin_bit_cast(float, word & 0xffffe000U);
  }
};

// The narrow formats also give their even (part 0) or odd (part 1) elements as a word of a format twice as wide, which
// all matrix cores take. gfx950 and gfx12 also take these 8-bit floats; gfx942's have another range and special values.
struct E5m2 : Format<8, float> {
  static HIPSHIFT_TENSOR_INLINE Word widened(Word word, int part) { return (word << (8 - 8 * part)) & 0xff00ff00U; }
  static HIPSHIFT_TENSOR_INLINE float element(Word word, int index) {
    return F16::element(widened(word, index % 2), index / 2);
  }
};

struct E4m3 : Format<8, float> {
  static HIPSHIFT_TENSOR_INLINE Word widened(Word word, int part) {
    const Word bytes = E5m2::widened(word, part);
    const Word size = (bytes & 0x7f007f00U) >> 1;
    const Word notNumber = (size + 0x00800080U) & 0x40004000U;  // carries only out of all ones
    const TwoHalves small = __builtin_bit_cast(TwoHalves, (bytes & 0x80008000U) | size | notNumber);
    return __builtin_bit_cast(Word, small * static_cast<_Float16>(256));
  }
  static HIPSHIFT_TENSOR_INLINE float element(Word word, int index) {
    return F16::element(widened(word, index % 2), index / 2);
  }
};

template <int kWidth, bool kHasSign>
struct Integer : Format<kWidth, int32_t> {
  static constexpr bool kSigned = kHasSign;
  static HIPSHIFT_TENSOR_INLINE int32_t element(uint32_t word, int index) {
    const uint32_t top = word << (32 - kWidth * (index + 1));
    return kSigned ? static_cast<int32_t>(top) >> (32 - kWidth) : static_cast<int32_t>(top >> (32 - kWidth));
  }
  static HIPSHIFT_TENSOR_INLINE uint32_t widened(uint32_t word, int part) {
    if constexpr (kWidth == 4) {
      const uint32_t nibbles = (word >> (4 * part)) & 0x0f0f0f0fU;
      return kSigned ? nibbles | (nibbles & 0x08080808U) * 30 : nibbles;
    } else {
      // The half 0x6400 + x is 1024 + x.
      const uint32_t biased = ((word >> (8 * part)) & 0x00ff00ffU) ^ (kSigned ? 0x64806480U : 0x64006400U);
      const auto bias = static_cast<_Float16>(kSigned ? 1152 : 1024);
      return __builtin_bit_cast(uint32_t, __builtin_bit_cast(TwoHalves, biased) - bias);
    }
  }
};
using S8 = Integer<8, true>;
using U8 = Integer<8, false>;
using S4 = Integer<4, true>;
using U4 = Integer<4, false>;

// Single bits, whose "product" is the operation in the name.
struct B1Xor : Format<1, int32_t> {};
struct B1And : Format<1, int32_t> {};

template <class Number>
struct Whole : Format<8 * sizeof(Number), Number, Number> {
  static HIPSHIFT_TENSOR_INLINE Number element(Number word, int /*index*/) { return word; }
};
using F32 = Whole<float>;
using F64 = Whole<double>;
using S32 = Whole<int32_t>;
struct SaturatedS32 : S32 {};

template <class One, class... Others>
constexpr bool kIsOneOf = (std::is_same_v<One, Others> || ...);

template <class Kind>
constexpr bool kIsByteFloat = kIsOneOf<Kind, E4m3, E5m2>;

// Calls the one of four builtins that takes these two 8-bit floats, as in `prefix_fp8_bf8suffix` for E4m3 and E5m2.
#define HIPSHIFT_TENSOR_ON_BYTE_FLOATS(First, Second, prefix, suffix, ...)                                             \
  (std::is_same_v<First, Second>                                                                                       \
       ? (std::is_same_v<First, E4m3> ? prefix##_fp8_fp8##suffix(__VA_ARGS__) : prefix##_bf8_bf8##suffix(__VA_ARGS__)) \
       : (std::is_same_v<First, E4m3> ? prefix##_fp8_bf8##suffix(__VA_ARGS__)                                          \
                                      : prefix##_bf8_fp8##suffix(__VA_ARGS__)))

// `sum` plus the products of the elements of two words.
template <class Left, class Right, class Sum, class Word>
HIPSHIFT_TENSOR_INLINE Sum addProducts(Sum sum, Word left, Word right) {
  // Contraction would let the compiler use v_dot2, which flushes subnormal halves on gfx90a.
#pragma clang fp contract(off)
  if constexpr (Left::kBits == 1) {
    return sum + __builtin_popcount(std::is_same_v<Left, B1Xor> ? left ^ right : left & right);
  } else {
#pragma unroll
    for (int index = 0; index < Left::kPerWord; ++index) {
      if constexpr (std::is_integral_v<Sum>) {
        sum += Left::element(left, index) * Right::element(right, index);
      } else {
        sum = __builtin_elementwise_fma(Left::element(left, index), Right::element(right, index), sum);
      }
    }
    return sum;
  }
}

// The operands in the next wider format. K is reordered, but in the same way on both sides.
template <class Left, class Right, int kHalves, int kSteps>
HIPSHIFT_TENSOR_INLINE Operands<kHalves, 2 * kSteps> widened(Operands<kHalves, kSteps> narrow) {
  Operands<kHalves, 2 * kSteps> wide;
#pragma unroll
  for (int step = 0; step < 2 * kSteps; ++step) {
#pragma unroll
    for (int rows = 0; rows < kHalves; ++rows) wide.a[step][rows] = Left::widened(narrow.a[step / 2][rows], step % 2);
    wide.b[step] = Right::widened(narrow.b[step / 2], step % 2);
  }
  return wide;
}

}  // namespace hipshift::tensor
#endif
