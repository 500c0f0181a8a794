// CUB's sorts, histogram and transposes in blocks of two and three dimensions.
#include <cuda_fp16.h>

#include <cstdio>
#include <cub/cub.cuh>
#include <type_traits>
#include <utility>

constexpr int kItems = 3;
constexpr int kMostItems = 128 * kItems;

__device__ int flatThread() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
__device__ int drawn(int index) { return static_cast<int>((index * 2654435761u) >> 24) - 100; }

enum class Form { Ascending, DescendingStriped, SomeBits, KeysAlone };

template <class Key, int X, int Y, int Z, Form kForm>
__global__ void sort(int* out) {
  using Sort = cub::BlockRadixSort<Key, X, kItems, std::conditional_t<kForm == Form::KeysAlone, cub::NullType, int>, 4, true,
                                   cub::BLOCK_SCAN_WARP_SCANS, cudaSharedMemBankSizeFourByte, Y, Z>;
  __shared__ typename Sort::TempStorage storage;
  Key keys[kItems];
  int places[kItems];
  for (int item = 0; item < kItems; ++item) {
    places[item] = flatThread() * kItems + item;
    keys[item] = static_cast<Key>(drawn(places[item]) / 8);
    // Zeros of both signs keep their order.
    if (!std::is_integral_v<Key> && places[item] % 2 != 0) keys[item] = -keys[item];
  }
  if constexpr (kForm == Form::Ascending) Sort(storage).Sort(keys, places);
  if constexpr (kForm == Form::DescendingStriped) Sort(storage).SortDescendingBlockedToStriped(keys, places);
  if constexpr (kForm == Form::SomeBits) Sort(storage).SortDescending(keys, places, 1, 7);
  if constexpr (kForm == Form::KeysAlone) Sort(storage).SortBlockedToStriped(keys);
  for (int item = 0; item < kItems; ++item) out[flatThread() * kItems + item] = places[item] * 100 + static_cast<int>(keys[item]);
}

__global__ void count(int* out) {
  using Histogram = cub::BlockHistogram<int, 16, kItems, 16, cub::BLOCK_HISTO_SORT, 8>;
  __shared__ Histogram::TempStorage storage;
  __shared__ unsigned bins[16];
  int samples[kItems];
  for (int item = 0; item < kItems; ++item) samples[item] = drawn(flatThread() * kItems + item) / 3 & 15;
  Histogram(storage).Histogram(samples, bins);
  __syncthreads();
  if (flatThread() < 16) out[flatThread()] = bins[flatThread()];
}

struct Less {
  __device__ bool operator()(int first, int second) const { return first < second; }
};

#define ALGORITHM(how) cub::BLOCK_LOAD_##how

__global__ void mergeSort(int* out, int valid) {
  using Load = cub::BlockLoad<int, 16, kItems, ALGORITHM(TRANSPOSE), 2, 2>;
  using Sort = cub::BlockMergeSort<int, 16, kItems, int, 2, 2>;
  using Store = cub::BlockStore<int, 16, kItems, cub::BLOCK_STORE_TRANSPOSE, 2, 2>;
  __shared__ Load::TempStorage load;
  __shared__ Sort::TempStorage sort;
  __shared__ Store::TempStorage store;
  __shared__ int places[64 * kItems];
  for (int item = 0; item < kItems; ++item) places[item * 64 + flatThread()] = item * 64 + flatThread();
  __syncthreads();
  int keys[kItems], values[kItems];
  Load(load).Load(places, values, valid, 0);
  for (int item = 0; item < kItems; ++item) keys[item] = drawn(values[item]) / 8;
  if (valid == 64 * kItems) {
    Sort(sort).StableSort(keys, values, Less());
  } else {
    Sort(sort).Sort(keys, values, Less(), valid, 1000);
  }
  Store(store).Store(out, values, valid);
}

int* out;

void report(const char* name) {
  cudaDeviceSynchronize();
  unsigned hash = 0;
  for (int index = 0; index < kMostItems; ++index) hash = hash * 31 + std::exchange(out[index], 0);
  printf("%s %u\n", name, hash);
}

template <class Key, int X, int Y, int Z, Form kForm>
void check(const char* name) {
  sort<Key, X, Y, Z, kForm><<<1, dim3(X, Y, Z)>>>(out);
  report(name);
}

int main() {
  cudaMallocManaged(&out, kMostItems * sizeof(int));
  for (int index = 0; index < kMostItems; ++index) out[index] = 0;
  check<int, 32, 4, 1, Form::Ascending>("int");
  check<float, 32, 3, 1, Form::DescendingStriped>("float");
  check<double, 5, 3, 3, Form::Ascending>("double, with a part of a warp");
  check<__half, 8, 4, 2, Form::Ascending>("half");
  check<unsigned char, 16, 5, 1, Form::SomeBits>("some bits");
  check<short, 16, 4, 1, Form::KeysAlone>("keys alone");
  count<<<1, dim3(16, 8)>>>(out);
  report("histogram");
  for (const int valid : {64 * kItems, 101}) {
    mergeSort<<<1, dim3(16, 2, 2)>>>(out, valid);
    report("merge sort");
  }
}
