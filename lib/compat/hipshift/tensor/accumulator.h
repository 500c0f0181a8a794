// C and D. Sums are kept in 32 bits (or in double); rounding to half and saturation happen once, after a whole product.
#pragma once

#include <hipshift/tensor/formats.h>

#ifdef __HIP__
namespace hipshift::tensor {

template <class Kind, int kHalves>
HIPSHIFT_TENSOR_INLINE Tile<typename Kind::Sum, kHalves> unpackTile(const void* registers) {
  typename Kind::Word words[2 * kHalves / Kind::kPerWord];
  __builtin_memcpy(words, registers, sizeof words);
  Tile<typename Kind::Sum, kHalves> tile;
#pragma unroll
  for (int index = 0; index < 2 * kHalves; ++index) {
    tile.at[index / 2][index % 2] = Kind::element(words[index / Kind::kPerWord], index % Kind::kPerWord);
  }
  return tile;
}

template <class Kind, class Sum, int kHalves>
HIPSHIFT_TENSOR_INLINE void packTile(void* registers, Tile<Sum, kHalves> tile) {
  std::conditional_t<std::is_same_v<Kind, F16>, _Float16, Sum> elements[2 * kHalves];
#pragma unroll
  for (int index = 0; index < 2 * kHalves; ++index) elements[index] = tile.at[index / 2][index % 2];
  __builtin_memcpy(registers, elements, sizeof elements);
}

template <class Kind>
constexpr bool kSaturating = std::is_same_v<Kind, SaturatedS32>;

template <bool kSaturates, class Sum, int kHalves>
HIPSHIFT_TENSOR_INLINE Tile<Sum, kHalves> accumulate(Tile<Sum, kHalves> sums, Tile<Sum, kHalves> products) {
#pragma unroll
  for (int index = 0; index < 2 * kHalves; ++index) {
    Sum& sum = sums.at[index / 2][index % 2];
    const Sum product = products.at[index / 2][index % 2];
    if constexpr (kSaturates) {
      sum = __builtin_elementwise_add_sat(sum, product);
    } else if constexpr (std::is_integral_v<Sum>) {
      sum = static_cast<Sum>(static_cast<uint32_t>(sum) + static_cast<uint32_t>(product));
    } else {
      sum += product;
    }
  }
  return sums;
}

}  // namespace hipshift::tensor
#endif
