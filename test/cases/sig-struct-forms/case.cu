// Lists that fill a toolkit's structure where its type is not written beside them.
#include <cstdio>
#include <vector>
using Fill = cudaMemsetParams;
#define FILL(value) {nullptr, 0, value, 4, 16, 1}
struct Job { int id; Fill fill; };
static const Fill kGlobal = FILL(1);
Fill returned() { return {nullptr, 64, 2, 2, 8, 3}; }
void show(const Fill& p) { printf("pitch %zu value %u element %u width %zu height %zu\n", p.pitch, p.value, p.elementSize, p.width, p.height); }
template <unsigned Value> Fill made() { Fill fill{nullptr, 0, Value, 1, 5, 6}; return fill; }
int main() {
  show(kGlobal);
  show(returned());
  show({nullptr, 32, 3});
  auto typed = Fill{nullptr, 0, 4, 4, 2, 1};
  show(typed);
  Job jobs[] = {{1, FILL(5)}, {2, {nullptr, 8, 6, 1, 7, 9}}};
  jobs[0].fill = {nullptr, 0, jobs[0].fill.value + 2, 4, 1, 2};
  for (const Job& job : jobs) show(job.fill);
  show(made<8>());
  std::vector<Fill> list;
  list.push_back({nullptr, 0, 9, 2, 3, 4});
  show(list[0]);
  show(Fill{.pitch = 16, .value = 10, .elementSize = 2});

  void* arguments[1];
  cudaKernelNodeParams node = {nullptr, dim3(2, 3), {4, 5}, 128, arguments, nullptr};
  printf("grid %u %u block %u %u shared %u %d\n", node.gridDim.x, node.gridDim.y, node.blockDim.x, node.blockDim.y, node.sharedMemBytes, node.kernelParams == arguments);
  cudaStreamAttrValue attribute;
  attribute.accessPolicyWindow = {nullptr, 4096, 0.5f, cudaAccessPropertyPersisting, cudaAccessPropertyStreaming};
  printf("bytes %zu ratio %g\n", attribute.accessPolicyWindow.num_bytes, attribute.accessPolicyWindow.hitRatio);
}
