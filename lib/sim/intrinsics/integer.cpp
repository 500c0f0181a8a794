// Integer instructions of one lane.
#include <array>
#include <cstdlib>
#include <limits>

#include "sim/intrinsics/intrinsic.h"

namespace hipshift::sim {
namespace {

using Word = std::uint32_t;

std::int64_t field(std::uint64_t value, unsigned offset, unsigned width, bool isSigned) {
  const std::uint64_t top = value >> offset << (64 - width);
  return isSigned ? static_cast<std::int64_t>(top) >> (64 - width) : static_cast<std::int64_t>(top >> (64 - width));
}

// Bits above the operand are copies of its sign, or zeros.
template <class T>
T extractBits(T value, Word offset, Word width) {
  constexpr unsigned kBits = sizeof(T) * 8;
  if (width % kBits == 0) return 0;
  return static_cast<T>(field(value >> (offset % kBits), 0, width % kBits, std::is_signed_v<T>));
}

Word alignByte(Word high, Word low, Word bytes) { return (std::uint64_t{high} << 32 | low) >> (bytes % 4 * 8); }

Word permuteBytes(Word high, Word low, Word selectors) {
  const std::uint64_t bytes = std::uint64_t{high} << 32 | low;
  Word result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const unsigned selector = selectors >> shift & 0xff;
    std::int64_t byte = selector == 12 ? 0 : 0xff;
    if (selector < 8) {
      byte = field(bytes, selector * 8, 8, false);
    } else if (selector < 12) {
      byte = field(bytes, ((selector - 8) * 16) + 15, 1, true);
    }
    result |= static_cast<Word>(byte & 0xff) << shift;
  }
  return result;
}

// Bit 4a + 2b + c of the table is the result for the bits a, b and c.
Word lookUpBits(Word first, Word second, Word third, Word table) {
  Word result = 0;
  for (const unsigned row : LanesOf(table & 0xff)) {
    result |=
        ((row & 4) != 0 ? first : ~first) & ((row & 2) != 0 ? second : ~second) & ((row & 1) != 0 ? third : ~third);
  }
  return result;
}

template <unsigned Width>
Word mixedDot(bool leftSigned, Word left, bool rightSigned, Word right, std::int32_t addend, bool clamp) {
  std::int64_t sum = addend;
  for (unsigned shift = 0; shift < 32; shift += Width) {
    sum += field(left, shift, Width, leftSigned) * field(right, shift, Width, rightSigned);
  }
  using Limits = std::numeric_limits<std::int32_t>;
  return clamp ? std::clamp<std::int64_t>(sum, Limits::min(), Limits::max()) : sum;
}

template <unsigned Width>
Word signedDot(Word left, Word right, std::int32_t addend, bool clamp) {
  return mixedDot<Width>(true, left, true, right, addend, clamp);
}

template <unsigned Width>
Word unsignedDot(Word left, Word right, Word addend, bool clamp) {
  std::int64_t sum = addend;
  for (unsigned shift = 0; shift < 32; shift += Width) {
    sum += field(left, shift, Width, false) * field(right, shift, Width, false);
  }
  return clamp ? std::min<std::int64_t>(sum, std::numeric_limits<Word>::max()) : sum;
}

template <unsigned Width, bool SkipZeroReference = false>
Word sumOfDifferences(Word value, Word reference, Word sum) {
  for (unsigned shift = 0; shift < 32; shift += Width) {
    const std::int64_t part = field(reference, shift, Width, false);
    if (part != 0 || !SkipZeroReference) sum += std::abs(field(value, shift, Width, false) - part);
  }
  return sum;
}

Word sumOfDifferencesHigh(Word value, Word reference, Word sum) {
  return (sumOfDifferences<8>(value, reference, 0) << 16) + sum;
}

template <class Sum, bool SkipZeroReference>
std::array<Sum, 4> slidingDifferences(std::uint64_t values, Word reference, std::array<Sum, 4> sums) {
  for (unsigned step = 0; step < 4; ++step) {
    sums[step] = sumOfDifferences<8, SkipZeroReference>(values >> (step * 8), reference, sums[step]);
  }
  return sums;
}

Word averageBytes(Word left, Word right, Word roundUp) {
  Word result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    result |= ((left >> shift & 0xff) + (right >> shift & 0xff) + (roundUp >> shift & 1)) / 2 << shift;
  }
  return result;
}

template <bool Signed, unsigned Shift>
std::int64_t multiply24(Word left, Word right) {
  return field(left, 0, 24, Signed) * field(right, 0, 24, Signed) >> Shift;
}

Word firstBitUnlikeSign(std::int32_t value) {
  const auto bits = static_cast<Word>(value < 0 ? ~value : value);
  return bits == 0 ? ~Word{0} : std::countl_zero(bits);
}

constexpr std::array kTable{
    perLane<extractBits<Word>>("llvm.amdgcn.ubfe.i32"),
    perLane<extractBits<std::int32_t>>("llvm.amdgcn.sbfe.i32"),
    perLane<alignByte>("llvm.amdgcn.alignbyte"),
    perLane<permuteBytes>("llvm.amdgcn.perm"),
    perLane<lookUpBits>("llvm.amdgcn.bitop3"),
    perLane<signedDot<16>>("llvm.amdgcn.sdot2"),
    perLane<signedDot<8>>("llvm.amdgcn.sdot4"),
    perLane<signedDot<4>>("llvm.amdgcn.sdot8"),
    perLane<unsignedDot<16>>("llvm.amdgcn.udot2"),
    perLane<unsignedDot<8>>("llvm.amdgcn.udot4"),
    perLane<unsignedDot<4>>("llvm.amdgcn.udot8"),
    perLane<mixedDot<8>>("llvm.amdgcn.sudot4"),
    perLane<mixedDot<4>>("llvm.amdgcn.sudot8"),
    perLane<sumOfDifferences<8>>("llvm.amdgcn.sad.u8"),
    perLane<sumOfDifferences<16>>("llvm.amdgcn.sad.u16"),
    perLane<sumOfDifferences<8, true>>("llvm.amdgcn.msad.u8"),
    perLane<sumOfDifferencesHigh>("llvm.amdgcn.sad.hi.u8"),
    perLane<slidingDifferences<std::uint16_t, false>>("llvm.amdgcn.qsad.pk.u16.u8"),
    perLane<slidingDifferences<std::uint16_t, true>>("llvm.amdgcn.mqsad.pk.u16.u8"),
    perLane<slidingDifferences<Word, true>>("llvm.amdgcn.mqsad.u32.u8"),
    perLane<averageBytes>("llvm.amdgcn.lerp"),
    perLane<multiply24<true, 0>>("llvm.amdgcn.mul.i24"),
    perLane<multiply24<false, 0>>("llvm.amdgcn.mul.u24"),
    perLane<multiply24<true, 32>>("llvm.amdgcn.mulhi.i24"),
    perLane<multiply24<false, 32>>("llvm.amdgcn.mulhi.u24"),
    perLane<firstBitUnlikeSign>("llvm.amdgcn.sffbh.i32"),
};

}  // namespace

std::span<const Intrinsic> integerIntrinsics() { return kTable; }

}  // namespace hipshift::sim
