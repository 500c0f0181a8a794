// ldmatrix, stmatrix and movmatrix: 8x8 matrices of 16-bit elements. Lane 4 * group + place holds elements 2 * place
// and 2 * place + 1 of row `group` (of column `group` if transposed). Lane 8 * i + r gives the address of row r of
// matrix i, which is always in shared memory.
#pragma once

#include <hipshift/ptx/address.h>
#include <hipshift/tensor/chained.h>

#ifdef __HIP__
namespace hipshift::ptx {

constexpr bool kTransposed = true;

// The memory may have been written as any type.
using AnyWord = __attribute__((may_alias)) uint32_t;
using AnyShort = __attribute__((may_alias)) uint16_t;

HIPSHIFT_PTX_FUNCTION uint32_t matrixRow(const char* ownRow, unsigned matrix, unsigned row) {
  return readWaveLane(sharedAddress(ownRow), warpBase() + row + 8 * matrix);
}

HIPSHIFT_PTX_FUNCTION AnyWord& matrixWord(const char* ownRow, unsigned matrix) {
  return *reinterpret_cast<AnyWord*>(sharedAt(matrixRow(ownRow, matrix, tensor::ownGroup()), 4 * tensor::ownPlace()));
}

HIPSHIFT_PTX_FUNCTION AnyShort& transposedElement(const char* ownRow, unsigned matrix, unsigned odd) {
  const uint32_t row = matrixRow(ownRow, matrix, 2 * tensor::ownPlace() + odd);
  return *reinterpret_cast<AnyShort*>(sharedAt(row, 2 * tensor::ownGroup()));
}

#ifdef HIPSHIFT_TENSOR_HOLDS
// The addresses that the lanes give for the rows of their matrices.
struct RowAddresses {
  [[nodiscard]] HIPSHIFT_PTX_FUNCTION char* at(unsigned warp, unsigned matrix, unsigned row, unsigned byte) const {
    return sharedAt(readWaveLane(sharedAddress(ownRow), 32 * warp + 8 * matrix + row), byte);
  }

  const char* ownRow;
};

// In the layout of <hipshift/tensor/held.h>.
template <int kCount, bool kByColumns, class Addresses>
HIPSHIFT_PTX_FUNCTION Vector<uint32_t, kCount> heldMatrices(Addresses addresses) {
  const tensor::held::Owner owner;
  Vector<uint32_t, kCount> words;
#pragma unroll
  for (int matrix = 0; matrix < kCount; ++matrix) {
    if constexpr (kByColumns) {
      // Two neighbouring lanes read a row each of the two that both need.
      constexpr int kFromNeighbour = 0xb1;
      const unsigned odd = owner.group % 2;
      const uint32_t own =
          *reinterpret_cast<AnyWord*>(addresses.at(owner.warp, matrix, 2 * owner.place + odd, 2 * (owner.group - odd)));
      words[matrix] = __builtin_amdgcn_perm(__builtin_amdgcn_mov_dpp(own, kFromNeighbour, 15, 15, true), own,
                                            odd != 0 ? 0x03020706U : 0x05040100U);
    } else {
      words[matrix] = *reinterpret_cast<AnyWord*>(addresses.at(owner.warp, matrix, owner.group, 4 * owner.place));
    }
  }
  return words;
}
#endif

template <int kCount, bool kByColumns = false>
HIPSHIFT_PTX_FUNCTION Vector<uint32_t, kCount> ldmatrix(const char* ownRow) {
  Vector<uint32_t, kCount> words;
  syncWarp();
#pragma unroll
  for (int matrix = 0; matrix < kCount; ++matrix) {
    if constexpr (kByColumns) {
      const tensor::Packed<uint16_t, 2> pair = {transposedElement(ownRow, matrix, 0),
                                                transposedElement(ownRow, matrix, 1)};
      words[matrix] = __builtin_bit_cast(uint32_t, pair);
    } else {
      words[matrix] = matrixWord(ownRow, matrix);
    }
  }
#if defined(HIPSHIFT_TENSOR_HOLDS) && defined(HIPSHIFT_TENSOR_WHOLE_LOADS)
  // Of the two ways to load them, the optimiser keeps the one that is used. See <hipshift/tensor/chained.h>.
  const Vector<uint32_t, kCount> held = heldMatrices<kCount, kByColumns>(RowAddresses{ownRow});
  tensor::held::tellEach<kCount>([&](int matrix) { tensor::held::tell(tensor::held::asHeld(words[matrix]), held[matrix]); });
#endif
  syncWarp();
  return words;
}

template <int kCount, bool kByColumns = false>
HIPSHIFT_PTX_FUNCTION void stmatrix(char* ownRow, In<Vector<uint32_t, kCount>> words) {
  syncWarp();
#pragma unroll
  for (int matrix = 0; matrix < kCount; ++matrix) {
    if constexpr (kByColumns) {
      transposedElement(ownRow, matrix, 0) = static_cast<uint16_t>(words.value[matrix]);
      transposedElement(ownRow, matrix, 1) = static_cast<uint16_t>(words.value[matrix] >> 16);
    } else {
      matrixWord(ownRow, matrix) = words.value[matrix];
    }
  }
  syncWarp();
}

HIPSHIFT_PTX_FUNCTION uint32_t movmatrix(In<uint32_t> word) {
  const unsigned holder = tensor::laneOf(2 * tensor::ownPlace(), tensor::ownGroup() / 2);
  const uint32_t even = readWaveLane(word.value, holder);
  const uint32_t odd = readWaveLane(word.value, holder + 4);
  return __builtin_amdgcn_perm(odd, even, tensor::ownGroup() % 2 != 0 ? 0x07060302U : 0x05040100U);
}

}  // namespace hipshift::ptx
#endif
