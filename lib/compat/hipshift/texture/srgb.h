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

static inline unsigned hipshiftLinearSteps(unsigned byte, unsigned step) {
  return ((unsigned)(hipshiftLinearOf(byte / 255.0) * 2 * HIPSHIFT_LINEAR_ONE) + step) / (2 * step);
}

// As NVIDIA's table has them: eight values share an exponent, at which the largest of them has eight bits.
static inline void hipshiftSetSrgb(hipshiftSampler* sampler) {
  sampler->srgbChannels = sampler->texelBytes == 4 ? 3 : 1;
  for (unsigned byte = 0; byte < 256; ++byte) {
    unsigned step = 1;
    while (hipshiftLinearSteps(byte | 7, step) >= 256) step *= 2;
    sampler->linear[byte] = (unsigned short)(hipshiftLinearSteps(byte, step) * step);
  }
}

static inline unsigned hipshiftSrgbByteOf(float linear) {
  unsigned byte = 0;
  while (byte < 255 && linear >= hipshiftLinearOf((byte + 0.5) / 255)) ++byte;
  return byte;
}
