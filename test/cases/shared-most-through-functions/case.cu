// A kernel needs 80 KB, and is given all the shared memory that the device reports, by way of other functions.
#include <cstdio>

constexpr int kWords = 20 * 1024;

__global__ void mirror(int* out) {
  extern __shared__ int words[];
  for (int i = threadIdx.x; i < kWords; i += blockDim.x) words[i] = 3 * i;
  __syncthreads();
  out[threadIdx.x] = words[kWords - 1 - threadIdx.x];
}

struct Device {
  int room;
};

void describe(Device& device) {
  cudaDeviceGetAttribute(&device.room, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);
}

size_t roomOf(const Device& device) { return device.room - 1024; }

void launch(int* out, size_t bytes) {
  if (bytes > 48 * 1024) cudaFuncSetAttribute(mirror, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  mirror<<<1, 64, bytes>>>(out);
}

int main() {
  int* out;
  cudaMallocManaged(&out, 64 * sizeof(int));
  Device device;
  describe(device);
  launch(out, roomOf(device));
  const bool ran = cudaDeviceSynchronize() == cudaSuccess;
  std::printf("%d %d %d\n", ran, out[0], out[63]);
}
