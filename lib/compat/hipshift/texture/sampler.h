// Textures and surfaces in software. An array is plain device memory, and an object is the address of a sampler: a
// record in device memory that says where the texels are and how to read them. Valid C.
#pragma once

#include <stddef.h>

// Integers, as in CUDA. HIP's objects are pointers, so the compiler keeps the two apart, and each reaches its own
// overload of tex2D.
typedef unsigned long long hipshiftTextureObject_t;
typedef unsigned long long hipshiftSurfaceObject_t;

// Flipped in every handle. No address has it, so a handle that a cast or a structure carries across to HIP's own
// functions, or from them to a fetch, faults.
#define HIPSHIFT_HANDLE_BIT (1ULL << 62)

// The widest array, of 131,072 texels, has this many.
#define HIPSHIFT_MOST_LEVELS 18

// 1 in a sampler's table for sRGB.
#define HIPSHIFT_LINEAR_ONE 16384

typedef struct hipshiftImage {
  char* texels;
  size_t pitch;
  unsigned width, height, depth;  // At least 1 each. Layers and the faces of cubes lie along the depth.
  unsigned planeBits, depthBits;  // The bits that a normalised x or y, and a normalised z, keep after the point.
} hipshiftImage;

typedef struct hipshiftSampler {
  unsigned texelBytes, channelBytes, isSigned, isFloat;
  unsigned isBuffer;  // Only tex1Dfetch reads it.
  unsigned isVolume, readsFractions, hasNormalizedCoordinates, blendsTexels, blendsLevels;
  unsigned plainBytes;  // A texel's size if a fetch only clamps x and y and copies the texel, else 0.
  unsigned addressModes[3];
  unsigned border[4];                        // The bytes of one texel.
  int levelBias, lowestLevel, highestLevel;  // In 256ths.
  int levelCount;
  unsigned srgbChannels;  // The first so many go through `linear`.
  hipshiftImage levels[HIPSHIFT_MOST_LEVELS];
  unsigned short linear[256];  // The value of each sRGB byte.
} hipshiftSampler;
