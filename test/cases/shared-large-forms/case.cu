// The ways to write a kernel, and to declare its dynamic shared memory, where that is 80 KB.
#include <cstdio>
#include <type_traits>

constexpr int kWords = 20 * 1024, kBytes = 4 * kWords;
__managed__ int result;

extern __shared__ int atFileScope[];

__device__ void exchange(int* tile, int value) {
  tile[kWords - 1 - threadIdx.x] = value + threadIdx.x;
  __syncthreads();
  if (threadIdx.x == 0) result = tile[kWords - 64];
}

struct View {
  int* words = atFileScope;
};
struct Counted {
  int value;
  Counted(int first) : value(first) {}
  Counted(const Counted& other) : value(other.value) {}
};
struct Tile {
  int words[kWords];
};
template <class T>
struct Twice {
  static constexpr T value = 2;
};

__global__ void noParameters() { exchange(View().words, __func__[2]); }
static __global__ void unnamed(float, int value, int* = nullptr) { exchange(atFileScope, value); }
extern "C" __global__ void __launch_bounds__(64) copiedOnHost(const Counted counted) {
  extern __shared__ Tile tile[];
  exchange(tile->words, counted.value);
}

namespace inner {
template <class T, template <class> class Factor, class = std::enable_if_t<std::is_integral<T>::value>>
__global__ void lambdas(T value) {
  extern __shared__ int words[];
  const auto copying = [=] { return words + 0; };
  const auto referring = [&] { exchange(copying(), value * Factor<T>::value); };
  referring();
}
}  // namespace inner

template <int kFirst, class... Rest>
__global__ void pack(Rest... rest) {
  extern __shared__ int one[], other[];
  exchange(threadIdx.x % 2 ? one : other, (kFirst + ... + rest));
}

template <class T>
__global__ void special(int) {}
template <>
__global__ void special<cudaError_t>(int value) {
  exchange(atFileScope, -value);
}

#define DEFINE(name, offset)                 \
  __global__ void name##Kernel(int value) {  \
    extern __shared__ int inMacro[];         \
    exchange(inMacro, value + offset);       \
  }
DEFINE(first, 1000)
DEFINE(second, 2000)

// A warp waits for another, so each gets a wave.
__global__ void waits(int value) {
  extern __shared__ int mail[];
  volatile int* const flag = mail + kWords - 1;
  if (threadIdx.x == 0) *flag = 0;
  __syncthreads();
  if (threadIdx.x < 32) {
    while (*flag == 0) {
    }
    if (threadIdx.x == 0) result = *flag;
  } else if (threadIdx.x == 32) {
    *flag = value;
  }
}

template <class Kernel>
void allow(Kernel kernel, int bytes) {
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
}

void show(const char* what) {
  const int status = cudaGetLastError();
  cudaDeviceSynchronize();
  printf("%s: %d %d\n", what, status, result);
}

void (*const kTable[])(int) = {firstKernel, secondKernel};

int main() {
  allow(noParameters, kBytes);
  noParameters<<<1, 64, kBytes>>>();
  show("no parameters");
  allow(unnamed, kBytes);
  unnamed<<<1, 64, kBytes>>>(0.5f, 100);
  show("unnamed");
  allow(copiedOnHost, sizeof(Tile));
  copiedOnHost<<<1, 64, sizeof(Tile)>>>(200);
  show("copied on the host");
  allow(inner::lambdas<short, Twice>, kBytes);
  inner::lambdas<short, Twice><<<1, 64, kBytes>>>(150);
  show("lambdas");
  allow(pack<1, int, char>, kBytes);
  pack<1><<<1, 64, kBytes>>>(400, char(2));
  show("pack");
  allow(special<cudaError_t>, kBytes);
  special<cudaError_t><<<1, 64, kBytes>>>(500);
  show("specialisation");
  for (const auto kernel : kTable) {
    allow(kernel, kBytes);
    kernel<<<1, 64, kBytes>>>(7);
    show("from a table");
  }
  cudaFuncSetAttribute(waits, cudaFuncAttributeMaxDynamicSharedMemorySize, kBytes);
  waits<<<1, 64, kBytes>>>(600);
  show("waits");
}
