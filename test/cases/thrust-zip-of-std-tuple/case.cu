// Thrust's tuples are libcu++'s, so a zip iterator can be made of one, and read and written as one.
#include <thrust/device_vector.h>
#include <thrust/fill.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reverse.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <cstdio>
#include <cuda/std/tuple>
#include <cuda/std/utility>

struct Multiply {
  __host__ __device__ int operator()(const cuda::std::tuple<int, short>& both) const {
    return cuda::std::get<0>(both) * cuda::std::get<1>(both);
  }
};

struct Split {
  __host__ __device__ cuda::std::tuple<int, int> operator()(int value) const { return {value % 4, value / 4}; }
};

template <class Zip> __global__ void assign(Zip both) {
  both[0] = cuda::std::make_tuple(9, 8L);
  both[1] = cuda::std::make_pair(7, 6);
  thrust::tuple<int, short> converted = cuda::std::make_tuple(5, short(4));
  both[2] = converted;
}

int main() {
  thrust::device_vector<int> left(4), products(4);
  thrust::device_vector<short> right(4, 3);
  thrust::sequence(left.begin(), left.end(), 5);
  const auto both = thrust::make_zip_iterator(cuda::std::make_tuple(left.begin(), right.begin()));
  thrust::transform(both, both + 4, products.begin(), Multiply());
  for (int product : products) printf("%d\n", product);

  const auto show = [&] {
    for (int place = 0; place < 4; ++place) printf("%d,%d ", int(left[place]), int(right[place]));
    printf("\n");
  };
  thrust::transform(products.begin(), products.end(), both, Split());
  show();
  assign<<<1, 1>>>(thrust::make_zip_iterator(thrust::make_tuple(left.data().get(), right.data().get())));
  both[3] = cuda::std::make_tuple(8, 1);
  show();
  thrust::sort(both, both + 4);
  show();
  thrust::fill(both, both + 2, cuda::std::make_tuple(-1, -2));
  show();
  thrust::device_vector<thrust::tuple<int, short>> packed(both, both + 4);
  both[0] = packed[3];
  both[1] = thrust::make_pair(2, 3);
  const auto nested = thrust::make_zip_iterator(thrust::make_tuple(both, products.begin()));
  nested[2] = cuda::std::make_tuple(cuda::std::make_tuple(30, 31), 32);
  thrust::reverse(nested, nested + 4);
  show();
}
