// CUDA's device API. The parser declares the other names of the mappings when a program uses them.
#define HIPSHIFT_VECTORS(name, T)                                                                  \
  struct name##1 { T x; }; struct alignas(2 * sizeof(T)) name##2 { T x, y; }; struct name##3 { T x, y, z; }; \
  struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; };                   \
  name##1 make_##name##1(T); name##2 make_##name##2(T, T); name##3 make_##name##3(T, T, T); name##4 make_##name##4(T, T, T, T);
HIPSHIFT_VECTORS(char, signed char) HIPSHIFT_VECTORS(uchar, unsigned char) HIPSHIFT_VECTORS(short, short)
HIPSHIFT_VECTORS(ushort, unsigned short) HIPSHIFT_VECTORS(int, int) HIPSHIFT_VECTORS(uint, unsigned)
HIPSHIFT_VECTORS(long, long) HIPSHIFT_VECTORS(ulong, unsigned long) HIPSHIFT_VECTORS(longlong, long long)
HIPSHIFT_VECTORS(ulonglong, unsigned long long) HIPSHIFT_VECTORS(float, float) HIPSHIFT_VECTORS(double, double)
struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  operator uint3() const;
};
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
namespace __warps { constexpr int warpSize = 32, C10_WARP_SIZE = 32; }
namespace __whole_waves { constexpr int warpSize = 64, waveSize = 64, C10_WARP_SIZE = 64, HIPCUB_WARP_THREADS = 64, __AMDGCN_WAVEFRONT_SIZE = 64; }

enum cudaError { cudaSuccess };
using cudaError_t = cudaError;
using cudaStream_t = struct CUstream_st*;
using cudaEvent_t = struct CUevent_st*;
using cudaTextureObject_t = unsigned long long;
using cudaSurfaceObject_t = unsigned long long;
extern "C" int cudaConfigureCall(dim3, dim3, size_t = 0, __unknown = 0);
extern "C" int __cudaPushCallConfiguration(dim3, dim3, size_t = 0, __unknown = 0);
extern "C" int cudaLaunchDevice(void*, void*, dim3, dim3, unsigned = 0, __unknown = 0);
extern "C" void* cudaGetParameterBuffer(size_t, size_t);

void __syncthreads(), __syncwarp(unsigned = ~0u), __threadfence(), __threadfence_block(), __threadfence_system();
void __nanosleep(unsigned), __brkpt(), __prof_trigger(int);
[[noreturn]] void __trap();
int __syncthreads_count(int), __syncthreads_and(int), __syncthreads_or(int);
int __all_sync(unsigned, int), __any_sync(unsigned, int), __all(int), __any(int);
unsigned __ballot_sync(unsigned, int), __ballot(int), __activemask(), __match_any_sync(...), __match_all_sync(...);
long clock();
long long clock64();
size_t __cvta_generic_to_shared(const void*), __cvta_generic_to_global(const void*);

template <class T> using __plain = __remove_cv(T);
#define HIPSHIFT_SHUFFLE(name, Lane) \
  template <class T> T name##_sync(unsigned, T, Lane, int = 32); template <class T> T name(T, Lane, int = 32);
HIPSHIFT_SHUFFLE(__shfl, int) HIPSHIFT_SHUFFLE(__shfl_up, unsigned) HIPSHIFT_SHUFFLE(__shfl_down, unsigned)
HIPSHIFT_SHUFFLE(__shfl_xor, int)
#define HIPSHIFT_REDUCE(name) template <class T> T __reduce_##name##_sync(unsigned, T);
HIPSHIFT_REDUCE(add) HIPSHIFT_REDUCE(min) HIPSHIFT_REDUCE(max) HIPSHIFT_REDUCE(and) HIPSHIFT_REDUCE(or) HIPSHIFT_REDUCE(xor)
#define HIPSHIFT_ACCESS(name) template <class T, class... A> __plain<T> name(T*, A...);
// An operand takes the type of the address, so that the AST shows its conversion.
#define HIPSHIFT_SCOPED(name) template <class T> __plain<T> name(T*, __plain<T>); template <class T> __plain<T> name(T*, __plain<T>, __plain<T>); template <class T> __plain<T> name(T*, ...);
#define HIPSHIFT_ATOMIC(name) HIPSHIFT_SCOPED(name) HIPSHIFT_SCOPED(name##_block) HIPSHIFT_SCOPED(name##_system)
HIPSHIFT_ATOMIC(atomicAdd) HIPSHIFT_ATOMIC(atomicSub) HIPSHIFT_ATOMIC(atomicExch) HIPSHIFT_ATOMIC(atomicMin)
HIPSHIFT_ATOMIC(atomicMax) HIPSHIFT_ATOMIC(atomicInc) HIPSHIFT_ATOMIC(atomicDec) HIPSHIFT_ATOMIC(atomicCAS)
HIPSHIFT_ATOMIC(atomicAnd) HIPSHIFT_ATOMIC(atomicOr) HIPSHIFT_ATOMIC(atomicXor)
HIPSHIFT_ACCESS(__ldg) HIPSHIFT_ACCESS(__ldca) HIPSHIFT_ACCESS(__ldcg) HIPSHIFT_ACCESS(__ldcs) HIPSHIFT_ACCESS(__ldlu)
HIPSHIFT_ACCESS(__ldcv) HIPSHIFT_ACCESS(__stcg) HIPSHIFT_ACCESS(__stcs) HIPSHIFT_ACCESS(__stwb) HIPSHIFT_ACCESS(__stwt)
#define HIPSHIFT_FETCH(name) template <class T = __unknown> T name(...);
HIPSHIFT_FETCH(tex1D) HIPSHIFT_FETCH(tex2D) HIPSHIFT_FETCH(tex3D) HIPSHIFT_FETCH(tex1Dfetch) HIPSHIFT_FETCH(tex2DLod)
HIPSHIFT_FETCH(tex1DLayered) HIPSHIFT_FETCH(tex2DLayered) HIPSHIFT_FETCH(texCubemap) HIPSHIFT_FETCH(tex2Dgather)
HIPSHIFT_FETCH(surf1Dread) HIPSHIFT_FETCH(surf2Dread) HIPSHIFT_FETCH(surf3Dread) HIPSHIFT_FETCH(surf1Dwrite)
HIPSHIFT_FETCH(surf2Dwrite) HIPSHIFT_FETCH(surf3Dwrite) HIPSHIFT_FETCH(cudaCreateChannelDesc)

// The template takes the other arithmetic types, and loses to a program's own overloads.
template <class... T> concept __numbers = (__is_convertible(T, double) && ...);
#define HIPSHIFT_MATH1(name) float name##f(float), name(float); double name(double); template <__numbers T> double name(T);
#define HIPSHIFT_MATH2(name) \
  float name##f(float, float), name(float, float); double name(double, double); \
  template <__numbers A, __numbers B> double name(A, B);
HIPSHIFT_MATH1(sqrt) HIPSHIFT_MATH1(rsqrt) HIPSHIFT_MATH1(cbrt) HIPSHIFT_MATH1(rcbrt) HIPSHIFT_MATH1(exp) HIPSHIFT_MATH1(exp2)
HIPSHIFT_MATH1(exp10) HIPSHIFT_MATH1(expm1) HIPSHIFT_MATH1(log) HIPSHIFT_MATH1(log2) HIPSHIFT_MATH1(log10)
HIPSHIFT_MATH1(log1p) HIPSHIFT_MATH1(logb) HIPSHIFT_MATH1(sin) HIPSHIFT_MATH1(cos) HIPSHIFT_MATH1(tan) HIPSHIFT_MATH1(asin)
HIPSHIFT_MATH1(acos) HIPSHIFT_MATH1(atan) HIPSHIFT_MATH1(sinh) HIPSHIFT_MATH1(cosh) HIPSHIFT_MATH1(tanh)
HIPSHIFT_MATH1(asinh) HIPSHIFT_MATH1(acosh) HIPSHIFT_MATH1(atanh) HIPSHIFT_MATH1(sinpi) HIPSHIFT_MATH1(cospi)
HIPSHIFT_MATH1(erf) HIPSHIFT_MATH1(erfc) HIPSHIFT_MATH1(erfinv) HIPSHIFT_MATH1(erfcinv) HIPSHIFT_MATH1(erfcx)
HIPSHIFT_MATH1(normcdf) HIPSHIFT_MATH1(normcdfinv) HIPSHIFT_MATH1(lgamma) HIPSHIFT_MATH1(tgamma) HIPSHIFT_MATH1(fabs)
HIPSHIFT_MATH1(floor) HIPSHIFT_MATH1(ceil) HIPSHIFT_MATH1(round) HIPSHIFT_MATH1(trunc) HIPSHIFT_MATH1(rint)
HIPSHIFT_MATH1(nearbyint) HIPSHIFT_MATH2(pow) HIPSHIFT_MATH2(atan2) HIPSHIFT_MATH2(fmin) HIPSHIFT_MATH2(fmax)
HIPSHIFT_MATH2(fmod) HIPSHIFT_MATH2(fdim) HIPSHIFT_MATH2(hypot) HIPSHIFT_MATH2(rhypot) HIPSHIFT_MATH2(copysign)
HIPSHIFT_MATH2(remainder) HIPSHIFT_MATH2(nextafter)
float fmaf(float, float, float), fma(float, float, float), ldexpf(float, int), scalbnf(float, int), frexpf(float, int*),
    modff(float, float*), nanf(const char*), norm3df(...), rnorm3df(...), norm4df(...), rnorm4df(...), fdividef(float, float);
double fma(double, double, double), ldexp(double, int), scalbn(double, int), frexp(double, int*), modf(...), nan(const char*);
template <__numbers A, __numbers B, __numbers C> double fma(A, B, C);
void sincos(...), sincosf(...), sincospi(...), sincospif(...), __sincosf(...);
long lrint(double), lrintf(float), lround(double), lroundf(float), labs(long), abs(long);
long long llrint(double), llrintf(float), llround(double), llroundf(float), llabs(long long), abs(long long);
int abs(int), ilogb(double), ilogbf(float);
float abs(float);
double abs(double);
template <__numbers T> T abs(T);
bool isnan(...), isinf(...), isfinite(...), signbit(...);
#define HIPSHIFT_MIN_MAX(T) T min(T, T), max(T, T);
HIPSHIFT_MIN_MAX(int) HIPSHIFT_MIN_MAX(unsigned) HIPSHIFT_MIN_MAX(long) HIPSHIFT_MIN_MAX(unsigned long)
HIPSHIFT_MIN_MAX(long long) HIPSHIFT_MIN_MAX(unsigned long long) HIPSHIFT_MIN_MAX(float) HIPSHIFT_MIN_MAX(double)
template <__numbers A, __numbers B> auto min(A a, B b) -> decltype(a + b);
template <__numbers A, __numbers B> auto max(A a, B b) -> decltype(a + b);

#define HIPSHIFT_ROUNDED(name) name##_rn(...), name##_rz(...), name##_ru(...), name##_rd(...)
float __expf(float), __exp10f(float), __logf(float), __log2f(float), __log10f(float), __sinf(float), __cosf(float),
    __tanf(float), __tanhf(float), __powf(float, float), __fdividef(float, float), __saturatef(float), __frsqrt_rn(float),
    __int_as_float(int), __uint_as_float(unsigned), HIPSHIFT_ROUNDED(__fadd), HIPSHIFT_ROUNDED(__fsub),
    HIPSHIFT_ROUNDED(__fmul), HIPSHIFT_ROUNDED(__fdiv), HIPSHIFT_ROUNDED(__fmaf), HIPSHIFT_ROUNDED(__frcp),
    HIPSHIFT_ROUNDED(__fsqrt), HIPSHIFT_ROUNDED(__int2float), HIPSHIFT_ROUNDED(__uint2float), HIPSHIFT_ROUNDED(__ll2float),
    HIPSHIFT_ROUNDED(__ull2float), HIPSHIFT_ROUNDED(__double2float);
double __longlong_as_double(long long), __hiloint2double(int, int), __int2double_rn(int), __uint2double_rn(unsigned),
    HIPSHIFT_ROUNDED(__dadd), HIPSHIFT_ROUNDED(__dsub), HIPSHIFT_ROUNDED(__dmul), HIPSHIFT_ROUNDED(__ddiv),
    HIPSHIFT_ROUNDED(__fma), HIPSHIFT_ROUNDED(__drcp), HIPSHIFT_ROUNDED(__dsqrt), HIPSHIFT_ROUNDED(__ll2double);
int __float_as_int(float), __double2hiint(double), __double2loint(double), __popc(unsigned), __popcll(unsigned long long),
    __clz(int), __clzll(long long), __ffs(int), __ffsll(long long), __mul24(int, int), __mulhi(int, int), __dp4a(...),
    __rhadd(int, int), HIPSHIFT_ROUNDED(__float2int), HIPSHIFT_ROUNDED(__double2int);
unsigned __float_as_uint(float), __brev(unsigned), __byte_perm(unsigned, unsigned, unsigned), __umul24(unsigned, unsigned),
    __umulhi(unsigned, unsigned), __sad(...), __usad(...), __fns(...), __funnelshift_l(...), __funnelshift_r(...),
    __funnelshift_lc(...), __funnelshift_rc(...), umin(unsigned, unsigned), umax(unsigned, unsigned),
    HIPSHIFT_ROUNDED(__float2uint), HIPSHIFT_ROUNDED(__double2uint);
long long __double_as_longlong(double), __mul64hi(long long, long long), HIPSHIFT_ROUNDED(__float2ll), HIPSHIFT_ROUNDED(__double2ll);
unsigned long long __brevll(unsigned long long), __umul64hi(unsigned long long, unsigned long long),
    HIPSHIFT_ROUNDED(__float2ull), HIPSHIFT_ROUNDED(__double2ull);

// These are templates, so that a program's own operators win.
#define HIPSHIFT_OPERATOR(T, op) \
  template <class = void> friend T operator op(const T& a, const T&) { return a; } \
  template <class = void> friend T& operator op##=(T& a, const T&) { return a; }
#define HIPSHIFT_OPERATORS(T) \
  HIPSHIFT_OPERATOR(T, +) HIPSHIFT_OPERATOR(T, -) HIPSHIFT_OPERATOR(T, *) HIPSHIFT_OPERATOR(T, /) \
  template <class = void> friend T operator-(const T& a) { return a; }
// Only for two of a kind: beside a number, the conversion to float serves.
#define HIPSHIFT_CLOSED(T, op) template <class U> requires __is_same(U, T) friend T operator op(const U& a, const U&) { return a; }
#define HIPSHIFT_FLOAT16(T, name)                                                                                  \
  struct T##_raw { unsigned short x; };                                                                            \
  struct T##2_raw { unsigned short x, y; };                                                                        \
  struct T {                                                                                                       \
    unsigned short __x;                                                                                            \
    T() = default; T(float); T(const T##_raw&);                                                                    \
    operator float() const; operator T##_raw() const;                                                              \
    T &operator+=(T), &operator-=(T), &operator*=(T), &operator/=(T);                                              \
    HIPSHIFT_CLOSED(T, +) HIPSHIFT_CLOSED(T, -) HIPSHIFT_CLOSED(T, *) HIPSHIFT_CLOSED(T, /)                        \
    template <class U> requires __is_same(U, T) friend T operator-(const U& a) { return a; }                       \
  };                                                                                                               \
  struct alignas(4) T##2 { T x, y; T##2() = default; T##2(const T&, const T&); T##2(const T##2_raw&); HIPSHIFT_OPERATORS(T##2) }; \
  T __float2##name(float), HIPSHIFT_ROUNDED(__float2##name), __double2##name(double), HIPSHIFT_ROUNDED(__int2##name), \
      __uint2##name##_rn(unsigned), __short2##name##_rn(short), __ushort2##name##_rn(unsigned short),              \
      __ushort_as_##name(unsigned short), __short_as_##name(short), __low2##name(T##2), __high2##name(T##2),       \
      __hadd(T, T), __hsub(T, T), __hmul(T, T), __hdiv(T, T), __hmax(T, T), __hmin(T, T), __hfma(T, T, T), __hneg(T), \
      __habs(T), hexp(T), hexp2(T), hlog(T), hlog2(T), hsqrt(T), hrsqrt(T), hrcp(T), hsin(T), hcos(T), hrint(T),   \
      hfloor(T), hceil(T), htrunc(T);                                                                              \
  T##2 __float2##name##2_rn(float), __floats2##name##2_rn(float, float), __float22##name##2_rn(float2),            \
      __##name##2##name##2(T), __halves2##name##2(T, T), make_##name##2(T, T), __low2##name##2(T##2),              \
      __high2##name##2(T##2), __lows2##name##2(T##2, T##2), __highs2##name##2(T##2, T##2), __lowhigh2highlow(T##2), \
      __hadd2(T##2, T##2), __hsub2(T##2, T##2), __hmul2(T##2, T##2), __h2div(T##2, T##2), __hmax2(T##2, T##2),     \
      __hmin2(T##2, T##2), __hfma2(T##2, T##2, T##2), __hneg2(T##2), __habs2(T##2), h2exp(T##2), h2exp2(T##2),     \
      h2log(T##2), h2sqrt(T##2), h2rsqrt(T##2), h2rcp(T##2), h2sin(T##2), h2cos(T##2), h2rint(T##2);               \
  float __##name##2float(T), __low2float(T##2), __high2float(T##2);                                                \
  float2 __##name##22float2(T##2);                                                                                 \
  int HIPSHIFT_ROUNDED(__##name##2int), __hisinf(T);                                                               \
  short __##name##_as_short(T);                                                                                    \
  unsigned short __##name##_as_ushort(T);                                                                          \
  bool __heq(T, T), __hne(T, T), __hlt(T, T), __hle(T, T), __hgt(T, T), __hge(T, T), __hisnan(T);
HIPSHIFT_FLOAT16(__half, half) HIPSHIFT_FLOAT16(__nv_bfloat16, bfloat16)
using __nv_half_raw = __half_raw;
int __hadd(int, int);

namespace __unless_declared {
using half = __half; using half2 = __half2; using nv_half = __half; using nv_half2 = __half2;
using nv_bfloat16 = __nv_bfloat16; using nv_bfloat162 = __nv_bfloat162;
using __nv_fp8_storage_t = unsigned char; using __nv_fp8x2_storage_t = unsigned short; using __nv_fp8x4_storage_t = unsigned;
template <class Bits, int Format> struct __fp8 { Bits __x; __fp8() = default; explicit __fp8(__unknown); template <class T> explicit operator T() const; };
using __nv_fp8_e4m3 = __fp8<uint8_t, 4>; using __nv_fp8x2_e4m3 = __fp8<uint16_t, 4>; using __nv_fp8x4_e4m3 = __fp8<uint32_t, 4>;
using __nv_fp8_e5m2 = __fp8<uint8_t, 5>; using __nv_fp8x2_e5m2 = __fp8<uint16_t, 5>; using __nv_fp8x4_e5m2 = __fp8<uint32_t, 5>;
using cuComplex = float2; using cuFloatComplex = float2; using cufftComplex = float2; using cufftReal = float;
using cuDoubleComplex = double2; using cufftDoubleComplex = double2; using cufftDoubleReal = double; using cufftHandle = struct __fft_plan*;
using CUdeviceptr = unsigned long long;
struct cudaExtent { size_t width, height, depth; };
struct cudaPitchedPtr { void* ptr; size_t pitch, xsize, ysize; };
struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
  int major, minor, multiProcessorCount, warpSize, maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxThreadsDim[3], maxGridSize[3];
};
float curand_uniform(void*), curand_normal(void*);
double curand_uniform_double(void*), curand_normal_double(void*);
float2 curand_normal2(void*);
float4 curand_uniform4(void*), curand_normal4(void*);
unsigned curand(void*);
uint4 curand4(void*);
}

// The rest of the device API, by result type: rules on shifts and conversions need that, and not the parameters.
namespace __unless_declared {
#define HIPSHIFT_PACKED(name) name##2(...), name##4(...)
#define HIPSHIFT_PACKED_SIGNS(name) HIPSHIFT_PACKED(name##s), HIPSHIFT_PACKED(name##u)
#define HIPSHIFT_PACKED_TESTS(name)                                                                                  \
  HIPSHIFT_PACKED(name##eq), HIPSHIFT_PACKED(name##ne), HIPSHIFT_PACKED_SIGNS(name##ge), HIPSHIFT_PACKED_SIGNS(name##gt), \
      HIPSHIFT_PACKED_SIGNS(name##le), HIPSHIFT_PACKED_SIGNS(name##lt)
#define HIPSHIFT_DPX(name) \
  int name##_s32(...), name##_s32_relu(...); unsigned name##_u32(...), name##_s16x2(...), name##_s16x2_relu(...), name##_u16x2(...);
unsigned HIPSHIFT_PACKED(__vabs), HIPSHIFT_PACKED(__vabsss), HIPSHIFT_PACKED(__vadd), HIPSHIFT_PACKED(__vaddss),
    HIPSHIFT_PACKED(__vaddus), HIPSHIFT_PACKED(__vsub), HIPSHIFT_PACKED(__vsubss), HIPSHIFT_PACKED(__vsubus),
    HIPSHIFT_PACKED(__vneg), HIPSHIFT_PACKED(__vnegss), HIPSHIFT_PACKED(__vhaddu), HIPSHIFT_PACKED_SIGNS(__vabsdiff),
    HIPSHIFT_PACKED_SIGNS(__vavg), HIPSHIFT_PACKED_SIGNS(__vmax), HIPSHIFT_PACKED_SIGNS(__vmin),
    HIPSHIFT_PACKED_SIGNS(__vsad), HIPSHIFT_PACKED_TESTS(__vcmp), HIPSHIFT_PACKED_TESTS(__vset), __uhadd(...),
    __urhadd(...), __nv_bswap32(...), __lane_id(), __lanemask_eq(), __lanemask_ge(), __lanemask_gt(), __lanemask_le(),
    __lanemask_lt(), __isGlobal(...), __isShared(...), __isConstant(...), __isLocal(...), __isGridConstant(...),
    __nvvm_get_smem_pointer(...), double2uint(...);
HIPSHIFT_DPX(__viaddmax) HIPSHIFT_DPX(__viaddmin) HIPSHIFT_DPX(__vibmax) HIPSHIFT_DPX(__vibmin) HIPSHIFT_DPX(__vimax)
HIPSHIFT_DPX(__vimin) HIPSHIFT_DPX(__vimax3) HIPSHIFT_DPX(__vimin3)
template <class A, class B, class Sum> Sum __dp2a_lo(A, B, Sum);
template <class A, class B, class Sum> Sum __dp2a_hi(A, B, Sum);
unsigned short __nv_bswap16(...);
int __uni_sync(...), __isnan(...), __isnanf(...), __isinf(...), __isinff(...), __finite(...), __finitef(...),
    __signbit(...), __signbitf(...), double2int(...);
long long llmin(...), llmax(...), double2ll(...);
unsigned long long ullmin(...), ullmax(...), double2ull(...), __nv_bswap64(...);
size_t __cvta_generic_to_constant(...), __cvta_generic_to_local(...), __cvta_generic_to_grid_constant(...);
void *__cvta_shared_to_generic(...), *__cvta_global_to_generic(...), *__cvta_constant_to_generic(...),
    *__cvta_local_to_generic(...);
HIPSHIFT_MATH1(j0) HIPSHIFT_MATH1(j1) HIPSHIFT_MATH1(y0) HIPSHIFT_MATH1(y1) HIPSHIFT_MATH1(cyl_bessel_i0)
HIPSHIFT_MATH1(cyl_bessel_i1)
float HIPSHIFT_ROUNDED(__fmaf_ieee), jnf(...), ynf(...), normf(...), rnormf(...), remquof(...), scalblnf(...),
    cuCabsf(...), cuCrealf(...), cuCimagf(...);
double HIPSHIFT_ROUNDED(__ull2double), jn(...), yn(...), rnorm(...), norm3d(...), rnorm3d(...), norm4d(...), rnorm4d(...),
    remquo(...), scalbln(...), fdivide(...), cuCabs(...), cuCreal(...), cuCimag(...);
float2 make_cuComplex(...), make_cuFloatComplex(...), cuCaddf(...), cuCsubf(...), cuCmulf(...), cuCdivf(...),
    cuCfmaf(...), cuConjf(...), cuComplexDoubleToFloat(...);
double2 make_cuDoubleComplex(...), cuCadd(...), cuCsub(...), cuCmul(...), cuCdiv(...), cuCfma(...), cuConj(...),
    cuComplexFloatToDouble(...);

#define HIPSHIFT_ALIKE(name) template <class T, class... More> T name(T, More...);
#define HIPSHIFT_ALIKE_BOTH(name, suffix) HIPSHIFT_ALIKE(name##suffix) HIPSHIFT_ALIKE(name##2##suffix)
#define HIPSHIFT_PAIR_TEST(name) HIPSHIFT_ALIKE(__h##name##2) bool __hb##name##2(...); unsigned __h##name##2_mask(...);
#define HIPSHIFT_HALF_TEST(name) HIPSHIFT_PAIR_TEST(name) HIPSHIFT_PAIR_TEST(name##u) bool __h##name##u(...);
#define HIPSHIFT_HALF_CASTS(T, name)                                                                              \
  T HIPSHIFT_DIRECTED(__uint2##name), HIPSHIFT_DIRECTED(__short2##name), HIPSHIFT_DIRECTED(__ushort2##name),      \
      HIPSHIFT_ROUNDED(__ll2##name), HIPSHIFT_ROUNDED(__ull2##name);                                              \
  signed char __##name##2char_rz(...); unsigned char __##name##2uchar_rz(...);                                    \
  short HIPSHIFT_ROUNDED(__##name##2short); unsigned short HIPSHIFT_ROUNDED(__##name##2ushort);                   \
  unsigned HIPSHIFT_ROUNDED(__##name##2uint);                                                                     \
  long long HIPSHIFT_ROUNDED(__##name##2ll); unsigned long long HIPSHIFT_ROUNDED(__##name##2ull);
#define HIPSHIFT_DIRECTED(name) name##_rz(...), name##_ru(...), name##_rd(...)
HIPSHIFT_ALIKE_BOTH(__hadd, _rn) HIPSHIFT_ALIKE_BOTH(__hsub, _rn) HIPSHIFT_ALIKE_BOTH(__hmul, _rn)
HIPSHIFT_ALIKE_BOTH(__hadd, _sat) HIPSHIFT_ALIKE_BOTH(__hsub, _sat) HIPSHIFT_ALIKE_BOTH(__hmul, _sat)
HIPSHIFT_ALIKE_BOTH(__hfma, _sat) HIPSHIFT_ALIKE_BOTH(__hfma, _relu) HIPSHIFT_ALIKE_BOTH(__hmax, _nan)
HIPSHIFT_ALIKE_BOTH(__hmin, _nan) HIPSHIFT_ALIKE(__hcmadd) HIPSHIFT_ALIKE(__hisnan2) HIPSHIFT_ALIKE(hexp10)
HIPSHIFT_ALIKE(hlog10) HIPSHIFT_ALIKE(htanh) HIPSHIFT_ALIKE(htanh_approx) HIPSHIFT_ALIKE(h2ceil) HIPSHIFT_ALIKE(h2floor)
HIPSHIFT_ALIKE(h2trunc) HIPSHIFT_ALIKE(h2exp10) HIPSHIFT_ALIKE(h2log2) HIPSHIFT_ALIKE(h2log10) HIPSHIFT_ALIKE(h2tanh)
HIPSHIFT_ALIKE(h2tanh_approx)
HIPSHIFT_HALF_TEST(eq) HIPSHIFT_HALF_TEST(ne) HIPSHIFT_HALF_TEST(ge) HIPSHIFT_HALF_TEST(gt) HIPSHIFT_HALF_TEST(le)
HIPSHIFT_HALF_TEST(lt)
HIPSHIFT_HALF_CASTS(__half, half) HIPSHIFT_HALF_CASTS(__nv_bfloat16, bfloat16)
}
