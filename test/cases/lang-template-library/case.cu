// Uses a part of a template library, whose other parts are for Hopper.
#include <cstddef>
#include <cstdio>

#include "library.cuh"

__global__ void show(cuda::std::span<int> values) {
  int word = values[0];
  library::ShiftLeftInPlace()(word, values[2]);
  printf("%d %d %d\n", library::Plus()(values[0] + 1, library::Constant<4>()), library::ShiftLeft()(1, values[1]), word);
  const auto [key, value] = library::Slot{values.back(), library::Table<library::Scale, true>().scaled(21)};
  printf("%d %d %d\n", key, value, static_cast<int>(cuda::std::tuple_size_v<library::Slot>));
  const cuda::std::byte bits{0x0f};
  printf("%d %d %d\n", library::kindOf(&bits), cuda::std::to_integer<int>(~bits >> 2), library::generation());
}

int main() {
  int* values;
  cudaMallocManaged(&values, 3 * sizeof(int));
  values[0] = 5, values[1] = 4, values[2] = 32;
  cudaStream_t made;
  cudaStreamCreate(&made);
  const cuda::stream_ref stream = made;
  show<<<1, 1, 0, stream.get()>>>({values, 3});
  stream.wait();
  printf("%d %d\n", library::generation(), stream.ready());
}
