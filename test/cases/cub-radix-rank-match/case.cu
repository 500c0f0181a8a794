// BlockRadixRankMatch ranks equal digits in the order of warp, item and lane.
#include <cstdio>
#include <cub/block/block_radix_rank.cuh>

template <int kBits>
struct LowBits {
  int first;
  __device__ unsigned Digit(unsigned key) const { return key >> first & ((1u << kBits) - 1); }
};

template <int kThreads, int kBits, bool kDescending, int kItems>
__global__ void rank(unsigned* hashes) {
  using Rank = cub::BlockRadixRankMatch<kThreads, kBits, kDescending, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename Rank::TempStorage storage;
  const int thread = threadIdx.x;
  unsigned keys[kItems];
  int ranks[kItems], starts[Rank::BINS_TRACKED_PER_THREAD];
  for (int item = 0; item < kItems; ++item) keys[item] = (thread * kItems + item) * 2654435761u >> 7;
  Rank(storage).RankKeys(keys, ranks, LowBits<kBits>{3});
  for (int item = 0; item < kItems; ++item) atomicAdd(hashes, (ranks[item] + 1) * (keys[item] | 1));
  __syncthreads();
  Rank(storage).RankKeys(keys, ranks, LowBits<kBits>{11}, starts);
  for (int item = 0; item < kItems; ++item) atomicAdd(hashes + 1, (ranks[item] + 1) * (keys[item] | 1));
  for (int track = 0; track < Rank::BINS_TRACKED_PER_THREAD; ++track) {
    const unsigned digit = thread * Rank::BINS_TRACKED_PER_THREAD + track;
    if (digit < 1 << kBits) atomicAdd(hashes + 2, starts[track] * (digit * 40503u + 1));
  }
}

template <int kThreads, int kBits, bool kDescending, int kItems>
void show() {
  unsigned *device, host[3];
  cudaMalloc(&device, sizeof host);
  cudaMemset(device, 0, sizeof host);
  rank<kThreads, kBits, kDescending, kItems><<<1, kThreads>>>(device);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d threads, %d bits, descending %d: %u %u %u\n", kThreads, kBits, kDescending, host[0], host[1], host[2]);
}

int main() {
  show<32, 3, false, 1>();
  show<64, 8, false, 4>();
  show<96, 7, true, 3>();
  show<128, 4, true, 2>();
  show<512, 8, false, 2>();
}
