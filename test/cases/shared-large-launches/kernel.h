#pragma once
#include <cooperative_groups.h>

struct Params {
  unsigned* sums;
  int words;
  unsigned seed;
};

// Each thread reads what others wrote, over the whole of the block's memory.
template <class Word>
struct Mix {
  static __device__ void invoke(const Params& params) {
    extern __shared__ char bytes[];
    Word* const tile = reinterpret_cast<Word*>(bytes);
    const int step = params.words / blockDim.x;
    tile[threadIdx.x * step + step - 1] = params.seed * (blockIdx.x + 1) + threadIdx.x;
    __syncthreads();
    atomicAdd(params.sums, unsigned(tile[params.words - 1 - threadIdx.x * step]) * (threadIdx.x + 1));
  }
};

template <class Word>
struct MixAcrossGrid {
  static __device__ void invoke(const Params& params) {
    extern __shared__ char bytes[];
    Word* const last = reinterpret_cast<Word*>(bytes) + params.words - 1;
    if (threadIdx.x == 0) *last = blockIdx.x;
    cooperative_groups::this_grid().sync();
    if (threadIdx.x == 1 && *last != blockIdx.x) atomicAdd(params.sums, 1);
  }
};

#define DEFINE_KERNEL(name, ...) \
  template <class Operator, __VA_ARGS__> __global__ void name(const Params params)

DEFINE_KERNEL(entry, bool kRuns) {
  if (kRuns) Operator::invoke(params);
}
