// An operation that neither commutes nor associates shows each operand's place in the groups' reductions and scans.
#include <cuda/atomic>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>

namespace cg = cooperative_groups;
constexpr int kThreads = 256, kForms = 10;
const char* const kNames[kForms] = {"reduce", "inclusive", "exclusive", "inclusive update", "exclusive update",
                                    "store", "update", "updated", "exclusive bool", "exclusive least"};
struct Mix {
  __device__ unsigned operator()(unsigned left, unsigned right) const { return (left * 31 + 7) ^ (right * 1021 >> 3); }
};
using Atomic = cuda::atomic_ref<unsigned, cuda::thread_scope_device>;
__device__ unsigned totals[3][kThreads];

template <class Group> __device__ void combine(const Group& group, unsigned (*out)[kThreads]) {
  const unsigned thread = threadIdx.x, value = thread * 2654435761u + 5, first = group.shfl(thread, 0);
  for (auto& row : totals) row[thread] = thread + 11;
  group.sync();
  out[0][thread] = cg::reduce(group, value, Mix());
  out[1][thread] = cg::inclusive_scan(group, value, Mix());
  out[2][thread] = cg::exclusive_scan(group, value, Mix());
  out[3][thread] = cg::inclusive_scan_update(group, Atomic(totals[0][first]), value, Mix());
  out[4][thread] = cg::exclusive_scan_update(group, Atomic(totals[1][first]), value, Mix());
  cg::reduce_store_async(group, &out[5][first], value, Mix());
  group.sync();
  cg::reduce_update_async(group, Atomic(totals[2][first]), value, Mix());
  group.sync();
  out[6][thread] = totals[2][thread];
  out[7][thread] = totals[0][thread] + 3 * totals[1][thread];
  out[8][thread] = cg::exclusive_scan(group, thread % 37 % 5 == 2 && thread % 96 < 64);
  group.sync();
  out[9][thread] = cg::exclusive_scan_update(group, Atomic(totals[2][first]), thread + 1, cg::less<unsigned>());
}

template <int Size> __global__ void tiles(unsigned (*out)[kThreads]) {
  combine(cg::tiled_partition<Size>(cg::this_thread_block()), out);
}

__global__ void labelled(unsigned (*out)[kThreads], unsigned labels) {
  combine(cg::labeled_partition(cg::tiled_partition<32>(cg::this_thread_block()), threadIdx.x * 5 / 3 % labels), out);
}

int main() {
  unsigned (*out)[kThreads];
  cudaMallocManaged(&out, kForms * sizeof *out);
  const auto show = [&](const char* group) {
    if (cudaDeviceSynchronize() != cudaSuccess) printf("failed\n");
    for (int form = 0; form < kForms; ++form) {
      unsigned hash = 0;
      for (unsigned& value : out[form]) hash = hash * 16777619 + value, value = 0;
      if (*group) printf("%s, %s: %08x\n", group, kNames[form], hash);
    }
  };
  show("");
  tiles<8><<<1, kThreads>>>(out), show("8 threads");
  tiles<32><<<1, kThreads>>>(out), show("32 threads");
  tiles<64><<<1, kThreads>>>(out), show("64 threads");
  tiles<256><<<1, kThreads>>>(out), show("256 threads");
  labelled<<<1, kThreads>>>(out, 1), show("a whole warp");
  labelled<<<1, kThreads>>>(out, 3), show("scattered lanes");
}
