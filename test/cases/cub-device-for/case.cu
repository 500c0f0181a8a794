// cub::DeviceFor hands the operation each element itself, so its address gives its index.
#include <cstdio>
#include <cub/device/device_for.cuh>

struct AddIndex {
  int* first;
  __device__ void operator()(int& element) const { element += static_cast<int>(&element - first); }
};

struct DoubleInPlace {
  int* values;
  __device__ void operator()(const int& element) const { values[&element - values] *= 2; }
};

struct AddTo {
  int* sum;
  __device__ void operator()(int value) { atomicAdd(sum, value); }
};

int main() {
  const int count = 300;
  int *values, *sum;
  cudaMallocManaged(&values, count * sizeof(int));
  cudaMallocManaged(&sum, sizeof(int));
  for (int index = 0; index < count; ++index) values[index] = 1;
  *sum = 0;

  cub::DeviceFor::ForEachN(values, count, AddIndex{values});
  size_t bytes = 0;
  void* storage = nullptr;
  cub::DeviceFor::ForEach(storage, bytes, values, values + count, DoubleInPlace{values});
  cudaMalloc(&storage, bytes);
  cub::DeviceFor::ForEach(storage, bytes, values, values + count, DoubleInPlace{values});
  using Each = cub::DeviceFor;
  Each::ForEachCopyN(static_cast<const int*>(values), count, AddTo{sum});
  Each::Bulk(10, AddTo{sum});
  const cudaError_t none = Each::Bulk(0, AddTo{sum});
  cudaDeviceSynchronize();
  printf("%d %d %d %d\n", values[0], values[count - 1], *sum, none == cudaSuccess);
}
