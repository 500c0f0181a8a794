// sRGB textures, whose bytes are turned into linear values before any filter. Valid C.
#pragma once

#include <hipshift/texture/sampler.h>

// The linear value of an sRGB colour from 0 to 1. It needs no maths library, which a C program may not link.
static inline double hipshiftLinearOf(double colour) {
  if (colour <= 0.04045) return colour / 12.92;
  const double base = (colour + 0.055) / 1.055, square = base * base;
  double fifthRoot = 1;
  for (int step = 0; step < 12; ++step)
    fifthRoot = (4 * fifthRoot + square / (fifthRoot * fifthRoot * fifthRoot * fifthRoot)) / 5;
  return square * fifthRoot;
}

// As NVIDIA's table has them: eight values share an exponent, at which the largest of them has eight bits.
static inline void hipshiftSetSrgb(hipshiftSampler* sampler) {
  sampler->srgbChannels = sampler->texelBytes == 4 ? 3 : 1;
  for (unsigned byte = 0; byte < 256; ++byte) {
    const unsigned largest = (unsigned)(hipshiftLinearOf((byte | 7) / 255.0) * HIPSHIFT_LINEAR_ONE + 0.5);
    unsigned step = 1;
    while (largest >= 256 * step) step *= 2;
    const unsigned steps = (unsigned)(hipshiftLinearOf(byte / 255.0) * HIPSHIFT_LINEAR_ONE / step + 0.5);
    sampler->linear[byte] = (unsigned short)(steps * step);
  }
}

static inline unsigned hipshiftSrgbByteOf(float linear) {
  unsigned byte = 0;
  while (byte < 255 && linear >= hipshiftLinearOf((byte + 0.5) / 255)) ++byte;
  return byte;
}
