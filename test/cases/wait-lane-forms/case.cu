// Locks that all lanes take, and warp functions that they call from two branches.
#include <cstdio>
#include <cuda/atomic>
#define LOCK(mutex) do { while (atomicExch(mutex, 1) != 0) {} __threadfence(); } while (0)
#define UNLOCK(mutex) do { __threadfence(); atomicExch(mutex, 0); } while (0)
__device__ int mutexes[4];
__device__ volatile int totals[8];
__device__ double results[64];

struct Held {
  int* mutex;
  __device__ Held(int* which) : mutex(which) { while (atomicCAS(mutex, 0, 1) != 0) {} __threadfence(); }
  __device__ ~Held() { __threadfence(); atomicExch(mutex, 0); }
};

template <class Work>
__device__ void locked(int* mutex, Work work) {
  for (;;) {
    if (atomicCAS(mutex, 0, 1) == 0) {
      __threadfence();
      work();
      UNLOCK(mutex);
      break;
    }
  }
}

__global__ void inMacros() {
  LOCK(&mutexes[threadIdx.x % 2]);
  const int before = totals[threadIdx.x % 2];
  totals[threadIdx.x % 2] = before + threadIdx.x;
  UNLOCK(&mutexes[threadIdx.x % 2]);
}

__global__ void inScope() {
  if (threadIdx.x % 3 == 0) {
    Held held(mutexes);
    totals[2] = totals[2] + threadIdx.x;
  }
}

__global__ void inLambda() { locked(mutexes + 1, [&] { totals[3] = totals[3] + 2; }); }

__global__ void withReference() {
  cuda::atomic_ref<int, cuda::thread_scope_device> mutex(mutexes[2]);
  int expected = 0;
  while (!mutex.compare_exchange_weak(expected, 1)) expected = 0;
  totals[4] = totals[4] + 3;
  mutex.store(0);
}

__global__ void inBranches() {
  double value = threadIdx.x + 0.5;
  if (threadIdx.x % 2) value = __shfl_up_sync(~0u, value * 2, 1);
  else {
    value += 100;
    const double other = __shfl_up_sync(~0u, value, 3);
    value -= other / 2;
  }
  results[threadIdx.x] = value;
}

__global__ void show() {
  for (int index = 0; index < 5; ++index) printf("%d ", totals[index]);
  printf("%.2f %.2f %.2f %.2f\n", results[0], results[1], results[6], results[36]);
}

int main() {
  inMacros<<<2, 70>>>();
  inScope<<<1, 96>>>();
  inLambda<<<2, 64>>>();
  withReference<<<1, 40>>>();
  inBranches<<<1, 64>>>();
  show<<<1, 1>>>();
  cudaDeviceSynchronize();
}
