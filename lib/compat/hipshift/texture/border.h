// A texture's border colour is stored as one of its texels, so it is as coarse as the format. Valid C.
#pragma once

#include <string.h>

#include <hipshift/texture/srgb.h>

// Rounds toward zero.
static inline unsigned hipshiftBorderHalf(unsigned bits) {
  const unsigned sign = bits >> 31 << 15, size = bits & 0x7fffffff, exponent = size >> 23;
  if (exponent == 255) return sign | (size == 0x7f800000 ? 0x7c00 : 0x7e00);
  if (exponent > 142) return sign | 0x7bff;
  if (exponent > 112) return sign | ((size >> 13) - (112 << 10));
  return exponent < 103 ? sign : sign | ((size & 0x7fffff) | 0x800000) >> (126 - exponent);
}

// The colour is cut to four bits more than the channel has, and a tie then goes toward zero.
static inline unsigned hipshiftBorderFraction(unsigned bits, unsigned width, unsigned isSigned) {
  const unsigned places = width - isSigned, size = bits & 0x7fffffff, isNegative = bits >> 31;
  if (size > 0x7f800000 || (isNegative && !isSigned)) return 0;
  float colour = 1;
  if (size < 0x3f800000) memcpy(&colour, &size, sizeof colour);
  const unsigned long long cut = (unsigned long long)(colour * (float)(16U << places));
  const unsigned steps = (unsigned)((cut * ((1U << places) - 1) + (8U << places) - 1) >> (places + 4));
  return isNegative ? 0 - steps : steps;
}

// An integer that is read as one takes the colour's bits, not its value.
static inline void hipshiftSetBorder(hipshiftSampler* sampler, const float* colour) {
  const size_t width = sampler->channelBytes;
  for (size_t channel = 0; channel * width < sampler->texelBytes; ++channel) {
    unsigned bits = 0;
    memcpy(&bits, colour + channel, sizeof bits);
    if (sampler->readsFractions) bits = hipshiftBorderFraction(bits, 8 * sampler->channelBytes, sampler->isSigned);
    if (channel < sampler->srgbChannels) bits = hipshiftSrgbByteOf(colour[channel]);
    if (sampler->isFloat && width == 2) bits = hipshiftBorderHalf(bits);
    memcpy((char*)sampler->border + channel * width, &bits, width);
  }
}
