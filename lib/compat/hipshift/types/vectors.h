// The structs of CUDA's <vector_types.h> and the functions that make them, for C and C++. See
// <hipshift/vector_types.h>.
#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#ifdef __HIP__
#define HIPSHIFT_VECTOR_FUNCTION __host__ __device__ inline __attribute__((always_inline))
// Kernels copy data of any type through an int4* or a float4*, and nvcc keeps those accesses in order.
#define HIPSHIFT_VECTOR_ALIASING __attribute__((may_alias))
// For HIP's own functions, such as tex2DGrad and amd_mixed_dot.
#define HIPSHIFT_TO_HIP(Name, ...) \
  HIPSHIFT_VECTOR_FUNCTION operator hipshift_rocm_##Name() const { return hipshift_rocm_##Name(__VA_ARGS__); }
#else
#define HIPSHIFT_VECTOR_FUNCTION inline
#define HIPSHIFT_VECTOR_ALIASING
#define HIPSHIFT_TO_HIP(Name, ...)
#endif

// An element by its number: `v[i]`, which ROCm 6 spells `v.data[i]`.
#if defined(__HIP__) && HIP_VERSION_MAJOR < 7
#define HIPSHIFT_INDEXING(Element)                                                \
  HIPSHIFT_VECTOR_FUNCTION Element* hipshiftElements() { return &x; }             \
  HIPSHIFT_VECTOR_FUNCTION const Element* hipshiftElements() const { return &x; } \
  __declspec(property(get = hipshiftElements)) Element* data;
#elif defined(__HIP__)
#define HIPSHIFT_INDEXING(Element)                                                             \
  HIPSHIFT_VECTOR_FUNCTION Element& operator[](decltype(sizeof 0) lane) { return (&x)[lane]; } \
  HIPSHIFT_VECTOR_FUNCTION const Element& operator[](decltype(sizeof 0) lane) const { return (&x)[lane]; }
#else
#define HIPSHIFT_INDEXING(Element)
#endif
#define HIPSHIFT_NONE(Element)

// Defined in <hipshift/types/dim3.h>.
#if defined(__cplusplus) && defined(__HIP_PLATFORM_AMD__)
struct dim3;
#define HIPSHIFT_TO_DIM3(Element) HIPSHIFT_VECTOR_FUNCTION constexpr operator dim3() const;
#else
#define HIPSHIFT_TO_DIM3(Element)
#endif

// CUDA's vectors have neither operators nor indexing. <hipshift/types/hip_operators.h> asks for both, and rocRAND
// indexes the vectors that hold its state.
#ifdef HIPSHIFT_VECTOR_OPERATORS
#define HIPSHIFT_MEMBERS(Name, Element, indexing) HIPSHIFT_VECTOR_OPERATORS(Name, Element) HIPSHIFT_INDEXING(Element)
#else
#define HIPSHIFT_MEMBERS(Name, Element, indexing) indexing(Element)
#endif

#ifdef __cplusplus
#define HIPSHIFT_MAKE(Name, parameters, ...) \
  HIPSHIFT_VECTOR_FUNCTION constexpr Name make_##Name parameters { return Name{__VA_ARGS__}; }
#else
#define HIPSHIFT_MAKE(Name, parameters, ...)  \
  static inline Name make_##Name parameters { \
    const Name vector = {__VA_ARGS__};        \
    return vector;                            \
  }
#endif

#define HIPSHIFT_STRUCT(Name, alignment) struct __attribute__((aligned(alignment))) HIPSHIFT_VECTOR_ALIASING Name

// `indexing` and `conversion` name macros that give members.
#define HIPSHIFT_VECTOR(Name, Element, alignment, indexing, conversion, parameters, ...) \
  typedef HIPSHIFT_STRUCT(Name, alignment) {                                             \
    Element __VA_ARGS__;                                                                 \
    HIPSHIFT_TO_HIP(Name, __VA_ARGS__)                                                   \
    HIPSHIFT_MEMBERS(Name, Element, indexing)                                            \
    conversion(Element)                                                                  \
  }                                                                                      \
  Name;                                                                                  \
  HIPSHIFT_MAKE(Name, parameters, __VA_ARGS__)

// Three elements are aligned as one is, and no vector to more than 16 bytes.
#define HIPSHIFT_VECTORS(stem, Element, indexing, conversionOfThree)                                            \
  HIPSHIFT_VECTOR(stem##1, Element, sizeof(Element), HIPSHIFT_NONE, HIPSHIFT_NONE, (Element x), x)              \
  HIPSHIFT_VECTOR(stem##2, Element, 2 * sizeof(Element), indexing, HIPSHIFT_NONE, (Element x, Element y), x, y) \
  HIPSHIFT_VECTOR(stem##3, Element, sizeof(Element), HIPSHIFT_NONE, conversionOfThree,                          \
                  (Element x, Element y, Element z), x, y, z)                                                   \
  HIPSHIFT_VECTOR(stem##4, Element, sizeof(Element) < 4 ? 4 * sizeof(Element) : 16, indexing, HIPSHIFT_NONE,    \
                  (Element x, Element y, Element z, Element w), x, y, z, w)

// CUDA 13's vectors whose names give their alignment.
#define HIPSHIFT_ALIGNED_VECTOR(Name, Element, alignment)          \
  typedef HIPSHIFT_STRUCT(Name, alignment) { Element x, y, z, w; } \
  Name;                                                            \
  HIPSHIFT_MAKE(Name, (Element x, Element y, Element z, Element w), x, y, z, w)
#define HIPSHIFT_ALIGNED_VECTORS(stem, Element)     \
  HIPSHIFT_ALIGNED_VECTOR(stem##4_16a, Element, 16) \
  HIPSHIFT_ALIGNED_VECTOR(stem##4_32a, Element, 32)
// NOLINTEND(bugprone-macro-parentheses)

HIPSHIFT_VECTORS(char, signed char, HIPSHIFT_NONE, HIPSHIFT_NONE)
HIPSHIFT_VECTORS(uchar, unsigned char, HIPSHIFT_NONE, HIPSHIFT_NONE)
HIPSHIFT_VECTORS(short, short, HIPSHIFT_NONE, HIPSHIFT_NONE)
HIPSHIFT_VECTORS(ushort, unsigned short, HIPSHIFT_NONE, HIPSHIFT_NONE)
HIPSHIFT_VECTORS(int, int, HIPSHIFT_NONE, HIPSHIFT_NONE)
HIPSHIFT_VECTORS(uint, unsigned, HIPSHIFT_INDEXING, HIPSHIFT_TO_DIM3)
HIPSHIFT_VECTORS(long, long, HIPSHIFT_NONE, HIPSHIFT_NONE)
HIPSHIFT_VECTORS(ulong, unsigned long, HIPSHIFT_NONE, HIPSHIFT_NONE)
HIPSHIFT_VECTORS(longlong, long long, HIPSHIFT_NONE, HIPSHIFT_NONE)
HIPSHIFT_VECTORS(ulonglong, unsigned long long, HIPSHIFT_INDEXING, HIPSHIFT_NONE)
HIPSHIFT_VECTORS(float, float, HIPSHIFT_NONE, HIPSHIFT_NONE)
HIPSHIFT_VECTORS(double, double, HIPSHIFT_NONE, HIPSHIFT_NONE)

HIPSHIFT_ALIGNED_VECTORS(long, long)
HIPSHIFT_ALIGNED_VECTORS(ulong, unsigned long)
HIPSHIFT_ALIGNED_VECTORS(longlong, long long)
HIPSHIFT_ALIGNED_VECTORS(ulonglong, unsigned long long)
HIPSHIFT_ALIGNED_VECTORS(double, double)

#undef HIPSHIFT_VECTOR_ALIASING
#undef HIPSHIFT_TO_HIP
#undef HIPSHIFT_INDEXING
#undef HIPSHIFT_NONE
#undef HIPSHIFT_TO_DIM3
#undef HIPSHIFT_MEMBERS
#undef HIPSHIFT_MAKE
#undef HIPSHIFT_STRUCT
#undef HIPSHIFT_VECTOR
#undef HIPSHIFT_VECTORS
#undef HIPSHIFT_ALIGNED_VECTOR
#undef HIPSHIFT_ALIGNED_VECTORS
