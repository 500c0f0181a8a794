// The instructions that CUDA C++ has no function for. They need compute capability 8.0.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

// The same instruction; newer toolkits are faster if told that the positions in the metadata rise.
#if CUDART_VERSION >= 12050
#define NIBBLES_MMA_SP "mma.sp::ordered_metadata"
#else
#define NIBBLES_MMA_SP "mma.sp"
#endif

namespace nibbles {

// (value & mask) | bits
__device__ inline uint32_t maskAndSet(uint32_t value, uint32_t mask, uint32_t bits) {
  constexpr int kTruthTable = (0xf0 & 0xcc) | 0xaa;
  uint32_t result;
  asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(result) : "r"(value), "r"(mask), "r"(bits), "n"(kTruthTable));
  return result;
}

__device__ inline uint32_t sharedAddress(const void* pointer) {
  return static_cast<uint32_t>(__cvta_generic_to_shared(pointer));
}

// Starts a copy of 16 bytes to shared memory. If the source is not `present`, zeros arrive instead.
__device__ inline void copyAsync(void* shared, const void* global, bool present = true) {
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
               :
               : "r"(sharedAddress(shared)), "l"(global), "r"(present ? 16 : 0)
               : "memory");
}

__device__ inline void commitCopies() { asm volatile("cp.async.commit_group;" ::: "memory"); }

// Waits for all of this thread's groups of copies but the kPending newest.
template <int kPending>
__device__ inline void awaitCopies() {
  asm volatile("cp.async.wait_group %0;" : : "n"(kPending) : "memory");
}

// Loads four 8 x 8 matrices of 16-bit elements. Lane 8 * i + r names row r of matrix i.
__device__ inline void loadMatrices(uint32_t (&fragment)[4], const void* sharedRow) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(fragment[0]), "=r"(fragment[1]), "=r"(fragment[2]), "=r"(fragment[3])
               : "r"(sharedAddress(sharedRow))
               : "memory");
}

// sums (16 x 8) += a (16 x 32, 2:4 sparse) * b (32 x 8). Of every four lanes, pair kSelector holds the metadata.
template <int kSelector>
__device__ inline void multiplySparse(float (&sums)[4], const uint32_t (&a)[4], const uint32_t (&b)[4],
                                      uint32_t metadata) {
  asm volatile(NIBBLES_MMA_SP
               ".sync.aligned.m16n8k32.row.col.f32.f16.f16.f32 "
               "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9, %10, %11}, {%0, %1, %2, %3}, %12, %13;"
               : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]), "r"(b[2]), "r"(b[3]), "r"(metadata),
                 "n"(kSelector));
}

}  // namespace nibbles
