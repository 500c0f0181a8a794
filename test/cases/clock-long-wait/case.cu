// A kernel waits for more cycles than a counter of 20 bits can hold. Each wait gives up if its clock runs backwards.
#include <cstdio>
#include <ctime>
template <class Read>
__device__ bool waitFor(long long cycles, Read read) {
  const long long start = read();
  for (long long now = start; now - start < cycles; now = read())
    if (now < start) return false;
  return true;
}
__global__ void wait(bool* waited) {
  waited[0] = waitFor(3000000, [] { return clock64(); });
  waited[1] = waitFor(3000000, [] {
    long long cycles;
    asm volatile("mov.u64 %0, %%clock64;" : "=l"(cycles));
    return cycles;
  });
  const unsigned start = clock();
  while (unsigned(clock()) - start < 3000000) {
  }
  waited[2] = unsigned(clock()) - start < 4000000000u;
}
int main() {
  bool* waited;
  cudaMallocManaged(&waited, 3);
  const clock_t start = clock();
  wait<<<1, 1>>>(waited);
  cudaDeviceSynchronize();
  printf("clock64 %d, PTX %d, clock %d, host %d\n", waited[0], waited[1], waited[2], clock() >= start);
}
