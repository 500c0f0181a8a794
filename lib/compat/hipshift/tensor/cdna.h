// The dense product on the matrix cores of gfx90a, gfx942 and gfx950 (MFMA), for both warps of a wave at once.
//
// A 16x16 MFMA takes 16 rows from each operand, in lanes 16 * place + row. Each warp supplies 8 of them, so half of the
// results mix the two warps and are dropped. No operand is masked by zeros, so one warp's NaN cannot reach the other.
#pragma once

#include <hipshift/tensor/formats.h>
#include <hipshift/tensor/target.h>

#ifdef HIPSHIFT_TENSOR_MFMA
namespace hipshift::tensor::cores {

// The generation of CDNA.
#if defined(__gfx950__)
constexpr int kCdna = 4;
#elif defined(__gfx942__)
constexpr int kCdna = 3;
#else
constexpr int kCdna = 2;
#endif

template <class Left>
constexpr bool kMultiplies = Left::kBits != 1;

// Whether an MFMA takes the two formats as they are.
template <class Left, class Right>
constexpr bool kIsNative =
    (std::is_same_v<Left, Right> && kIsOneOf<Left, F16, Bf16, Tf32, S8>) || (kCdna == 4 && kIsByteFloat<Left>);

// gfx90a's MFMA on 16-bit floats takes subnormal operands and results for zero. A widened E4m3 is never subnormal.
template <class Left, class Right>
constexpr bool kFlushes = kCdna == 2 && (Left::kBits == 16 || kIsOneOf<E5m2, Left, Right>);

using TwoRanks = Packed<uint16_t, 2>;

// Orders 16-bit floats by size, but with zero last: the sign is shifted out, and zero wraps around.
template <class Kind>
HIPSHIFT_TENSOR_INLINE TwoRanks ranksOf(uint32_t word) {
  if constexpr (std::is_same_v<Kind, E5m2>) {
    return __builtin_elementwise_min(ranksOf<F16>(Kind::widened(word, 0)), ranksOf<F16>(Kind::widened(word, 1)));
  } else if constexpr (Kind::kBits == 16) {
    return __builtin_bit_cast(TwoRanks, word) * uint16_t{2} - uint16_t{1};
  } else {
    return ~TwoRanks{};
  }
}

template <class Left, class Right, int kHalves, int kSteps>
HIPSHIFT_TENSOR_INLINE bool staysExact([[maybe_unused]] const Operands<kHalves, kSteps>& operands) {
  if constexpr (kFlushes<Left, Right>) {
    TwoRanks least = ~TwoRanks{};
#pragma unroll
    for (int step = 0; step < kSteps; ++step) {
#pragma unroll
      for (const uint32_t word : operands.a[step]) least = __builtin_elementwise_min(least, ranksOf<Left>(word));
      least = __builtin_elementwise_min(least, ranksOf<Right>(operands.b[step]));
    }
    // The smallest normal half. For bfloat16 it is 2^-56, from where all products are multiples of the smallest normal
    // float.
    constexpr uint32_t kSmallest = std::is_same_v<Left, Bf16> ? (127 - 56) << 7 : 1 << 10;
    return __builtin_reduce_min(least) >= 2 * kSmallest - 1;
  } else {
    return true;
  }
}

#ifdef HIPSHIFT_MMA_WHOLE_WAVES
constexpr bool kWavesAreWhole = true;
#else
constexpr bool kWavesAreWhole = false;
#endif

// Whether all 64 lanes are there and agree. MFMA ignores EXEC, so it would overwrite an idle warp's registers.
template <bool kWholeWave = false>
HIPSHIFT_TENSOR_INLINE bool usable(bool agrees = true) {
  if constexpr (kWholeWave || kWavesAreWhole) return __builtin_amdgcn_ballot_w64(!agrees) == 0;
  return __builtin_amdgcn_ballot_w64(agrees) == ~uint64_t{0};
}

// Traps if a wave that was promised to be whole is not. The optimiser sees no branch, and keeps one test in each block
// of code. The simulator stops at such a product by itself.
HIPSHIFT_TENSOR_INLINE unsigned ifPromiseHolds(unsigned neededByProduct) {
#if defined(HIPSHIFT_MMA_WHOLE_WAVES) && !defined(HIPSHIFT_SIMULATED)
  asm("s_cmp_eq_u64 exec, -1\ns_cbranch_scc1 1\ns_trap 2" : "+v"(neededByProduct) : : "scc");
#endif
  return neededByProduct;
}

// Between two tests of usable() there is no other work to overlap, so all shuffles should start before the first wait.
HIPSHIFT_TENSOR_INLINE void endShuffles() {
  if constexpr (!kWavesAreWhole) keepOrder();
}

// With bits (w g2 g1 g0 p1 p0) for warp, group and place, a lane's words go to lane (p1 p0 g2 g1 w g0). If B is the
// MFMA's first operand, that lane then receives the two results of its source side by side.
HIPSHIFT_TENSOR_INLINE unsigned coreLane() {
  const unsigned lane = waveLaneId();
  return (lane & 3) << 4 | (lane >> 1 & 12) | (lane >> 4 & 2) | (lane >> 2 & 1);
}
HIPSHIFT_TENSOR_INLINE unsigned sourceLane() {
  const unsigned lane = waveLaneId();
  return ifPromiseHolds((lane & 2) << 4 | (lane & 12) << 1 | (lane & 1) << 2 | lane >> 4);
}
HIPSHIFT_TENSOR_INLINE bool servesSecondWarp() { return (waveLaneId() & 2) != 0; }

// Whether one instruction takes two steps of K.
template <class Kind>
constexpr bool kTakesTwoWords = Kind::kBits == 16 || kCdna == 3 || (kCdna == 4 && Kind::kBits == 8);

template <class First, class Second, class Sums>
HIPSHIFT_TENSOR_INLINE Sums mfma(TwoWords first, TwoWords second, Sums sums) {
  if constexpr (std::is_same_v<First, F16>) {
    using Halves = Packed<_Float16, 4>;
    return __builtin_amdgcn_mfma_f32_16x16x16f16(Halves(first), Halves(second), sums, 0, 0, 0);
  } else if constexpr (std::is_same_v<First, Bf16>) {
    using Shorts = Packed<short, 4>;
    return __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(Shorts(first), Shorts(second), sums, 0, 0, 0);
  } else if constexpr (std::is_same_v<First, Tf32>) {
    const Packed<float, 2> left = {Tf32::element(first[0], 0), Tf32::element(first[1], 0)};
    const Packed<float, 2> right = {Tf32::element(second[0], 0), Tf32::element(second[1], 0)};
    if constexpr (kCdna == 3) {
      return __builtin_amdgcn_mfma_f32_16x16x8_xf32(left, right, sums, 0, 0, 0);
    } else {
      return __builtin_amdgcn_mfma_f32_16x16x4f32(left[0], right[0], sums, 0, 0, 0);
    }
  } else if constexpr (kIsByteFloat<First>) {
    return HIPSHIFT_TENSOR_ON_BYTE_FLOATS(First, Second, __builtin_amdgcn_mfma_f32_16x16x32, ,
                                          __builtin_bit_cast(int64_t, first), __builtin_bit_cast(int64_t, second), sums,
                                          0, 0, 0);
  } else if constexpr (kCdna >= 3) {
    return __builtin_amdgcn_mfma_i32_16x16x32_i8(__builtin_bit_cast(int64_t, first),
                                                 __builtin_bit_cast(int64_t, second), sums, 0, 0, 0);
  } else {
    return __builtin_amdgcn_mfma_i32_16x16x16i8(static_cast<int>(first[0]), static_cast<int>(second[0]), sums, 0, 0, 0);
  }
}

template <class Left, class Right, class Sum, int kHalves, int kSteps>
HIPSHIFT_TENSOR_INLINE Tile<Sum, kHalves> productInCoreLanes(Operands<kHalves, kSteps> operands) {
  constexpr int kStride = kTakesTwoWords<Left> && kSteps > 1 ? 2 : 1;
  Tile<Sum, kHalves> tile;
#pragma unroll
  for (int rows = 0; rows < kHalves; ++rows) {
    Packed<typename Left::Sum, 4> sums = {};
#pragma unroll
    for (int step = 0; step < kSteps; step += kStride) {
      const TwoWords column = {operands.b[step], kStride == 2 ? operands.b[step + kStride - 1] : 0};
      const TwoWords row = {operands.a[step][rows], kStride == 2 ? operands.a[step + kStride - 1][rows] : 0};
      sums = mfma<Right, Left>(column, row, sums);
    }
    const auto own = servesSecondWarp() ? sums.hi : sums.lo;
    tile.at[rows][0] = static_cast<Sum>(own[0]);
    tile.at[rows][1] = static_cast<Sum>(own[1]);
  }
  return tile;
}

template <class Left, class Right, int kHalves, int kSteps>
HIPSHIFT_TENSOR_INLINE Tile<typename Left::Sum, kHalves> product(Operands<kHalves, kSteps> operands) {
  using Sum = typename Left::Sum;
  const Operands<kHalves, kSteps> moved = readWaveLane(operands, sourceLane());
  Tile<Sum, kHalves> tile;
  if constexpr (kIsNative<Left, Right>) {
    tile = productInCoreLanes<Left, Right, Sum>(moved);
  } else {
    // There is no MFMA for unsigned bytes; as halves, their sums stay below 2^24 and so are exact.
    using Wider = std::conditional_t<Left::kBits == 4, S8, F16>;
    tile = productInCoreLanes<Wider, Wider, Sum>(widened<Left, Right>(moved));
  }
  tile = readWaveLane(tile, coreLane());
  endShuffles();
  return tile;
}

// For the operands that gfx90a would flush. Its MFMA on floats is slower, but keeps subnormals.
template <class Left, class Right, int kHalves, int kSteps>
HIPSHIFT_TENSOR_INLINE Tile<float, kHalves> productAsFloats(Operands<kHalves, kSteps> operands) {
  const Operands<kHalves, kSteps> moved = readWaveLane(operands, sourceLane());
  Operands<kHalves, kSteps * Left::kPerWord> floats;
#pragma unroll
  for (int depth = 0; depth < kSteps * Left::kPerWord; ++depth) {
    const int step = depth / Left::kPerWord;
    const int index = depth % Left::kPerWord;
#pragma unroll
    for (int rows = 0; rows < kHalves; ++rows) {
      floats.a[depth][rows] = __builtin_bit_cast(uint32_t, Left::element(moved.a[step][rows], index));
    }
    floats.b[depth] = __builtin_bit_cast(uint32_t, Right::element(moved.b[step], index));
  }
  return readWaveLane(productInCoreLanes<Tf32, Tf32, float>(floats), coreLane());
}

}  // namespace hipshift::tensor::cores
#endif
