// Products of one element of A and one of B, for every exponent of A, against the product of two doubles. Those that
// are exact as floats count. The matrix cores alone lose some: gfx90a flushes subnormals, and RDNA has no tf32.
#include <cuda_runtime.h>

#include <cmath>
#include <cstdint>
#include <cstdio>

// Only the second warp has the operand, so the first must follow it off the fast path.
#define PRODUCT(kernel, instruction, operands)                                                         \
  __global__ void kernel(const uint32_t* lefts, uint32_t right, float* out) {                          \
    const uint32_t a = threadIdx.x == 32 ? lefts[blockIdx.x] : 0, b = threadIdx.x == 32 ? right : 0;   \
    float d[4] = {};                                                                                   \
    asm(instruction " {%0,%1,%2,%3}, " operands ";"                                                    \
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])                                               \
        : "r"(a), "r"(b), "r"(0), "r"(0x44444444));                                                    \
    if (threadIdx.x == 32) out[blockIdx.x] = d[0];                                                     \
  }
#define DENSE "{%4,%6}, {%5}, {%0,%1,%2,%3}"
#define SPARSE "{%4,%6}, {%5,%6}, {%0,%1,%2,%3}, %7, 0"
PRODUCT(f16, "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32", DENSE)
PRODUCT(bf16, "mma.sync.aligned.m16n8k8.row.col.f32.bf16.bf16.f32", DENSE)
PRODUCT(tf32, "mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32", DENSE)
PRODUCT(sparseF16, "mma.sp::ordered_metadata.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32", SPARSE)
PRODUCT(sparseTf32, "mma.sp::ordered_metadata.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32", SPARSE)

struct Format {
  int exponentBits, fractionBits, unusedBits;
  int bias() const { return (1 << (exponentBits - 1)) - 1; }
  uint32_t encode(int exponent, uint32_t fraction) const { return (exponent << fractionBits | fraction) << unusedBits; }
  double value(int exponent, uint32_t fraction) const {
    if (exponent == 0) return std::ldexp(fraction, 1 - bias() - fractionBits);
    return std::ldexp(fraction + (1 << fractionBits), exponent - bias() - fractionBits);
  }
};

void check(const char* name, void (*kernel)(const uint32_t*, uint32_t, float*), Format format, int rightExponent) {
  const int count = (1 << format.exponentBits) - 1;
  const uint32_t fraction = (1 << format.fractionBits) - 1;
  uint32_t* lefts;
  float* out;
  cudaMallocManaged(&lefts, count * sizeof *lefts);
  cudaMallocManaged(&out, count * sizeof *out);
  for (int exponent = 0; exponent < count; ++exponent) lefts[exponent] = format.encode(exponent, fraction);
  kernel<<<count, 64>>>(lefts, format.encode(rightExponent, 1), out);
  cudaDeviceSynchronize();
  int wrong = 0;
  for (int exponent = 0; exponent < count; ++exponent) {
    const double exact = format.value(exponent, fraction) * format.value(rightExponent, 1);
    wrong += float(exact) == exact && out[exponent] != exact;
  }
  printf("%s: %d wrong\n", name, wrong);
}

int main() {
  const Format kF16{5, 10, 0}, kBf16{8, 7, 0}, kTf32{8, 10, 13};
  check("f16", f16, kF16, 15);
  check("subnormal B", f16, kF16, 0);
  check("bf16", bf16, kBf16, 150);
  check("subnormal result", bf16, kBf16, 60);
  check("tf32", tf32, kTf32, 150);
  check("sparse f16", sparseF16, kF16, 15);
  check("sparse tf32", sparseTf32, kTf32, 150);
}
