// Shuffles, votes, matches, reductions, barriers and special registers in blocks of three warps. A line for each form.
#include <cstdint>
#include <cstdio>

constexpr int kThreads = 96, kBlocks = 4;

struct Form {
  char name[48];
  uint32_t results[kBlocks * kThreads];
};

__device__ int threadInBlock() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }

__device__ __noinline__ Form* record(Form* form, const char* name, uint32_t result) {
  const int thread = (blockIdx.y * gridDim.x + blockIdx.x) * kThreads + threadInBlock();
  form->results[thread] = result;
  for (int index = 0; thread == 0 && name[index] != 0; ++index) form->name[index] = name[index];
  return form + 1;
}

__device__ uint32_t scramble(uint32_t x) {
  x = (x ^ x >> 15) * 0x2c1b3c6d;
  x = (x ^ x >> 12) * 0x297a2d39;
  return x ^ x >> 15;
}

#define FORM(name, ...) r = 0; __VA_ARGS__; form = record(form, name, r);
#define SHUFFLE(mode)                                                                                                   \
  FORM("shfl." #mode, asm volatile("shfl.sync." #mode ".b32 %0, %1, %2, %3, -1;" : "=r"(r) : "r"(a), "r"(b), "r"(c)))   \
  FORM("shfl." #mode " d|p", asm volatile("{ .reg .pred p; shfl.sync." #mode ".b32 %0|p, %1, %2, %3, 0xffffffff;"       \
                                          "@!p not.b32 %0, %0; }" : "=r"(r) : "r"(a), "r"(b), "r"(c)))
#define VOTE(mode)                                                                                                      \
  FORM("vote." #mode, asm volatile("{ .reg .pred p, q; setp.ne.u32 p, %1, 0; vote.sync." #mode ".pred q, !p, %2;"       \
                                   "selp.u32 %0, 1, 0, q; }" : "=r"(r) : "r"(truth), "r"(group)))
#define REDUX(form) FORM("redux." form, asm volatile("redux.sync." form " %0, %1, %2;" : "=r"(r) : "r"(a), "r"(group)))
#define SPECIAL(name) FORM("%" #name, asm("mov.u32 %0, %%" #name ";" : "=r"(r)))

__global__ void collectives(Form* form) {
  __shared__ uint32_t exchange[kThreads];
  const int thread = threadInBlock(), lane = thread % 32, warp = (blockIdx.y * 2 + blockIdx.x) * 3 + thread / 32;
  const uint32_t a = scramble(warp * 32 + lane + 1), b = scramble(a) % 64;
  // Bounds and segments: the usual ones in the first warps, then any.
  const uint32_t usual[] = {31, 0, 0x101f, 0x1800, 0x181f, 0x1e1f};
  const uint32_t c = warp < 6 ? usual[warp] : scramble(a + 7);
  const uint32_t truth = warp % 3 == 2 ? a & 1 : warp % 3, few = warp % 3 == 0 ? 5 : a % 4;
  // Each warp is one group, or two that are interleaved.
  const uint32_t pattern = warp % 2 == 0 ? ~0U : scramble(warp), group = pattern >> lane & 1 ? pattern : ~pattern;
  uint32_t r;
  SHUFFLE(up) SHUFFLE(down) SHUFFLE(bfly) SHUFFLE(idx)
  FORM("shfl of a float", float f; asm volatile("shfl.sync.bfly.b32 %0, %1, 1, 0x1f, 0xffffffff;" : "=f"(f) : "f"(float(a % 999))); r = f)
  VOTE(all) VOTE(any) VOTE(uni)
  FORM("vote.ballot", asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }" : "=r"(r) : "r"(truth)))
  FORM("vote.ballot in a branch", if (lane % 3 == 0) asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0x49249249; }" : "=r"(r) : "r"(truth)))
  FORM("match.any.b32", asm volatile("match.any.sync.b32 %0, %1, -1;" : "=r"(r) : "r"(few)))
  FORM("match.any.b64", asm volatile("match.any.sync.b64 %0, %1, -1;" : "=r"(r) : "l"(uint64_t(few) << 31)))
  FORM("match.all.b32", asm volatile("match.all.sync.b32 %0, %1, -1;" : "=r"(r) : "r"(few)))
  FORM("match.all.b64 d|p", asm volatile("{ .reg .pred p; match.all.sync.b64 %0|p, %1, -1; @p sub.u32 %0, %0, 9; }" : "=r"(r) : "l"(uint64_t(few) << 32)))
  REDUX("add.s32") REDUX("add.u32") REDUX("min.s32") REDUX("min.u32") REDUX("max.s32") REDUX("max.u32")
  REDUX("and.b32") REDUX("or.b32") REDUX("xor.b32")
  FORM("elect", asm volatile("{ .reg .pred p; elect.sync %0|p, -1; @p add.u32 %0, %0, 100; }" : "=r"(r)))
  FORM("activemask", __syncwarp(); asm volatile("activemask.b32 %0;" : "=r"(r)))

  FORM("bar.warp.sync", exchange[thread] = a; asm volatile("bar.warp.sync -1;" ::: "memory"); r = exchange[thread ^ 5]; __syncthreads())
  FORM("bar.sync", exchange[thread] = b; asm volatile("bar.sync 0;" ::: "memory"); r = exchange[95 - thread]; asm volatile("barrier.sync.aligned 3;" ::: "memory"))
  FORM("bar.sync for the block", exchange[thread] = a; asm volatile("bar.sync 1, 96;" ::: "memory"); r = exchange[95 - thread]; __syncthreads())
  FORM("bar.sync for a warp", exchange[thread] = b; asm volatile("bar.sync %0, %1;" ::"r"(thread / 32 + 1), "n"(32) : "memory"); r = exchange[thread ^ 31]; __syncthreads())
  FORM("bar.red.popc", asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.popc.u32 %0, 0, p; }" : "=r"(r) : "r"(truth)))
  FORM("bar.red.and", asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.and.pred p, 0, !p; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "r"(truth * blockIdx.x)))
  FORM("bar.red.or", asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; barrier.red.or.pred p, 0, p; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "r"(truth * blockIdx.x)))

  SPECIAL(laneid) SPECIAL(lanemask_eq) SPECIAL(lanemask_lt) SPECIAL(lanemask_le) SPECIAL(lanemask_gt) SPECIAL(lanemask_ge)
  SPECIAL(tid.x) SPECIAL(tid.y) SPECIAL(tid.z) SPECIAL(ntid.x) SPECIAL(ntid.y) SPECIAL(ntid.z)
  SPECIAL(ctaid.x) SPECIAL(ctaid.y) SPECIAL(ctaid.z) SPECIAL(nctaid.x) SPECIAL(nctaid.y) SPECIAL(nctaid.z)
  SPECIAL(nwarpid) SPECIAL(dynamic_smem_size)
  FORM("WARP_SZ", asm("mov.u32 %0, WARP_SZ;" : "=r"(r)))
  // These differ from run to run, so only what PTX promises about them is printed.
  FORM("%warpid < %nwarpid", asm volatile("{ .reg .b32 n; mov.u32 %0, %warpid; mov.u32 n, %nwarpid; set.lt.u32.u32 %0, %0, n; }" : "=r"(r)))
  FORM("%smid < %nsmid", asm volatile("{ .reg .b32 n; mov.u32 %0, %smid; mov.u32 n, %nsmid; set.lt.u32.u32 %0, %0, n; }" : "=r"(r)))
  FORM("%total_smem_size holds both parts", asm("mov.u32 %0, %total_smem_size;" : "=r"(r)); r = r >= sizeof exchange + 256)
  FORM("clocks do not run backwards",
       uint64_t before[2], after[2];
       asm volatile("mov.u64 %0, %clock64; mov.u64 %1, %globaltimer;" : "=l"(before[0]), "=l"(before[1]));
       asm volatile("nanosleep.u32 200;");
       asm volatile("mov.u64 %0, %clock64; mov.u64 %1, %globaltimer;" : "=l"(after[0]), "=l"(after[1]));
       r = after[0] >= before[0] && after[1] >= before[1])
}

// Two groups of four warps exchange values at their own pace. Then the first 64 threads feed the last 128, and leave
// arrivals behind that no later block may count.
__global__ void namedBarriers(uint32_t* sums) {
  __shared__ uint32_t slots[256];
  const int thread = threadIdx.x, group = thread / 128;
  uint32_t value = scramble(blockIdx.x * 256 + thread + 1);
  for (int round = 0; round < 3 + 130 * group; ++round) {
    slots[thread] = value;
    asm volatile("bar.sync %0, %1;" ::"r"(group + 1), "n"(128) : "memory");
    value = scramble(value + slots[group * 128 + (thread + 37) % 128]);
    asm volatile("barrier.sync %0, 128;" ::"r"(group + 1) : "memory");
  }
  atomicAdd(&sums[0], value);
  __syncthreads();
  for (int round = 0; round < 5; ++round) {
    if (thread < 64) {
      if (round > 0) asm volatile("bar.sync 4, 192;" ::: "memory");
      slots[thread] = value = scramble(value);
      asm volatile("bar.arrive 3, 192;" ::: "memory");
    } else if (thread >= 128) {
      asm volatile("bar.sync 3, 192;" ::: "memory");
      value = scramble(value + slots[(thread + round) % 64]);
      asm volatile("barrier.cta.arrive.aligned 4, 192;" ::: "memory");
    }
  }
  atomicAdd(&sums[1], value);
}

int main() {
  static Form forms[80];
  Form* device;
  cudaMalloc(&device, sizeof forms);
  cudaMemset(device, 0, sizeof forms);
  collectives<<<dim3(2, 2), dim3(8, 4, 3), 256>>>(device);
  cudaMemcpy(forms, device, sizeof forms, cudaMemcpyDeviceToHost);
  for (const Form* form = forms; form->name[0] != 0; ++form) {
    uint32_t hash = 0;
    for (const uint32_t result : form->results) hash = (hash ^ hash >> 13 ^ result) * 0x9e3779b1 + 1;
    printf("%s: %x %x %x, hash %08x\n", form->name, form->results[1], form->results[46], form->results[383], hash);
  }
  uint32_t sums[2];
  cudaMemset(device, 0, sizeof sums);
  namedBarriers<<<6, 256>>>(reinterpret_cast<uint32_t*>(device));
  cudaMemcpy(sums, device, sizeof sums, cudaMemcpyDeviceToHost);
  printf("bar.sync for groups: %x\nbar.arrive: %x\n", sums[0], sums[1]);
}
