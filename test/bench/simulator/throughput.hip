// Prints, for each kernel, the best time on the simulator and that of a plain loop doing the same work.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>

constexpr int kItems = 1 << 24;
constexpr int kThreads = 256;

__global__ void add(const float* left, const float* right, float* sum, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) sum[i] = left[i] + right[i];
}

__global__ void reduce(const int* values, int* total) {
  int sum = values[blockIdx.x * blockDim.x + threadIdx.x];
  for (int step = warpSize / 2; step > 0; step /= 2) sum += __shfl_down(sum, step);
  if (threadIdx.x % warpSize == 0) atomicAdd(total, sum);
}

__attribute__((noinline)) void addInLoop(const float* left, const float* right, float* sum) {
  for (int i = 0; i < kItems; ++i) sum[i] = left[i] + right[i];
}

__attribute__((noinline)) void reduceInLoop(const int* values, int* total) {
  int sum = 0;
  for (int i = 0; i < kItems; ++i) sum += values[i];
  *total += sum;
}

template <class T>
T* filled(int count) {
  T* values = nullptr;
  if (hipMallocManaged(&values, count * sizeof(T)) != hipSuccess) std::abort();
  for (int i = 0; i < count; ++i) values[i] = i % 7;
  return values;
}

// Elapsed time, or CPU time if other programs were in the way.
template <class Work>
double bestSeconds(Work work) {
  double best = 1e9;
  for (int round = 0; round < 5; ++round) {
    const std::clock_t cpuStart = std::clock();
    const auto start = std::chrono::steady_clock::now();
    work();
    if (hipDeviceSynchronize() != hipSuccess) std::abort();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    best = std::min({best, elapsed.count(), static_cast<double>(std::clock() - cpuStart) / CLOCKS_PER_SEC});
  }
  return best;
}

int main() {
  float *left = filled<float>(kItems), *right = filled<float>(kItems);
  float *simulated = filled<float>(kItems), *plain = filled<float>(kItems);
  std::printf("vector add,%g,",
              bestSeconds([&] { add<<<kItems / kThreads, kThreads>>>(left, right, simulated, kItems); }));
  std::printf("%g\n", bestSeconds([&] { addInLoop(left, right, plain); }));

  int *values = filled<int>(kItems), *simulatedTotal = filled<int>(1), *plainTotal = filled<int>(1);
  std::printf("shuffle reduction,%g,",
              bestSeconds([&] { reduce<<<kItems / kThreads, kThreads>>>(values, simulatedTotal); }));
  std::printf("%g\n", bestSeconds([&] { reduceInLoop(values, plainTotal); }));
  return std::equal(plain, plain + kItems, simulated) && *plainTotal == *simulatedTotal ? 0 : 1;
}
