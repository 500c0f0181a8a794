// A kernel needs 36 KB, and is given a share of the shared memory that the device reports, worked out elsewhere.
#include <cstdio>

constexpr int kWords = 9 * 1024;

__global__ void mirror(int* out, int step) {
  extern __shared__ int words[];
  for (int i = threadIdx.x; i < kWords; i += blockDim.x) words[i] = step * i;
  __syncthreads();
  out[threadIdx.x] = words[kWords - 1 - threadIdx.x];
}

int most() {
  int bytes;
  cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);
  return bytes;
}

int halved() { return most() / 2; }

void launch(int* out, int step, size_t bytes) {
  cudaFuncSetAttribute(mirror, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  mirror<<<1, 64, bytes>>>(out, step);
  const bool ran = cudaDeviceSynchronize() == cudaSuccess;
  std::printf("%d %d %d\n", ran, out[0], out[63]);
}

int main() {
  int* out;
  cudaMallocManaged(&out, 64 * sizeof(int));
  launch(out, 1, halved());
  launch(out, 2, most() * 2 / 5);
  int room = most();
  room >>= 2;
  launch(out, 3, room);
  const size_t part = 0.33 * most();
  launch(out, 4, part - 512);
}
