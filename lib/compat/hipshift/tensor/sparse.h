// The 2:4 sparse product: by SMFMAC or SWMMAC, as a dense product on the matrix cores, or by the portable path.
#pragma once

#include <hipshift/tensor/dense.h>
#include <hipshift/tensor/smfmac.h>
#include <hipshift/tensor/sparse_layout.h>
#include <hipshift/tensor/swmmac.h>

#ifdef __HIP__
namespace hipshift::tensor {

// The units of a chunk of B that face the stored units of A.
template <class Left>
HIPSHIFT_TENSOR_INLINE uint32_t facing(uint32_t low, uint32_t high, uint32_t positions) {
  const uint32_t first = positions & 3;
  const uint32_t second = positions >> 2 & 3;
  const uint32_t bytes = kHasByteUnits<Left>
                             ? 0x04040000U | first | second << 8 | (positions >> 4 & 3) << 16 | (positions >> 6) << 24
                             : 0x01000100U + (first | second << 16) * 0x0202U;
  return __builtin_amdgcn_perm(high, low, bytes);
}

template <class Left, class Right, int kSteps>
HIPSHIFT_TENSOR_INLINE Tile<typename Left::Sum, 2> portableSparseProduct(const SparseOperands<kSteps>& operands) {
  Tile<typename Left::Sum, 2> sums = {};
#pragma nounroll
  for (unsigned place = 0; place < 4; ++place) {
    const unsigned holder = laneOf(ownGroup(), place);
#pragma unroll
    for (int step = 0; step < kSteps; ++step) {
      const uint32_t dense = swappedIf(place >= 2, operands.b[2 * step], operands.b[2 * step + 1]).first;
#pragma unroll
      for (int index = 0; index < 4; ++index) {
        const int rows = index / 2;
        const unsigned chunk = laneOf(2 * ownPlace() + index % 2, 2 * (place & 1));
        const uint32_t column = facing<Left>(readWaveLane(dense, chunk), readWaveLane(dense, chunk + 1),
                                             positionsOf<Left>(operands, holder, step, rows));
        auto& sum = sums.at[rows][index % 2];
        sum = addProducts<Left, Right>(sum, readWaveLane(operands.a[step][rows], holder), column);
      }
      keepOrder();
    }
  }
  return sums;
}

#ifdef HIPSHIFT_TENSOR_CORES
// The low or high word of the chunk that a stored word stands for.
template <class Left>
HIPSHIFT_TENSOR_INLINE uint32_t expanded(uint32_t stored, uint32_t positions, unsigned high) {
  if constexpr (kHasByteUnits<Left>) {
    stored >>= 16 * high;
    positions >>= 4 * high;
    return (stored & 0xff) << 8 * (positions & 3) | (stored >> 8 & 0xff) << 2 * (positions & 12);
  } else {
    const uint64_t first = uint64_t{stored & 0xffff} << 16 * (positions & 3);
    const uint64_t second = uint64_t{stored >> 16} << 4 * (positions & 12);
    return static_cast<uint32_t>((first | second) >> 32 * high);
  }
}

template <class Left, int kSteps>
HIPSHIFT_TENSOR_INLINE Operands<2, 2 * kSteps> expandedOperands(const SparseOperands<kSteps>& operands) {
  Operands<2, 2 * kSteps> dense;
#pragma unroll
  for (int step = 0; step < 2 * kSteps; ++step) {
    const unsigned holder = laneOf(ownGroup(), 2 * (step % 2) + ownPlace() / 2);
    dense.b[step] = operands.b[step];
#pragma unroll
    for (int rows = 0; rows < 2; ++rows) {
      dense.a[step][rows] = expanded<Left>(readWaveLane(operands.a[step / 2][rows], holder),
                                           positionsOf<Left>(operands, holder, step / 2, rows), ownPlace() % 2);
    }
  }
  return dense;
}

// An added zero times an infinity in B makes a NaN, where the sparse product would not have looked at B.
template <class Sum>
HIPSHIFT_TENSOR_INLINE bool holdsNotNumber(Tile<Sum, 2> tile) {
  if constexpr (std::is_integral_v<Sum>) {
    return false;
  } else {
    return __builtin_isunordered(tile.at[0][0], tile.at[0][1]) || __builtin_isunordered(tile.at[1][0], tile.at[1][1]);
  }
}
#endif

template <bool kSaturates, bool kMayExpand, class Left, class Right, class Sum, int kSteps>
HIPSHIFT_TENSOR_OUTLINE Tile<Sum, 2> slowSparseMultiplyAdd(SparseOperands<kSteps> operands, Tile<Sum, 2> sums) {
#ifdef HIPSHIFT_TENSOR_CORES
  if constexpr (kMayExpand && cores::kMultiplies<Left>) {
    if (cores::usable()) {
      const auto dense = expandedOperands<Left>(operands);
      const Tile<Sum, 2> products = cores::product<Left, Right>(dense);
      if (ballot(!cores::staysExact<Left, Right>(dense) || holdsNotNumber(products)) == 0) {
        return accumulate<kSaturates>(sums, products);
      }
    }
  }
#endif
  return accumulate<kSaturates>(sums, portableSparseProduct<Left, Right>(operands));
}

// kOrdered: the positions are known to rise. The sparse instructions are given no others, while plain mma.sp allows
// them.
template <bool kSaturates, bool kOrdered, class Left, class Right, bool kWholeWave = false, class Sum, int kSteps>
HIPSHIFT_TENSOR_INLINE Tile<Sum, 2> sparseMultiplyAdd(SparseOperands<kSteps> operands, Tile<Sum, 2> sums) {
#ifdef HIPSHIFT_TENSOR_SPARSE_CORES
  constexpr bool kHasInstruction = cores::kMultipliesSparse<Left, Right>;
  if constexpr (kHasInstruction) {
    const bool rising = kOrdered || positionsRise<Left>(operands);
    if (__builtin_expect(cores::usable<kWholeWave>(rising), true)) {
      sums = accumulate<kSaturates>(sums, cores::sparseProduct<Left, Right>(operands));
    }
    if (__builtin_expect(cores::usable<kWholeWave>(rising), true)) return sums;
  }
#else
  constexpr bool kHasInstruction = false;
#endif
  return slowSparseMultiplyAdd<kSaturates, !kHasInstruction, Left, Right>(operands, sums);
}

}  // namespace hipshift::tensor
#endif
