// lrint and its kin clamp what is out of range, and pow of a float and an int computes in double.
#include <cmath>
#include <cstdio>
__global__ void roundAll(float f, double d) {
  printf("%llx %lx %llx %lx | ", llrintf(f), lrintf(f), llroundf(f), lroundf(f));
  printf("%llx %lx %llx %lx | ", llrint(f), std::lrint(f), std::llround(f), lround(f));
  printf("%llx %lx %llx %lx\n", std::llrint(d), lrint(d), llround(d), std::lround(d));
}
__global__ void power(float base, int exponent) {
  printf("%.4g %.4g %g\n", double(pow(base, exponent)), double(std::pow(base, exponent)), powf(base, exponent));
}
int main() {
  for (double value : {2.5, -3.5, 5e9, 1e19, -1e19, double(INFINITY), double(NAN)}) roundAll<<<1, 1>>>(value, value);
  power<<<1, 1>>>(10.f, 50);
  cudaDeviceSynchronize();
}
