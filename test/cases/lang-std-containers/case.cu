// cuda::std's pair, tuple and array change in device code, also before C++20.
#include <cuda/std/array>
#include <cuda/std/limits>
#include <cuda/std/tuple>
#include <cuda/std/utility>

#include <cstdio>

namespace cs = cuda::std;

template <class... Elements>
__host__ __device__ int sum(const cuda::std::tuple<Elements...>& elements) {
  return cs::apply([](auto... values) { return (0 + ... + values); }, elements);
}

struct Candidate {
  cuda::std::pair<float, int> score;
  cuda::std::array<cuda::std::tuple<int, char>, 2> history;
};

__host__ __device__ void pairs(int seed) {
  cuda::std::pair top{seed, 2.5};
  cuda::std::pair<long, double> wide;
  wide = top;
  top = {seed + 1, 3.5};
  cuda::std::pair<int, double> other(9, 0.5);
  cs::swap(top, other);
  const auto [key, value] = other;
  printf("%ld %g, %d %g, %d %g, %d %d\n", wide.first, wide.second, top.first, top.second, key, value, other < top,
         top == cs::make_pair(9, 0.5));

  Candidate best{}, next{{1.5f, seed}, {{{1, 'a'}, {2, 'b'}}}};
  best = next;
  best.history[0] = next.history[1];
  printf("%g %d %d\n", best.score.first, best.score.second, sum(best.history[0]));
}

__host__ __device__ void tuples(int seed) {
  int first = 0, second = 1;
  for (int step = 0; step < seed; ++step) cs::tie(first, second) = cs::make_tuple(second, first + second);
  cs::tie(first, cs::ignore) = cs::make_tuple(first * 10, 0.5f);
  auto joined = cs::tuple_cat(cs::make_tuple(first, second), cs::make_pair(3, 4), cs::tuple<>());
  const auto before = joined;
  joined = {5, 6, 7, cs::get<3>(joined)};
  cs::tuple<int> one(1), two(2);
  one.swap(two);
  two = cs::forward_as_tuple(seed);
  printf("%d %d %d, %d %d, %d\n", sum(before), sum(joined), joined < before, cs::get<0>(one), cs::get<int>(two),
         int(cs::tuple_size<decltype(before)>::value));
}

__host__ __device__ void arrays(int seed) {
  cuda::std::array<int, 3> filled, counted = {1, 2, 3};
  filled.fill(seed);
  filled.swap(counted);
  counted.at(2) = *filled.rbegin();
  const auto [x, y, z] = counted;
  const cuda::std::array<cuda::std::array<int, 2>, 2> grid{{{1, 2}, {3, 4}}};
  cuda::std::array<int, 0> none{};
  printf("%d %d %d, %d %d, %d %d %d\n", x, y, z, filled == counted, filled < counted, cs::get<1>(grid).front(),
         cs::apply([](int left, int right) { return left * right; }, grid[1]), int(none.end() - none.begin()));
}

namespace unqualified {
using namespace cuda::std;

__host__ __device__ void show(int seed) {
  pair<int, int> least{numeric_limits<int>::max(), 0};
  least = make_pair(seed, 1);
  array<tuple<int, int>, 1> kept;
  kept.fill(make_tuple(least.first, least.second));
  printf("%d %d\n", get<0>(kept[0]), get<1>(kept[0]));
}
}  // namespace unqualified

__host__ __device__ void showAll(int seed) {
  pairs(seed);
  tuples(seed);
  arrays(seed);
  unqualified::show(seed);
}

__global__ void onDevice(int seed) { showAll(seed); }

int main() {
  onDevice<<<1, 1>>>(7);
  cudaDeviceSynchronize();
  showAll(6);
}
