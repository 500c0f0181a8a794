// Pasted names whose calls take other arguments in HIP, according to how many they have.
#include <cstdio>

#define cuda(call) failures += cuda##call != cudaSuccess
#define GPU(name) cuda##name

__global__ void fill(int* out, int base) { out[threadIdx.x] = base + threadIdx.x; }

int main() {
  int failures = 0, blocks = 0, threads = 0;
  int *plain, *mapped;
  cudaEvent_t timed, untimed;
  cuda(MallocHost(&plain, 2 * sizeof(int)));
  cuda(MallocHost(&mapped, 2 * sizeof(int), cudaHostAllocPortable));
  cuda(EventCreate(&timed));
  failures += GPU(EventCreate)(&untimed, cudaEventDisableTiming) != cudaSuccess;
  cuda(OccupancyMaxPotentialBlockSize(&blocks, &threads, fill, 0, 64));
  fill<<<1, 2>>>(plain, 8);
  fill<<<1, 2>>>(mapped, 18);
  cuda(EventRecord(timed));
  cuda(EventRecord(untimed));
  cuda(EventSynchronize(untimed));
  float time;
  const bool hasTime = cudaEventElapsedTime(&time, timed, untimed) == cudaSuccess;
  std::printf("%d %d %d %d %d\n", failures, plain[1], mapped[1], threads, hasTime);
}
