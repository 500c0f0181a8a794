// libcu++'s atomics, barriers, pipelines and standard library.
#pragma once
#include <cooperative_groups.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>

#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/pipeline>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/complex>
#include <cuda/std/limits>
#include <cuda/std/tuple>
#include <cuda/std/utility>

#include "record.cuh"

struct Counters {
  cuda::atomic<int, cuda::thread_scope_device> sum;
  cuda::std::atomic<unsigned long long> bits;
  float real;
  int least;
  double greatest;
  unsigned short small;
  unsigned product;
  int* cursor;
};

__global__ void atomics(Counters* zeroed) {
  Counters& counters = *zeroed;
  if (flatThread() == 0) {
    counters.product = 1;
    counters.cursor = &counters.least;
  }
  __syncthreads();
  counters.sum.fetch_sub(noise(1) % 1000, cuda::memory_order_relaxed);
  ++counters.sum;
  counters.bits ^= 1ull * noise(2) << 20;
  cuda::atomic_ref<float, cuda::thread_scope_block>(counters.real) += noise(3) % 64 * 0.25f;
  cuda::atomic_ref<int>(counters.least).fetch_min(noise(4));
  cuda::atomic_ref<double, cuda::thread_scope_device>(counters.greatest).fetch_max(noise(5));
  cuda::atomic_ref<unsigned short, cuda::thread_scope_device>(counters.small).fetch_add(noise(6));
  cuda::atomic_ref<int*, cuda::thread_scope_device>(counters.cursor).fetch_add(3);
  cuda::atomic_ref<unsigned, cuda::thread_scope_device> product(counters.product);
  unsigned seen = product.load(cuda::std::memory_order_acquire);
  while (!product.compare_exchange_weak(seen, seen * (noise(7) | 1), cuda::std::memory_order_acq_rel)) {
  }
  cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_device);
  __syncthreads();
  RECORD("int", counters.sum.load());
  RECORD("bits", static_cast<unsigned long long>(counters.bits));
  RECORD("float", counters.real);
  RECORD("min", counters.least);
  RECORD("double max", counters.greatest);
  RECORD("short", counters.small);
  RECORD("pointer", counters.cursor - &counters.least);
  RECORD("compare and exchange", counters.product);
}

template <class T>
__device__ void limitsOf() {
  using Limits = cuda::std::numeric_limits<T>;
  for (T value : {Limits::min(), Limits::lowest(), Limits::epsilon(), Limits::round_error(), Limits::infinity(),
                  Limits::denorm_min(), Limits::max()}) {
    RECORD("limits", value);
  }
  for (int figure : {+Limits::digits, +Limits::digits10, +Limits::max_digits10, +Limits::min_exponent,
                     +Limits::max_exponent, +Limits::min_exponent10, +Limits::max_exponent10}) {
    RECORD("figures", figure);
  }
}

__global__ void standardLibrary() {
  limitsOf<__half>();
  limitsOf<__nv_bfloat16>();
  limitsOf<float>();
  const unsigned bits = noise(8) >> flatThread() % 32 >> 1;
  RECORD("bit counts", cuda::std::popcount(bits) + 64 * cuda::std::countl_zero(bits) + 4096 * cuda::std::countr_zero(bits));
  RECORD("powers of two", cuda::std::bit_ceil(bits) + cuda::std::bit_floor(bits) + cuda::std::has_single_bit(bits));
  RECORD("bit cast", cuda::std::bit_cast<float>(bits));
  RECORD("rounding", cuda::ceil_div(bits, 7u) + cuda::round_up(bits, 5u) + cuda::round_down(bits, 3u));
  RECORD("choices", cuda::maximum<>()(bits, 999u) - cuda::minimum<unsigned>()(bits, 77u));
  cuda::std::array<unsigned, 2> pair = {noise(9), noise(10)};
  cuda::std::swap(pair[0], pair[1]);
  const auto [first, second] = cuda::std::make_tuple(cuda::std::exchange(pair[0], 1u), pair[1]);
  RECORD("containers", first - second + pair[0]);
  const cuda::std::complex<float> number(bits % 100, 3);
  RECORD("complex", (number * cuda::std::conj(number) + number).real());
}

__device__ unsigned stream[4096];

__global__ void fillStream() {
  for (unsigned index = threadIdx.x; index < 4096; index += blockDim.x) stream[index] = noise(index);
}

__global__ void barriers() {
  const auto block = cooperative_groups::this_thread_block();
  const unsigned thread = flatThread();
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ __align__(16) unsigned tile[96 * 4];
  if (thread == 0) init(&barrier, block.size());
  block.sync();
  for (int round = 0; round < 3; ++round) {
    cuda::memcpy_async(block, tile, stream + round * 96, 96 * sizeof(unsigned), barrier);
    barrier.arrive_and_wait();
    RECORD("copied", tile[95 - thread]);
    auto token = barrier.arrive();
    barrier.wait(std::move(token));
  }

  __pipeline_memcpy_async(tile + thread * 4, stream + thread * 8, 16, thread % 17);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  for (int word = 0; word < 4; ++word) RECORD("zero-filled", tile[thread * 4 + word]);
  auto own = cuda::make_pipeline();
  own.producer_acquire();
  cuda::memcpy_async(tile + thread * 4, stream + thread * 2, cuda::aligned_size_t<8>(8), own);
  own.producer_commit();
  cuda::pipeline_consumer_wait_prior<0>(own);
  RECORD("own pipeline", tile[thread * 4 + 1] ^ tile[thread * 4 + 2]);
  own.consumer_release();
}

// Some threads leave a barrier that the others go on using. Those that leave are a whole wave.
__global__ void leaving() {
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ unsigned passed[128];
  if (threadIdx.x == 0) init(&barrier, 192);
  __syncthreads();
  if (threadIdx.x >= 128) return barrier.arrive_and_drop();
  for (int round = 0; round < 2; ++round) {
    passed[threadIdx.x] = noise(round);
    barrier.arrive_and_wait();
    RECORD("after a drop", passed[127 - threadIdx.x]);
    barrier.arrive_and_wait();
  }
}

__global__ void pipelines(bool withRoles) {
  const auto block = cooperative_groups::this_thread_block();
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  __shared__ unsigned stages[2][64];
  const bool produces = !withRoles || threadIdx.x < 64, consumes = !withRoles || !produces;
  auto pipeline = withRoles ? cuda::make_pipeline(block, &state,
                                                  produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer)
                            : cuda::make_pipeline(block, &state);
  for (int batch = 0, fetched = 0; batch < 7; ++batch) {
    for (; produces && fetched < 7 && fetched < batch + 2; ++fetched) {
      pipeline.producer_acquire();
      if (threadIdx.x < 64) {
        cuda::memcpy_async(&stages[fetched % 2][threadIdx.x], stream + fetched * 64 + threadIdx.x, 4, pipeline);
      }
      pipeline.producer_commit();
    }
    if (!consumes) continue;
    pipeline.consumer_wait();
    RECORD("consumed", stages[batch % 2][threadIdx.x * 5 % 64]);
    pipeline.consumer_release();
  }
}

inline void reportLibcudacxx() {
  fillStream<<<1, 64>>>();
  Counters* counters;
  cudaMalloc(&counters, sizeof(Counters));
  cudaMemset(counters, 0, sizeof(Counters));
  report("atomics", [&] { atomics<<<1, 96>>>(counters); });
  cudaFree(counters);
  report("standard library", [] { standardLibrary<<<1, 96>>>(); });
  report("barriers", [] {
    barriers<<<1, 96>>>();
    leaving<<<1, 192>>>();
  });
  report("pipelines", [] {
    pipelines<<<1, 96>>>(false);
    pipelines<<<1, 160>>>(true);
  });
}
