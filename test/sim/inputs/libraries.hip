// rocThrust and hipCUB against the standard library. Their scans wait for earlier blocks, through inline assembly.
#include <thrust/device_vector.h>
#include <thrust/scan.h>

#include <algorithm>
#include <hipcub/block/block_radix_sort.hpp>
#include <hipcub/device/device_reduce.hpp>
#include <numeric>
#include <vector>

#include "expect.h"

__global__ void sortBlock(long* keys) {
  using Sort = hipcub::BlockRadixSort<long, 128, 2>;
  __shared__ Sort::TempStorage storage;
  long own[2] = {keys[2 * threadIdx.x], keys[2 * threadIdx.x + 1]};
  Sort(storage).Sort(own);
  keys[2 * threadIdx.x] = own[0];
  keys[2 * threadIdx.x + 1] = own[1];
}

int main() {
  std::vector<long> values(100000), sums(values.size()), scanned(values.size());
  for (size_t i = 0; i < values.size(); ++i) values[i] = i * 2654435761u % 100003 - 50000;
  std::partial_sum(values.begin(), values.end(), sums.begin());

  thrust::device_vector<long> onDevice(values.begin(), values.end());
  long* total = managed<long>(1);
  size_t bytes = 0;
  OK(hipcub::DeviceReduce::Sum(nullptr, bytes, onDevice.data().get(), total, values.size()));
  OK(hipcub::DeviceReduce::Sum(managed<char>(bytes), bytes, onDevice.data().get(), total, values.size()));
  EXPECT(*total == sums.back());

  thrust::inclusive_scan(onDevice.begin(), onDevice.end(), onDevice.begin());
  thrust::copy(onDevice.begin(), onDevice.end(), scanned.begin());
  EXPECT(scanned == sums);

  long* keys = managed<long>(256);
  std::copy_n(values.begin(), 256, keys);
  sortBlock<<<1, 128>>>(keys);
  std::sort(values.begin(), values.begin() + 256);
  EXPECT(std::equal(keys, keys + 256, values.begin()));
  return finish();
}
