// A reference is bound to an element of an optional array, and read only if the array is there.
#include <cstdio>
#include <initializer_list>

struct Clip { float low, high; };

__device__ float add(float x, const float& bias, bool has) { return has ? x + bias : x; }
__device__ __noinline__ float addApart(float x, const float& bias, bool has) { return has ? x + bias : x; }
__device__ __noinline__ float addThrough(float x, const float& bias, bool has) { return add(x, bias, has) * 2; }
template <class T> __device__ T pick(const T& first, const T& second, bool takesFirst) { return takesFirst ? first : second; }
__device__ __noinline__ float sum(const float& weight, const float* marks, int n) {
  float total = 0;
  for (int i = 0; i < n; ++i) if (marks[i] < 0) total += weight;
  return total;
}
struct Scale {
  float factor;
  __device__ __noinline__ float apply(float x, bool on) const { return on ? x * factor : x; }
};
__device__ float clip(float x, const Clip& limits, bool on) { return on && x > limits.high ? limits.high : x; }

__global__ void all(float* out, const float* in, const float* bias, const Scale* scale, const Clip* limits, bool has, int n) {
  const int i = threadIdx.x;
  out += 7 * i;
  out[0] = add(in[i], bias[i], has);
  out[1] = addApart(in[i], bias[i], has);
  out[2] = addThrough(in[i], *bias, has);
  out[3] = pick(bias[i], in[i], has);
  out[4] = sum(*bias, in, n);
  out[5] = scale->apply(in[i], has);
  out[6] = clip(in[i], limits[i], has);
}

int main() {
  float *in, *out;
  cudaMallocManaged(&in, 4 * sizeof(float));
  cudaMallocManaged(&out, 14 * sizeof(float));
  for (int i = 0; i < 4; ++i) in[i] = 3 - i * 0.5f;
  for (bool has : {true, false}) {
    const float* given = has ? in : nullptr;
    all<<<1, 2>>>(out, in, given, (const Scale*)given, (const Clip*)given, has, 4);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    for (int i = 0; i < 14; ++i) printf("%g%c", out[i], i == 13 ? '\n' : ' ');
  }
}
