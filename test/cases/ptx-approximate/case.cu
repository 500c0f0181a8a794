// The approximate instructions. Each line has the results for edge operands, to a few digits, and the number of seeded
// random operands for which the result strays from the C library's by more than the PTX manual allows.
#include <cuda_fp16.h>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <vector>

constexpr int kEdges = 12, kThreads = 512;

// Operands are rounded to the instruction's type first; `x` then holds what the instruction saw.
__device__ uint16_t toHalf(double& x) {
  const half rounded = __float2half(float(x));
  x = __half2float(rounded);
  return __half_as_ushort(rounded);
}
__device__ uint16_t toBfloat(double& x) {
  const unsigned bits = __float_as_uint(float(x)) >> 16;
  x = __uint_as_float(bits << 16);
  return bits;
}
__device__ double fromHalf(unsigned bits) { return __half2float(__ushort_as_half(bits)); }
__device__ double fromBfloat(unsigned bits) { return __uint_as_float(bits << 16); }

#define ON_F32(op) { float r, a = x; x = a; asm(op " %0, %1;" : "=f"(r) : "f"(a)); y = r; break; }
#define DIVIDE(op) { float r, a = x; x = a; asm(op " %0, 0f40400000, %1;" : "=f"(r) : "f"(a)); y = r; break; }
#define ON_F64(op) { asm(op " %0, %1;" : "=d"(y) : "d"(x)); break; }
#define ON_ONE(op, to, from) { uint16_t r; asm(op " %0, %1;" : "=h"(r) : "h"(to(x))); y = from(r); break; }
#define ON_TWO(op, to, from) { unsigned r; asm(op " %0, %1;" : "=r"(r) : "r"(to(x) << half)); y = from(r >> half & 0xffff); break; }

__global__ void approximate(int form, double* operands, double* results) {
  double x = operands[threadIdx.x], y = 0;
  const int half = threadIdx.x % 2 * 16;
  switch (form) {
    case 0: ON_F32("ex2.approx.f32")
    case 1: ON_F32("ex2.approx.ftz.f32")
    case 2: ON_F32("lg2.approx.f32")
    case 3: ON_F32("lg2.approx.ftz.f32")
    case 4: ON_F32("rcp.approx.f32")
    case 5: ON_F32("rcp.approx.ftz.f32")
    case 6: ON_F32("sqrt.approx.f32")
    case 7: ON_F32("sqrt.approx.ftz.f32")
    case 8: ON_F32("rsqrt.approx.f32")
    case 9: ON_F32("rsqrt.approx.ftz.f32")
    case 10: ON_F32("sin.approx.f32")
    case 11: ON_F32("sin.approx.ftz.f32")
    case 12: ON_F32("cos.approx.f32")
    case 13: ON_F32("cos.approx.ftz.f32")
    case 14: ON_F32("tanh.approx.f32")
    case 15: DIVIDE("div.approx.f32")
    case 16: DIVIDE("div.approx.ftz.f32")
    case 17: DIVIDE("div.full.f32")
    case 18: DIVIDE("div.full.ftz.f32")
    case 19: ON_F64("rcp.approx.ftz.f64")
    case 20: ON_F64("rsqrt.approx.f64")
    case 21: ON_F64("rsqrt.approx.ftz.f64")
    case 22: ON_ONE("ex2.approx.f16", toHalf, fromHalf)
    case 23: ON_TWO("ex2.approx.f16x2", toHalf, fromHalf)
    case 24: ON_ONE("ex2.approx.ftz.bf16", toBfloat, fromBfloat)
    case 25: ON_TWO("ex2.approx.ftz.bf16x2", toBfloat, fromBfloat)
    case 26: ON_ONE("tanh.approx.f16", toHalf, fromHalf)
    case 27: ON_TWO("tanh.approx.f16x2", toHalf, fromHalf)
    case 28: ON_ONE("tanh.approx.bf16", toBfloat, fromBfloat)
    case 29: ON_TWO("tanh.approx.bf16x2", toBfloat, fromBfloat)
  }
  operands[threadIdx.x] = x;
  results[threadIdx.x] = y;
}

struct Function {
  const char* name;
  int forms;
  double (*exact)(double);
  double lowest, highest;
  double relativeError, absoluteError;
};

int main() {
  const auto inverse = [](double x) { return 1 / x; };
  const auto inverseRoot = [](double x) { return 1 / std::sqrt(x); };
  const Function functions[] = {
      {"ex2", 2, std::exp2, -100, 100, 0x1p-21, 0},        {"lg2", 2, std::log2, 0, 9, 0x1p-21, 0x1p-22},
      {"rcp", 2, inverse, -1e4, 1e4, 0x1p-22, 0},          {"sqrt", 2, std::sqrt, 0, 1e6, 0x1p-22, 0},
      {"rsqrt", 2, inverseRoot, 0, 1e6, 0x1p-22, 0},       {"sin", 2, std::sin, -6, 6, 0, 0x1p-20},
      {"cos", 2, std::cos, -6, 6, 0, 0x1p-20},             {"tanh", 1, std::tanh, -6, 6, 0x1p-11, 0},
      {"div", 4, [](double x) { return 3 / x; }, -1e4, 1e4, 0x1p-21, 0},
      {"rcp.f64", 1, inverse, -1e4, 1e4, 0x1p-18, 0},      {"rsqrt.f64", 2, inverseRoot, 0, 1e6, 0x1p-18, 0},
      {"ex2.f16", 2, std::exp2, -13, 15, 0x1.2p-10, 0},    {"ex2.bf16", 2, std::exp2, -100, 100, 0x1p-7, 0},
      {"tanh.f16", 2, std::tanh, -6, 6, 0, 0x1.1p-11},     {"tanh.bf16", 2, std::tanh, -6, 6, 0, 0x1p-8}};
  const double edges[kEdges] = {0, -0.0, INFINITY, -INFINITY, NAN, 0x1p-140, -0x1p-140, -140, -20, 1, 4, 2};
  double *operands, *results;
  cudaMalloc(&operands, kThreads * sizeof(double));
  cudaMalloc(&results, kThreads * sizeof(double));
  uint32_t seed = 1;
  int form = 0;
  for (const Function& function : functions) {
    for (int variant = 0; variant < function.forms; ++variant, ++form) {
      std::vector<double> x(edges, edges + kEdges), y(kThreads);
      while (x.size() < kThreads) {
        seed = seed * 1664525 + 1013904223;
        x.push_back(function.lowest + (function.highest - function.lowest) * (seed * 0x1p-32));
      }
      cudaMemcpy(operands, x.data(), kThreads * sizeof(double), cudaMemcpyHostToDevice);
      approximate<<<1, kThreads>>>(form, operands, results);
      cudaMemcpy(x.data(), operands, kThreads * sizeof(double), cudaMemcpyDeviceToHost);
      cudaMemcpy(y.data(), results, kThreads * sizeof(double), cudaMemcpyDeviceToHost);
      printf("%d %s:", form, function.name);
      for (int index = 0; index < kEdges; ++index) {
        // Where only the absolute error is bounded, a tiny result may as well be zero.
        const bool negligible = function.absoluteError != 0 && std::fabs(y[index]) < function.absoluteError;
        std::isnan(y[index]) ? printf(" nan") : printf(" %.*g", function.absoluteError > 1e-4 ? 2 : 3, negligible ? 0.0 : y[index]);
      }
      int strays = 0;
      for (int index = kEdges; index < kThreads; ++index) {
        const double exact = function.exact(x[index]);
        strays += !(std::fabs(y[index] - exact) <= function.absoluteError + function.relativeError * std::fabs(exact));
      }
      printf("; %d stray\n", strays);
    }
  }
}
