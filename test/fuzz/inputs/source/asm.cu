#define OP "add"
#define STEP(n, v) asm volatile(OP ".s32 %0, %0, " #n ";\n" \
  : "+r"(v) :: "memory")
template <int N> __device__ void f(int a, float* p) {
  STEP(3, a);
  asm("lop3.b32 %0, %1, %1, %1, %2;" : "=r"(a) : "r"(warpSize), "n"(N));
  __asm__ __volatile__("ld.global.f32 %0, [%1+4];" : "=f"(p[0]) : "l"(p));
  asm volatile("" : "+r"(a));
}
