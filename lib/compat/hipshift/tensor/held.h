// Sums and fragments that stay in the layout of the matrix cores.
//
// Lane 4 * g + t of warp w has in CUDA's layout columns 2 * t and 2 * t + 1 of rows g and g + 8. Held, one lane has
// four adjacent columns of row g + 8 * h. With the bits of each number written out, that lane and a fragment's register
// are:
//
//                       sums                 fragment
//   gfx942 and gfx950   w t1 h g2 g1 g0      (t1^w) t0 w g2 g1 g0
//   gfx12               t1 g2 h g1 g0        t1 g2 t0 g1 g0
//
// On the first two, one SMFMAC serves both warps. Without the xor, their reads of shared memory would meet in the same
// banks.
#pragma once

#include <hipshift/tensor/rdna.h>
#include <hipshift/tensor/smfmac.h>

#ifdef HIPSHIFT_TENSOR_HOLDS
namespace hipshift::tensor::held {

template <class Left, class Right = Left>
constexpr bool kHolds = std::is_same_v<Left, Right> && kIsOneOf<Left, F16, Bf16, S8>;

// `own`, but in these groups of four lanes what another lane of the same 16 offers.
template <int kMove, int kBanks>
HIPSHIFT_TENSOR_INLINE uint32_t traded(uint32_t own, uint32_t offer) {
  return __builtin_amdgcn_update_dpp(own, offer, kMove, 15, kBanks, false);
}
constexpr int kFromFourAbove = 0x104, kFromFourBelow = 0x114, kFromEightAway = 0x128;

#ifdef HIPSHIFT_TENSOR_SMFMAC
// Whose fragments a lane holds.
struct Owner {
  unsigned warp = waveLaneId() >> 3 & 1;
  unsigned group = waveLaneId() & 7;
  unsigned place = waveLaneId() >> 4 ^ 2 * warp;
};

// The lane that has a CUDA lane's sums of row g or g + 8, as t is even or odd, and the other way round.
HIPSHIFT_TENSOR_INLINE unsigned holderOf(unsigned lane) { return (lane & 32) | (lane & 3) << 3 | (lane >> 2 & 7); }
HIPSHIFT_TENSOR_INLINE unsigned heldBy() { return (waveLaneId() & 32) | Owner().group << 2 | (waveLaneId() >> 3 & 3); }

// The lanes without the bit h give their second word for the first word of those with it.
HIPSHIFT_TENSOR_INLINE TwoWords transposed(uint32_t first, uint32_t second) {
  return {traded<kFromEightAway, 12>(first, second), traded<kFromEightAway, 3>(second, first)};
}

// B is the sparse operand. Each column of the other has a row of A from both warps, and each row of B picks its own
// warp's half, so nothing is multiplied by zero and a NaN stays in its warp. What depends on A or B alone, the compiler
// shares between the products of a block of code.
template <class Kind, class Sums>
HIPSHIFT_TENSOR_INLINE Sums multiplyAdd(FourWords left, TwoWords right, Sums sums) {
  FourWords both;
  both.lo = transposed(left[0], left[1]);
  both.hi = transposed(left[2], left[3]);
  if constexpr (Kind::kBits == 8) {
    constexpr uint32_t kLowHalves = 0x05040100U;
    constexpr uint32_t kHighHalves = 0x07060302U;
    both = {__builtin_amdgcn_perm(both[1], both[0], kLowHalves), __builtin_amdgcn_perm(both[1], both[0], kHighHalves),
            __builtin_amdgcn_perm(both[3], both[2], kLowHalves), __builtin_amdgcn_perm(both[3], both[2], kHighHalves)};
  }
  return cores::smfmac<Kind, Kind>(right, both, cores::ifPromiseHolds(Owner().warp != 0 ? 0xeeee : 0x4444), sums);
}
#else
struct Owner {
  unsigned warp = 0;
  unsigned group = (waveLaneId() >> 1 & 4) | (waveLaneId() & 3);
  unsigned place = (waveLaneId() >> 3 & 2) | (waveLaneId() >> 2 & 1);
};

HIPSHIFT_TENSOR_INLINE unsigned holderOf(unsigned lane) {
  return (lane & 2) << 3 | (lane >> 1 & 8) | (lane & 1) << 2 | (lane >> 2 & 3);
}
HIPSHIFT_TENSOR_INLINE unsigned heldBy() { return 4 * Owner().group + Owner().place; }

HIPSHIFT_TENSOR_INLINE TwoWords transposed(uint32_t first, uint32_t second) {
  return {traded<kFromFourBelow, 10>(first, second), traded<kFromFourAbove, 5>(second, first)};
}

// B's columns are rows 0 to 3 and 8 to 11 of the first operand. The other rows give results that are dropped.
template <class Kind, class Sums>
HIPSHIFT_TENSOR_INLINE Sums multiplyAdd(FourWords left, TwoWords right, Sums sums) {
  FourWords rows;
  rows.lo = transposed(left[0], left[1]);
  rows.hi = transposed(left[2], left[3]);
  const auto next = [](uint32_t word) -> uint32_t {
    return __builtin_amdgcn_mov_dpp(word, kFromFourAbove, 15, 15, true);
  };
  const FourWords columns = {right[0], next(right[0]), right[1], next(right[1])};
  auto all = __builtin_shufflevector(sums, sums, 0, 1, 2, 3, -1, -1, -1, -1);
  all = cores::wmmaOfGfx12<Kind, Kind>(columns, rows, all);
  if constexpr (Kind::kBits == 8) all = cores::wmmaOfGfx12<Kind, Kind>(columns.zwxy, rows.zwxy, all);
  return all.lo;
}
#endif

HIPSHIFT_TENSOR_INLINE FourWords rowsForColumns(FourWords tile) {
  FourWords other;
  other.even = transposed(tile[0], tile[2]);
  other.odd = transposed(tile[1], tile[3]);
  return other;
}

// The bare instruction, so that the optimiser takes two shuffles of one word for the same.
HIPSHIFT_TENSOR_INLINE uint32_t fromLane(uint32_t word, unsigned lane) {
  return __builtin_amdgcn_ds_bpermute(4 * lane, word);
}
HIPSHIFT_TENSOR_INLINE FourWords fromLane(FourWords tile, unsigned lane) {
  return {fromLane(tile[0], lane), fromLane(tile[1], lane), fromLane(tile[2], lane), fromLane(tile[3], lane)};
}

HIPSHIFT_TENSOR_INLINE FourWords hold(FourWords tile) { return rowsForColumns(fromLane(tile, heldBy())); }
HIPSHIFT_TENSOR_INLINE FourWords release(FourWords tile) {
  return fromLane(rowsForColumns(tile), holderOf(waveLaneId()));
}

#ifdef HIPSHIFT_TENSOR_SMFMAC
// A sparse product has A as its first operand, and so another layout.
template <bool kToHeld>
HIPSHIFT_TENSOR_INLINE FourWords forSparseProducts(FourWords tile) {
  return __builtin_bit_cast(FourWords, cores::movedSparseSums<kToHeld>(__builtin_bit_cast(Tile<uint32_t, 2>, tile)));
}
#endif

template <FourWords (*kChange)(FourWords), class Sums>
HIPSHIFT_TENSOR_INLINE void changeLayout(Sums& sums) {
  char* bytes = reinterpret_cast<char*>(__builtin_addressof(sums));
#pragma unroll
  for (unsigned at = 0; at < sizeof sums; at += 16) {
    FourWords tile;
    __builtin_memcpy(&tile, bytes + at, sizeof tile);
    tile = kChange(tile);
    __builtin_memcpy(bytes + at, &tile, sizeof tile);
  }
}

template <bool kIsHeld = false>
HIPSHIFT_TENSOR_INLINE uint32_t asHeld(uint32_t word) {
  const Owner owner;
  return kIsHeld ? word : fromLane(word, 32 * owner.warp + 4 * owner.group + owner.place);
}

}  // namespace hipshift::tensor::held
#endif
