// The operands of mma.sp. A row of A is cut into chunks of two words, and only half of each chunk is stored: the word
// at (step, place) stands for chunk 4 * step + place. B is dense, so it has twice the steps.
//
// The metadata says where the stored units belong. Each of its nibbles is two 2-bit positions among four units. A unit
// is 16 bits for f16, bf16 and tf32 (one nibble a word), and a byte for the narrower formats (two nibbles a word).
#pragma once

#include <hipshift/tensor/formats.h>

#ifdef __HIP__
namespace hipshift::tensor {

template <int kSteps>
struct SparseOperands {
  uint32_t a[kSteps][2];
  uint32_t b[2 * kSteps];
  uint32_t metadata;
  unsigned selector;  // which lanes of a group hold the metadata
};

template <class Left>
constexpr bool kHasByteUnits = Left::kBits <= 8;

// Whether the two positions in each nibble of this lane's metadata rise, if the product looks at them at all.
template <class Left, int kSteps>
HIPSHIFT_TENSOR_INLINE bool positionsRise(const SparseOperands<kSteps>& operands) {
  const uint32_t carries = (operands.metadata >> 2 & 0x33333333U) + (~operands.metadata & 0x33333333U);
  const bool ignored = ownPlace() / (kHasByteUnits<Left> ? 2 * kSteps : kSteps) != operands.selector;
  return (ignored ? 0 : ~carries & 0x44444444U) == 0;
}

// The nibble or nibbles for the word of A that wave lane `holder` has at a step, in one half of the rows.
template <class Left, int kSteps>
HIPSHIFT_TENSOR_INLINE uint32_t positionsOf(const SparseOperands<kSteps>& operands, unsigned holder, int step,
                                            int rows) {
  const unsigned word = kSteps * operands.selector + step;
  const unsigned place = holder & 3;
  if constexpr (kHasByteUnits<Left>) {
    return readWaveLane(operands.metadata, holder - place + 2 * word + rows) >> (8 * place) & 0xff;
  } else {
    return readWaveLane(operands.metadata, holder - place + word) >> (4 * place) >> (16 * rows) & 0xf;
  }
}

}  // namespace hipshift::tensor
#endif
