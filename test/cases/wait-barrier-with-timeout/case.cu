// Timed waits on a cuda::barrier give up while an arrival is missing, and succeed once it has come.
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/std/chrono>

#include <cstdio>

namespace chrono = cuda::std::chrono;

__global__ void waitForMyself() {
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  init(&barrier, 2);
  const chrono::microseconds shortly(200);
  for (int phase = 0; phase < 2; ++phase) {
    const auto token = barrier.arrive();
    for (int round = 0; round < 2; ++round) {
      auto first = token, second = token;
      const auto end = chrono::system_clock::now() + shortly;
      printf("%d", barrier.try_wait_until(cuda::std::move(first), end));
      printf("%d", barrier.try_wait_for(cuda::std::move(second), shortly));
      printf("%d", barrier.try_wait_parity_until(phase, chrono::system_clock::now() + shortly));
      printf("%d\n", barrier.try_wait_parity_for(phase, shortly));
      if (round == 0) (void)barrier.arrive();
    }
  }
  auto pipeline = cuda::make_pipeline();
  pipeline.producer_acquire();
  pipeline.producer_commit();
  printf("%d\n", pipeline.consumer_wait_for(chrono::seconds(1)));
}

int main() {
  waitForMyself<<<1, 1>>>();
  cudaDeviceSynchronize();
}
