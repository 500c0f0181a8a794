#pragma once
#define AWAIT(flag, value) do { while (*(flag) != (value)) {} __threadfence_block(); } while (0)

__device__ inline int rank() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }

template <class T>
__device__ void pass(volatile T* turn, T next) {
  __threadfence_block();
  *turn = next;
}

// The last row goes first.
template <class T>
__global__ void __launch_bounds__(128) relay(T* out) {
  __shared__ T turn, total;
  if (rank() == 0) { turn = blockDim.y - 1; total = 1; }
  __syncthreads();
  volatile T* flag = &turn;
  AWAIT(flag, threadIdx.y);
  const T seen = total;
  out[rank()] = seen * 100 + threadIdx.x;
  __syncwarp();
  if (threadIdx.x == 0) { total = seen * 3 + threadIdx.y; pass<T>(flag, threadIdx.y - 1); }
}

template <class T>
void launchRelay(T* out, int rows) { relay<T><<<1, dim3(32, rows)>>>(out); }
