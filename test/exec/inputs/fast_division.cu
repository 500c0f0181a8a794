#include <cfloat>
#include <cstdio>

#define OVER(a, b) ((a) / (b))

namespace shapes {
template <class T>
struct Pair {
  T first, second;
};
template <class T>
__host__ __device__ Pair<T> operator/(T left, Pair<T> right) {
  return {left / right.first, left / right.second};
}
}  // namespace shapes

template <class Left, class Right>
__host__ __device__ constexpr auto quotient(Left left, Right right) {
  return left / right;
}
static_assert(quotient(1.f, 4.f) == 0.25f);

__global__ void divide(float x, float huge, int whole) {
  float kept = x;
  kept /= huge;
  whole /= x / x * 2;
  printf("%.3g %.3g %.3g %.3g %.3g %.3g\n", x / huge, x / FLT_MAX, kept, OVER(x, -huge), fdividef(x, huge), 1e38f / 2e38f);
  printf("%.3g %.3g %d %.3g %d\n", quotient(x, huge), quotient(1e38, huge), quotient(7, 2),
         quotient(x, shapes::Pair<float>{huge, 1}).first, whole);
}

int main() {
  divide<<<1, 1>>>(0x1p125f, 0x1p127f, 9);
  cudaDeviceSynchronize();
  volatile float huge = 0x1p127f;
  printf("%.3g\n", quotient(0x1p125f, +huge));
}
