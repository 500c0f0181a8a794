// Atomic functions, and loads and stores with cache hints.
#pragma once
#include "probe.h"

__device__ float4 cells[kSamples];

// The cells of neighbouring threads touch, so that an access wider than its type shows.
template <class Value>
__device__ Value* cellHolding(Value start) {
  __syncthreads();
  Value* cell = reinterpret_cast<Value*>(cells + blockIdx.x * blockDim.x) + threadIdx.x;
  *cell = start;
  __syncthreads();
  return cell;
}

#define ATOMIC(function, start, ...)                                      \
  {                                                                       \
    auto* cell = cellHolding(start);                                      \
    const Bits before = bitsOf(function(cell, __VA_ARGS__));              \
    out.put(#function "(" #start ")", mix(before, bitsOf(*cell)));        \
  }
#define STORE(function, value)                                            \
  {                                                                       \
    auto* cell = cellHolding(std::decay_t<decltype(value)>{});            \
    function(cell, value);                                                \
    __syncthreads();                                                      \
    NAMED(#function "(" #value ")", *cell)                                \
  }
// The read-only loads must not read what this kernel writes, so each reads an operand of the same type.
#define LOAD(function, value) NAMED(#function "(" #value ")", function(reinterpret_cast<const std::decay_t<decltype(value)>*>(in.words)))

// Floats are kept normal, since NVIDIA's atomicAdd flushes subnormals and AMD's need not.
struct Memory {
  static __device__ void run(Recorder& out, const Operands& in) {
    const unsigned* u = in.words;
    const unsigned long long* p = in.longs;
    const double* dx = in.doubles;
    const int i[] = {(int)u[0], (int)u[1]};
    const long long l[] = {(long long)p[0], (long long)p[1]};
    const unsigned short s[] = {(unsigned short)u[0], (unsigned short)u[1]};
    const float x[] = {i[0] / 64.f, i[1] / 4.f};
    const float2 x2[] = {make_float2(x[0], 1.f), make_float2(2.f, x[1])};
    const float4 x4[] = {make_float4(x[0], 1.f, 2.f, x[1]), make_float4(3.f, x[0], x[1], x[0])};
    const __half2 a2[] = {as<__half2>(in.halfPairs[0]), as<__half2>(in.halfPairs[1])};
    const Bfloat2 b2[] = {as<Bfloat2>(in.bfloatPairs[0]), as<Bfloat2>(in.bfloatPairs[1])};
    __nanosleep(u[0] % 3000);
    if (out.sample < 0) __trap();
    if (out.sample < -1) __brkpt();
    ATOMIC(atomicAdd, i[0], i[1]) ATOMIC(atomicAdd, u[0], u[1]) ATOMIC(atomicAdd, p[0], p[1])
    ATOMIC(atomicAdd, x[0], x[1]) ATOMIC(atomicAdd, dx[0], dx[1]) ATOMIC(atomicAdd, x2[0], x2[1])
    ATOMIC(atomicAdd, x4[0], x4[1]) ATOMIC(atomicSub, i[0], i[1]) ATOMIC(atomicSub, u[0], u[1])
    ATOMIC(atomicExch, i[0], i[1]) ATOMIC(atomicExch, u[0], u[1]) ATOMIC(atomicExch, p[0], p[1])
    ATOMIC(atomicExch, x[0], x[1]) ATOMIC(atomicMin, i[0], i[1]) ATOMIC(atomicMin, u[0], u[1])
    ATOMIC(atomicMin, l[0], l[1]) ATOMIC(atomicMin, p[0], p[1]) ATOMIC(atomicMax, i[0], i[1])
    ATOMIC(atomicMax, u[0], u[1]) ATOMIC(atomicMax, l[0], l[1]) ATOMIC(atomicMax, p[0], p[1])
    ATOMIC(atomicAnd, i[0], i[1]) ATOMIC(atomicAnd, u[0], u[1]) ATOMIC(atomicAnd, l[0], l[1])
    ATOMIC(atomicAnd, p[0], p[1]) ATOMIC(atomicOr, i[0], i[1]) ATOMIC(atomicOr, u[0], u[1]) ATOMIC(atomicOr, l[0], l[1])
    ATOMIC(atomicOr, p[0], p[1]) ATOMIC(atomicXor, i[0], i[1]) ATOMIC(atomicXor, u[0], u[1])
    ATOMIC(atomicXor, l[0], l[1]) ATOMIC(atomicXor, p[0], p[1]) ATOMIC(atomicInc, u[0], u[1])
    ATOMIC(atomicDec, u[0], u[1]) ATOMIC(atomicCAS, i[0], i[u[2] & 1], i[1]) ATOMIC(atomicCAS, u[0], u[u[2] & 1], u[1])
    ATOMIC(atomicCAS, p[0], p[u[2] & 1], p[1]) ATOMIC(atomicCAS, s[0], s[u[2] & 1], s[1])
    ATOMIC(atomicAdd_block, i[0], i[1]) ATOMIC(atomicAdd_block, u[0], u[1]) ATOMIC(atomicAdd_block, p[0], p[1])
    ATOMIC(atomicAdd_block, x[0], x[1]) ATOMIC(atomicAdd_block, dx[0], dx[1]) ATOMIC(atomicAdd_block, x2[0], x2[1])
    ATOMIC(atomicAdd_block, x4[0], x4[1]) ATOMIC(atomicSub_block, i[0], i[1]) ATOMIC(atomicSub_block, u[0], u[1])
    ATOMIC(atomicExch_block, i[0], i[1]) ATOMIC(atomicExch_block, u[0], u[1]) ATOMIC(atomicExch_block, p[0], p[1])
    ATOMIC(atomicExch_block, x[0], x[1]) ATOMIC(atomicMin_block, i[0], i[1]) ATOMIC(atomicMin_block, u[0], u[1])
    ATOMIC(atomicMin_block, l[0], l[1]) ATOMIC(atomicMin_block, p[0], p[1]) ATOMIC(atomicMax_block, i[0], i[1])
    ATOMIC(atomicMax_block, u[0], u[1]) ATOMIC(atomicMax_block, l[0], l[1]) ATOMIC(atomicMax_block, p[0], p[1])
    ATOMIC(atomicAnd_block, i[0], i[1]) ATOMIC(atomicAnd_block, u[0], u[1]) ATOMIC(atomicAnd_block, l[0], l[1])
    ATOMIC(atomicAnd_block, p[0], p[1]) ATOMIC(atomicOr_block, i[0], i[1]) ATOMIC(atomicOr_block, u[0], u[1])
    ATOMIC(atomicOr_block, l[0], l[1]) ATOMIC(atomicOr_block, p[0], p[1]) ATOMIC(atomicXor_block, i[0], i[1])
    ATOMIC(atomicXor_block, u[0], u[1]) ATOMIC(atomicXor_block, l[0], l[1]) ATOMIC(atomicXor_block, p[0], p[1])
    ATOMIC(atomicInc_block, u[0], u[1]) ATOMIC(atomicDec_block, u[0], u[1])
    ATOMIC(atomicCAS_block, i[0], i[u[2] & 1], i[1]) ATOMIC(atomicCAS_block, u[0], u[u[2] & 1], u[1])
    ATOMIC(atomicCAS_block, p[0], p[u[2] & 1], p[1]) ATOMIC(atomicAdd_system, i[0], i[1])
    ATOMIC(atomicAdd_system, u[0], u[1]) ATOMIC(atomicAdd_system, p[0], p[1]) ATOMIC(atomicAdd_system, x[0], x[1])
    ATOMIC(atomicAdd_system, dx[0], dx[1]) ATOMIC(atomicAdd_system, x2[0], x2[1]) ATOMIC(atomicAdd_system, x4[0], x4[1])
    ATOMIC(atomicSub_system, i[0], i[1]) ATOMIC(atomicSub_system, u[0], u[1]) ATOMIC(atomicExch_system, i[0], i[1])
    ATOMIC(atomicExch_system, u[0], u[1]) ATOMIC(atomicExch_system, p[0], p[1]) ATOMIC(atomicExch_system, x[0], x[1])
    ATOMIC(atomicMin_system, i[0], i[1]) ATOMIC(atomicMin_system, u[0], u[1]) ATOMIC(atomicMin_system, l[0], l[1])
    ATOMIC(atomicMin_system, p[0], p[1]) ATOMIC(atomicMax_system, i[0], i[1]) ATOMIC(atomicMax_system, u[0], u[1])
    ATOMIC(atomicMax_system, l[0], l[1]) ATOMIC(atomicMax_system, p[0], p[1]) ATOMIC(atomicAnd_system, i[0], i[1])
    ATOMIC(atomicAnd_system, u[0], u[1]) ATOMIC(atomicAnd_system, l[0], l[1]) ATOMIC(atomicAnd_system, p[0], p[1])
    ATOMIC(atomicOr_system, i[0], i[1]) ATOMIC(atomicOr_system, u[0], u[1]) ATOMIC(atomicOr_system, l[0], l[1])
    ATOMIC(atomicOr_system, p[0], p[1]) ATOMIC(atomicXor_system, i[0], i[1]) ATOMIC(atomicXor_system, u[0], u[1])
    ATOMIC(atomicXor_system, l[0], l[1]) ATOMIC(atomicXor_system, p[0], p[1]) ATOMIC(atomicInc_system, u[0], u[1])
    ATOMIC(atomicDec_system, u[0], u[1]) ATOMIC(atomicCAS_system, i[0], i[u[2] & 1], i[1])
    ATOMIC(atomicCAS_system, u[0], u[u[2] & 1], u[1]) ATOMIC(atomicCAS_system, p[0], p[u[2] & 1], p[1])
    ATOMIC(atomicAdd, a2[0], a2[1]) ATOMIC(atomicAdd, b2[0], b2[1]) ATOMIC(atomicAdd, a2[0].x, a2[1].x)
    ATOMIC(atomicAdd, b2[0].x, b2[1].x) LOAD(__ldg, (char)u[0]) LOAD(__ldg, s[0]) LOAD(__ldg, x[0]) LOAD(__ldg, dx[0])
    LOAD(__ldg, x4[0]) LOAD(__ldg, a2[0]) LOAD(__ldg, a2[0].x) LOAD(__ldg, b2[0]) LOAD(__ldg, b2[0].x)
    LOAD(__ldca, (char)u[0]) LOAD(__ldca, s[0]) LOAD(__ldca, x[0]) LOAD(__ldca, dx[0]) LOAD(__ldca, x4[0])
    LOAD(__ldca, a2[0]) LOAD(__ldca, a2[0].x) LOAD(__ldca, b2[0]) LOAD(__ldca, b2[0].x) LOAD(__ldcg, (char)u[0])
    LOAD(__ldcg, s[0]) LOAD(__ldcg, x[0]) LOAD(__ldcg, dx[0]) LOAD(__ldcg, x4[0]) LOAD(__ldcg, a2[0])
    LOAD(__ldcg, a2[0].x) LOAD(__ldcg, b2[0]) LOAD(__ldcg, b2[0].x) LOAD(__ldcs, (char)u[0]) LOAD(__ldcs, s[0])
    LOAD(__ldcs, x[0]) LOAD(__ldcs, dx[0]) LOAD(__ldcs, x4[0]) LOAD(__ldcs, a2[0]) LOAD(__ldcs, a2[0].x)
    LOAD(__ldcs, b2[0]) LOAD(__ldcs, b2[0].x) LOAD(__ldlu, (char)u[0]) LOAD(__ldlu, s[0]) LOAD(__ldlu, x[0])
    LOAD(__ldlu, dx[0]) LOAD(__ldlu, x4[0]) LOAD(__ldlu, a2[0]) LOAD(__ldlu, a2[0].x) LOAD(__ldlu, b2[0])
    LOAD(__ldlu, b2[0].x) LOAD(__ldcv, (char)u[0]) LOAD(__ldcv, s[0]) LOAD(__ldcv, x[0]) LOAD(__ldcv, dx[0])
    LOAD(__ldcv, x4[0]) LOAD(__ldcv, a2[0]) LOAD(__ldcv, a2[0].x) LOAD(__ldcv, b2[0]) LOAD(__ldcv, b2[0].x)
    STORE(__stwb, (char)u[0]) STORE(__stwb, s[0]) STORE(__stwb, x[0]) STORE(__stwb, dx[0]) STORE(__stwb, x4[0])
    STORE(__stwb, a2[0]) STORE(__stwb, a2[0].x) STORE(__stwb, b2[0]) STORE(__stwb, b2[0].x) STORE(__stcg, (char)u[0])
    STORE(__stcg, s[0]) STORE(__stcg, x[0]) STORE(__stcg, dx[0]) STORE(__stcg, x4[0]) STORE(__stcg, a2[0])
    STORE(__stcg, a2[0].x) STORE(__stcg, b2[0]) STORE(__stcg, b2[0].x) STORE(__stcs, (char)u[0]) STORE(__stcs, s[0])
    STORE(__stcs, x[0]) STORE(__stcs, dx[0]) STORE(__stcs, x4[0]) STORE(__stcs, a2[0]) STORE(__stcs, a2[0].x)
    STORE(__stcs, b2[0]) STORE(__stcs, b2[0].x) STORE(__stwt, (char)u[0]) STORE(__stwt, s[0]) STORE(__stwt, x[0])
    STORE(__stwt, dx[0]) STORE(__stwt, x4[0]) STORE(__stwt, a2[0]) STORE(__stwt, a2[0].x) STORE(__stwt, b2[0])
    STORE(__stwt, b2[0].x)
  }
};
