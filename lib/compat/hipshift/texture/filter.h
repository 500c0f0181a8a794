// NVIDIA's linear filter, bit for bit. Its arithmetic was worked out from what an H100 and an H200 return.
//
// A fetch adds up to four squares of four texels: two slices of each of two levels. All the weights are whole 256ths,
// and they add up to 256. Integers are used throughout, so no compiler flag changes a result.
#pragma once

#include <hipshift/texture/addressing.h>

namespace hipshift {
namespace textures {

HIPSHIFT_DEVICE int shareOf(int whole, int weight) { return (whole * weight + 128) >> 8; }

// The weighted sum of one channel.
class Blend {
 public:
  // A texel whose weight was rounded to 0 still passes on NaN, infinity and the sign of a zero.
  HIPSHIFT_DEVICE void addSquare(Sampler& sampler, unsigned channel, Words values, Words weights) {
    if (channel < sampler.srgbChannels) {
      addLinearValues(sampler, values, weights);
      return;
    }
    if (sampler.isFloat) {
      addFloats(values, weights, droppedBits(sampler));
      return;
    }
#pragma unroll
    for (int corner = 0; corner < 4; ++corner) sum_ += static_cast<int>(values[corner] * weights[corner]);
  }

  HIPSHIFT_DEVICE unsigned result(Sampler& sampler, unsigned channel) const {
    if (channel < sampler.srgbChannels) return roundedLinearValue();
    if (sampler.isFloat) return roundedFloat(droppedBits(sampler));
    // A fraction comes out with 16 bits, whatever went in.
    const int sum = static_cast<int>(sum_);
    if (sampler.channelBytes == 2) return fractionOf((sum + 128) >> 8, true, sampler.isSigned);
    if (!sampler.isSigned) return fractionOf(sum + ((sum + 128) >> 8), true, false);
    return fractionOf(sum + (((sum >> 4) + (sum >> 12) + 4) >> 3), true, true);
  }

 private:
  enum : unsigned { kSawMoreThanMinusZero = 1, kSawInfinity = 2, kSawMinusInfinity = 4, kSawNan = 6 };

  // Each is cut to the last bit of the square's largest, whose eight neighbours in the table share an exponent.
  HIPSHIFT_DEVICE void addLinearValues(Sampler& sampler, Words bytes, Words weights) {
    unsigned top = 0;
#pragma unroll
    for (int corner = 0; corner < 4; ++corner) {
      if (weights[corner] != 0 && bytes[corner] > top) top = bytes[corner];
    }
    const int cut = clamped(24 - __builtin_clz(sampler.linear[top | 7]), 0, 31);
    unsigned square = 0;
#pragma unroll
    for (int corner = 0; corner < 4; ++corner) square += (sampler.linear[bytes[corner]] >> cut) * weights[corner];
    accumulate(square, cut);
  }

  // To the 11 bits of a half.
  HIPSHIFT_DEVICE unsigned roundedLinearValue() const {
    const unsigned exact =
        bitsOf(static_cast<float>(static_cast<int>(sum_) << exponent_) * (1.0F / (256 * HIPSHIFT_LINEAR_ONE)));
    return (exact + (1U << 12)) >> 13 << 13;
  }

  // Halves are blended and rounded as halves.
  static HIPSHIFT_DEVICE int droppedBits(Sampler& sampler) { return sampler.channelBytes == 2 ? 13 : 0; }

  static HIPSHIFT_DEVICE int exponentOf(unsigned bits) { return static_cast<int>(bits >> 23 & 255); }

  HIPSHIFT_DEVICE void addFloats(Words values, Words weights, int dropped) {
    int top = 0;
#pragma unroll
    for (int corner = 0; corner < 4; ++corner) {
      if (weights[corner] != 0 && exponentOf(values[corner]) > top) top = exponentOf(values[corner]);
    }
    long long square = 0;
#pragma unroll
    for (int corner = 0; corner < 4; ++corner) {
      const unsigned bits = values[corner], fraction = bits & 0x7fffff;
      const bool isNegative = bits >> 31;
      const int exponent = exponentOf(bits);
      if (!isNegative || exponent != 0) seen_ |= kSawMoreThanMinusZero;
      if (exponent == 255) seen_ |= fraction ? kSawNan : isNegative ? kSawMinusInfinity : kSawInfinity;
      // Each texel keeps four bits below the last bit of the square's largest.
      const int size = exponent ? static_cast<int>((fraction | 0x800000) << 4) : 0;
      const int aligned = size >> clamped(top - exponent + dropped, 0, 31);
      square += static_cast<long long>(isNegative ? -aligned : aligned) * static_cast<int>(weights[corner]);
    }
    accumulate(square, top);
  }

  // The sum of the squares has an exponent that moves in steps of four.
  HIPSHIFT_DEVICE void accumulate(long long square, int top) {
    const int coarse = top & ~3, common = coarse > exponent_ ? coarse : exponent_;
    sum_ =
        (sum_ >> clamped(common - exponent_, 0, 63)) + (square * (1 << (top & 3)) >> clamped(common - coarse, 0, 63));
    exponent_ = common;
  }

  // A tie goes away from zero, and a denormal float becomes zero.
  HIPSHIFT_DEVICE unsigned roundedFloat(int dropped) const {
    if ((seen_ & kSawNan) == kSawNan) return 0x7fffffffU >> dropped << dropped;
    if (seen_ & kSawNan) return seen_ & kSawInfinity ? 0x7f800000 : 0xff800000;
    if (sum_ == 0) return seen_ & kSawMoreThanMinusZero ? 0 : 0x80000000;
    const unsigned sign = sum_ < 0 ? 0x80000000 : 0;
    unsigned long long size = sum_ < 0 ? -sum_ : sum_;
    const int zeros = __builtin_clzll(size);
    const int exponent = exponent_ + dropped + 28 - zeros;
    // A denormal half has fewer bits still.
    const int lost = dropped + (dropped && exponent < 113 ? 113 - exponent : 0);
    if (lost > 24) return sign;
    size = ((size << zeros >> (39 + lost)) + 1) >> 1 << lost;
    const int bits = (exponent - 1) * 0x800000 + static_cast<int>(size);
    return bits < 0x800000 ? sign : sign | static_cast<unsigned>(bits);
  }

  long long sum_ = 0;
  int exponent_ = 0;
  unsigned seen_ = 0;
};

// Shares `whole` out along x, and each part along y.
HIPSHIFT_DEVICE Words cornerWeights(int whole, int x, int y) {
  const int right = shareOf(whole, x), left = whole - right;
  const int first = shareOf(left, 256 - y), last = shareOf(right, y);
  return Words{static_cast<unsigned>(first), static_cast<unsigned>(right - last), static_cast<unsigned>(left - first),
               static_cast<unsigned>(last)};
}

template <unsigned kChannels>
HIPSHIFT_DEVICE Words filtered(Sampler& sampler, Place place, int level) {
  Blend blends[kChannels];
#pragma nounroll
  for (int upper = 0; upper <= (level % 256 != 0); ++upper) {
    Image& image = sampler.levels[level / 256 + upper];
    const int levelWeight = upper ? level % 256 : 256 - level % 256;
    const Span x = spanAlong(sampler, image, 0, place, sampler.blendsTexels);
    const Span y = spanAlong(sampler, image, 1, place, sampler.blendsTexels);
    const Span z = spanAlongDepth(sampler, image, place, sampler.blendsTexels);
    const int backWeight = levelWeight - shareOf(levelWeight, 256 - z.weight);
#pragma nounroll
    for (int back = 0; back <= (z.weight != 0); ++back) {
      const Words weights = cornerWeights(back ? backWeight : levelWeight - backWeight, x.weight, y.weight);
      Words values[kChannels] = {};
#pragma unroll
      for (int corner = 0; corner < 4; ++corner) {
        // At the centre of a texel, its neighbour takes no part.
        const Words texel = texelAt(sampler, image, corner & 1 && x.weight ? x.second : x.first,
                                    corner & 2 && y.weight ? y.second : y.first, back ? z.second : z.first);
#pragma unroll
        for (unsigned channel = 0; channel < kChannels; ++channel)
          values[channel][corner] = channelOf(sampler, texel, channel);
      }
#pragma unroll
      for (unsigned channel = 0; channel < kChannels; ++channel)
        blends[channel].addSquare(sampler, channel, values[channel], weights);
    }
  }
  Words result = 0;
#pragma unroll
  for (unsigned channel = 0; channel < kChannels; ++channel) result[channel] = blends[channel].result(sampler, channel);
  return result;
}

// One channel of the four texels that a linear filter would blend, counter-clockwise from the lower left.
HIPSHIFT_DEVICE Words gathered(Sampler& sampler, Place place, unsigned channel) {
  Image& image = sampler.levels[0];
  const Span x = spanAlong(sampler, image, 0, place, true), y = spanAlong(sampler, image, 1, place, true);
  Words result = 0;
#pragma unroll
  for (int corner = 0; corner < 4; ++corner) {
    const bool isRight = corner == 1 || corner == 2;
    const Words texel = texelAt(sampler, image, isRight ? x.second : x.first, corner < 2 ? y.second : y.first, 0);
    result[corner] = channelOf(sampler, texel, channel);
    if (!sampler.readsFractions) continue;
    Blend alone;
    alone.addSquare(sampler, channel, Words{result[corner], 0, 0, 0}, Words{256, 0, 0, 0});
    result[corner] = alone.result(sampler, channel);
  }
  return result;
}

}  // namespace textures
}  // namespace hipshift
