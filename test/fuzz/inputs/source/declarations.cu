namespace cg = cooperative_groups; using namespace cub; typedef float2 C; enum E { cudaSuccess };
struct S : B { using L = int; int cuInit = 1; S() : a{1} {} __device__ int g(int); template <int N> int h(); };
int S::g(int warpSize) { float4 v{1}; __shared__ S s[2]; do { cg::sync(threadIdx); } while (0); }
template <class T> __device__ T f(T t, std::optional<int> o) { T::L(t); t.h<1>(); auto [a, b] = o.value(); if (a) return t; else {} }
inline C operator+(C a, float b) { return a; }
int e(cudaError_t) {} int e(CUresult) {} struct float4; auto s = "__global__ void";
