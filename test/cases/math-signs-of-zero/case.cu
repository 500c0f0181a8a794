// Odd functions, and those that pass through the origin, keep the sign of a zero.
#include <cmath>
#include <cstdio>

#define SHOW(name) \
  printf("%s: %g %g %g, %.3f\n", #name, name(zero), name((float)zero), name##f((float)zero), name(zero + 0.25));

__global__ void show(double zero) {
  SHOW(expm1) SHOW(log1p) SHOW(sin) SHOW(tan) SHOW(asin) SHOW(atan) SHOW(sinh) SHOW(tanh) SHOW(asinh) SHOW(atanh)
  SHOW(erf) SHOW(erfinv) SHOW(cbrt) SHOW(sqrt) SHOW(sinpi) SHOW(j1) SHOW(cyl_bessel_i1) SHOW(rint) SHOW(round)
  SHOW(trunc) SHOW(floor) SHOW(ceil) SHOW(nearbyint) SHOW(rsqrt) SHOW(rcbrt) SHOW(tgamma)
  printf("std: %g %g\n", std::expm1((float)zero), std::log1p(zero));
}

int main() {
  show<<<1, 1>>>(-0.0);
  return cudaDeviceSynchronize();
}
