#pragma once
#include <cuda_runtime.h>

typedef float2 First, *Pointer, Second;
typedef float2 const Constant;
using AlsoConstant = float2 const;
typedef float2 __attribute__((aligned(16))) AlignedBefore;
typedef float2 AlignedAfter __attribute__((aligned(16)));
#define RENAMED First

struct Counted {
  __device__ Counted(int count) : count{count} {}
  int count;
};

struct Plain : Counted {
  __device__ Plain(float x);
  float2 pair;
  union { Second joined; double bits; };
  float number;
};

template <class T> struct Generic {
  __device__ Generic(float x) noexcept;
  T* none, value;
};
