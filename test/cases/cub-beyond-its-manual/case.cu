// What CUB and Thrust do where their manuals say something else, or nothing.
#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>

#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cub/cub.cuh>
#include <vector>

void* scratch;
size_t room() { return 1 << 22; }
#define RUN(function, ...)                                                                             \
  if (size_t bytes = room(); function(scratch, bytes, __VA_ARGS__) || cudaDeviceSynchronize()) printf("failed\n")

template <class T> T* managed(const std::vector<T>& values) {
  T* copy;
  cudaMallocManaged(&copy, values.size() * sizeof(T));
  std::copy(values.begin(), values.end(), copy);
  return copy;
}

struct Key {
  int group, place;
  __host__ __device__ bool operator==(const Key& other) const { return group == other.group; }
};
struct SameTen {
  __host__ __device__ bool operator()(int left, int right) const { return left / 10 == right / 10; }
};

__global__ void inKernel(const Key* keys, const int* values, Key* unique, int* totals, int* runs) {
  *runs = thrust::reduce_by_key(thrust::device, keys, keys + 6, values, unique, totals).first - unique;
}

void equalKeys() {
  constexpr int kCount = 9000;
  std::vector<Key> keys;
  for (int place = 0; place < kCount; ++place) keys.push_back({place < 3 ? 0 : place < 4 ? 1 : 2 + place / 5000, place});
  Key *in = managed(keys), *unique = managed(keys);
  int *values = managed(std::vector<int>(kCount, 2)), *totals = managed(std::vector<int>(8)), *runs = managed<int>({0});
  const auto show = [&](const char* what) {
    printf("%s:", what);
    for (int run = 0; run < *runs; ++run) printf(" %d=%d", unique[run].place, totals[run]);
    printf("\n");
  };
  RUN(cub::DeviceReduce::ReduceByKey, in, unique, values, totals, runs, thrust::plus<int>(), kCount);
  show("by key");
  RUN(cub::DeviceReduce::ReduceByKey, in, unique, values, totals, runs, thrust::plus<int>(), 0);
  show("by no key");
  RUN(cub::DeviceRunLengthEncode::Encode, in, unique, totals, runs, kCount);
  show("run lengths");
  *runs = thrust::reduce_by_key(thrust::device, in, in + kCount, values, unique, totals).first - unique;
  show("Thrust");
  *runs = thrust::reduce_by_key(in, in + kCount, values, unique, totals).second - totals;
  show("Thrust on the host");
  inKernel<<<1, 1>>>(in, values, unique, totals, runs);
  cudaDeviceSynchronize();
  show("Thrust in a kernel");

  const thrust::device_ptr<int> tens(managed<int>({11, 12, 13, 20, 35, 31})), kept(managed<int>({0, 0, 0}));
  const auto ends = thrust::reduce_by_key(tens, tens + 6, tens, kept, thrust::device_ptr<int>(totals), SameTen());
  for (int run = 0; run < ends.first - kept; ++run) printf("tens: %d=%d\n", kept.get()[run], totals[run]);
  const auto pairs = thrust::make_zip_iterator(thrust::make_tuple(values, values));
  thrust::reduce_by_key(thrust::device, pairs, pairs + 5, values, thrust::make_discard_iterator(), totals);
  printf("pairs: %d\n", totals[0]);

  float *zeros = managed<float>({0.f, -0.f, 1.f, -0.f, 0.f}), *signs = managed<float>({9, 9, 9});
  RUN(cub::DeviceRunLengthEncode::Encode, zeros, signs, totals, runs, 5);
  printf("zeros: %g %g %g\n", signs[0], signs[1], signs[2]);
}

template <bool kIsMax, class Out, class In> void extreme(const char* what, std::vector<In> values, int count) {
  using Pair = cub::KeyValuePair<int, Out>;
  In* in = managed(values);
  Out* value = managed<Out>({77});
  int *index = managed<int>({77}), *begins = managed<int>({0, count, count / 2}), *ends = managed<int>({count, count, count});
  Pair* pairs = managed(std::vector<Pair>(4, Pair(77, 77)));
  if constexpr (kIsMax) {
    RUN(cub::DeviceReduce::ArgMax, in, value, index, count);
    RUN(cub::DeviceReduce::ArgMax, in, pairs, count);
    RUN(cub::DeviceSegmentedReduce::ArgMax, in, pairs + 1, 3, begins, ends);
  } else {
    // CUB refuses a second output that cannot hold the input's limit.
    if constexpr (sizeof(Out) >= sizeof(In)) RUN(cub::DeviceReduce::ArgMin, in, value, index, count);
    RUN(cub::DeviceReduce::ArgMin, in, pairs, count);
    RUN(cub::DeviceSegmentedReduce::ArgMin, in, pairs + 1, 3, begins, ends);
  }
  printf("%s %s: apart %d %g", kIsMax ? "max" : "min", what, *index, double(*value));
  for (int form = 0; form < 4; ++form) printf(", %d %g", pairs[form].key, double(pairs[form].value));
  printf("\n");
}

void extremes() {
  for (int count : {0, 1, 5, 20000}) {
    extreme<true, float>("of -inf", std::vector<float>(count + 1, -INFINITY), count);
  }
  extreme<true, float, float>("of one NaN", {NAN}, 1);
  extreme<true, float, float>("of -inf and the lowest", {-INFINITY, -INFINITY, -FLT_MAX}, 3);
  extreme<true, float, float>("of floats", {-3, 2.5f, -INFINITY, 2.5f}, 4);
  extreme<true, float, int>("in float", {1, 1 << 24, (1 << 24) + 1, -1}, 4);
  extreme<false, float, float>("of inf", {INFINITY, INFINITY, INFINITY}, 3);
  extreme<false, signed char, int>("in bytes", {5, 130, 3, 100}, 4);
  extreme<false, signed char, int>("in positive bytes", {5, 4, 259, 100}, 4);
}

void negativeBytes() {
  signed char* samples = managed<signed char>({-128, -100, -3, -1, 0, 1, 63, 64, 127});
  int *bins = managed(std::vector<int>(4)), *levels = managed<int>({-128, -64, -2, 64, 128});
  const auto show = [&](const char* what) { printf("%s: %d %d %d %d\n", what, bins[0], bins[1], bins[2], bins[3]); };
  RUN(cub::DeviceHistogram::HistogramEven, samples, bins, 5, -128, 128, 9);
  show("even bins");
  RUN(cub::DeviceHistogram::HistogramEven, (char*)samples, bins, 5, -8.f, 120.f, 9);
  show("even bins of char");
  RUN(cub::DeviceHistogram::HistogramEven, (unsigned char*)samples, bins, 5, 0, 256, 9);
  show("even bins, unsigned");
  RUN(cub::DeviceHistogram::HistogramRange, samples, bins, 5, levels, 9);
  show("given bins");
  RUN(cub::DeviceHistogram::HistogramRange, samples, bins, 5, levels, 2, 2, 4);
  show("given bins in rows");
}

__global__ void sumsOfBool(int* out) {
  __shared__ cub::WarpScan<bool>::TempStorage storage[3];
  const bool flag = threadIdx.x % 32 % 7 == 3;
  bool before, total, inclusive;
  cub::WarpScan<bool> scan(storage[threadIdx.x / 32]);
  scan.ExclusiveSum(flag, before);
  out[threadIdx.x] = before;
  scan.ExclusiveSum(flag, before, total);
  out[96 + threadIdx.x] = before + 2 * total;
  scan.Scan(flag, inclusive, before, true, cuda::std::plus<>());
  out[192 + threadIdx.x] = before + 2 * inclusive;
  scan.ExclusiveScan(flag, before, false, cuda::std::plus<bool>());
  out[288 + threadIdx.x] = before;
  using BlockScan = cub::BlockScan<bool, 96, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ BlockScan::TempStorage blockStorage;
  BlockScan(blockStorage).ExclusiveSum(flag, before);
  out[384 + threadIdx.x] = before;
}

int main() {
  cudaMalloc(&scratch, room());
  equalKeys();
  extremes();
  negativeBytes();
  int* out = managed(std::vector<int>(480));
  sumsOfBool<<<1, 96>>>(out);
  cudaDeviceSynchronize();
  for (int row = 0; row < 5; ++row) {
    printf("bool %d: ", row);
    for (int thread = 0; thread < 96; ++thread) printf("%d", out[row * 96 + thread]);
    printf("\n");
  }
  bool* flags = managed<bool>({false, true, true, false, true});
  RUN(cub::DeviceScan::ExclusiveSum, flags, out, 5);
  printf("bool on the device: %d %d %d %d %d\n", out[0], out[1], out[2], out[3], out[4]);
}
