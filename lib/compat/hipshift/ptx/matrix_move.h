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

// The addresses that the lanes give for the rows of their matrices.
template <bool kSurelyInLds = false>
struct RowAddresses {
  [[nodiscard]] HIPSHIFT_PTX_FUNCTION char* at(unsigned warp, unsigned matrix, unsigned row, unsigned byte) const {
    const uint32_t address = readWaveLane(own, 32 * warp + 8 * matrix + row);
    return kSurelyInLds ? (char*)((SharedByte*)(uintptr_t)address + byte) : sharedAt(address, byte);
  }
  [[nodiscard]] HIPSHIFT_PTX_FUNCTION AnyWord& word(unsigned matrix) const {
    return *reinterpret_cast<AnyWord*>(at(warpBase() / 32, matrix, tensor::ownGroup(), 4 * tensor::ownPlace()));
  }
  [[nodiscard]] HIPSHIFT_PTX_FUNCTION AnyShort& transposedElement(unsigned matrix, unsigned odd) const {
    return *reinterpret_cast<AnyShort*>(
        at(warpBase() / 32, matrix, 2 * tensor::ownPlace() + odd, 2 * tensor::ownGroup()));
  }

  uint32_t own;
};

#ifdef HIPSHIFT_TENSOR_HOLDS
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

template <int kCount, bool kByColumns, bool kTellsProducts>
HIPSHIFT_PTX_FUNCTION tensor::Packed<uint32_t, kCount> loadMatrices(uint32_t ownRow) {
  const RowAddresses<kTellsProducts> addresses{ownRow};
  tensor::Packed<uint32_t, kCount> words;
  syncWarp();
#pragma unroll
  for (int matrix = 0; matrix < kCount; ++matrix) {
    if constexpr (kByColumns) {
      const tensor::Packed<uint16_t, 2> pair = {addresses.transposedElement(matrix, 0),
                                                addresses.transposedElement(matrix, 1)};
      words[matrix] = __builtin_bit_cast(uint32_t, pair);
    } else {
      words[matrix] = addresses.word(matrix);
    }
  }
#ifdef HIPSHIFT_TENSOR_CHAINS
  // Of the two ways to load them, the optimiser keeps the one that is used.
  if constexpr (kTellsProducts) {
    const Vector<uint32_t, kCount> held = heldMatrices<kCount, kByColumns>(addresses);
    tensor::held::tellEach<kCount>(
        [&](int matrix) { tensor::held::tell(tensor::held::asHeld(words[matrix]), held[matrix]); });
  }
#endif
  syncWarp();
  return words;
}

template <int kCount, bool kByColumns = false>
HIPSHIFT_PTX_FUNCTION Vector<uint32_t, kCount> ldmatrix(const char* ownRow) {
#ifdef HIPSHIFT_TENSOR_CHAINS
  // As in <hipshift/tensor/chained.h>.
  bool tells = wasPromised(kIsInKernel);
  tells &= !HIPSHIFT_SPILLS || wasPromised(kSharedFits);
  const auto words = (tells ? &loadMatrices<kCount, kByColumns, true>
                            : &loadMatrices<kCount, kByColumns, false>)(sharedAddress(ownRow));
#else
  const auto words = loadMatrices<kCount, kByColumns, false>(sharedAddress(ownRow));
#endif
  return __builtin_bit_cast(Vector<uint32_t, kCount>, words);
}

template <int kCount, bool kByColumns = false>
HIPSHIFT_PTX_FUNCTION void stmatrix(char* ownRow, In<Vector<uint32_t, kCount>> words) {
  const RowAddresses<> addresses{sharedAddress(ownRow)};
  syncWarp();
#pragma unroll
  for (int matrix = 0; matrix < kCount; ++matrix) {
    if constexpr (kByColumns) {
      addresses.transposedElement(matrix, 0) = static_cast<uint16_t>(words.value[matrix]);
      addresses.transposedElement(matrix, 1) = static_cast<uint16_t>(words.value[matrix] >> 16);
    } else {
      addresses.word(matrix) = words.value[matrix];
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
