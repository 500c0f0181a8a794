// mma keeps subnormal operands and results.
#include <cstdint>
#include <cstdio>

__global__ void subnormal(float* out) {
  const uint32_t small = 1 + threadIdx.x / 4 % 3, zero = 0;
  float* d = out + threadIdx.x * 16;
  uint32_t half[2];
  asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%7,%7,%7,%7};"
      : "=f"(d[0]), "=f"(d[1]), "=f"(d[2]), "=f"(d[3]) : "r"(small), "r"(small << 24), "r"(0x40003c00), "f"(0.0f));
  asm("mma.sync.aligned.m16n8k8.row.col.f32.bf16.bf16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%7,%7,%7,%7};"
      : "=f"(d[4]), "=f"(d[5]), "=f"(d[6]), "=f"(d[7]) : "r"(small), "r"(small << 20), "r"(0x70003f80), "f"(0.0f));
  asm("mma.sync.aligned.m16n8k16.row.col.f32.e5m2.e4m3.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%7,%7,%7,%7};"
      : "=f"(d[8]), "=f"(d[9]), "=f"(d[10]), "=f"(d[11]) : "r"(small), "r"(small << 8), "r"(0x0338), "f"(0.0f));
  asm("mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0,%1}, {%2,%3}, {%4}, {%5,%5};"
      : "=r"(half[0]), "=r"(half[1]) : "r"(small), "r"(small << 24), "r"(0x30003c00), "r"(zero));
  for (int i = 0; i < 4; ++i) d[12 + i] = half[i / 2] >> i % 2 * 16 & 0xffff;
}

int main() {
  float *device, host[64][16];
  cudaMalloc(&device, sizeof host);
  subnormal<<<1, 64>>>(device);
  if (cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
  for (int thread = 0; thread < 64; thread += 21) {
    for (float value : host[thread]) printf(" %a", value);
    printf("\n");
  }
}
