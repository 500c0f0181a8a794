// The prelude stands in for every header that is not the user's. It declares and never defines, except where a
// constant may depend on the definition. This part has nvcc's qualifiers and the C library.
//
// To nvcc, execution spaces are no part of a function's signature. So here they are annotations, and Clang takes every
// function for a __host__ __device__ one.
#pragma clang force_cuda_host_device begin
#undef __CUDA__
#undef __NVPTX__
#undef __PTX__
#undef __CUDA_ARCH__
#define __linux__ 1
#define __unix__ 1
#define __x86_64__ 1
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1
#define __CUDA_RUNTIME_H__
#define __DRIVER_TYPES_H__
#define __HIPCC__ 1
#define __HIP__ 1
#define __HIP_DEVICE_COMPILE__ 1
#define __HIP_PLATFORM_AMD__ 1

#define __host__ __attribute__((annotate("host")))
#define __device__ __attribute__((annotate("device")))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((annotate("shared")))
#define __constant__ __attribute__((annotate("constant")))
#define __managed__ __attribute__((annotate("managed")))
#define __NUMBERED_HEAD(number) __function##number
#define __HEAD(number) __NUMBERED_HEAD(number)
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __forceinline__ inline __attribute__((always_inline))
#define __forceinline inline
#define __noinline__ __attribute__((noinline))
#define __inline_hint__
#define __grid_constant__
#define __device_builtin__
#define __nv_pure__
#define __cluster_dims__(...)
#define __maxnreg__(count)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __attribute__((aligned(bytes)))
#define CUDART_CB
#define CUDARTAPI
#define CUDAAPI

// Stands for a type of which nothing is known. It converts to and from everything, so expressions with it survive.
struct __unknown {
  __unknown() = default;
  template <class... A> constexpr __unknown(const A&...) {}
  template <class T> operator T() const;
  template <class... A> __unknown operator()(A&&...) const;
  template <class T> __unknown& operator[](const T&) const;
  __unknown &operator*() const, *operator->() const, operator-() const, operator~() const, &operator++(), operator++(int);
  bool operator!() const;
#define HIPSHIFT_BINARY(Result, op)                          \
  template <class T> Result operator op(const T&) const; \
  template <class T> requires(!__is_base_of(__unknown, T)) friend Result operator op(const T&, const __unknown&) { return {}; }
#define HIPSHIFT_ARITHMETIC(op) HIPSHIFT_BINARY(__unknown, op) template <class T> __unknown& operator op##=(const T&);
  HIPSHIFT_ARITHMETIC(+) HIPSHIFT_ARITHMETIC(-) HIPSHIFT_ARITHMETIC(*) HIPSHIFT_ARITHMETIC(/) HIPSHIFT_ARITHMETIC(%)
  HIPSHIFT_ARITHMETIC(&) HIPSHIFT_ARITHMETIC(|) HIPSHIFT_ARITHMETIC(^) HIPSHIFT_ARITHMETIC(<<) HIPSHIFT_ARITHMETIC(>>)
  HIPSHIFT_BINARY(bool, ==) HIPSHIFT_BINARY(bool, !=) HIPSHIFT_BINARY(bool, <) HIPSHIFT_BINARY(bool, >)
  HIPSHIFT_BINARY(bool, <=) HIPSHIFT_BINARY(bool, >=)
};
enum __toolkit_constant : int {};

#define NULL __null
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assert_fail())
#define offsetof(type, member) __builtin_offsetof(type, member)
[[noreturn]] void __assert_fail(...);
using size_t = unsigned long; using ssize_t = long; using ptrdiff_t = long; using intptr_t = long;
using uintptr_t = unsigned long; using intmax_t = long; using uintmax_t = unsigned long; using clock_t = long;
using int8_t = signed char; using int16_t = short; using int32_t = int; using int64_t = long;
using uint8_t = unsigned char; using uint16_t = unsigned short; using uint32_t = unsigned; using uint64_t = unsigned long;
void* operator new(size_t, void*) noexcept;

#define CHAR_BIT 8
#define CHAR_MAX 127
#define SCHAR_MAX 127
#define SCHAR_MIN (-128)
#define UCHAR_MAX 255
#define SHRT_MAX 32767
#define SHRT_MIN (-32768)
#define USHRT_MAX 65535
#define INT_MAX __INT_MAX__
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX (~0u)
#define LONG_MAX __LONG_MAX__
#define LONG_MIN (-LONG_MAX - 1)
#define ULONG_MAX (~0ul)
#define LLONG_MAX __LONG_LONG_MAX__
#define LLONG_MIN (-LLONG_MAX - 1)
#define ULLONG_MAX (~0ull)
#define INT8_MAX SCHAR_MAX
#define INT8_MIN SCHAR_MIN
#define UINT8_MAX UCHAR_MAX
#define INT16_MAX SHRT_MAX
#define INT16_MIN SHRT_MIN
#define UINT16_MAX USHRT_MAX
#define INT32_MAX INT_MAX
#define INT32_MIN INT_MIN
#define UINT32_MAX UINT_MAX
#define INT64_MAX LONG_MAX
#define INT64_MIN LONG_MIN
#define UINT64_MAX ULONG_MAX
#define SIZE_MAX ULONG_MAX
#define INT64_C(value) value##L
#define UINT32_C(value) value##U
#define UINT64_C(value) value##UL
#define PRId8 "d"
#define PRIu8 "u"
#define PRIx8 "x"
#define PRId16 "d"
#define PRIu16 "u"
#define PRIx16 "x"
#define PRId32 "d"
#define PRIi32 "i"
#define PRIu32 "u"
#define PRIx32 "x"
#define PRIX32 "X"
#define PRId64 "ld"
#define PRIi64 "li"
#define PRIu64 "lu"
#define PRIx64 "lx"
#define PRIX64 "lX"
#define PRIdPTR "ld"
#define PRIuPTR "lu"
#define PRIxPTR "lx"
#define RAND_MAX INT_MAX
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define FLT_MAX __FLT_MAX__
#define FLT_MIN __FLT_MIN__
#define FLT_EPSILON __FLT_EPSILON__
#define DBL_MAX __DBL_MAX__
#define DBL_MIN __DBL_MIN__
#define DBL_EPSILON __DBL_EPSILON__
#define INFINITY __builtin_inff()
#define HUGE_VALF __builtin_inff()
#define HUGE_VAL __builtin_inf()
#define NAN __builtin_nanf("")
#define M_E 2.718281828459045
#define M_LOG2E 1.442695040888963
#define M_LOG10E 0.434294481903252
#define M_LN2 0.693147180559945
#define M_LN10 2.302585092994046
#define M_PI 3.141592653589793
#define M_PI_2 (M_PI / 2)
#define M_PI_4 (M_PI / 4)
#define M_1_PI (1 / M_PI)
#define M_2_PI (2 / M_PI)
#define M_2_SQRTPI 1.128379167095513
#define M_SQRT2 1.414213562373095
#define M_SQRT1_2 (1 / M_SQRT2)

int printf(const char*, ...);
void *malloc(size_t), free(void*), *memcpy(void*, const void*, size_t), *memset(void*, int, size_t);

// A name in this namespace is found only where the program does not declare it itself.
namespace __unless_declared {
using uint = unsigned; using ushort = unsigned short; using ulong = unsigned long; using u_int32_t = unsigned;
using time_t = long;
struct FILE;
extern FILE *stdin, *stdout, *stderr;
[[noreturn]] __host__ void exit(int), abort();
__host__ int puts(...), putchar(...), fprintf(...), sprintf(...), snprintf(...), fflush(...), fclose(...), rand(),
    strcmp(...), strncmp(...), memcmp(...), atoi(...);
__host__ void srand(...), *calloc(...), *realloc(...), *memmove(...);
__host__ size_t strlen(...), fread(...), fwrite(...);
__host__ FILE* fopen(...);
__host__ long time(...), random(), lrand48(), mrand48();
__host__ double drand48(), atof(...), strtod(...);
__host__ float strtof(...);
__host__ long strtol(...), atol(...);
__host__ char* strtok(...);
__host__ int scanf(...), fscanf(...), sscanf(...);
__host__ int rand_r(unsigned*), getchar(), getc(...), fgetc(...);
}
