// Reads one texel of a sampler's image, on the device.
#pragma once

#include <hip/hip_runtime.h>

#include <hipshift/language/overload.h>
#include <hipshift/texture/sampler.h>

namespace hipshift {
namespace textures {

// No kernel changes a sampler. In the constant address space, its fields are loaded once for a wave and a loop.
using Sampler = const __attribute__((address_space(4))) hipshiftSampler;
using Image = const __attribute__((address_space(4))) hipshiftImage;

// The bytes of a texel, or a word for each channel.
using Words = unsigned __attribute__((ext_vector_type(4)));

HIPSHIFT_DEVICE Sampler& samplerOf(hipshiftTextureObject_t object) {
  return *reinterpret_cast<Sampler*>(object ^ HIPSHIFT_HANDLE_BIT);
}

HIPSHIFT_DEVICE int clamped(int value, int lowest, int highest) {
  if (value < lowest) value = lowest;
  return value > highest ? highest : value;
}

HIPSHIFT_DEVICE unsigned bitsOf(float value) { return __builtin_bit_cast(unsigned, value); }

HIPSHIFT_DEVICE char* rowOf(Image& image, unsigned y, unsigned z) {
  return image.texels + (z * image.height + y) * image.pitch;
}

template <class Unit>
HIPSHIFT_DEVICE Unit loadUnit(const char* row, unsigned x) {
  using Aliasing [[gnu::may_alias]] = Unit;
  return reinterpret_cast<const Aliasing*>(row)[x];
}

HIPSHIFT_DEVICE Words loadTexel(Sampler& sampler, const char* row, unsigned x) {
  if (sampler.texelBytes == 4) return Words{loadUnit<unsigned>(row, x), 0, 0, 0};
  if (sampler.texelBytes == 16) return loadUnit<Words>(row, x);
  if (sampler.texelBytes == 1) return Words{loadUnit<unsigned char>(row, x), 0, 0, 0};
  if (sampler.texelBytes == 2) return Words{loadUnit<unsigned short>(row, x), 0, 0, 0};
  const auto pair = loadUnit<unsigned long long>(row, x);
  return Words{static_cast<unsigned>(pair), static_cast<unsigned>(pair >> 32), 0, 0};
}

// A negative index stands for the border.
HIPSHIFT_DEVICE Words texelAt(Sampler& sampler, Image& image, int x, int y, int z) {
  if ((x | y | z) < 0) return Words{sampler.border[0], sampler.border[1], sampler.border[2], sampler.border[3]};
  return loadTexel(sampler, rowOf(image, y, z), x);
}

// An integer is widened to 32 bits and a half to a float. A channel that the format lacks is 0.
HIPSHIFT_DEVICE unsigned channelOf(Sampler& sampler, Words texel, unsigned channel) {
  if (sampler.channelBytes == 4) return texel[channel];
  if (sampler.channelBytes == 1) {
    const auto byte = static_cast<unsigned char>(texel[0] >> 8 * channel);
    return sampler.isSigned ? static_cast<unsigned>(static_cast<signed char>(byte)) : byte;
  }
  const auto bits = static_cast<unsigned short>(texel[channel / 2] >> 16 * (channel % 2));
  if (sampler.isFloat) return bitsOf(static_cast<float>(__builtin_bit_cast(_Float16, bits)));
  return sampler.isSigned ? static_cast<unsigned>(static_cast<short>(bits)) : bits;
}

// `steps / whole` as a float, and at least -1. A product of doubles rounds as the quotient does, under any flags.
HIPSHIFT_DEVICE unsigned fractionOf(int steps, bool isWide, bool isSigned) {
  const int whole = isWide ? (isSigned ? 32767 : 65535) : (isSigned ? 127 : 255);
  const double step = isWide ? (isSigned ? 1.0 / 32767 : 1.0 / 65535) : (isSigned ? 1.0 / 127 : 1.0 / 255);
  return bitsOf(static_cast<float>((steps < -whole ? -whole : steps) * step));
}

template <unsigned kChannels>
HIPSHIFT_DEVICE Words unfiltered(Sampler& sampler, Words texel) {
  Words result = 0;
#pragma unroll
  for (unsigned channel = 0; channel < kChannels; ++channel) {
    const unsigned word = channelOf(sampler, texel, channel);
    result[channel] =
        sampler.readsFractions ? fractionOf(static_cast<int>(word), sampler.channelBytes == 2, sampler.isSigned) : word;
    if (channel < sampler.srgbChannels) result[channel] = bitsOf(sampler.linear[word] * (1.0F / HIPSHIFT_LINEAR_ONE));
  }
  return result;
}

}  // namespace textures
}  // namespace hipshift
