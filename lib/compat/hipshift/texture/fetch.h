// CUDA's texture functions, for the objects of <hipshift/texture/objects.h>. They overload HIP's, which still serve
// HIP's own objects and texture references.
#pragma once

#include <hipshift/texture/sampler.h>

#if defined(__cplusplus) && defined(__HIP__)

#include <hipshift/texture/filter.h>

namespace hipshift {
namespace textures {

// The element of a vector, whether CUDA's or HIP's, or a number's own type.
template <class Result>
auto elementOf(int) -> decltype(Result::x);
template <class Result>
Result elementOf(long);

template <class Result>
struct Channels {
  using Element = decltype(elementOf<Result>(0));
  static constexpr unsigned kCount = sizeof(Result) / sizeof(Element);
  static_assert(sizeof(Element) <= 4 && (kCount == 1 || kCount == 2 || kCount == 4), "no texture gives this type");

  // As on NVIDIA, the type asked for converts nothing: it takes the low bits of each word.
  static HIPSHIFT_DEVICE Result from(Words words) {
    Result result;
#pragma unroll
    for (unsigned channel = 0; channel < kCount; ++channel) {
      const unsigned word = words[channel];
      __builtin_memcpy(reinterpret_cast<char*>(&result) + channel * sizeof(Element), &word, sizeof(Element));
    }
    return result;
  }

  static HIPSHIFT_DEVICE Result copiedFrom(const char* row, size_t x) {
    Result result;
    __builtin_memcpy(static_cast<void*>(&result), __builtin_assume_aligned(row + x * sizeof(Result), sizeof(Result)),
                     sizeof(Result));
    return result;
  }
};

// Out of line, since a kernel often has dozens of fetches.
template <unsigned kChannels>
__device__ __attribute__((noinline, pure)) Words sampleInAnyMode(hipshiftTextureObject_t object, Place place,
                                                                 int asked) {
  Sampler& sampler = samplerOf(object);
  // As on NVIDIA, the wrong function for a buffer or a volume reads zeros.
  if (sampler.isBuffer || (place.shape == Shape::Volume) != (sampler.isVolume != 0)) return 0;
  const int level = levelAt(sampler, asked);
  if (sampler.blendsTexels || sampler.blendsLevels) return filtered<kChannels>(sampler, place, level);
  Image& image = sampler.levels[level / 256];
  const Words texel =
      texelAt(sampler, image, spanAlong(sampler, image, 0, place, false).first,
              spanAlong(sampler, image, 1, place, false).first, spanAlongDepth(sampler, image, place, false).first);
  return unfiltered<kChannels>(sampler, texel);
}

template <class Result>
HIPSHIFT_DEVICE Result sample(hipshiftTextureObject_t object, Place place, int asked) {
  using Out = Channels<Result>;
  Sampler& sampler = samplerOf(object);
  if (place.shape != Shape::Plane || sampler.plainBytes != sizeof(Result) ||
      sampler.channelBytes != sizeof(typename Out::Element))
    return Out::from(sampleInAnyMode<Out::kCount>(object, place, asked));
  Image& image = sampler.levels[0];
  const int x = clamped(fixedPoint(place.x, 1 << 18, 0), 0, static_cast<int>(image.width) - 1);
  const int y = clamped(fixedPoint(place.y, 1 << 18, 0), 0, static_cast<int>(image.height) - 1);
  return Out::copiedFrom(rowOf(image, y, place.slice), x);
}

template <class Result>
HIPSHIFT_DEVICE Result elementAt(Sampler& sampler, unsigned index) {
  using Out = Channels<Result>;
  if (!sampler.isBuffer || index >= sampler.levels[0].width) return Out::from(0);
  return Out::from(unfiltered<Out::kCount>(sampler, loadTexel(sampler, sampler.levels[0].texels, index)));
}

}  // namespace textures
}  // namespace hipshift

#define HIPSHIFT_UNPACK(...) __VA_ARGS__

// Each function returns its result, or stores it through a first argument.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and lists of parameters
#define HIPSHIFT_FETCH(name, parameters, ...)                                                        \
  template <class Result>                                                                            \
  __device__ Result name(hipshiftTextureObject_t object, HIPSHIFT_UNPACK parameters) {               \
    namespace t = hipshift::textures;                                                                \
    __attribute__((unused)) t::Sampler& sampler = t::samplerOf(object);                              \
    return __VA_ARGS__;                                                                              \
  }                                                                                                  \
  template <class Result>                                                                            \
  __device__ void name(Result* result, hipshiftTextureObject_t object, HIPSHIFT_UNPACK parameters) { \
    namespace t = hipshift::textures;                                                                \
    __attribute__((unused)) t::Sampler& sampler = t::samplerOf(object);                              \
    *result = __VA_ARGS__;                                                                           \
  }

#define HIPSHIFT_SHAPE(name, parameters, place, Gradient, steps)                              \
  HIPSHIFT_FETCH(name, parameters, t::sample<Result>(object, HIPSHIFT_UNPACK place, 0))       \
  HIPSHIFT_FETCH(name##Lod, (HIPSHIFT_UNPACK parameters, float level),                        \
                 t::sample<Result>(object, HIPSHIFT_UNPACK place, t::biased(sampler, level))) \
  HIPSHIFT_FETCH(name##Grad, (HIPSHIFT_UNPACK parameters, Gradient a, Gradient b),            \
                 t::sample<Result>(object, HIPSHIFT_UNPACK place, t::levelForSteps(sampler, HIPSHIFT_UNPACK steps)))
// NOLINTEND(bugprone-macro-parentheses)

// tex1D reads at y = 0, so a border along y is blended into it, as on NVIDIA.
HIPSHIFT_SHAPE(tex1D, (float x), ({x, 0, 0, 0, t::Shape::Plane}), float, ({a, 0, 0}, {b, 0, 0}))
HIPSHIFT_SHAPE(tex2D, (float x, float y), ({x, y, 0, 0, t::Shape::Plane}), float2, ({a.x, a.y, 0}, {b.x, b.y, 0}))
HIPSHIFT_SHAPE(tex3D, (float x, float y, float z), ({x, y, z, 0, t::Shape::Volume}), float4,
               ({a.x, a.y, a.z}, {b.x, b.y, b.z}))
HIPSHIFT_SHAPE(tex1DLayered, (float x, int layer), (t::inLayer(sampler, x, 0.5F, layer)), float, ({a, 0, 0}, {b, 0, 0}))
HIPSHIFT_SHAPE(tex2DLayered, (float x, float y, int layer), (t::inLayer(sampler, x, y, layer)), float2,
               ({a.x, a.y, 0}, {b.x, b.y, 0}))
HIPSHIFT_SHAPE(texCubemap, (float x, float y, float z), (t::onCube(sampler, x, y, z, 0)), float4,
               ({a.x, a.y, a.z}, {b.x, b.y, b.z}, 0.5F / t::longestOf(x, y, z)))
HIPSHIFT_SHAPE(texCubemapLayered, (float x, float y, float z, int layer), (t::onCube(sampler, x, y, z, layer)), float4,
               ({a.x, a.y, a.z}, {b.x, b.y, b.z}, 0.5F / t::longestOf(x, y, z)))
HIPSHIFT_FETCH(tex1Dfetch, (int index), t::elementAt<Result>(sampler, index))
HIPSHIFT_FETCH(tex2Dgather, (float x, float y, int channel = 0),
               t::Channels<Result>::from(t::gathered(sampler, {x, y, 0, 0, t::Shape::Plane}, channel & 3)))

#undef HIPSHIFT_SHAPE
#undef HIPSHIFT_FETCH
#undef HIPSHIFT_UNPACK

#endif
