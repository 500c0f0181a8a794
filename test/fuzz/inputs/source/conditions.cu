#ifndef G
#define G
#define A (B + 1 << 2)
#define CAT(a, ...) a##__VA_ARGS__
#if defined(__CUDA_ARCH__) && A >= 800 ? -1 : ~0 % 3 || __has_include(<cuda.h>)
CAT(cuda, Free)(0);
#elif defined USE_ROCM
#include <hip/hip_runtime.h>
#define WARP_SIZE 64
#else
#undef A
#pragma unroll
#endif
#endif // hipshift: ignore texture
