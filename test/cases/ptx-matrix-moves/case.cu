// ldmatrix, stmatrix and movmatrix on scattered rows, with each kind of address. The second of four warps leaves early.
#include <cstdint>
#include <cstdio>

constexpr int kForms = 16, kThreads = 128;

__device__ uint32_t mix(uint32_t hash, uint32_t word) { return (hash ^ hash >> 15 ^ word) * 0x9e3779b1u; }

__global__ void moves(uint32_t* out) {
  __shared__ __align__(16) uint16_t tiles[4][40][8];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  if (warp == 1) return;
  uint16_t* tile = tiles[warp][0];
  for (int i = lane; i < 320; i += 32) tile[i] = mix(i, warp) >> 16;
  __syncwarp();
  uint16_t* row = tiles[warp][(lane * 13 + warp * 5) % 37];
  const uint64_t wide = __cvta_generic_to_shared(row);
  const uint32_t address = wide;
  uint32_t r[4] = {};
  int form = 0;
  auto loaded = [&] { out[form++ * kThreads + threadIdx.x] = mix(mix(mix(mix(0, r[0]), r[1]), r[2]), r[3]); };
  auto stored = [&] {
    __syncwarp();
    uint32_t hash = 0;
    for (int i = lane; i < 320; i += 32) hash = mix(hash, tile[i]);
    out[form++ * kThreads + threadIdx.x] = hash;
    for (uint32_t& word : r) word = mix(word, hash);
    __syncwarp();
  };

  // Lanes whose row is not asked for may hold any address.
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(r[0]) : "r"(lane < 8 ? address : 0x7ffff0));
  loaded();
  asm volatile("ldmatrix.sync.aligned.x2.m8n8.shared.b16 {%0,%1}, [%2+32];" : "=r"(r[0]), "=r"(r[1]) : "r"(address));
  loaded();
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared::cta.b16 {%0,%1,%2,%3}, [%4];"
               : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]) : "l"(wide));
  loaded();
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.b16 {%3,%1,%2,%0}, [%4];"
               : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]) : "l"(row));
  loaded();
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16 {%0}, [%1];" : "=r"(r[0]) : "r"(address));
  loaded();
  asm volatile("ldmatrix.sync.aligned.trans.m8n8.x2.b16 {%0,%1}, [%2+16];" : "=r"(r[0]), "=r"(r[1]) : "l"(row));
  loaded();
  r[0] = address;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0,%1,%2,%3}, [%0];"
               : "+r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]));
  loaded();
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(r[0]) : "r"(r[2]));
  loaded();
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(r[1]));
  loaded();
  __syncwarp();

  asm volatile("stmatrix.sync.aligned.m8n8.x1.shared.b16 [%0], {%1};" ::"r"(address), "r"(r[3]) : "memory");
  stored();
  asm volatile("stmatrix.sync.aligned.m8n8.x2.shared.b16 [%0+16], {%1,%2};" ::"r"(address), "r"(r[0]), "r"(r[1]) : "memory");
  stored();
  asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1,%2,%3,%4};"
               ::"r"(address), "r"(r[0]), "r"(r[1]), "r"(r[2]), "r"(r[3]) : "memory");
  stored();
  asm volatile("stmatrix.sync.aligned.m8n8.x4.b16 [%0], {%1,%2,%3,%4};"
               ::"l"(row), "r"(r[0]), "r"(r[1]), "r"(r[2]), "r"(r[3]) : "memory");
  stored();
  asm volatile("stmatrix.sync.aligned.m8n8.x1.trans.shared.b16 [%0], {%1};" ::"r"(address), "r"(r[3]) : "memory");
  stored();
  asm volatile("stmatrix.sync.aligned.m8n8.x2.trans.shared.b16 [%0], {%1,%2};" ::"l"(wide), "r"(r[0]), "r"(r[1]) : "memory");
  stored();
  asm volatile("stmatrix.sync.aligned.x4.trans.m8n8.shared.b16 [%0], {%1,%2,%3,%4};"
               ::"r"(address), "r"(r[0]), "r"(r[1]), "r"(r[2]), "r"(r[3]) : "memory");
  stored();
}

int main() {
  const char* names[kForms] = {"ldmatrix x1", "ldmatrix x2", "ldmatrix x4", "ldmatrix x4 generic", "ldmatrix x1 trans",
                               "ldmatrix x2 trans generic", "ldmatrix x4 trans", "movmatrix", "movmatrix in place",
                               "stmatrix x1", "stmatrix x2", "stmatrix x4", "stmatrix x4 generic", "stmatrix x1 trans",
                               "stmatrix x2 trans", "stmatrix x4 trans"};
  uint32_t *device, host[kForms][kThreads];
  cudaMalloc(&device, sizeof host);
  cudaMemset(device, 0, sizeof host);
  moves<<<1, kThreads>>>(device);
  if (cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
  for (int form = 0; form < kForms; ++form) {
    uint32_t hash = 0;
    for (uint32_t word : host[form]) hash = hash * 31 + word;
    printf("%s: %08x\n", names[form], hash);
  }
}
