// PyTorch's small floats beside CUDA's, as in an extension that undefines PyTorch's __CUDA_NO_HALF_* flags.
#include <ATen/cuda/Atomic.cuh>
#include <c10/util/BFloat16.h>
#include <c10/util/Half.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdio>

struct Data {
  at::Half halves[2];
  at::BFloat16 bfloats[2];
  float results[8];
};

__global__ void run(Data* data) {
  const at::Half two = __ldg(data->halves), three = __ldcs(data->halves + 1);
  const at::BFloat16 five = __ldg(data->bfloats);
  __half sum = two;
  sum += __hmul(two, three) * __half(0.5f);
  __half2 pair = __halves2half2(sum, three);
  pair = __hmax2(-pair, pair - pair * pair);
  atomicAdd(data->halves, three);
  atomicAdd(reinterpret_cast<__half*>(data->halves + 1), sum);
  atomicAdd(reinterpret_cast<__nv_bfloat16*>(data->bfloats + 1), __nv_bfloat16(five));
  at::BFloat16 assigned;
  assigned = __float2bfloat16_rn(1.f);
  __stcg(data->bfloats, at::BFloat16(assigned + at::BFloat16(__float2bfloat16_rn(0.5f))));
  float* out = data->results;
  *out++ = static_cast<float>(sum);
  *out++ = __high2float(pair);
  *out++ = (two <= three) + 2 * (two >= three) + 4 * (two < 3) + 8 * (sum > __half(three));
  *out++ = two * three + 1.f;
  *out++ = data->halves[0];
  *out++ = data->halves[1];
  *out++ = data->bfloats[0];
  *out++ = data->bfloats[1];
}

int main() {
  Data data = {{2.f, 3.f}, {5.f, 7.f}, {}}, *deviceData = nullptr;
  (void)cudaMalloc(&deviceData, sizeof data);
  (void)cudaMemcpy(deviceData, &data, sizeof data, cudaMemcpyHostToDevice);
  run<<<1, 1>>>(deviceData);
  (void)cudaMemcpy(&data, deviceData, sizeof data, cudaMemcpyDeviceToHost);
  for (float result : data.results) printf("%g ", result);
  return 0;
}
