// One value in braces, wherever the grammar lets a vector be declared.
#include <cstdio>

#include "types.h"

__device__ void print(const char* form, float2 pair) { printf("%s: %g %g\n", form, pair.x, pair.y); }

__device__ Plain::Plain(float x) : Counted{2}, pair{x}, joined{3}, number{x} {}
template <class T> __device__ Generic<T>::Generic(float x) noexcept : none{nullptr}, value{x} {}

template <class T> __device__ T byDefault(T value = T{3}) { return value; }
template <class T> __device__ T literal(float x) { return (T){x}; }
template <class T> using Same = T;
template <class A, class B> __device__ A first(A a, B) { return a; }

template <class T> __device__ void generic(float x) {
  T const constant{x};
  T trailing{x,};
  T *pointer = nullptr, afterPointer{x};
  T copy(constant), afterParentheses{x};
  T cast = first<T, int>(copy, 0), afterArguments{x};
  T chosen = x < 2 ? cast : copy, afterComparison{x};
  print("const", constant), print("comma", trailing), print("pointer", pointer ? chosen : afterPointer);
  print("parentheses", afterParentheses), print("arguments", afterArguments), print("comparison", afterComparison);
  for (T one{x}, two{2}; one.x < 2; one.x += 1) print("for", two);
}

// A product is no declaration of a pointer.
template <int kCount> __device__ int products(int n) {
  const int twice = kCount * n, three{3};
  const int list[] = {kCount * n, int{4}, 5};
  return twice + three + list[1] + first(kCount * n, Counted{1});
}

__device__ float2 speltLiteral(float x) { return (float2){x}; }

__device__ void spelt(float x) {
  float2 *pointer = nullptr, afterPointer{x};
  float2 copy(afterPointer), afterParentheses{x};
  float2 cast = static_cast<float2>(copy), afterArguments{x};
  ::float2 global{x};
  float2 aligned __attribute__((aligned(16))){x};
  print("pointer", pointer ? cast : afterPointer), print("parentheses", afterParentheses);
  print("arguments", afterArguments), print("global", global), print("aligned", aligned), print("literal", speltLiteral(x));
  for (float2 one{x}, two{2}; one.x < 2; one.x += 1) print("for", two);
}

__global__ void run(float x) {
  generic<float2>(x);
  spelt(x);
  print("default", byDefault<float2>()), print("literal", literal<float2>(x));
  print("first", First{x}), print("second", Second{x}), print("macro", RENAMED{x}), print("template", Same<float2>{x});
  print("const", Constant{x}), print("const", AlsoConstant{x});
  print("aligned", AlignedBefore{x}), print("aligned", AlignedAfter{x});
  const Plain plain(x);
  print("member", plain.pair), print("union", plain.joined), print("member", Generic<float2>(x).value);
  Pointer none{nullptr};
  printf("others: %d %g %d %d\n", plain.count, plain.number, products<2>(3), none == nullptr);
}

int main() {
  run<<<1, 1>>>(1.5f);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
