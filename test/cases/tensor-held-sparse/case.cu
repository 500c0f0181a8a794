// Sparse products whose sums are used between them, with metadata in either order. All sums are exact.
#include <cuda_fp16.h>

#include <cstdint>
#include <cstdio>

#define ANY_ORDER "mma.sp.sync.aligned.m16n8k32.row.col.f32.f16.f16.f32 "
#define OPERANDS "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9,%10,%11}, {%0,%1,%2,%3}, %12, "
#define FRAGMENTS "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]), "r"(b[2]), "r"(b[3])

__device__ uint32_t halves(int seed) {
  const __half2 pair = __floats2half2_rn((threadIdx.x * 7 + seed * 3) % 9 - 4.f, (threadIdx.x * 5 + seed) % 7 - 3.f);
  return *reinterpret_cast<const uint32_t*>(&pair);
}

// Of the twelve pairs of different positions, the first six rise.
__device__ uint32_t metadata(int seed, int pairs) {
  uint32_t word = 0;
  for (int i = 0; i < 8; ++i) word = word << 4 | (0x1236'7b48'9cdeULL >> 4 * ((threadIdx.x * 5 + seed + i * i) % pairs) & 15);
  return word;
}

__global__ void anyOrder(float* out, int rounds) {
  float sums[2][4] = {{1, 2, 3, float(threadIdx.x)}};
  for (int round = 0; round < rounds; ++round) {
    const uint32_t a[4] = {halves(round), halves(1), halves(2), halves(3)};
    const uint32_t b[4] = {halves(4), halves(5), halves(round + 6), halves(7)};
    const uint32_t positions = metadata(round, 12);
    asm(ANY_ORDER OPERANDS "0;" : "+f"(sums[0][0]), "+f"(sums[0][1]), "+f"(sums[0][2]), "+f"(sums[0][3]) : FRAGMENTS, "r"(positions));
    asm(ANY_ORDER OPERANDS "1;" : "+f"(sums[1][0]), "+f"(sums[1][1]), "+f"(sums[1][2]), "+f"(sums[1][3]) : FRAGMENTS, "r"(positions));
    if (threadIdx.x % 3 == 0) sums[1][2] += sums[0][1];
  }
  for (int i = 0; i < 8; ++i) out[i * 128 + threadIdx.x] = sums[i / 4][i % 4];
}

__global__ void bytes(float* out, int rounds) {
  int sums[4] = {4, 3, 2, 1};
  for (int round = 0; round < rounds; ++round) {
    const uint32_t word = (threadIdx.x + 1) * 2654435761U * (round + 1);
    const uint32_t a[4] = {word, word * 3, word * 5, word * 7}, b[4] = {word * 9, word * 11, word * 13, word * 15};
    asm("mma.sp.sync.aligned.m16n8k64.row.col.s32.s8.s8.s32 " OPERANDS "0;"
        : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3]) : FRAGMENTS, "r"(metadata(round, 6)));
  }
  for (int i = 0; i < 4; ++i) out[i * 128 + threadIdx.x] = sums[i];
}

// Dense and sparse products cannot hold one variable.
__global__ void mixed(float* out, int rounds) {
  float sums[4] = {};
  for (int round = 0; round < rounds; ++round) {
    const uint32_t a[4] = {halves(round), halves(1), halves(2), halves(3)};
    const uint32_t b[4] = {halves(4), halves(5), halves(round + 6), halves(7)};
    asm(ANY_ORDER OPERANDS "0;" : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3]) : FRAGMENTS, "r"(metadata(round, 6)));
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
  }
  for (int i = 0; i < 4; ++i) out[i * 128 + threadIdx.x] = sums[i];
}

void show(const char* name, float* out) {
  cudaDeviceSynchronize();
  uint32_t hash = 0;
  for (int i = 0; i < 1024; ++i) hash = hash * 31 + static_cast<int>(out[i]);
  std::printf("%s %08x\n", name, hash);
}

int main() {
  float* out;
  cudaMallocManaged(&out, 1024 * sizeof(float));
  anyOrder<<<1, 128>>>(out, 3);
  show("any order", out);
  bytes<<<1, 128>>>(out, 3);
  show("bytes", out);
  mixed<<<1, 128>>>(out, 2);
  show("mixed", out);
}
