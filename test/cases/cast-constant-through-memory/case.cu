// A constant that is out of range reaches a conversion to int through a member, an array, a pointer or a default.
#include <cmath>
#include <cstdio>

struct Bounds {
  float low = -INFINITY;
  float high;
  __device__ explicit Bounds(float limit) : high(limit) {}
  __device__ int top() const { return high; }
};
struct Scale {
  float factor;
  __device__ int operator()() const { return (int)factor; }
};
__device__ void reset(float* to) { *to = 3e10f; }
__device__ void clear(float& to) { to = -3e10f; }
__device__ unsigned whole(float value = -5.0f) { return value; }
__device__ constexpr float kSteps[] = {1.0f, 1e12f};

__global__ void convert(int* out) {
  Bounds bounds(INFINITY);
  out[0] = bounds.low;
  out[1] = bounds.top();
  out[2] = Scale{1e20f}();
  float table[2];
  table[1] = 4e9f;
  out[3] = table[1];
  float first, second;
  reset(&first);
  clear(second);
  out[4] = first;
  out[5] = second;
  out[6] = whole();
  out[7] = kSteps[1];
  float2 pair = make_float2(1.0f, -1e15f);
  out[8] = pair.y;
}

int main() {
  int* out;
  cudaMallocManaged(&out, 9 * sizeof(int));
  for (int i = 0; i < 9; ++i) out[i] = 77;
  convert<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  for (int i = 0; i < 9; ++i) printf("%d\n", out[i]);
}
