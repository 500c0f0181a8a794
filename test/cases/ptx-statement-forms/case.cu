// The shapes that asm statements take, as opposed to the instructions in them.
#include <cuda_fp16.h>

#include <cstdint>
#include <cstdio>

#include "operations.cuh"

DEFINE_EXTREMES(int, s32, "r")
DEFINE_EXTREMES(float, f32, "f")
DEFINE_BINARY(xor, uint64_t, b64, "l")

#define AMOUNT 12

// The carry flag passes from one function to the next.
__device__ uint32_t addFirst(uint32_t a, uint32_t b) { asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b)); return a; }
__device__ uint32_t addNext(uint32_t a, uint32_t b) { asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b)); return a; }

template <int kShift, bool kRounds>
__device__ int scaled(int value) {
  asm("{ .reg .s32 t; add.s32 t, %0, (%2 << %1) / 2; shr.s32 %0, t, %1; }" : "+r"(value) : "n"(kShift > 8 ? 8 : kShift), "n"(int(kRounds)));
  return value;
}

__device__ int greatestDivisor(int a, int b) {
  asm(R"ptx({
        .reg .pred done;   // a comment
        .reg .s32 rest;    /* and another */
      again:
        setp.eq.s32 done, %1, 0;
        @done bra.uni end;
        rem.s32 rest, %0, %1;
        mov.s32 %0, %1;
        mov.s32 %1, rest;
        bra again;
      end:
      })ptx" : "+r"(a), "+r"(b));
  return a;
}

#if __CUDA_ARCH__ >= 900  // not on the virtual device, so it is no error
template <int kGroups> __device__ void waitForHopper() { asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(kGroups)); }
#endif

enum class Code : int { kSeven = 7 };

__global__ void forms(uint32_t* memory, int one) {
  int a = 10 * one, b = 3, calls = 0;
  uint32_t pair[2], r;
  const auto next = [&] { return ++calls; };

  printf("macros %d %d %g %g %llx\n", min_s32(-one, 4), max_s32(-one, 4), min_f32(one, 0.5f), max_f32(one, 0.5f),
         (unsigned long long)xor_b64(1ULL << 40, one));
  r = one; SHIFT_LEFT(r, 3); SHIFT_LEFT(r, 0x2);
  asm(STEP ".u32 %0, %0, " TEXT_OF(AMOUNT) ";" : "+r"(r));
  VOLATILE_ASM("mov.b64 {%0, %1}, %2;" : TWO_OUTPUTS(pair) : "l"(0x500000006ULL * one));
  printf("assembled text %u %u %u\n", r, pair[0], pair[1]);
  ONE_ARGUMENT(asm("mad.lo.s32 %0, %1, %1, 1;" : "=r"(r) : "r"(a)));
  ONE_ARGUMENT(if (one) { asm("{ .reg .b16 x, y; mov.b32 {x, y}, %0; mov.b32 %0, {y, x}; }" : "+r"(r)); });
  printf("in a macro's argument %x\n", r);

  asm("add.s32 %0, %1, %2;"
#if AMOUNT > 20
      "neg.s32 %0, %0;"
#elif defined(AMOUNT)
      "shl.b32 %0, %0, 1;"  // this one
#endif
      : "=r"(r)
#ifdef WANT_SUBTRACTION
      : "r"(a), "r"(-b)
#else
      : "r"(a), "r"(b)
#endif
  );
  printf("directives inside %u, then line %d\n", r, __LINE__);

  asm("mul.lo.s32 %0, %1, %1; add.s32 %0, %0, 1;" : "=r"(pair[next()]) : "r"(a++));
  asm("mul.lo.s32 %0, %1, %1;" : "=r"(pair[0]) : "r"(next()));
  asm volatile("mov.u32 %0, 5;" : "=r"(r) : "r"(b++));
  printf("evaluated once %u %u %d %d %d\n", pair[0], pair[1], calls, a, b);
  asm("mov.s32 %0, %3; mov.s32 %1, %2;" : "=r"(a), "=r"(b) : "r"(a), "r"(b));
  memory[0] = 1; memory[1] = 2;
  asm volatile("ld.u32 %0, [%2]; ld.u32 %1, [%2+4];" : "=r"(memory[1]), "=r"(memory[0]) : "l"(memory) : "memory");
  printf("outputs alias inputs %d %d %u %u\n", a, b, memory[0], memory[1]);

  if (one == 0) asm("{ add.u32 %0, %0, 1; add.u32 %0, %0, 1; }" : "+r"(r)); else asm("{ shl.b32 %0, %0, 1; not.b32 %0, %0; }" : "+r"(r));
  printf("under if and else %x\n", r);
  printf("constants %d %d, loop %d %d\n", scaled<2, true>(7 * one), scaled<9, false>(1000 * one), greatestDivisor(84 * one, 60), greatestDivisor(17, 5 * one));

  asm("{ .reg .b32 t<3>, %x; .reg .v2 .b32 v; mov.b32 t0, 010; mov.b32 t1, 0b11; mov.b32 t2, -1U >> 60;"
      "  { .reg .b32 t0; mov.b32 t0, 100; add.u32 %x, t0, t1; }"
      "  mov.v2.b32 v, {t0, %x}; mad.lo.u32 %0, v.x, v.y, t2; }" : "=r"(r));
  printf("scopes, ranges and vectors %u\n", r);

  float f; double d;
  asm("fma.rn.f32 %0, 0f3FC00000, -2.5, %1;" : "=f"(f) : "f"(float(one)));
  asm("fma.rn.f64 %0, 0d4008000000000000, 1e-1, %1;" : "=d"(d) : "d"(double(one)));
  asm("add.f32 %0, %1, %1;" : "=r"(r) : "r"(0x3fc00000 * one));
  printf("floats %g %.17g %x\n", f, d, r);
  __align__(4) half halves[2];
  asm("cvt.rn.f16x2.f32 %0, %1, 0.25;" : "=r"(((unsigned*)halves)[0]) : "f"(f));
  asm("add.s32 %0, %1, %2;" : "=r"(a) : "r"(Code::kSeven), "r"(cudaErrorInvalidValue == cudaSuccess ? 0 : 1));
  printf("casts and names %g %g %d\n", __half2float(halves[0]), __half2float(halves[1]), a);

  pair[0] = addFirst(~0U, one); pair[1] = addNext(~0U, 0); r = addNext(6, 0);
  printf("carry between statements %u %u %u\n", pair[0], pair[1], r);
  asm volatile("{ .reg .pred odd; .reg .b32 kept;");
  asm volatile("and.b32 kept, %0, 1; setp.ne.u32 odd, kept, 0;" ::"r"(r));
  asm volatile("@odd add.u32 %0, %0, 100;" : "+r"(r));
  asm volatile("}");
  printf("registers between statements %u\n", r);
  switch (one) {
    case 0: r = 0; asm(".reg .b32 unbraced; mov.b32 unbraced, 3; add.u32 %0, %0, unbraced;" : "+r"(r)); break;
    case 1: asm("mad.lo.u32 %0, %1, %2, %0;" : "+r"(r) : "r"(blockDim.x), "r"(warpSize));
  }
  asm volatile("griddepcontrol.wait;");
  printf("built-in variables %u\n", r);
  asm("sub.s32 %0, %1, %2;" : "=r"(a) : "r"(r) "r"(b));
  pair[0] = 5 * one; pair[1] = 33;
  ROUND_UP(pair[0]); ROUND_UP(pair[1]);
  printf("no comma %d, labels in a macro %u %u\n", a, pair[0], pair[1]);

  asm volatile("" : "+f"(f), "+r"(r), "+l"(memory), "+d"(d) : "h"(short(one)) : "memory");
  asm volatile("// only a comment");
  asm volatile(".pragma \"nounroll\";");
  if (one == 0) asm volatile("trap;");
  printf("barriers %g %u %u\n", f, r, *memory);
  if (one == 1) asm volatile("exit;");
  printf("after exit\n");
}

int main() {
  int hidden = 1;
  asm volatile("" : "+r"(hidden));
  uint32_t* memory;
  cudaMalloc(&memory, 8);
  forms<<<1, 1>>>(memory, hidden);
  cudaDeviceSynchronize();
}
