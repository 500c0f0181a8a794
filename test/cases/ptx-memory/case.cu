// Loads, stores, atomics, copies and address conversions. Each form prints a hash of its results and of the memory.
#include <cstdint>
#include <cstdio>

constexpr int kThreads = 64, kWords = 8;

struct Form {
  char name[64];
  uint32_t hashes[kThreads];
};

__device__ uint32_t scramble(uint32_t x) {
  x = (x ^ x >> 15) * 0x2c1b3c6d;
  x = (x ^ x >> 12) * 0x297a2d39;
  return x ^ x >> 15;
}

// Every half-word is a finite half and bfloat16, and so every word a normal float. Some words are small.
__device__ uint32_t word(uint32_t seed) { return (scramble(seed) & 0x87ff87ff) | 0x38003800; }

struct Results {
  uint32_t r[4];
  uint64_t l[2];
  uint16_t h;
};

// Hashes what the last form left behind, and sets the thread's memory up for the next.
__device__ __noinline__ Form* record(Form* form, const char* name, Results results, uint32_t* global, uint32_t* shared) {
  uint32_t hash = scramble(results.h);
  for (const uint32_t value : results.r) hash = scramble(hash + value);
  for (const uint64_t value : results.l) hash = scramble(scramble(hash + value) + (value >> 32));
  for (int index = 0; index < kWords; ++index) {
    hash = scramble(scramble(hash + global[index]) + shared[index]);
    global[index] = word(threadIdx.x * kWords + index + 1);
    shared[index] = word(threadIdx.x * kWords + index + 999);
  }
  __threadfence();
  form->hashes[threadIdx.x] = hash;
  for (int index = 0; threadIdx.x == 0 && name[index] != 0; ++index) form->name[index] = name[index];
  return form + 1;
}

#define FORM(name, ...) { Results o = {}; __VA_ARGS__; form = record(form, name, o, g, s); }
#define LOAD(op) FORM(op, asm volatile(op " %0, [%1+4];" : "=r"(o.r[0]) : "l"(g) : "memory"))
#define LOAD64(op) FORM(op, asm volatile(op " %0, [%1+-8];" : "=l"(o.l[0]) : "l"(g + 4) : "memory"))
#define LOAD4(op) FORM(op, asm volatile(op " {%0, %1, %2, %3}, [%4+16];" : "=r"(o.r[0]), "=r"(o.r[1]), "=r"(o.r[2]), "=r"(o.r[3]) : "l"(g) : "memory"))
#define STORE(op) FORM(op, asm volatile(op " [%0+12], %1;" ::"l"(g), "r"(a) : "memory"))
#define STORE4(op) FORM(op, asm volatile(op " [%0], {%1, %2, 7, %1};" ::"l"(g), "r"(a), "r"(b) : "memory"))
#define ATOM(op) FORM(op, asm volatile(op " %0, [%1], %2;" : "=r"(o.r[0]) : "l"(g), "r"(b) : "memory"))
#define ATOM64(op) FORM(op, asm volatile(op " %0, [%1], %2;" : "=l"(o.l[0]) : "l"(g), "l"(wide) : "memory"))
#define ATOM16(op) FORM(op, asm volatile(op " %0, [%1+2], %2;" : "=h"(o.h) : "l"(g), "h"(uint16_t(b)) : "memory"))
#define REDUCE(op) FORM(op, asm volatile(op " [%0+4], %1;" ::"r"(at), "r"(b) : "memory"))
#define WAIT asm volatile("cp.async.wait_all;" ::: "memory")

__constant__ uint32_t constants[2] = {17, 42};

__global__ void accesses(Form* form, uint32_t* memory) {
  __shared__ __align__(16) uint32_t tile[kThreads * kWords];
  const int t = threadIdx.x;
  uint32_t* const g = memory + t * kWords;
  uint32_t* const s = tile + t * kWords;
  const uint32_t at = __cvta_generic_to_shared(s), a = scramble(t + 77);
  // Some threads get the value that is in memory, which is where inc, dec and cas turn.
  const uint32_t b = t % 4 == 0 ? word(t * kWords + 1) : word(t + 5000);
  const uint64_t wide = uint64_t(word(t * kWords + 2)) << 32 | b;
  for (int index = 0; index < kWords; ++index) g[index] = s[index] = 0;
  FORM("nothing", )

  LOAD("ld.u8") LOAD("ld.global.s8") LOAD("ld.global.u16") LOAD("ld.s16") LOAD("ld.global.b32") LOAD("ld.global.ca.u32")
  LOAD("ld.global.cg.s8") LOAD("ld.global.cs.u32") LOAD("ld.global.lu.u32") LOAD("ld.global.cv.u32") LOAD("ld.weak.u32")
  LOAD("ld.volatile.global.s16") LOAD("ld.relaxed.cta.u32") LOAD("ld.acquire.sys.global.u32") LOAD("ld.global.acquire.gpu.f32")
  LOAD("ld.relaxed.cluster.u32") LOAD("ld.mmio.relaxed.sys.global.u32") LOAD("ld.global.L1::no_allocate.L2::256B.u32")
  LOAD64("ld.global.u64") LOAD64("ld.global.s32") LOAD64("ld.u32") LOAD64("ld.acquire.gpu.b64") LOAD64("ld.global.cg.f64")
  LOAD4("ld.global.v4.u32") LOAD4("ld.global.cs.v4.f32") LOAD4("ld.volatile.global.v4.b32") LOAD4("ld.global.cg.v4.s32")
  LOAD4("ld.acquire.gpu.v4.u32") LOAD4("ld.v4.s8") LOAD4("ld.global.cg.v4.u16")
  FORM("ld.v2.u64", asm volatile("ld.global.v2.u64 {%0, %1}, [%2];" : "=l"(o.l[0]), "=l"(o.l[1]) : "l"(g) : "memory"))
  FORM("ld.b128", asm volatile("{ .reg .b128 w; ld.global.b128 w, [%2]; mov.b128 {%0, %1}, w; }" : "=l"(o.l[0]), "=l"(o.l[1]) : "l"(g) : "memory"))
  FORM("ld with a sink", asm volatile("ld.global.v4.u32 {%0, _, %1, _}, [%2];" : "=r"(o.r[0]), "=r"(o.r[1]) : "l"(g) : "memory"))
  FORM("ld.nc", asm("ld.global.nc.v2.u32 {%0, %1}, [%2];" : "=r"(o.r[0]), "=r"(o.r[1]) : "l"(memory + kThreads * kWords + t * 2)))
  FORM("ldu", asm("ldu.global.u32 %0, [%1];" : "=r"(o.r[0]) : "l"(memory + kThreads * kWords)))
  FORM("ld.const", asm("ld.const.u32 %0, [%1];" : "=r"(o.r[0]) : "l"(__cvta_generic_to_constant(constants + t % 2))))
  FORM("ld.shared", asm volatile("ld.shared.v2.u32 {%0, %1}, [%2+8];" : "=r"(o.r[0]), "=r"(o.r[1]) : "r"(at) : "memory"))
  FORM("ld.shared by 64 bits", asm volatile("ld.shared::cta.u16 %0, [%1+%2];" : "=h"(o.h) : "l"(__cvta_generic_to_shared(s)), "n"(6) : "memory"))
  FORM("ld of shared memory", asm volatile("ld.volatile.u32 %0, [%1];" : "=r"(o.r[0]) : "l"(s + 3) : "memory"))
  FORM("local memory", uint32_t own[4] = {1, 2, 3, a};
       asm volatile("st.local.u32 [%1], 9; ld.local.u32 %0, [%2+4];" : "=r"(o.r[0]) : "l"(__cvta_generic_to_local(own + t % 4)), "l"(__cvta_generic_to_local(own)) : "memory");
       o.r[1] = own[3])

  STORE("st.u8") STORE("st.global.s16") STORE("st.global.wb.b32") STORE("st.global.cg.u8") STORE("st.global.cs.u32")
  STORE("st.global.wt.f32") STORE("st.volatile.u32") STORE("st.relaxed.sys.u32") STORE("st.global.release.gpu.b32")
  STORE4("st.global.v4.u32") STORE4("st.global.wt.v4.b32") STORE4("st.release.cta.v4.u32") STORE4("st.global.cs.v4.u16") STORE4("st.v4.u8")
  FORM("st.shared", asm volatile("st.shared.v2.b64 [%0+16], {%1, -2};" ::"r"(at), "l"(wide) : "memory"))

  ATOM("atom.add.u32") ATOM("atom.global.add.release.gpu.s32") ATOM("atom.acq_rel.sys.min.s32") ATOM("atom.cta.min.u32")
  ATOM("atom.acquire.gpu.max.s32") ATOM("atom.max.u32") ATOM("atom.and.b32") ATOM("atom.or.b32") ATOM("atom.xor.b32")
  ATOM("atom.exch.b32") ATOM("atom.inc.u32") ATOM("atom.dec.u32") ATOM("atom.global.add.f32")
  ATOM("atom.add.noftz.f16x2") ATOM("atom.add.noftz.bf16x2") ATOM16("atom.add.noftz.f16") ATOM16("atom.global.add.noftz.bf16")
  ATOM64("atom.add.u64") ATOM64("atom.min.s64") ATOM64("atom.max.u64") ATOM64("atom.xor.b64") ATOM64("atom.exch.b64") ATOM64("atom.add.f64")
  FORM("atom.cas.b16", asm volatile("atom.cas.b16 %0, [%1], %2, 5;" : "=h"(o.h) : "l"(g), "h"(uint16_t(b)) : "memory"))
  FORM("atom.cas.b32", asm volatile("atom.acq_rel.gpu.cas.b32 %0, [%1], %2, %3;" : "=r"(o.r[0]) : "l"(g), "r"(b), "r"(a) : "memory"))
  FORM("atom.cas.b64", asm volatile("atom.release.sys.cas.b64 %0, [%1], %2, -1;" : "=l"(o.l[0]) : "l"(g), "l"(wide) : "memory"))
  FORM("atom.v2.f32", asm volatile("atom.global.add.v2.f32 {%0, %1}, [%2], {%3, %3};" : "=r"(o.r[0]), "=r"(o.r[1]) : "l"(g), "r"(b) : "memory"))
  FORM("red.v2.f16x2", asm volatile("red.global.max.noftz.v2.f16x2 [%0], {%1, %1};" ::"l"(g), "r"(b) : "memory"))
  REDUCE("red.shared.add.s32") REDUCE("red.relaxed.cta.shared.max.u32") REDUCE("red.shared.inc.u32") REDUCE("red.shared.or.b32")
  REDUCE("red.release.gpu.shared.add.f32") REDUCE("red.shared.add.noftz.f16x2")
  FORM("red by all threads", __syncthreads(); asm volatile("red.global.add.u32 [%0], %1;" ::"l"(memory), "r"(a) : "memory");
       asm volatile("fence.sc.gpu; fence.acq_rel.cta; fence.sys; membar.gl; membar.cta; membar.sys;" ::: "memory"); __syncthreads())

  FORM("cp.async 4", asm volatile("cp.async.ca.shared.global [%0+4], [%1+8], 4;" ::"r"(at), "l"(g)); WAIT)
  FORM("cp.async 8 in part", asm volatile("cp.async.ca.shared::cta.global [%0], [%1], 8, %2;" ::"r"(at), "l"(g), "r"(t % 9)); WAIT)
  FORM("cp.async 16 in part", asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], %2, %3;" ::"r"(at), "l"(g), "n"(16), "r"(t % 17)); WAIT)
  FORM("cp.async or zero", asm volatile("{ .reg .pred p; setp.eq.u32 p, %2, 0; cp.async.cg.shared.global [%0], [%1], 16, p; }" ::"r"(at), "l"(g), "r"(t % 3)); WAIT)
  FORM("cp.async with a policy",
       asm volatile("{ .reg .b64 p; createpolicy.fractional.L2::evict_first.b64 p, 1.0;"
                    "cp.async.cg.shared.global.L2::cache_hint [%0], [%1], 16, p; ld.global.L2::cache_hint.u32 %2, [%1], p; }"
                    ::"r"(at), "l"(g), "r"(0));
       asm volatile("cp.async.commit_group; cp.async.wait_group 0;" ::: "memory"))
  FORM("prefetch", asm volatile("prefetch.global.L2 [%0]; prefetch.L1 [%0+4]; prefetchu.L1 [%0];" ::"l"(g)))

  FORM("cvta.to.shared", asm("{ .reg .u64 w; cvta.to.shared.u64 w, %1; cvt.u32.u64 %0, w; }" : "=r"(o.r[0]) : "l"(s + 1)); o.r[0] -= at)
  FORM("cvta.shared", uint32_t* back; asm("cvta.shared.u64 %0, %1;" : "=l"(back) : "l"(uint64_t(at))); o.r[0] = back == s; back[2] = 3)
  FORM("cvta.global", asm volatile("{ .reg .u64 w; cvta.to.global.u64 w, %0; cvta.global.u64 w, w; st.u32 [w], 4; }" ::"l"(g) : "memory"))
  FORM("isspacep", const void* p = t % 3 == 0 ? g : t % 3 == 1 ? s : o.r;
       asm("{ .reg .pred g, s, l; isspacep.global g, %3; isspacep.shared s, %3; isspacep.local l, %3;"
           "selp.u32 %0, 1, 0, g; selp.u32 %1, 1, 0, s; selp.u32 %2, 1, 0, l; }" : "=r"(o.r[0]), "=r"(o.r[1]), "=r"(o.r[2]) : "l"(p));
       o.r[3] = __isGlobal(p) + 2 * __isShared(p) + 4 * __isLocal(p))
  FORM("__cvta_shared_to_generic", *static_cast<uint32_t*>(__cvta_shared_to_generic(at + 4)) = 6)
}

int main() {
  static Form forms[128];
  uint32_t initial[2 * kThreads * kWords];
  for (int index = 0; index < 2 * kThreads * kWords; ++index) initial[index] = index * 0x01020305U;
  Form* device;
  uint32_t* memory;
  cudaMalloc(&device, sizeof forms);
  cudaMalloc(&memory, sizeof initial);
  cudaMemset(device, 0, sizeof forms);
  cudaMemcpy(memory, initial, sizeof initial, cudaMemcpyHostToDevice);
  accesses<<<1, kThreads>>>(device, memory);
  cudaMemcpy(forms, device, sizeof forms, cudaMemcpyDeviceToHost);
  for (const Form* form = forms; form->name[0] != 0; ++form) {
    uint32_t hash = 0;
    for (const uint32_t one : form->hashes) hash = (hash ^ hash >> 13 ^ one) * 0x9e3779b1 + 1;
    printf("%s %08x\n", form->name, hash);
  }
}
