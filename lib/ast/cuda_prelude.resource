// What nvcc declares unasked, as far as a parse needs it.
#pragma clang system_header
#define __CUDACC__ 1
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __forceinline__ inline
#define __grid_constant__
#define __launch_bounds__(...)
#define __align__(n) __attribute__((aligned(n)))

// Converts to and from everything, so that an expression survives whose real type is unknown.
struct Anything {
  Anything() = default;
  template <class... A> __host__ __device__ constexpr Anything(const A&...) {}
  template <class T> __host__ __device__ operator T() const;
  template <class... A> __host__ __device__ Anything operator()(A&&...) const;
  template <class T> __host__ __device__ Anything& operator[](T) const;
};
#define HIPSHIFT_OPERATOR(op) __host__ __device__ Anything operator op(const Anything&, const Anything&);
HIPSHIFT_OPERATOR(+) HIPSHIFT_OPERATOR(-) HIPSHIFT_OPERATOR(*) HIPSHIFT_OPERATOR(/) HIPSHIFT_OPERATOR(<<)

#define HIPSHIFT_VECTORS(name, T) \
  struct name##1 { T x; }; struct name##2 { T x, y; }; struct name##3 { T x, y, z; }; struct name##4 { T x, y, z, w; };
HIPSHIFT_VECTORS(char, char) HIPSHIFT_VECTORS(uchar, unsigned char) HIPSHIFT_VECTORS(short, short)
HIPSHIFT_VECTORS(ushort, unsigned short) HIPSHIFT_VECTORS(int, int) HIPSHIFT_VECTORS(uint, unsigned)
HIPSHIFT_VECTORS(float, float) HIPSHIFT_VECTORS(double, double)
struct dim3 {
  unsigned x, y, z;
  __host__ __device__ constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
extern const __device__ dim3 threadIdx, blockIdx, blockDim, gridDim;
extern "C" int cudaConfigureCall(Anything, Anything, Anything = 0, Anything = 0);
extern "C" int __cudaPushCallConfiguration(Anything, Anything, Anything = 0, Anything = 0);
__device__ void __syncthreads();
