// The PTX instructions wmma.load, wmma.mma and wmma.store, with and without strides. Three warps share their inputs.
#include <cstdint>
#include <cstdio>
#include <cuda_fp16.h>

constexpr int kForms = 7, kWords = 512;
struct __align__(32) Memory {
  __half halves[1024];
  uint32_t bfloats[512], bits[512];
  float floats[512];
  double doubles[128];
  uint32_t out[3][kForms][kWords];
};

#define R2 "{r0,r1}"
#define R4 "{r0,r1,r2,r3}"
#define R8 "{r0,r1,r2,r3,r4,r5,r6,r7}"
#define A8 "{a0,a1,a2,a3,a4,a5,a6,a7}"
#define B8 "{b0,b1,b2,b3,b4,b5,b6,b7}"
#define REGISTERS "{ .reg .b32 a<8>, b<8>, r<8>;"

__global__ void products(Memory* m) {
  __shared__ __align__(32) __half tile[256];
  for (int i = threadIdx.x; i < 256; i += blockDim.x) tile[i] = m->halves[i + 300];
  __syncthreads();
  uint32_t(*out)[kWords] = m->out[threadIdx.x / 32];
  asm volatile(REGISTERS
               "wmma.load.a.sync.aligned.row.m16n16k16.global.f16 " A8 ", [%1], %4;"
               "wmma.load.b.sync.aligned.m16n16k16.col.shared.f16 " B8 ", [%2];"
               "wmma.load.c.sync.aligned.col.m16n16k16.f32 " R8 ", [%3+32], 24;"
               "wmma.mma.sync.aligned.row.col.m16n16k16.f32.f32 " R8 "," A8 "," B8 "," R8 ";"
               "wmma.store.d.sync.aligned.row.m16n16k16.f32 [%0], " R8 "; }"
               ::"l"(out[0]), "l"(m->halves), "r"(uint32_t(__cvta_generic_to_shared(tile))), "l"(m->floats), "r"(32) : "memory");
  asm volatile(REGISTERS
               "wmma.load.a.sync.aligned.col.m8n32k16.f16 " A8 ", [%1];"
               "wmma.load.b.sync.aligned.row.m8n32k16.f16 " B8 ", [%1+64];"
               "wmma.load.c.sync.aligned.row.m8n32k16.f16 " R4 ", [%1];"
               "wmma.mma.sync.aligned.col.row.m8n32k16.f16.f16 " R4 "," A8 "," B8 "," R4 ";"
               "wmma.store.d.sync.aligned.col.m8n32k16.global.f16 [%0], " R4 ", 16; }"
               ::"l"(out[1]), "l"(m->halves) : "memory");
  asm volatile(REGISTERS
               "wmma.load.a.sync.aligned.row.m32n8k16.bf16 " A8 ", [%1];"
               "wmma.load.b.sync.aligned.row.m32n8k16.bf16 {b0,b1}, [%1+96];"
               "wmma.load.c.sync.aligned.row.m32n8k16.f32 " R8 ", [%2];"
               "wmma.mma.sync.aligned.row.row.m32n8k16.f32.bf16.bf16.f32 " R8 "," A8 ",{b0,b1}," R8 ";"
               "wmma.store.d.sync.aligned.col.m32n8k16.f32 [%0], " R8 "; }"
               ::"l"(out[2]), "l"(m->bfloats), "l"(m->floats) : "memory");
  asm volatile(REGISTERS
               "wmma.load.a.sync.aligned.row.m16n16k8.tf32 {a0,a1,a2,a3}, [%1];"
               "wmma.load.b.sync.aligned.row.m16n16k8.tf32 {b0,b1,b2,b3}, [%1+128];"
               "wmma.load.c.sync.aligned.row.m16n16k8.f32 " R8 ", [%1];"
               "wmma.mma.sync.aligned.row.row.m16n16k8.f32.tf32.tf32.f32 " R8 ",{a0,a1,a2,a3},{b0,b1,b2,b3}," R8 ";"
               "wmma.store.d.sync.aligned.row.m16n16k8.f32 [%0], " R8 "; }"
               ::"l"(out[3]), "l"(m->floats) : "memory");
  asm volatile(REGISTERS
               "wmma.load.a.sync.aligned.row.m16n16k16.u8 {a0,a1}, [%1];"
               "wmma.load.b.sync.aligned.row.m16n16k16.u8 {b0,b1}, [%1+256];"
               "wmma.mma.sync.aligned.row.row.m16n16k16.s32.u8.u8.s32.satfinite " R8 ",{a0,a1},{b0,b1},{%2,%2,%2,%2,%2,%2,%2,%2};"
               "wmma.store.d.sync.aligned.row.m16n16k16.s32 [%0], " R8 "; }"
               ::"l"(out[4]), "l"(m->bits), "r"(INT32_MAX - 260000) : "memory");
  asm volatile(REGISTERS
               "wmma.load.a.sync.aligned.row.m8n8k128.b1 {a0}, [%1];"
               "wmma.load.b.sync.aligned.col.m8n8k128.b1 {b0}, [%1+256], 256;"
               "wmma.load.c.sync.aligned.row.m8n8k128.s32 " R2 ", [%1];"
               "wmma.mma.and.popc.sync.aligned.row.col.m8n8k128.s32.b1.b1.s32 " R2 ",{a0},{b0}," R2 ";"
               "wmma.load.a.sync.aligned.row.m8n8k32.s4 {a0}, [%1];"
               "wmma.load.b.sync.aligned.col.m8n8k32.s4 {b0}, [%1+512];"
               "wmma.mma.sync.aligned.row.col.m8n8k32.s32.s4.s4.s32 " R2 ",{a0},{b0}," R2 ";"
               "wmma.store.d.sync.aligned.row.m8n8k32.s32 [%0], " R2 "; }"
               ::"l"(out[5]), "l"(m->bits) : "memory");
  asm volatile("{ .reg .f64 a, b, r<2>;"
               "wmma.load.a.sync.aligned.col.m8n8k4.f64 {a}, [%1];"
               "wmma.load.b.sync.aligned.col.m8n8k4.f64 {b}, [%1+256];"
               "wmma.load.c.sync.aligned.row.m8n8k4.f64 " R2 ", [%1+512];"
               "wmma.mma.sync.aligned.col.col.m8n8k4.rn.f64.f64.f64.f64 " R2 ",{a},{b}," R2 ";"
               "wmma.store.d.sync.aligned.row.m8n8k4.f64 [%0], " R2 "; }"
               ::"l"(out[6]), "l"(m->doubles) : "memory");
}

int main() {
  static Memory host;
  uint32_t state = 1;
  auto bits = [&] { return state = (state ^ state >> 15) * 0x9e3779b1u + 1; };
  auto odd = [&] { return float(int(bits() >> 29) * 2 - 7); };
  for (__half& value : host.halves) value = __float2half(odd());
  for (uint32_t& value : host.bfloats) value = 0x3f803f80 | (bits() & 0x80608060);
  for (uint32_t& value : host.bits) value = bits();
  for (float& value : host.floats) value = odd() + 0.5f;
  for (double& value : host.doubles) value = bits() / 7.0;
  Memory* device;
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(device, &host, sizeof host, cudaMemcpyHostToDevice);
  products<<<1, 96>>>(device);
  if (cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
  const char* names[kForms] = {"f16 to f32", "f16", "bf16", "tf32", "u8", "b1 and s4", "f64"};
  for (int form = 0; form < kForms; ++form) {
    printf("%s:", names[form]);
    for (const auto& warp : host.out) {
      uint32_t hash = 0;
      for (uint32_t word : warp[form]) hash = (hash ^ hash >> 15 ^ word) * 0x9e3779b1u;
      printf(" %08x", hash);
    }
    printf("\n");
  }
}
