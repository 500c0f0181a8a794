// Loops that nvcc unrolls write one element past a local array, and nothing reads that element.
#include <cstdio>

__device__ void copyAll(int* to, const int* from, int count) { while (count--) *to++ = *from++; }
template <class Step> __device__ void repeat(int count, Step step) { for (int i = 0; i < count; ++i) step(i); }

__global__ void windows(int* out, const int* in, int count) {
  for (int i = 0; i < count; ++i) {
    int window[3];
    for (int j = 0; j <= 3; ++j) window[j] = in[i + j];
    out[0] += window[0] + window[1] + window[2];
  }
}
__global__ void slides(int* out, const int* in, int count) {
  int last[4] = {};
  for (int i = 0; i < count; ++i) {
    for (int j = 4; j > 0; --j) last[j] = last[j - 1];
    last[0] = in[i];
  }
  out[1] = last[0] + 10 * last[3];
}
__global__ void helpers(int* out, const int* in) {
  int first[3], second[3];
  copyAll(first, in, 4);
  repeat(4, [&](int i) { second[i] = in[2 * i]; });
  out[2] = first[0] + first[1] + first[2];
  out[3] = second[0] * second[1] + second[2];
}

int main() {
  int *in, *out;
  cudaMallocManaged(&in, 16 * sizeof(int));
  cudaMallocManaged(&out, 4 * sizeof(int));
  for (int i = 0; i < 16; ++i) in[i] = (7 * i + 3) % 23;
  out[0] = 0;
  windows<<<1, 1>>>(out, in, 9);
  slides<<<1, 1>>>(out, in, 9);
  helpers<<<1, 1>>>(out, in);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  printf("%d %d %d %d\n", out[0], out[1], out[2], out[3]);
}
