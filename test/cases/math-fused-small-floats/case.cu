// A product of halves or of bfloat16s is not rounded before a sum, unless either is written with _rn.
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

constexpr int kForms = 9;

// Each form has operands of its own, so that no product has two uses.
template <class Scalar, class Pair> __global__ void forms(const float* in, float* out) {
  Scalar a[kForms], b[kForms], c[kForms];
  for (int form = 0; form < kForms; ++form) a[form] = in[3 * form], b[form] = in[3 * form + 1], c[form] = in[3 * form + 2];
  out[0] = __hadd(__hmul(a[0], b[0]), c[0]);
  out[1] = a[1] * b[1] + c[1];
  out[2] = c[2] += a[2] * b[2];
  out[3] = __hsub(c[3], __hmul(a[3], b[3]));
  out[4] = __hadd(__hmul_rn(a[4], b[4]), c[4]);
  out[5] = __hadd_rn(__hmul(a[5], b[5]), c[5]);
  const Pair named = __hadd2(__hmul2(Pair(a[6], a[7]), Pair(b[6], b[7])), Pair(c[6], c[7]));
  const Pair written = Pair(a[8], a[7]) * Pair(b[8], b[6]) + Pair(c[8], c[6]);
  out[6] = named.x, out[7] = named.y, out[8] = written.x;
}

template <class Scalar, class Pair> void show(float step) {
  float* data;
  cudaMallocManaged(&data, 4 * kForms * sizeof(float));
  for (int form = 0; form < kForms; ++form) {
    data[3 * form] = 1 + step, data[3 * form + 1] = 1 + 3 * step;
    data[3 * form + 2] = form == 3 ? 1 + 4 * step : -1 - 4 * step;
  }
  forms<Scalar, Pair><<<1, 1>>>(data, data + 3 * kForms);
  cudaDeviceSynchronize();
  for (int form = 0; form < kForms; ++form) printf("%g ", data[3 * kForms + form]);
  printf("\n");
}

int main() {
  show<half, half2>(0x1p-10f);
  show<__nv_bfloat16, __nv_bfloat162>(0x1p-7f);
}
