// Every lane stores what only the first has reduced: from members, through a view, and in a lambda.
#include <cstdio>
struct Stats {
  float sum; int count;
  __device__ void reduce() {
    for (int o = 16; o; o /= 2) { sum += __shfl_down_sync(~0u, sum, o); count += __shfl_down_sync(~0u, count, o); }
  }
  __device__ float mean() const { return sum / count; }
};
struct View { float* p; __device__ float& operator()(int i) const { return p[i]; } };
__device__ int total(int v) { for (int o = 16; o; o /= 2) v += __shfl_down_sync(~0u, v, o); return v; }
__global__ void member(float* o) { Stats s{(float)threadIdx.x, 1}; s.reduce(); *o = s.mean(); }
__global__ void whole(Stats* o) { Stats s{(float)threadIdx.x, 1}; s.reduce(); o[blockIdx.x] = s; }
__global__ void view(View v) { v(blockIdx.x) = total(threadIdx.x); }
__global__ void lambda(float* o) {
  auto emit = [&](int slot, double x) { o[slot] = x; };
  auto sum = [](auto v) { for (int d = 16; d; d /= 2) v += __shfl_down_sync(~0u, v, d); return v; };
  emit(0, sum(threadIdx.x));
}
__global__ void array(float* o) {
  float acc[2] = {1.f * threadIdx.x, 2.f * threadIdx.x};
  for (int j = 0; j < 2; j++) for (int d = 16; d; d /= 2) acc[j] += __shfl_down_sync(~0u, acc[j], d);
  for (int j = 0; j < 2; j++) o[j] = acc[j];
}
int main() {
  float* o; Stats* s; cudaMallocManaged(&o, 5 * sizeof(float)); cudaMallocManaged(&s, sizeof(Stats));
  member<<<1, 32>>>(o); whole<<<1, 32>>>(s); view<<<1, 32>>>(View{o + 1}); lambda<<<1, 32>>>(o + 2); array<<<1, 32>>>(o + 3);
  cudaDeviceSynchronize();
  printf("member %.1f\nwhole %.1f %d\nview %.1f\nlambda %.1f\narray %.1f %.1f\n", o[0], s->sum, s->count, o[1], o[2], o[3], o[4]);
}
