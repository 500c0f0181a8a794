// cuda::std's tuple and complex have the layout of the structs that programs copy into them.
#include <cstddef>
#include <cstdio>
#include <cuda/std/array>
#include <cuda/std/complex>
#include <cuda/std/tuple>
#include <cuda/std/utility>

namespace cs = cuda::std;

struct Nothing {};
struct Record {
  char tag;
  int count;
  double weight;
};
struct Tagged {
  char tag;
  cs::complex<float> narrow;
  cs::complex<double> wide;
};

template <class Real>
__host__ __device__ void show(const char* name, cs::complex<Real> z) {
  printf("%s %.3f %.3f\n", name, double(z.real()), double(z.imag()));
}

__host__ __device__ cs::tuple<int, float> split(float x) { return {int(x), x - int(x)}; }

__host__ __device__ void tuples(const cs::tuple<char, int, double>& record) {
  auto [tag, count, weight] = record;
  printf("%c %d %g %d\n", tag, count, weight, cs::get<int>(record));
  cs::tuple<long, double> wide = split(2.5f);
  cs::tuple<int, int> fromPair = cs::make_pair(4, 5), zeros;
  printf("%ld %g %d %d\n", cs::get<0>(wide), cs::get<1>(wide), cs::get<1>(fromPair), cs::get<0>(zeros));
  printf("%d %d %d\n", wide == split(2.5f), fromPair < cs::make_tuple(4, 6), fromPair >= cs::make_tuple(5, 0));
  int first = 1, second = 2, third = 3, fourth = 4;
  cs::tie(first, second) = cs::tie(third, fourth);
  cs::tuple<cs::tuple<int, int>> nested(fromPair);
  auto copy = nested;
  auto joined = cs::tuple_cat(copy, cs::tie(first), cs::array<int, 2>{7, 8});
  cs::get<1>(joined) += 10;
  printf("%d %d %d %d\n", first, second, cs::get<0>(cs::get<0>(joined)), cs::get<3>(joined));
  cs::tuple deduced(1, 2.5f);
  printf("%g\n", cs::apply([](int a, float b) { return a + b; }, deduced));
}

__host__ __device__ void numbers(cs::complex<float> z) {
  show("arithmetic", (z * z + 1.f) / (2.f - z));
  show("functions", cs::exp(z) + cs::sqrt(-z) + cs::conj(z) + cs::pow(z, 2.f));
  z *= z;
  z += 1;
  show("assigned", z);
  show("widened", cs::complex<double>(z));
  printf("%.3f %.3f %d\n", cs::abs(z), cs::norm(z), z == z);
}

__global__ void read(const cs::tuple<char, int, double>* records, const Tagged* tagged) {
  tuples(records[1]);
  numbers(tagged->narrow);
}

int main() {
  printf("%zu %zu %zu %zu\n", offsetof(Tagged, narrow), offsetof(Tagged, wide), sizeof(cs::tuple<int, Nothing>),
         sizeof(cs::tuple<char, double, char>));
  const Record records[] = {{'a', 1, 0.5}, {'b', 2, 1.5}};
  const float words[8] = {0, 0, 0.5f, 1.25f};
  cs::tuple<char, int, double>* onDevice;
  Tagged* tagged;
  cudaMalloc(&onDevice, sizeof(records));
  cudaMalloc(&tagged, sizeof(Tagged));
  cudaMemcpy(onDevice, records, sizeof(records), cudaMemcpyHostToDevice);
  cudaMemcpy(tagged, words, sizeof(words), cudaMemcpyHostToDevice);
  read<<<1, 1>>>(onDevice, tagged);
  cudaDeviceSynchronize();
  tuples({'c', 3, 2.5});
  numbers({1.f, -2.f});
}
