// Kernels that nobody ported, beside ones whose port sets the width in roundabout ways.
#include <cstdio>

constexpr unsigned kAll = 0xffffffff;

constexpr __device__ int physicalWidth() {
#if defined(__HIP_PLATFORM_AMD__) && defined(__GFX9__)
  return 64;
#else
  return 32;
#endif
}

#ifdef __HIP_PLATFORM_AMD__
constexpr int kTile = 64;
__device__ int laneId() { return __lane_id(); }
__device__ unsigned ballotOfWarp(bool holds) { return __ballot(holds) >> (__lane_id() & 32); }
#else
constexpr int kTile = 32;
__device__ int laneId() { return threadIdx.x % 32; }
__device__ unsigned ballotOfWarp(bool holds) { return __ballot_sync(kAll, holds); }
#endif

__device__ int drawn(int index) { return (index * 2654435761u) >> 25; }

template <int kWidth>
__device__ int sumOver(int value) {
  for (int step = kWidth / 2; step > 0; step /= 2) value += __shfl_xor_sync(kAll, value, step, kWidth);
  return value;
}

__global__ void ported(int* out) {
  int sum = 0;
  for (int column = threadIdx.x; column < 128; column += physicalWidth()) sum += drawn(threadIdx.y * 128 + column);
  sum = sumOver<physicalWidth()>(sum);
  if (threadIdx.x == 0) out[threadIdx.y] = sum;
}

__global__ void throughStandIn(int* out) {
  const unsigned odd = __ballot_sync(kAll, drawn(threadIdx.x) & 1);
  out[threadIdx.x] = __popc(odd & ((1u << laneId()) - 1));
}

__global__ void besideHelperOfPort(int* out) {
  const int first = __shfl_sync(kAll, drawn(threadIdx.x), __ffs(ballotOfWarp(drawn(threadIdx.x) > 90)) - 1);
  if (threadIdx.x % 32 == 0) out[threadIdx.x / 32] = first;
}

__global__ void withTileOfPort(int* out) {
  for (int row = threadIdx.x / 32; row < 8; row += blockDim.x / 32) {
    const int last = __shfl_sync(kAll, drawn(row * 32 + threadIdx.x % 32), 31);
    if (threadIdx.x % 32 == 0 && row < kTile) out[row] = last;
  }
}

__global__ void byWarpSize(int* out) {
  const int first = __shfl_sync(kAll, drawn(threadIdx.x), 0);
  if (threadIdx.x % warpSize == 1) out[threadIdx.x / warpSize] = first;
}

template <class Action>
__global__ void each(Action action) {
  action(threadIdx.x);
}

int* out;

void report(const char* name) {
  cudaDeviceSynchronize();
  unsigned hash = 0;
  for (int index = 0; index < 128; ++index) {
    hash = hash * 31 + out[index];
    out[index] = 0;
  }
  printf("%s %u\n", name, hash);
}

void launchPorted() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  ported<<<1, dim3(device.warpSize, 2)>>>(out);
  report("ported");
  withTileOfPort<<<1, 4 * kTile>>>(out);
  report("tile");
}

void launchOthers() {
  throughStandIn<<<1, 128>>>(out);
  report("stand-in");
  besideHelperOfPort<<<1, 128>>>(out);
  report("helper");
  byWarpSize<<<1, 128>>>(out);
  report("warpSize");
  each<<<1, 128>>>([out = out] __device__(int thread) { out[thread] = __shfl_sync(kAll, drawn(thread), 7); });
  report("lambda");
}

int main() {
  cudaMallocManaged(&out, 128 * sizeof(int));
  for (int index = 0; index < 128; ++index) out[index] = 0;
  launchPorted();
  launchOthers();
}
