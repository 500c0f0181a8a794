// The faster forms of mma and ldmatrix, for a kernel in which both warps of a wave provably reach them together.
// <hipshift/tensor/held.h> has the layouts. On other GPUs than it names, these are the plain forms.
#pragma once

#include <hipshift/ptx/matrix_move.h>
#include <hipshift/ptx/mma.h>
#include <hipshift/tensor/held.h>

#ifdef __HIP__
// On each function between the kernel and such a form. Another unit may have a plain one of the same name.
#define HIPSHIFT_TUNED __attribute__((always_inline, internal_linkage))
#else
#define HIPSHIFT_TUNED
#endif

#ifdef HIPSHIFT_TENSOR_MFMA
// For a launch that the translation did not see.
#define HIPSHIFT_WHOLE_WAVES \
  if (__builtin_amdgcn_ballot_w64(true) != ~0ULL) __builtin_trap();
#else
#define HIPSHIFT_WHOLE_WAVES
#endif

#ifdef HIPSHIFT_TENSOR_HOLDS
#define HIPSHIFT_CHANGE_LAYOUT(change, sums) \
  ::hipshift::tensor::held::changeLayout<::hipshift::tensor::held::change>(sums)
#else
#define HIPSHIFT_CHANGE_LAYOUT(change, sums) (void)0
#endif
#define HIPSHIFT_HOLD(sums) HIPSHIFT_CHANGE_LAYOUT(hold, sums)
#define HIPSHIFT_RELEASE(sums) HIPSHIFT_CHANGE_LAYOUT(release, sums)

#ifdef HIPSHIFT_TENSOR_SMFMAC
#define HIPSHIFT_HOLD_SPARSE(sums) HIPSHIFT_CHANGE_LAYOUT(forSparseProducts<true>, sums)
#define HIPSHIFT_RELEASE_SPARSE(sums) HIPSHIFT_CHANGE_LAYOUT(forSparseProducts<false>, sums)
#else
#define HIPSHIFT_HOLD_SPARSE(sums) (void)0
#define HIPSHIFT_RELEASE_SPARSE(sums) (void)0
#endif

#ifdef __HIP__
namespace hipshift::ptx {

template <int kRows, int kColumns, int kDepth, class Result, class Left, class Right = Left, class Addend = Result>
HIPSHIFT_PTX_FUNCTION Share<Result, kRows * kColumns> wholeWaveMma(In<Share<Left, kRows * kDepth>> left,
                                                                   In<Share<Right, kDepth * kColumns>> right,
                                                                   In<Share<Addend, kRows * kColumns>> addend) {
  return mma<kRows, kColumns, kDepth, Result, Left, Right, Addend, /*kWholeWave=*/true>(left, right, addend);
}

template <Metadata kOrder, int kRows, int kColumns, int kDepth, class Result, class Left, class Right = Left,
          class Addend = Result>
HIPSHIFT_PTX_FUNCTION Share<Result, kRows * kColumns> wholeWaveMmaSparse(In<Share<Left, kRows * kDepth / 2>> left,
                                                                         In<Share<Right, kDepth * kColumns>> right,
                                                                         In<Share<Addend, kRows * kColumns>> addend,
                                                                         In<uint32_t> metadata, In<uint32_t> selector) {
  return mmaSparse<kOrder, kRows, kColumns, kDepth, Result, Left, Right, Addend, /*kWholeWave=*/true>(
      left, right, addend, metadata, selector);
}

template <Metadata kOrder, int kRows, int kColumns, int kDepth, class Result, class Left, class Right = Left,
          class Addend = Result>
HIPSHIFT_PTX_FUNCTION Share<Result, 128> heldMmaSparse(In<Share<Left, kRows * kDepth / 2>> left,
                                                       In<Share<Right, kDepth * kColumns>> right,
                                                       In<Share<Addend, 128>> addend, In<uint32_t> metadata,
                                                       In<uint32_t> selector) {
  [[maybe_unused]] const auto plain = [&](Share<Addend, 128> sums) {
    return wholeWaveMmaSparse<kOrder, kRows, kColumns, kDepth, Result, Left, Right, Addend>(
        left, right, {sums[0], sums[1], sums[2], sums[3]}, metadata, selector);
  };
#if defined(HIPSHIFT_TENSOR_HOLDS) && defined(HIPSHIFT_TENSOR_SMFMAC)
  using Sums = tensor::Tile<typename Left::Sum, 2>;
  const auto held = __builtin_bit_cast(Sums, addend.value);
  constexpr bool kSorts = kOrder != Metadata::kOrdered;
  if constexpr (tensor::cores::kMultipliesSparse<Left, Right> && !tensor::kSaturating<Result> &&
                (!kSorts || Left::kBits == 16)) {
    const auto operands = sparseOperands<Left, kDepth>(left, right, metadata, selector);
    return __builtin_bit_cast(Share<Result, 128>,
                              tensor::cores::sparseSumsInCoreLanes<Left, Right, kSorts>(operands, held));
  } else {
    const auto result = plain(__builtin_bit_cast(Share<Addend, 128>, tensor::cores::movedSparseSums<false>(held)));
    return __builtin_bit_cast(Share<Result, 128>,
                              tensor::cores::movedSparseSums<true>(__builtin_bit_cast(Sums, result)));
  }
#else
  return plain(addend.value);
#endif
}

// The sums are held, and so is each register of A and then B that has its bit set.
template <unsigned kHeld, int kRows, int kColumns, int kDepth, class Result, class Left>
HIPSHIFT_PTX_FUNCTION Share<Result, 128> heldMma(In<Vector<uint32_t, 4>> left, In<Vector<uint32_t, 2>> right,
                                                 In<Share<Result, 128>> addend) {
#ifdef HIPSHIFT_TENSOR_HOLDS
  using tensor::held::asHeld;
  const tensor::FourWords rows = {
      asHeld < (kHeld & 1) != 0 > (left.value[0]), asHeld < (kHeld & 2) != 0 > (left.value[1]),
      asHeld < (kHeld & 4) != 0 > (left.value[2]), asHeld < (kHeld & 8) != 0 > (left.value[3])};
  const tensor::TwoWords columns = {asHeld < (kHeld & 16) != 0 > (right.value[0]),
                                    asHeld < (kHeld & 32) != 0 > (right.value[1])};
  const auto sums = __builtin_bit_cast(tensor::Packed<typename Left::Sum, 4>, addend.value);
  return __builtin_bit_cast(Share<Result, 128>, tensor::held::multiplyAdd<Left>(rows, columns, sums));
#else
  return wholeWaveMma<kRows, kColumns, kDepth, Result, Left>(left, right, addend);
#endif
}

#if defined(HIPSHIFT_TENSOR_HOLDS) && defined(HIPSHIFT_TENSOR_SMFMAC)
// Two addresses share a word, and so a shuffle. Beyond 64 KB that works only because rows are aligned to 16 bytes.
class PairedAddresses {
 public:
  HIPSHIFT_PTX_FUNCTION explicit PairedAddresses(uint32_t ownRow) {
    const uint32_t own = ownRow >> (isFar_ ? 4 : 0);
    two_ = own | __builtin_amdgcn_mov_dpp(own, tensor::held::kFromEightAway, 15, 15, true) << 16;
  }

  [[nodiscard]] HIPSHIFT_PTX_FUNCTION char* at(unsigned warp, unsigned matrix, unsigned row, unsigned byte) const {
    using Shorts = tensor::Packed<uint16_t, 2>;
    const uint32_t two = readWaveLane(two_, 32 * warp + 16 * (matrix / 2) + row);
    if (!isFar_) return sharedAt(two >> matrix % 2 * 16 & 0xffff, byte);
    // One instruction picks the half, scales it and adds.
    return sharedAt(__builtin_amdgcn_udot2(__builtin_bit_cast(Shorts, two),
                                           __builtin_bit_cast(Shorts, 16U << matrix % 2 * 16), byte, false));
  }

 private:
#if HIPSHIFT_SPILLS
  bool isFar_ = tensor::cores::kCdna == 4 || !wasPromised(kSharedFits);
#else
  bool isFar_ = tensor::cores::kCdna == 4;
#endif
  uint32_t two_;
};
#elif defined(HIPSHIFT_TENSOR_HOLDS)
// On gfx12 the vector unit is busier than the LDS.
using PairedAddresses = RowAddresses<>;
#endif

template <int kCount, bool kByColumns = false>
HIPSHIFT_PTX_FUNCTION Vector<uint32_t, kCount> heldLdmatrix(const char* ownRow) {
#ifdef HIPSHIFT_TENSOR_HOLDS
  syncWarp();
  const Vector<uint32_t, kCount> words = heldMatrices<kCount, kByColumns>(PairedAddresses{sharedAddress(ownRow)});
  syncWarp();
  return words;
#else
  return ldmatrix<kCount, kByColumns>(ownRow);
#endif
}

}  // namespace hipshift::ptx
#endif
