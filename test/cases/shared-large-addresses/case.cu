// 32-bit shared addresses in a kernel whose dynamic shared memory fits in one launch and not in the next, beside a static
// array, and in a kernel that shares its helpers and never asks for more.
#include <cstdint>
#include <cstdio>
#include <vector>

__device__ inline uint32_t byIntrinsic(const void* pointer) { return __cvta_generic_to_shared(pointer); }
__device__ inline uint32_t byAssembly(const void* pointer) {
  uint32_t address;
  asm("{ .reg .u64 wide; cvta.to.shared.u64 wide, %1; cvt.u32.u64 %0, wide; }" : "=r"(address) : "l"(pointer));
  return address;
}
__device__ inline void copy16(uint32_t target, const void* source) {
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(target), "l"(source) : "memory");
}
__device__ __noinline__ uint32_t loadWord(uint32_t address) {
  uint32_t word;
  asm volatile("ld.shared.u32 %0, [%1+4];" : "=r"(word) : "r"(address - 4) : "memory");
  return word;
}
__device__ __noinline__ uint32_t* dynamicWords() {
  extern __shared__ uint32_t words[];
  return words;
}

constexpr int kThreads = 128, kResults = 8;

__device__ void work(const uint32_t* input, uint32_t* output, int count) {
  __shared__ __align__(16) uint32_t fixed[4 * kThreads];
  uint32_t* const tile = dynamicWords();
  const int thread = threadIdx.x;
  for (int word = 4 * thread; word < count; word += 4 * kThreads) copy16(byIntrinsic(tile) + 4 * word, input + word);
  copy16(byAssembly(fixed + 4 * thread), input + 4 * thread + 64);
  asm volatile("cp.async.wait_all;" ::: "memory");
  __syncthreads();

  uint32_t* const mine = output + kResults * (blockIdx.x * kThreads + thread);
  uint32_t a, b, c, d;
  const uint32_t row = byAssembly(tile + count - 4 * (thread + 1));
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
               : "=r"(a), "=r"(b), "=r"(c), "=r"(d) : "r"(row) : "memory");
  mine[0] = a + 3 * b + 5 * c + 7 * d;
  // The rows of one matrix lie in both kinds of memory.
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0,%1}, [%2];"
               : "=r"(a), "=r"(b) : "r"(thread % 2 ? row : byIntrinsic(fixed + 4 * thread)) : "memory");
  mine[1] = a + 3 * b;
  mine[2] = loadWord(byIntrinsic(thread % 3 ? tile + count - 1 - thread : fixed + thread));
  mine[3] = *static_cast<uint32_t*>(__cvta_shared_to_generic(row + 8));
  mine[4] = __isShared(tile + count - 1) + 2 * __isShared(fixed) + 4 * __isShared(input) + 8 * __isGlobal(tile);
  asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(mine[5]));
  __syncthreads();

  asm volatile("st.shared.u32 [%0], %1;" ::"r"(byIntrinsic(tile + count / 2 + thread)), "r"(thread * thread) : "memory");
  // These threads end before the others' barrier.
  if (thread >= 80) return;
  __syncthreads();
  mine[6] = tile[count / 2 + 79 - thread];
  mine[7] = byIntrinsic(tile + count) - byAssembly(tile);
}

__global__ void large(const uint32_t* input, uint32_t* output, int count) { work(input, output, count); }
__global__ void small(const uint32_t* input, uint32_t* output) { work(input, output, 2048); }

__global__ void count(uint32_t* output, int words) {
  extern __shared__ uint32_t counters[];
  for (int word = threadIdx.x; word < words; word += kThreads) counters[word] = 0;
  __syncthreads();
  atomicAdd(counters + words - 1 - threadIdx.x % 4, threadIdx.x);
  atomicAdd(reinterpret_cast<float*>(&counters) + words - 5, 0.5f);
  asm volatile("red.shared.max.u32 [%0], %1;" ::"r"(byIntrinsic(counters + words - 6)), "r"(threadIdx.x) : "memory");
  __syncthreads();
  output[threadIdx.x * kResults] = counters[words - 1 - threadIdx.x];
}

int main() {
  constexpr int kMost = 24 * 1024, kBlocks = 3;
  std::vector<uint32_t> host(kMost);
  for (int word = 0; word < kMost; ++word) host[word] = word * 2654435761u;
  uint32_t *input, *output;
  cudaMalloc(&input, 4 * kMost);
  cudaMemcpy(input, host.data(), 4 * kMost, cudaMemcpyHostToDevice);
  host.resize(kBlocks * kThreads * kResults);
  cudaMalloc(&output, 4 * host.size());
  cudaMemset(output, 0, 4 * host.size());
  const auto show = [&](const char* what, int words) {
    printf("%s %d: %d", what, words, int(cudaGetLastError()));
    cudaMemcpy(host.data(), output, 4 * host.size(), cudaMemcpyDeviceToHost);
    cudaMemset(output, 0, 4 * host.size());
    for (int result = 0; result < kResults; ++result) {
      uint32_t hash = 0;
      for (size_t at = result; at < host.size(); at += kResults) hash = hash * 31 + host[at];
      printf(" %08x", hash);
    }
    printf("\n");
  };
  for (const int words : {2048, kMost, 16 * 1024, 4096}) {
    cudaFuncSetAttribute(large, cudaFuncAttributeMaxDynamicSharedMemorySize, 4 * words);
    large<<<kBlocks, kThreads, 4 * words>>>(input, output, words);
    show("large", words);
    cudaFuncSetAttribute(count, cudaFuncAttributeMaxDynamicSharedMemorySize, 4 * words);
    count<<<1, kThreads, 4 * words>>>(output, words);
    show("count", words);
  }
  small<<<kBlocks, kThreads, 8192>>>(input, output);
  show("small", 2048);
}
