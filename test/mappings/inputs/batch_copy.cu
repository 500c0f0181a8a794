// A batch of copies, as CUDA 13 declares it.
#include <cstdio>

int main() {
  int *first, *second, out[3] = {};
  const int in[3] = {4, 5, 6};
  cudaMalloc(&first, sizeof(int));
  cudaMalloc(&second, 2 * sizeof(int));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  void* to[] = {first, second};
  const void* from[] = {&in[2], &in[0]};
  size_t sizes[] = {sizeof(int), 2 * sizeof(int)}, firstCopy = 0;
  cudaMemcpyAttributes attributes = {};
  attributes.srcAccessOrder = cudaMemcpySrcAccessOrderDuringApiCall;
  const cudaError_t status = cudaMemcpyBatchAsync(to, from, sizes, 2, &attributes, &firstCopy, 1, stream);
  cudaStreamSynchronize(stream);
  cudaMemcpy(&out[0], first, sizeof(int), cudaMemcpyDeviceToHost);
  cudaMemcpy(&out[1], second, 2 * sizeof(int), cudaMemcpyDeviceToHost);
  printf("%d: %d %d %d\n", status == cudaSuccess, out[0], out[1], out[2]);
}
