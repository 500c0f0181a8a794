// Lets HIP's texture and surface functions read and write CUDA's vector types.
//
// Each of those functions asks a trait whether it may take a type, and converts between the type and the hardware's
// four words with __hipMapFrom or __hipMapTo. This header extends all three, so it comes before the functions.
#pragma once

#include <type_traits>

#include <hipshift/types/dim3.h>

template <class Texel>
struct __hip_is_tex_surf_channel_type;
template <class Texel, hipTextureReadMode kMode, class Enable>
struct __hip_tex_ret;

namespace hipshift {

// For a vector that a texture can hold: its Element, the Word in which the hardware passes one, and kLanes.
template <class Vector>
struct Texel {};

template <class Vector>
struct VectorTexel {
  using Element = decltype(Vector::x);
  using Word = typename std::conditional<sizeof(Element) < sizeof(int), int, Element>::type;
  static constexpr unsigned kLanes = sizeof(Vector) / sizeof(Element);
};

}  // namespace hipshift

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define HIPSHIFT_TEXEL(Vector, Floats)                               \
  template <>                                                        \
  struct hipshift::Texel<Vector> : hipshift::VectorTexel<Vector> {}; \
  template <>                                                        \
  struct __hip_is_tex_surf_channel_type<Vector> : std::true_type {}; \
  template <>                                                        \
  struct __hip_tex_ret<Vector, hipReadModeNormalizedFloat, bool>     \
      : std::enable_if<sizeof(Vector::x) < sizeof(float), Floats> {};
// NOLINTEND(bugprone-macro-parentheses)
#define HIPSHIFT_TEXELS(stem) \
  HIPSHIFT_TEXEL(stem##1, float1) HIPSHIFT_TEXEL(stem##2, float2) HIPSHIFT_TEXEL(stem##4, float4)

HIPSHIFT_TEXELS(char)
HIPSHIFT_TEXELS(uchar)
HIPSHIFT_TEXELS(short)
HIPSHIFT_TEXELS(ushort)
HIPSHIFT_TEXELS(int)
HIPSHIFT_TEXELS(uint)
HIPSHIFT_TEXELS(float)

#undef HIPSHIFT_TEXEL
#undef HIPSHIFT_TEXELS

template <class Vector, class Words, class Texel = hipshift::Texel<Vector>, class Word = typename Texel::Word>
__device__ inline __attribute__((always_inline)) Vector __hipMapFrom(const Words& fetched) {
  Word words[4];
  __builtin_memcpy(words, &fetched, sizeof(words));
  typename Texel::Element elements[Texel::kLanes];
  for (unsigned lane = 0; lane < Texel::kLanes; ++lane)
    elements[lane] = static_cast<typename Texel::Element>(words[lane]);
  return __builtin_bit_cast(Vector, elements);
}

template <class Words, class Vector, class Texel = hipshift::Texel<Vector>, class Word = typename Texel::Word>
__device__ inline __attribute__((always_inline)) Words __hipMapTo(const Vector& vector) {
  typename Texel::Element elements[Texel::kLanes];
  __builtin_memcpy(elements, &vector, sizeof(elements));
  Word words[4] = {};
  for (unsigned lane = 0; lane < Texel::kLanes; ++lane) words[lane] = elements[lane];
  return __builtin_bit_cast(Words, words);
}
