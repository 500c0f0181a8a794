// Runs each matrix instruction of the target on small whole numbers and prints a hash of its result registers.
// matrix_cores.txt has what AMD's published layouts, named in docs/tensor-cores.md, give for the same numbers.
#include <hip/hip_runtime.h>

#include <cstdint>
#include <cstdio>

enum Format { I4, I8, Fp8, Bf8, F16, Bf16, F32, I32, F64 };
__device__ constexpr int bitsOf(Format format) {
  return format == I4 ? 4 : format < F16 ? 8 : format < F32 ? 16 : format < F64 ? 32 : 64;
}

__device__ uint32_t scramble(int operand, int lane, int index) {
  const uint32_t seed = (operand * 4096 + lane * 64 + index + 1) * 2654435761u;
  return (seed ^ seed >> 15) * 2654435761u >> 16;
}

__device__ uint64_t encode(Format format, int value) {
  const int size = abs(value), sign = value < 0 ? 0x80 : 0;
  switch (format) {
#ifdef __gfx942__
    case Fp8: return sign | 0x4c484000 >> 8 * size & 0xff;
    case Bf8: return sign | 0x46444000 >> 8 * size & 0xff;
#else
    case Fp8: return sign | 0x44403800 >> 8 * size & 0xff;
    case Bf8: return sign | 0x42403c00 >> 8 * size & 0xff;
#endif
    case F16: return __builtin_bit_cast(uint16_t, _Float16(value));
    case Bf16: return __float_as_uint(value) >> 16;
    case F32: return __float_as_uint(value);
    case F64: return __double_as_longlong(value);
    default: return value & ((uint64_t{1} << bitsOf(format)) - 1);
  }
}

// Registers full of numbers from -3 to 3, for an operand of any type.
struct Operand {
  uint64_t words[16] = {};
  __device__ __attribute__((noinline)) Operand(Format format, int operand, int lane = threadIdx.x) {
    for (int bit = 0; bit < 1024; bit += bitsOf(format))
      words[bit / 64] |= encode(format, int(scramble(operand, lane, bit / bitsOf(format)) % 7) - 3) << bit % 64;
  }
  template <class Type>
  __device__ operator Type() const {
    Type value;
    __builtin_memcpy(&value, words, sizeof value);
    return value;
  }
};

__device__ int positions() {
  uint32_t nibbles = 0;
  for (int index = 0; index < 8; ++index)
    nibbles |= (0xed9c84 >> scramble(3, threadIdx.x, index) % 6 * 4 & 15) << 4 * index;
  return nibbles;
}

__device__ __attribute__((noinline)) void printHash(const char* name, const uint32_t* words, int count) {
  uint32_t hash = 0;
  for (int index = 0; index < count; ++index)
    hash += (words[index] ^ words[index] >> 16) * (2 * scramble(4, threadIdx.x, index) + 1);
  for (int distance = 1; distance < warpSize; distance *= 2) hash += __shfl_xor(hash, distance);
  if (threadIdx.x == 0) printf("%s: %08x\n", name, hash);
}

template <class Result>
__device__ void print(const char* name, Result result) {
  uint32_t words[sizeof result / 4];
  __builtin_memcpy(words, &result, sizeof result);
  printHash(name, words, sizeof result / 4);
}

#define RUN(name, fields, ...) print(#name "(" fields ")", __builtin_amdgcn_##name(__VA_ARGS__))
#define DENSE(name, a, b, c, ...) RUN(name, #__VA_ARGS__, Operand(a, 0), Operand(b, 1), Operand(c, 2), __VA_ARGS__)
#define SPARSE(name, a, b, c, ...) \
  RUN(name, #__VA_ARGS__, Operand(a, 0), Operand(b, 1), Operand(c, 2), positions(), __VA_ARGS__)
#define REPEATED(format, operand) Operand(format, operand, threadIdx.x % 16)
#define WMMA(name, ab, c) RUN(name, "", REPEATED(ab, 0), REPEATED(ab, 1), Operand(c, 2))
#define SHORT_WMMA(name, abc, high) RUN(name, #high, REPEATED(abc, 0), REPEATED(abc, 1), Operand(abc, 2), high)
#define INTEGER_WMMA(name, ab, signedA, signedB) \
  RUN(name, #signedA ", " #signedB, signedA, REPEATED(ab, 0), signedB, REPEATED(ab, 1), Operand(I32, 2), false)
#define SPLIT_WMMA(name, a, b, c) RUN(name, "", Operand(a, 0), Operand(b, 1), Operand(c, 2))
#define SWMMAC(name, a, b, c) RUN(name, "", Operand(a, 0), Operand(b, 1), Operand(c, 2), positions())
#define INTEGERS(name, ab, signedA, signedB, ...) \
  RUN(name, #signedA ", " #signedB, signedA, Operand(ab, 0), signedB, Operand(ab, 1), Operand(I32, 2), __VA_ARGS__)

__global__ void instructions(unsigned activeLanes) {
  if (threadIdx.x >= activeLanes) return;
#if defined(__gfx90a__)
  DENSE(mfma_f32_32x32x1f32, F32, F32, F32, 0, 0, 0);
  DENSE(mfma_f32_16x16x1f32, F32, F32, F32, 0, 0, 0);
  DENSE(mfma_f32_4x4x1f32, F32, F32, F32, 0, 0, 0);
  DENSE(mfma_f32_32x32x2f32, F32, F32, F32, 0, 0, 0);
  DENSE(mfma_f32_16x16x4f32, F32, F32, F32, 0, 0, 0);
  DENSE(mfma_f32_32x32x4f16, F16, F16, F32, 0, 0, 0);
  DENSE(mfma_f32_16x16x4f16, F16, F16, F32, 0, 0, 0);
  DENSE(mfma_f32_4x4x4f16, F16, F16, F32, 0, 0, 0);
  DENSE(mfma_f32_32x32x8f16, F16, F16, F32, 0, 0, 0);
  DENSE(mfma_f32_16x16x16f16, F16, F16, F32, 0, 0, 0);
  DENSE(mfma_f32_32x32x2bf16, Bf16, Bf16, F32, 0, 0, 0);
  DENSE(mfma_f32_16x16x2bf16, Bf16, Bf16, F32, 0, 0, 0);
  DENSE(mfma_f32_4x4x2bf16, Bf16, Bf16, F32, 0, 0, 0);
  DENSE(mfma_f32_32x32x4bf16, Bf16, Bf16, F32, 0, 0, 0);
  DENSE(mfma_f32_16x16x8bf16, Bf16, Bf16, F32, 0, 0, 0);
  DENSE(mfma_f32_32x32x4bf16_1k, Bf16, Bf16, F32, 0, 0, 0);
  DENSE(mfma_f32_16x16x4bf16_1k, Bf16, Bf16, F32, 0, 0, 0);
  DENSE(mfma_f32_4x4x4bf16_1k, Bf16, Bf16, F32, 0, 0, 0);
  DENSE(mfma_f32_32x32x8bf16_1k, Bf16, Bf16, F32, 0, 0, 0);
  DENSE(mfma_f32_16x16x16bf16_1k, Bf16, Bf16, F32, 0, 0, 0);
  DENSE(mfma_i32_32x32x4i8, I8, I8, I32, 0, 0, 0);
  DENSE(mfma_i32_16x16x4i8, I8, I8, I32, 0, 0, 0);
  DENSE(mfma_i32_4x4x4i8, I8, I8, I32, 0, 0, 0);
  DENSE(mfma_i32_32x32x8i8, I8, I8, I32, 0, 0, 0);
  DENSE(mfma_i32_16x16x16i8, I8, I8, I32, 0, 0, 0);
  DENSE(mfma_f64_16x16x4f64, F64, F64, F64, 0, 0, 0);
  DENSE(mfma_f64_4x4x4f64, F64, F64, F64, 0, 0, 0);
  DENSE(mfma_f32_4x4x4f16, F16, F16, F32, 3, 5, 0);
  DENSE(mfma_f32_16x16x4f16, F16, F16, F32, 1, 1, 3);
  DENSE(mfma_f32_32x32x4f16, F16, F16, F32, 0, 0, 2);
  DENSE(mfma_f32_16x16x1f32, F32, F32, F32, 2, 3, 6);
#elif defined(__gfx942__)
  DENSE(mfma_i32_16x16x32_i8, I8, I8, I32, 0, 0, 0);
  DENSE(mfma_i32_32x32x16_i8, I8, I8, I32, 0, 0, 0);
  DENSE(mfma_f32_16x16x8_xf32, F32, F32, F32, 0, 0, 0);
  DENSE(mfma_f32_32x32x4_xf32, F32, F32, F32, 0, 0, 0);
  DENSE(mfma_f32_16x16x32_bf8_bf8, Bf8, Bf8, F32, 0, 0, 0);
  DENSE(mfma_f32_16x16x32_bf8_fp8, Bf8, Fp8, F32, 0, 0, 0);
  DENSE(mfma_f32_16x16x32_fp8_bf8, Fp8, Bf8, F32, 0, 0, 0);
  DENSE(mfma_f32_16x16x32_fp8_fp8, Fp8, Fp8, F32, 0, 0, 0);
  DENSE(mfma_f32_32x32x16_bf8_bf8, Bf8, Bf8, F32, 0, 0, 0);
  DENSE(mfma_f32_32x32x16_bf8_fp8, Bf8, Fp8, F32, 0, 0, 0);
  DENSE(mfma_f32_32x32x16_fp8_bf8, Fp8, Bf8, F32, 0, 0, 0);
  DENSE(mfma_f32_32x32x16_fp8_fp8, Fp8, Fp8, F32, 0, 0, 0);
  SPARSE(smfmac_f32_16x16x32_f16, F16, F16, F32, 0, 0);
  SPARSE(smfmac_f32_16x16x32_bf16, Bf16, Bf16, F32, 0, 0);
  SPARSE(smfmac_i32_16x16x64_i8, I8, I8, I32, 0, 0);
  SPARSE(smfmac_f32_16x16x64_bf8_bf8, Bf8, Bf8, F32, 0, 0);
  SPARSE(smfmac_f32_16x16x64_bf8_fp8, Bf8, Fp8, F32, 0, 0);
  SPARSE(smfmac_f32_16x16x64_fp8_bf8, Fp8, Bf8, F32, 0, 0);
  SPARSE(smfmac_f32_16x16x64_fp8_fp8, Fp8, Fp8, F32, 0, 0);
  SPARSE(smfmac_f32_32x32x16_f16, F16, F16, F32, 0, 0);
  SPARSE(smfmac_f32_32x32x16_bf16, Bf16, Bf16, F32, 0, 0);
  SPARSE(smfmac_i32_32x32x32_i8, I8, I8, I32, 0, 0);
  SPARSE(smfmac_f32_32x32x32_bf8_bf8, Bf8, Bf8, F32, 0, 0);
  SPARSE(smfmac_f32_32x32x32_bf8_fp8, Bf8, Fp8, F32, 0, 0);
  SPARSE(smfmac_f32_32x32x32_fp8_bf8, Fp8, Bf8, F32, 0, 0);
  SPARSE(smfmac_f32_32x32x32_fp8_fp8, Fp8, Fp8, F32, 0, 0);
  SPARSE(smfmac_f32_16x16x32_f16, F16, F16, F32, 0, 3);
  SPARSE(smfmac_f32_16x16x32_f16, F16, F16, F32, 1, 2);
  SPARSE(smfmac_i32_16x16x64_i8, I8, I8, I32, 0, 1);
#elif defined(__gfx950__)
  DENSE(mfma_f32_16x16x32_f16, F16, F16, F32, 0, 0, 0);
  DENSE(mfma_f32_16x16x32_bf16, Bf16, Bf16, F32, 0, 0, 0);
  DENSE(mfma_i32_16x16x64_i8, I8, I8, I32, 0, 0, 0);
  DENSE(mfma_f32_32x32x16_f16, F16, F16, F32, 0, 0, 0);
  DENSE(mfma_f32_32x32x16_bf16, Bf16, Bf16, F32, 0, 0, 0);
  DENSE(mfma_i32_32x32x32_i8, I8, I8, I32, 0, 0, 0);
  DENSE(mfma_f32_16x16x32_fp8_bf8, Fp8, Bf8, F32, 0, 0, 0);
  SPARSE(smfmac_f32_16x16x64_bf8_fp8, Bf8, Fp8, F32, 0, 0);
  SPARSE(smfmac_f32_16x16x64_f16, F16, F16, F32, 0, 0);
  SPARSE(smfmac_f32_16x16x64_bf16, Bf16, Bf16, F32, 0, 0);
  SPARSE(smfmac_i32_16x16x128_i8, I8, I8, I32, 0, 0);
  SPARSE(smfmac_f32_16x16x128_bf8_bf8, Bf8, Bf8, F32, 0, 0);
  SPARSE(smfmac_f32_16x16x128_bf8_fp8, Bf8, Fp8, F32, 0, 0);
  SPARSE(smfmac_f32_16x16x128_fp8_bf8, Fp8, Bf8, F32, 0, 0);
  SPARSE(smfmac_f32_16x16x128_fp8_fp8, Fp8, Fp8, F32, 0, 0);
  SPARSE(smfmac_f32_32x32x32_f16, F16, F16, F32, 0, 0);
  SPARSE(smfmac_f32_32x32x32_bf16, Bf16, Bf16, F32, 0, 0);
  SPARSE(smfmac_i32_32x32x64_i8, I8, I8, I32, 0, 0);
  SPARSE(smfmac_f32_32x32x64_bf8_bf8, Bf8, Bf8, F32, 0, 0);
  SPARSE(smfmac_f32_32x32x64_bf8_fp8, Bf8, Fp8, F32, 0, 0);
  SPARSE(smfmac_f32_32x32x64_fp8_bf8, Fp8, Bf8, F32, 0, 0);
  SPARSE(smfmac_f32_32x32x64_fp8_fp8, Fp8, Fp8, F32, 0, 0);
  SPARSE(smfmac_f32_16x16x64_f16, F16, F16, F32, 0, 1);
#elif defined(__gfx1100__)
  WMMA(wmma_f32_16x16x16_f16_w32, F16, F32);
  WMMA(wmma_f32_16x16x16_bf16_w32, Bf16, F32);
  SHORT_WMMA(wmma_f16_16x16x16_f16_tied_w32, F16, 0);
  SHORT_WMMA(wmma_f16_16x16x16_f16_tied_w32, F16, 1);
  SHORT_WMMA(wmma_bf16_16x16x16_bf16_tied_w32, Bf16, 1);
  INTEGER_WMMA(wmma_i32_16x16x16_iu8_w32, I8, 1, 1);
  INTEGER_WMMA(wmma_i32_16x16x16_iu8_w32, I8, 0, 1);
  INTEGER_WMMA(wmma_i32_16x16x16_iu4_w32, I4, 1, 0);
#elif defined(__gfx1201__)
  SPLIT_WMMA(wmma_f32_16x16x16_f16_w32_gfx12, F16, F16, F32);
  SPLIT_WMMA(wmma_f32_16x16x16_bf16_w32_gfx12, Bf16, Bf16, F32);
  SPLIT_WMMA(wmma_f16_16x16x16_f16_w32_gfx12, F16, F16, F16);
  SPLIT_WMMA(wmma_bf16_16x16x16_bf16_w32_gfx12, Bf16, Bf16, Bf16);
  SPLIT_WMMA(wmma_f32_16x16x16_bf8_bf8_w32_gfx12, Bf8, Bf8, F32);
  SPLIT_WMMA(wmma_f32_16x16x16_bf8_fp8_w32_gfx12, Bf8, Fp8, F32);
  SPLIT_WMMA(wmma_f32_16x16x16_fp8_bf8_w32_gfx12, Fp8, Bf8, F32);
  SPLIT_WMMA(wmma_f32_16x16x16_fp8_fp8_w32_gfx12, Fp8, Fp8, F32);
  INTEGERS(wmma_i32_16x16x16_iu8_w32_gfx12, I8, 1, 0, false);
  INTEGERS(wmma_i32_16x16x16_iu4_w32_gfx12, I4, 0, 1, false);
  INTEGERS(wmma_i32_16x16x32_iu4_w32_gfx12, I4, 1, 1, false);
  SWMMAC(swmmac_f32_16x16x32_f16_w32, F16, F16, F32);
  SWMMAC(swmmac_f32_16x16x32_bf16_w32, Bf16, Bf16, F32);
  SWMMAC(swmmac_f16_16x16x32_f16_w32, F16, F16, F16);
  SWMMAC(swmmac_bf16_16x16x32_bf16_w32, Bf16, Bf16, Bf16);
  SWMMAC(swmmac_f32_16x16x32_bf8_bf8_w32, Bf8, Bf8, F32);
  SWMMAC(swmmac_f32_16x16x32_bf8_fp8_w32, Bf8, Fp8, F32);
  SWMMAC(swmmac_f32_16x16x32_fp8_bf8_w32, Fp8, Bf8, F32);
  SWMMAC(swmmac_f32_16x16x32_fp8_fp8_w32, Fp8, Fp8, F32);
  INTEGERS(swmmac_i32_16x16x32_iu8_w32, I8, 0, 1, positions(), false);
  INTEGERS(swmmac_i32_16x16x32_iu4_w32, I4, 1, 0, positions(), false);
  INTEGERS(swmmac_i32_16x16x64_iu4_w32, I4, 1, 1, positions(), false);
#endif
}

// With an argument, half of the wave is idle.
int main(int argc, char**) {
  int waveSize = 0;
  if (hipDeviceGetAttribute(&waveSize, hipDeviceAttributeWarpSize, 0) != hipSuccess) return 1;
  instructions<<<1, waveSize>>>(argc > 1 ? waveSize / 2 : waveSize);
  return hipDeviceSynchronize() != hipSuccess;
}
