// The types in which Thrust keeps a total that starts from a value of another type.
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/scan.h>
#include <thrust/transform_reduce.h>
#include <thrust/transform_scan.h>
#include <thrust/version.h>

struct Half {
  __host__ __device__ float operator()(unsigned char value) const { return value / 2.f; }
};
struct IsSet {
  __host__ __device__ bool operator()(unsigned char value) const { return value != 0; }
};
struct Add {
  template <class A, class B>
  __host__ __device__ auto operator()(A left, B right) const { return left + right; }
};

int main() {
  const thrust::device_vector<unsigned char> bytes(8, 201);
  printf("%d\n", thrust::transform_reduce(bytes.begin(), bytes.end(), Half(), 0, Add()));
  printf("%g\n", thrust::transform_reduce(bytes.begin(), bytes.end(), Half(), 0.0, Add()));
#if THRUST_VERSION >= 200700
  thrust::device_vector<int> totals(8);
  thrust::inclusive_scan(bytes.begin(), bytes.end(), totals.begin(), 1000, Add());
  if (totals[7] != 2608) printf("the scan gave %d\n", int(totals[7]));
  thrust::transform_inclusive_scan(bytes.begin(), bytes.end(), totals.begin(), IsSet(), 10, Add());
  if (totals[7] != 18) printf("the count gave %d\n", int(totals[7]));
#endif
}
