// Kernels that touch their accumulators between products in many ways. All sums are exact.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdint>
#include <cstdio>

constexpr int kThreads = 128;

#define PRODUCT "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"

__device__ uint32_t halves(int seed) {
  const __half2 pair = __floats2half2_rn((threadIdx.x * 7 + seed * 3) % 9 - 4.f, (threadIdx.x * 5 + seed) % 7 - 3.f);
  return *reinterpret_cast<const uint32_t*>(&pair);
}
__device__ uint32_t bfloats(int seed) {
  const __nv_bfloat162 pair = __floats2bfloat162_rn((threadIdx.x * 3 + seed) % 11 - 5.f, (threadIdx.x + seed) % 5 - 2.f);
  return *reinterpret_cast<const uint32_t*>(&pair);
}
#define FRAGMENTS(make, seed)                                                       \
  const uint32_t a[4] = {make(seed), make(seed + 1), make(seed + 2), make(seed + 3)}; \
  const uint32_t b[2] = {make(seed + 4), make(seed + 5)}

template <class Sum>
__device__ void store(float* out, const Sum* sums, int count) {
  for (int i = 0; i < count; ++i) out[i * kThreads + threadIdx.x] = sums[i];
}

__global__ void rescaled(float* out, int rounds) {
  float sums[2][4] = {{1, 2, 3, float(threadIdx.x)}};
  for (int round = 0; round < rounds; ++round) {
    FRAGMENTS(halves, round);
#pragma unroll
    for (int i = 0; i < 2; ++i)
      asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 " PRODUCT
          : "+f"(sums[i][0]), "+f"(sums[i][1]), "+f"(sums[i][2]), "+f"(sums[i][3])
          : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
    if (round == 1) continue;
    if (threadIdx.x % 3 == 0) sums[0][1] *= 2;
    sums[1][2] += sums[0][3];
  }
  if (threadIdx.x == 77) return;
  store(out, &sums[0][0], 8);
}

template <class T, int kSize>
struct Pack {
  T items[kSize];
  __device__ T& operator[](int index) { return items[index]; }
  __device__ const T& operator[](int index) const { return items[index]; }
};

__device__ void multiplyPacks(Pack<float, 4>& tile, const Pack<uint32_t, 4>& left, Pack<uint32_t, 2> right) {
  float* sums = reinterpret_cast<float*>(&tile);
  asm("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 " PRODUCT
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "r"(right[0]), "r"(right[1]));
}

template <int kTiles>
__global__ void throughLambdas(float* out, int rounds) {
  Pack<Pack<float, 4>, kTiles> sums;
  const auto clear = [&] {
    for (int i = 0; i < 4 * kTiles; ++i) reinterpret_cast<float*>(&sums)[i] = i;
  };
  const auto step = [&](int round) {
    for (int i = 0; i < kTiles; ++i)
      multiplyPacks(sums[i], {{bfloats(round), bfloats(i), bfloats(3), bfloats(4)}}, {{bfloats(5), bfloats(round + i)}});
    if (round == 2) {
      sums[0][round] -= threadIdx.x;
    }
  };
  clear();
  for (int round = 0; round < rounds; ++round) {
    step(round);
    if (round == 0) {
      out[8 * kThreads + threadIdx.x] = sums[0][3];
      clear();
    }
  }
  store(out, &sums[0][0], 4 * kTiles);
}

__global__ void bytes(float* out, int rounds) {
  int sums[8] = {};
  int* second = sums + 4;
  for (int round = 0; round < rounds; ++round) {
    const uint32_t word = (threadIdx.x + 1) * 2654435761U * (round + 1);
    const uint32_t a[4] = {word, word * 3, word * 5, word * 7}, b[2] = {word * 9, word * 11};
    asm("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 " PRODUCT
        : "+r"(second[0]), "+r"(second[1]), "+r"(second[2]), "+r"(second[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
  }
  store(out, sums, 8);
}

__global__ void loadedFragments(float* out, int rounds) {
  __shared__ __align__(16) uint32_t rows[kThreads][4];
  for (int i = 0; i < 4; ++i) rows[threadIdx.x][i] = halves(i);
  __syncthreads();
  float sums[4] = {};
  for (int round = 0; round < rounds; ++round) {
    const uint32_t row = __cvta_generic_to_shared(rows[(threadIdx.x * 3 + round) % kThreads]);
    uint32_t left[4], right[2], seen[2];
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                 : "=r"(left[0]), "=r"(left[1]), "=r"(left[2]), "=r"(left[3]) : "r"(row));
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0,%1}, [%2];" : "=r"(right[0]), "=r"(right[1]) : "r"(row));
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0,%1}, [%2];" : "=r"(seen[0]), "=r"(seen[1]) : "r"(row));
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 " PRODUCT
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "r"(right[0]), "r"(right[1]));
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 " PRODUCT
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "r"(seen[0]), "r"(seen[1]));
    out[4 * kThreads + threadIdx.x] += seen[1] % 1000;
  }
  store(out, sums, 4);
}

// From here on, the sums cannot be held.
__global__ void keptPointer(float* out, int rounds) {
  float sums[4] = {};
  float* kept = &sums[threadIdx.x % 4];
  for (int round = 0; round < rounds; ++round) {
    FRAGMENTS(halves, round);
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 " PRODUCT
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
    *kept += 1;
  }
  store(out, sums, 4);
}

__global__ void misaligned(float* out, int rounds) {
  float sums[8] = {};
  for (int round = 0; round < rounds; ++round) {
    FRAGMENTS(halves, round);
    float* tile = sums + 2 * (round % 2);
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 " PRODUCT
        : "+f"(tile[0]), "+f"(tile[1]), "+f"(tile[2]), "+f"(tile[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
  }
  store(out, sums, 8);
}

__global__ void roundsByWarp(float* out, int rounds) {
  float sums[4] = {};
  int left = rounds;
  const auto shorten = [&] { --left; };
  if (threadIdx.x / 32 == 1) shorten();
  for (; left > 0; --left) {
    FRAGMENTS(halves, left);
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 " PRODUCT
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
  }
  store(out, sums, 4);
}

__global__ void warpLeaves(float* out, int rounds) {
  float sums[4] = {};
  for (int round = 0; round < rounds; ++round) {
    FRAGMENTS(halves, round);
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 " PRODUCT
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
    if (threadIdx.x / 32 == round) break;
  }
  store(out, sums, 4);
}

#define RUN(kernel)                                                          \
  cudaMemset(out, 0, kCount * sizeof(float));                                \
  kernel<<<1, kThreads>>>(out, 4);                                           \
  cudaDeviceSynchronize();                                                   \
  print(#kernel, out)

constexpr int kCount = 9 * kThreads;

void print(const char* name, const float* out) {
  uint32_t hash = 0;
  for (int i = 0; i < kCount; ++i) hash = hash * 31 + static_cast<int>(out[i]);
  std::printf("%s %08x\n", name, hash);
}

int main() {
  float* out;
  cudaMallocManaged(&out, kCount * sizeof(float));
  RUN(rescaled);
  RUN(throughLambdas<1>);
  RUN(throughLambdas<2>);
  RUN(bytes);
  RUN(loadedFragments);
  RUN(keptPointer);
  RUN(misaligned);
  RUN(roundsByWarp);
  RUN(warpLeaves);
}
