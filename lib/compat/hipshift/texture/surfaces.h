// CUDA's surface functions, for the objects of <hipshift/texture/objects.h>. They move bytes, whatever the array's
// format, and x counts bytes.
#pragma once

#include <hipshift/texture/sampler.h>

#if defined(__cplusplus) && defined(__HIP__)

#include <hipshift/memory/surface.h>
#include <hipshift/texture/addressing.h>

namespace hipshift {
namespace textures {

#ifdef __GFX11__
// LLVM 22 crashes for gfx11 on some code that follows a trap in the same function.
[[noreturn]] __device__ inline __attribute__((noinline, cold)) void stopAtSurface() { __builtin_trap(); }
#else
[[noreturn]] HIPSHIFT_DEVICE void stopAtSurface() { __builtin_trap(); }
#endif

// HIP has two of CUDA's modes the other way round.
struct BoundaryMode {
  template <class Mode>
  __device__ BoundaryMode(Mode mode)
      : traps(static_cast<int>(mode) == (std::is_same<Mode, hipSurfaceBoundaryMode>::value ? hipBoundaryModeTrap : 2)),
        drops(static_cast<int>(mode) == 0) {}

  bool traps;
  bool drops;
};

// Null where the access is dropped.
template <class Value>
HIPSHIFT_DEVICE void* surfaceAddress(hipshiftSurfaceObject_t object, int x, int y, int z, BoundaryMode mode) {
  constexpr int kBytes = sizeof(Value);
  static_assert(kBytes <= 16 && (kBytes & (kBytes - 1)) == 0, "no surface holds this type");
  Sampler& sampler = samplerOf(object);
  Image& image = sampler.levels[0];
  const int lastX = static_cast<int>(image.width * sampler.texelBytes) / kBytes * kBytes - kBytes;
  const int nearX = clamped(x, 0, lastX), nearY = clamped(y, 0, static_cast<int>(image.height) - 1);
  const int nearZ = clamped(z, 0, static_cast<int>(image.depth) - 1);
  const bool isInside = lastX >= 0 && x == nearX && y == nearY && z == nearZ;
  if (x % kBytes != 0 || (!isInside && mode.traps)) stopAtSurface();
  if (!isInside && (mode.drops || lastX < 0)) return nullptr;
  return __builtin_assume_aligned(rowOf(image, nearY, nearZ) + nearX, kBytes);
}

}  // namespace textures
}  // namespace hipshift

#define HIPSHIFT_UNPACK(...) __VA_ARGS__

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and lists of parameters
#define HIPSHIFT_SURFACE(shape, parameters, ...)                                                        \
  template <class Value>                                                                                \
  __device__ void shape##write(Value value, hipshiftSurfaceObject_t object, HIPSHIFT_UNPACK parameters, \
                               hipshift::textures::BoundaryMode mode = hipBoundaryModeTrap) {           \
    if (void* const to = hipshift::textures::surfaceAddress<Value>(object, __VA_ARGS__, mode))          \
      __builtin_memcpy(to, &value, sizeof(Value));                                                      \
  }                                                                                                     \
  template <class Value>                                                                                \
  __device__ Value shape##read(hipshiftSurfaceObject_t object, HIPSHIFT_UNPACK parameters,              \
                               hipshift::textures::BoundaryMode mode = hipBoundaryModeTrap) {           \
    Value value{};                                                                                      \
    if (const void* const from = hipshift::textures::surfaceAddress<Value>(object, __VA_ARGS__, mode))  \
      __builtin_memcpy(static_cast<void*>(&value), from, sizeof(Value));                                \
    return value;                                                                                       \
  }                                                                                                     \
  template <class Value>                                                                                \
  __device__ void shape##read(Value* value, hipshiftSurfaceObject_t object, HIPSHIFT_UNPACK parameters, \
                              hipshift::textures::BoundaryMode mode = hipBoundaryModeTrap) {            \
    *value = Value{};                                                                                   \
    if (const void* const from = hipshift::textures::surfaceAddress<Value>(object, __VA_ARGS__, mode))  \
      __builtin_memcpy(static_cast<void*>(value), from, sizeof(Value));                                 \
  }
// NOLINTEND(bugprone-macro-parentheses)

// Only the low 16 bits of a layer or a face count.
HIPSHIFT_SURFACE(surf1D, (int x), x, 0, 0)
HIPSHIFT_SURFACE(surf2D, (int x, int y), x, y, 0)
HIPSHIFT_SURFACE(surf3D, (int x, int y, int z), x, y, z)
HIPSHIFT_SURFACE(surf1DLayered, (int x, int layer), x, 0, layer & 0xffff)
HIPSHIFT_SURFACE(surf2DLayered, (int x, int y, int layer), x, y, layer & 0xffff)
HIPSHIFT_SURFACE(surfCubemap, (int x, int y, int face), x, y, face & 0xffff)
HIPSHIFT_SURFACE(surfCubemapLayered, (int x, int y, int face), x, y, face & 0xffff)

#undef HIPSHIFT_SURFACE
#undef HIPSHIFT_UNPACK

#endif
