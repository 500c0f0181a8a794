// Thrust's tuples are libcu++'s, so a zip iterator can be made of one, and read as one.
#include <thrust/device_vector.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/sequence.h>
#include <thrust/transform.h>

#include <cstdio>
#include <cuda/std/tuple>

struct Multiply {
  __host__ __device__ int operator()(const cuda::std::tuple<int, short>& both) const {
    return cuda::std::get<0>(both) * cuda::std::get<1>(both);
  }
};

int main() {
  thrust::device_vector<int> left(4), products(4);
  thrust::device_vector<short> right(4, 3);
  thrust::sequence(left.begin(), left.end(), 5);
  const auto both = thrust::make_zip_iterator(cuda::std::make_tuple(left.begin(), right.begin()));
  thrust::transform(both, both + 4, products.begin(), Multiply());
  for (int product : products) printf("%d\n", product);
}
