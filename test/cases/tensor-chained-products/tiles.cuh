// A small header library: its products serve any kernel, and its sums pass through classes that hide them.
#pragma once

#include <cuda_fp16.h>

#include <cstdint>

template <int kValue>
struct Size {
  __device__ constexpr operator int() const { return kValue; }
};

template <class T, int kSize>
struct View {
  T* first;
  __device__ T& operator()(int index) const { return first[index]; }
};
template <class T, int kSize>
__device__ Size<kSize> sizeOf(const View<T, kSize>&) { return {}; }

struct Halves {
  using Sum = float;
  static __device__ uint32_t word(int seed) {
    const __half2 pair = __floats2half2_rn((threadIdx.x * 7 + seed * 3) % 9 - 4.f, (threadIdx.x * 5 + seed) % 7 - 3.f);
    return *reinterpret_cast<const uint32_t*>(&pair);
  }
  static __device__ void multiply(Sum* c, const uint32_t* a, const uint32_t* b) {
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
  }
};

struct Bytes {
  using Sum = int;
  static __device__ uint32_t word(int seed) { return (threadIdx.x + 1) * 2654435761U * (2 * seed + 1); }
  static __device__ void multiply(Sum* c, const uint32_t* a, const uint32_t* b) {
    asm("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
  }
};

template <class Operation, class Sums>
__device__ void multiplyRow(Sums sums, const uint32_t* row) {
  const uint32_t address = __cvta_generic_to_shared(row);
  uint32_t a[4], b[2];
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
               : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3]) : "r"(address));
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0,%1}, [%2];" : "=r"(b[0]), "=r"(b[1]) : "r"(address));
#pragma unroll
  for (int tile = 0; tile < sizeOf(sums); tile += 4) Operation::multiply(&sums(tile), a, b);
}

template <class Operation, int kWarps>
__global__ void multiplyRows(float* out, int rounds) {
  __shared__ __align__(16) uint32_t rows[32 * kWarps][4];
  for (int i = 0; i < 4; ++i) rows[threadIdx.x][i] = Operation::word(i);
  __syncthreads();
  typename Operation::Sum sums[8] = {0, 0, 0, 0, 1, 2, 3, static_cast<typename Operation::Sum>(threadIdx.x)};
  const View<typename Operation::Sum, 8> view{sums};
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int step = 0; step < 6; ++step) {
      multiplyRow<Operation>(view, rows[(threadIdx.x * 3 + round + step) % (32 * kWarps)]);
      if (step == 2) view(5) += threadIdx.x % 3;
      if (step == 4 && threadIdx.x % 5 == 0) view(0) = view(7);
    }
  }
  for (int i = 0; i < 8; ++i) out[i * 128 + threadIdx.x] = sums[i];
}

template <class Operation, int kWarps>
void launchRows(float* out, int rounds) {
  auto kernel = &multiplyRows<Operation, kWarps>;
  kernel<<<1, 32 * kWarps>>>(out, rounds);
}
