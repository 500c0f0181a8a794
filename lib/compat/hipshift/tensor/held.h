// Sums and fragments that stay in the layout of gfx942's and gfx950's matrix cores, where one SMFMAC serves both warps.
//
// Lane 4 * g + t of warp w has in CUDA's layout columns 2 * t and 2 * t + 1 of rows g and g + 8. Held, lane
// 32 * w + 16 * (t / 2) + 8 * h + g has four adjacent columns of row g + 8 * h, and a fragment's register is in lane
// 16 * (t ^ 2 * w) + 8 * w + g. Without the xor, the two warps' reads of shared memory would meet in the same banks.
#pragma once

#include <hipshift/tensor/smfmac.h>

#ifdef HIPSHIFT_TENSOR_SMFMAC
namespace hipshift::tensor::held {

// Whose fragments a lane holds.
struct Owner {
  unsigned warp = waveLaneId() >> 3 & 1;
  unsigned group = waveLaneId() & 7;
  unsigned place = waveLaneId() >> 4 ^ 2 * warp;
};

// The lanes `source` and `source | sourceBit` have what this lane and the one `ownBit` away want, half each.
HIPSHIFT_TENSOR_INLINE void regroup(uint32_t (&tile)[4], unsigned source, unsigned sourceBit, unsigned ownBit) {
#pragma unroll
  for (int column = 0; column < 2; ++column) {
    const Pair<uint32_t> pair =
        readFromPair(tile[column], tile[2 + column], (waveLaneId() & ownBit) != 0, source, sourceBit);
    tile[column] = pair.first;
    tile[2 + column] = pair.second;
  }
}

template <bool kHolds, class Sums>
HIPSHIFT_TENSOR_INLINE void changeLayout(Sums& sums) {
  const unsigned lane = waveLaneId();
  char* bytes = reinterpret_cast<char*>(__builtin_addressof(sums));
#pragma unroll
  for (unsigned at = 0; at < sizeof sums; at += 16) {
    uint32_t tile[4];
    __builtin_memcpy(tile, bytes + at, sizeof tile);
    if constexpr (kHolds) {
      regroup(tile, (lane & 32) | (lane & 7) << 2 | (lane >> 3 & 2), 1, 8);
    } else {
      regroup(tile, (lane & 32) | (lane & 2) << 3 | (lane >> 2 & 7), 8, 1);
    }
    __builtin_memcpy(bytes + at, tile, sizeof tile);
  }
}

template <bool kIsHeld>
HIPSHIFT_TENSOR_INLINE uint32_t asHeld(uint32_t word) {
  const Owner owner;
  return kIsHeld ? word : readWaveLane(word, 32 * owner.warp + 4 * owner.group + owner.place);
}

// `own`, but in these groups of four lanes what the lane eight away offers.
template <int kBanks>
HIPSHIFT_TENSOR_INLINE uint32_t traded(uint32_t own, uint32_t offer) {
  constexpr int kRotateRowByEight = 0x128;
  return __builtin_amdgcn_update_dpp(own, offer, kRotateRowByEight, 15, kBanks, false);
}

// B is the sparse operand. Each column of the other has a row of A from both warps, and each row of B picks its own
// warp's half, so nothing is multiplied by zero and a NaN stays in its warp. What depends on A or B alone, the compiler
// shares between the products of a block of code.
template <class Kind, class Sums>
HIPSHIFT_TENSOR_INLINE Sums multiplyAdd(FourWords left, TwoWords right, Sums sums) {
  FourWords both = {traded<12>(left[0], left[1]), traded<3>(left[1], left[0]), traded<12>(left[2], left[3]),
                    traded<3>(left[3], left[2])};
  if constexpr (Kind::kBits == 8) {
    constexpr uint32_t kLowHalves = 0x05040100U;
    constexpr uint32_t kHighHalves = 0x07060302U;
    both = {__builtin_amdgcn_perm(both[1], both[0], kLowHalves), __builtin_amdgcn_perm(both[1], both[0], kHighHalves),
            __builtin_amdgcn_perm(both[3], both[2], kLowHalves), __builtin_amdgcn_perm(both[3], both[2], kHighHalves)};
  }
  return cores::smfmac<Kind, Kind>(right, both, Owner().warp != 0 ? 0xeeee : 0x4444, sums);
}

}  // namespace hipshift::tensor::held
#endif
