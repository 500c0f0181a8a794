// Turns coordinates into texels and weights, in the fixed-point arithmetic of NVIDIA's texture units.
#pragma once

#include <hipshift/texture/texel.h>

namespace hipshift {
namespace textures {

// On a face, x and y run from -1 to 1.
enum class Shape { Plane, Face, Volume };

// Where a fetch reads, before the size of a level is known.
struct Place {
  float x, y, z;
  int slice;  // The layer, or the face among those of all layers.
  Shape shape;
};

// Two neighbours along an axis, and the weight of the second in 256ths. A negative index stands for the border.
struct Span {
  int first, second, weight;
};

// NaN and denormal numbers count as 0.
HIPSHIFT_DEVICE float ordinary(float value) {
  const unsigned size = bitsOf(value) & 0x7fffffff;
  return size < 0x800000 || size > 0x7f800000 ? 0.0F : value;
}

HIPSHIFT_DEVICE float bounded(float value, float limit) {
  return __builtin_fminf(__builtin_fmaxf(ordinary(value), -limit), limit);
}

HIPSHIFT_DEVICE int fixedPoint(float value, float limit, unsigned bits) {
  return static_cast<int>(__builtin_floorf(bounded(value, limit) * static_cast<float>(1U << bits)));
}

// For the modes that repeat, the index is at most one period of the mirror outside [0, 2 * size).
HIPSHIFT_DEVICE int addressed(int index, int size, unsigned mode) {
  if (mode == hipAddressModeClamp) return clamped(index, 0, size - 1);
  if (mode == hipAddressModeBorder) return index < size ? index : -1;
  if (index < 0) index += 2 * size;
  if (index >= 2 * size) index -= 2 * size;
  if (index < size) return index;
  return mode == hipAddressModeWrap ? index - size : 2 * size - 1 - index;
}

HIPSHIFT_DEVICE Span spanAlong(Sampler& sampler, Image& image, unsigned axis, const Place& place, bool isBetween) {
  const int size = static_cast<int>(axis == 0 ? image.width : axis == 1 ? image.height : image.depth);
  float value = axis == 0 ? place.x : axis == 1 ? place.y : place.z;
  unsigned mode = sampler.addressModes[axis];
  const bool repeats = mode == hipAddressModeWrap || mode == hipAddressModeMirror;
  const bool isFace = place.shape == Shape::Face;
  int position = 0;  // In 512ths of a texel.
  if (sampler.hasNormalizedCoordinates || isFace) {
    const unsigned bits = axis == 2 ? image.depthBits : image.planeBits;
    // Every float from 2^24 on is even.
    if (repeats) value = __builtin_fabsf(value) < 0x1000000 ? value - 2 * __builtin_truncf(value / 2) : 0;
    int fraction = isFace ? fixedPoint(value, 1, bits - 1) + (1 << (bits - 1)) : fixedPoint(value, 2, bits);
    if (repeats) fraction &= (2 << bits) - 1;
    position = static_cast<int>(static_cast<long long>(fraction) * size >> (bits - 9));
  } else {
    if (repeats) mode = hipAddressModeClamp;
    position = fixedPoint(value, 1 << 18, 9);
  }
  if (!isBetween) {
    const int index = addressed(position >> 9, size, mode);
    return {index, index, 0};
  }
  const int between = ((position + 1) >> 1) - 128;
  const int first = addressed(between >> 8, size, mode), second = addressed((between >> 8) + 1, size, mode);
  return {first, second, mode == hipAddressModeClamp && first == second ? 0 : between & 255};
}

HIPSHIFT_DEVICE Span spanAlongDepth(Sampler& sampler, Image& image, const Place& place, bool isBetween) {
  if (place.shape == Shape::Volume) return spanAlong(sampler, image, 2, place, isBetween);
  return {place.slice, place.slice, 0};
}

// Any layer that is not there, a negative one too, is the last.
HIPSHIFT_DEVICE int layerAmong(unsigned layer, unsigned count) {
  return static_cast<int>(layer < count ? layer : count - (count != 0));
}

HIPSHIFT_DEVICE Place inLayer(Sampler& sampler, float x, float y, int layer) {
  return {x, y, 0, layerAmong(layer, sampler.levels[0].depth), Shape::Plane};
}

HIPSHIFT_DEVICE float longestOf(float x, float y, float z) {
  return __builtin_fmaxf(__builtin_fmaxf(__builtin_fabsf(x), __builtin_fabsf(y)), __builtin_fabsf(z));
}

// The faces are +x, -x, +y, -y, +z and -z. On an edge, the later axis wins.
HIPSHIFT_DEVICE Place onCube(Sampler& sampler, float x, float y, float z, int layer) {
  const float scale = 1 / longestOf(x, y, z);
  x = ordinary(x * scale);
  y = ordinary(y * scale);
  z = ordinary(z * scale);
  const float longest = longestOf(x, y, z);
  const int first = 6 * layerAmong(layer, sampler.levels[0].depth / 6);
  if (__builtin_fabsf(z) == longest) return {z < 0 ? -x : x, -y, 0, first + 4 + (z < 0), Shape::Face};
  if (__builtin_fabsf(y) == longest) return {x, y < 0 ? -z : z, 0, first + 2 + (y < 0), Shape::Face};
  return {x < 0 ? z : -z, -y, 0, first + (x < 0), Shape::Face};
}

// Levels count in 256ths. Only a function that takes a level or gradients adds the bias.
HIPSHIFT_DEVICE int biased(Sampler& sampler, float level) {
  return static_cast<int>(bounded(level, 64) * 256) + sampler.levelBias;
}

HIPSHIFT_DEVICE int levelAt(Sampler& sampler, int asked) {
  if (sampler.levelCount == 1) return 0;
  const int present =
      clamped(clamped(asked, sampler.lowestLevel, sampler.highestLevel), 0, (sampler.levelCount - 1) * 256);
  return sampler.blendsLevels ? present : (present + 128) & ~255;
}

// How many texels of the first level a step covers, by the hardware's estimate of a length.
HIPSHIFT_DEVICE float texelsAlong(Sampler& sampler, float x, float y, float z) {
  Image& image = sampler.levels[0];
  x = __builtin_fabsf(x) * static_cast<float>(image.width);
  y = __builtin_fabsf(y) * static_cast<float>(image.height);
  z = __builtin_fabsf(z) * static_cast<float>(sampler.isVolume ? image.depth : image.width);
  const float longest = longestOf(x, y, z);
  return longest + (x + y + z - longest) * (11.0F / 32);
}

struct Step {
  float x, y, z;
};

// Close to NVIDIA's level for two dimensions, but not equal to it, so each use gets an error.
HIPSHIFT_DEVICE int levelForSteps(Sampler& sampler, Step a, Step b, float scale = 1) {
  const float side = __builtin_fmaxf(texelsAlong(sampler, a.x, a.y, a.z), texelsAlong(sampler, b.x, b.y, b.z));
  const float diagonal = __builtin_fmaxf(texelsAlong(sampler, a.x + b.x, a.y + b.y, a.z + b.z),
                                         texelsAlong(sampler, a.x - b.x, a.y - b.y, a.z - b.z));
  return biased(sampler, __builtin_log2f(scale * __builtin_fmaxf(side, diagonal * (11.0F / 16))));
}

}  // namespace textures
}  // namespace hipshift
