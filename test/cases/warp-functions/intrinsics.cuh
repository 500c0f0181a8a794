// Shuffles, votes, matches and reductions.
#pragma once
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "record.cuh"

constexpr unsigned kAll = 0xffffffffu;

template <class T>
__device__ T shuffleEveryWay(T value) {
  value = __shfl_sync(kAll, value, flatThread() * 7 + 3);
  value = __shfl_up_sync(kAll, value, 3);
  value = __shfl_down_sync(kAll, value, 5, 16);
  return __shfl_xor_sync(kAll, value, 9);
}

template <class T>
__device__ T noiseAs(unsigned salt) {
  const unsigned long long bits = noise(salt) | 1ull * noise(salt + 1) << 32;
  T value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

__device__ void shuffles() {
  const int thread = flatThread(), lane = thread % warpSize;
#pragma unroll 1
  for (int width = 1; width <= 32; width *= 2) {
#pragma unroll 1
    for (int operand : {-33, -1, 0, 1, 2, 5, 15, 16, 31, 32, 33, 63, 64, 3}) {
      RECORD("index", __shfl_sync(kAll, thread, operand, width));
      RECORD("up", __shfl_up_sync(kAll, thread, operand, width));
      RECORD("down", __shfl_down_sync(kAll, thread, operand, width));
      RECORD("xor", __shfl_xor_sync(kAll, thread, operand, width));
    }
    RECORD("index by lane", __shfl_sync(kAll, thread, noise(1), width));
    RECORD("up by lane", __shfl_up_sync(kAll, thread, noise(2) % 32, width));
    RECORD("down by lane", __shfl_down_sync(kAll, thread, noise(3) % 32, width));
    RECORD("xor by lane", __shfl_xor_sync(kAll, thread, noise(4) % 32, width));
  }
  RECORD("unsigned", shuffleEveryWay(noise(5)));
  RECORD("long", shuffleEveryWay(noiseAs<long>(6)));
  RECORD("unsigned long", shuffleEveryWay(noiseAs<unsigned long>(7)));
  RECORD("long long", shuffleEveryWay(noiseAs<long long>(8)));
  RECORD("unsigned long long", shuffleEveryWay(noiseAs<unsigned long long>(9)));
  RECORD("float", shuffleEveryWay(noiseAs<float>(10)));
  RECORD("double", shuffleEveryWay(noiseAs<double>(11)));
  RECORD("half", shuffleEveryWay(noiseAs<__half>(12)));
  RECORD("half2", shuffleEveryWay(noiseAs<__half2>(13)));
  RECORD("bfloat16", shuffleEveryWay(noiseAs<__nv_bfloat16>(14)));
  RECORD("bfloat162", shuffleEveryWay(noiseAs<__nv_bfloat162>(15)));
  RECORD("short becomes int", __shfl_xor_sync(kAll, static_cast<short>(-thread), 1));
  RECORD("bool becomes int", __shfl_xor_sync(-1, lane % 3 == 0, 1));
  RECORD("thread index", __shfl_down_sync(kAll, threadIdx.x, 1));
  int onlyInOneLane;
  if (lane == 4) onlyInOneLane = noise(16);
  RECORD("unset elsewhere", __shfl_sync(kAll, onlyInOneLane, 4));
}

// Lanes outside `mask` are either idle or in the same call with a mask of their own.
__device__ __attribute__((noinline)) void votesAmong(unsigned mask) {
  const unsigned warp = flatThread() / 32;
#pragma unroll 1
  for (unsigned rarity : {1u, 2u, 40u}) {
    const int vote = noise(rarity) % rarity == 0 ? 256 : 0;
    RECORD("ballot", __ballot_sync(mask, vote));
    RECORD("any", __any_sync(mask, vote));
    RECORD("all", __all_sync(mask, vote));
    RECORD("uni", __uni_sync(mask, vote));
    const unsigned key = noise(20) % rarity + warp % 2;
    RECORD("match any", __match_any_sync(mask, key));
    RECORD("match any 64", __match_any_sync(mask, 1ull * key << 40));
    int equal;
    RECORD("match all", __match_all_sync(mask, key, &equal));
    RECORD("match all flag", equal);
    RECORD("match all double", __match_all_sync(mask, key * 0.5, &equal));
  }
  const unsigned specials[] = {0u, 0x80000000u, 0x7fc00000u, 0x7fc00001u};
  RECORD("match zeros and NaNs", __match_any_sync(mask, __uint_as_float(specials[noise(21) % 4])));
  RECORD("first member", __shfl_sync(mask, noise(22), __ffs(mask) - 1));
  RECORD("add", __reduce_add_sync(mask, noise(23)));
  RECORD("add signed", __reduce_add_sync(mask, static_cast<int>(noise(24))));
  RECORD("min", __reduce_min_sync(mask, noise(25)));
  RECORD("min signed", __reduce_min_sync(mask, static_cast<int>(noise(26))));
  RECORD("max", __reduce_max_sync(mask, noise(27)));
  RECORD("max signed", __reduce_max_sync(mask, static_cast<int>(noise(28))));
  RECORD("and", __reduce_and_sync(mask, noise(29) | noise(30) | noise(31) | noise(32)));
  RECORD("or", __reduce_or_sync(mask, noise(33) & noise(34) & noise(35) & noise(36)));
  RECORD("xor", __reduce_xor_sync(mask, noise(37)));
}

__device__ void wholeWarp() {
  votesAmong(kAll);
  __shared__ unsigned passed[kMaxThreads];
  passed[flatThread()] = noise(39);
  __syncwarp();
  RECORD("exchange through memory", passed[flatThread() ^ 21]);
}

__device__ void quarters() { votesAmong(0xffu << (flatThread() & 24)); }

__device__ void singleLanes() { votesAmong(1u << flatThread() % 32); }

__device__ void scatteredLanes() {
  const bool chosen = noise(38) % 3 != 0;
  const unsigned chosenLanes = __ballot_sync(kAll, chosen);
  if (!chosen) return;
  RECORD("active mask", __activemask());
  votesAmong(chosenLanes);
}

// The last warp is short, and some threads have left.
__global__ void shortWarp() {
  if (flatThread() % 32 >= 27) return;
  RECORD("ballot", __ballot_sync(kAll, noise(40) & 1));
  RECORD("all", __all_sync(kAll, 1));
  RECORD("match any", __match_any_sync(kAll, noise(41) % 3));
  int equal;
  RECORD("match all", __match_all_sync(kAll, 7, &equal));
  RECORD("add", __reduce_add_sync(kAll, noise(42)));
}

inline void reportIntrinsics() {
  reportWarps<shuffles>("shuffles");
  reportWarps<wholeWarp>("votes of a whole warp");
  reportWarps<quarters>("votes of its quarters");
  reportWarps<singleLanes>("votes of single lanes");
  reportWarps<scatteredLanes>("votes of scattered lanes");
  report("short warps", [] { shortWarp<<<1, dim3(7, 5, 3)>>>(); });
}
