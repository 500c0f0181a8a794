// A member template named through a dependent qualifier, without the keyword `template`.
#include <cuda_runtime.h>
#include <cstdio>
template <class T>
struct Tr {
  using acc = T;
  struct Frag {
    T v;
  };
  template <int N>
  struct Tile {
    static constexpr int n = N;
  };
  template <int N>
  __device__ static T mul(T x) {
    return x * N;
  }
  template <class U>
  __device__ U as(T x) const {
    return U(x);
  }
  static constexpr int size = 3;
};
#define ACC(T) typename Tr<T>::acc
template <class T>
struct Op {
  using A = typename Tr<T>::acc;
  typedef typename Tr<T>::template Tile<4> Tl;
  __device__ static A run(T x) {
    Tr<T> t;
    using F = typename Tr<T>::Frag;
    F f{x};
    int n = 2;
    return Tr<T>::template mul<2>(f.v) + t.template as<int>(x) + Tl::n + Tr<T>::size * n + static_cast<ACC(T)>(1);
  }
};
template <class T>
__global__ void k(T* o) {
  Tr<T> t;
  o[0] = Op<T>::run(T(2.5));
  o[1] = t.template as<int>(T(3.5));
  o[2] = Tr<T>::mul<3>(T(2));
}
int main() {
  float* o;
  cudaMallocManaged(&o, 32);
  k<<<1, 1>>>(o);
  cudaDeviceSynchronize();
  printf("%g %g %g\n", o[0], o[1], o[2]);
}
