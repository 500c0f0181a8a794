#include <cstdio>

#include "shared.h"

float sumOnHost(half one, half2 two, nv_bfloat16 three, nv_bfloat162 four, float last) {
  return float(one) + float(two.x + two.y) + float(three) + __high2float(four) + last;
}

void print(const Record& record) {
  const float2 smalls = float2(record.smalls), two = __half22float2(record.two), four = __bfloat1622float2(record.four);
  printf("%g %g %g %g %g %g %g %g %g\n", float(record.small), float(record.one), smalls.x, smalls.y, two.x, two.y,
         float(record.three), four.x, four.y);
}

int main() {
  const Record in = {__nv_fp8_e4m3(224), 1, __nv_fp8x2_e5m2(make_float2(2, -3)), half2(4, 5.5), 6, {7.f, 8.f}};
  print({twice(in.small), twice(in.one), twice(in.smalls), twice(in.two), twice(in.three), twice(in.four)});
  print(twice(in));
  printf("%d\n", alignmentInKernels<half2>() == alignof(half2) && alignmentInKernels<nv_bfloat162>() == alignof(nv_bfloat162));
  return 0;
}
