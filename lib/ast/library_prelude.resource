// Stands in for the standard library and PyTorch where their headers are absent.
#define NULL __null
#define assert(...) ((void)(__VA_ARGS__))
using size_t = unsigned long; using ptrdiff_t = long; using uintptr_t = unsigned long; using uint = unsigned;
using int8_t = signed char; using int16_t = short; using int32_t = int; using int64_t = long;
using uint8_t = unsigned char; using uint16_t = unsigned short; using uint32_t = unsigned; using uint64_t = unsigned long;
struct FILE;
extern FILE *stdout, *stderr;
extern "C" __host__ __device__ int printf(const char*, ...);
extern "C" int fprintf(FILE*, const char*, ...);
struct __half { unsigned short bits; __half() = default; __host__ __device__ __half(float); __host__ __device__ operator float() const; };
struct __half2 { __half x, y; };
using half = __half; using half2 = __half2; using __nv_bfloat16 = __half; using __nv_bfloat162 = __half2;

namespace std {
using ::size_t, ::int8_t, ::int16_t, ::int32_t, ::int64_t, ::uint8_t, ::uint16_t, ::uint32_t, ::uint64_t, ::printf;
using string = Anything;
extern Anything cout, cerr, endl;
template <class...> using vector = Anything;
template <class...> using tuple = Anything;
template <class...> using pair = Anything;
template <class...> using optional = Anything;
}

namespace at {
struct Tensor : Anything {
  using Anything::Anything;
  template <class T = void> T* data_ptr() const;
  long size(long) const, stride(long) const, numel() const, dim() const;
  Tensor contiguous() const;
  Anything options() const, sizes() const, device() const, scalar_type() const;
};
using Half = __half; using BFloat16 = __half;
}
namespace c10 { using namespace at; using std::optional; }
namespace torch { using namespace at; }
#define TORCH_CHECK(...) Anything(__VA_ARGS__)
#define HIPSHIFT_DISPATCH(type, name, ...) [&] { using scalar_t = float; return __VA_ARGS__(); }()
#define AT_DISPATCH_FLOATING_TYPES HIPSHIFT_DISPATCH
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF HIPSHIFT_DISPATCH
#define AT_DISPATCH_INTEGRAL_TYPES HIPSHIFT_DISPATCH
#define AT_DISPATCH_ALL_TYPES HIPSHIFT_DISPATCH
#define AT_DISPATCH_FLOATING_TYPES_AND(a, ...) HIPSHIFT_DISPATCH(__VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND(a, ...) HIPSHIFT_DISPATCH(__VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND2(a, b, ...) HIPSHIFT_DISPATCH(__VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND2(a, b, ...) HIPSHIFT_DISPATCH(__VA_ARGS__)
