// ldmatrix, stmatrix and movmatrix: 8x8 matrices of 16-bit elements. Lane 4 * group + place holds elements 2 * place
// and 2 * place + 1 of row `group` (of column `group` if transposed). Lane 8 * i + r gives the address of row r of
// matrix i, which is always in shared memory.
#pragma once

#include <hipshift/ptx/address.h>
#include <hipshift/tensor/tile.h>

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
