// The functions and operators of half and bfloat16 that have one right result.
#pragma once
#include "probe.h"

template <class Value, class Change>
BOTH Value changed(Value value, Change change) {
  change(value);
  return value;
}
#define CHANGED(start, ...) NAMED(#__VA_ARGS__, changed(start, [&](auto& value) { __VA_ARGS__; }))

// What the host has too.
struct HalfAnywhere {
  static BOTH void run(Recorder& out, const Operands& in) {
    using Scalar = __half;
    using Pair = __half2;
    using Raw = __half_raw;
    using RawPair = __half2_raw;
    const Pair a2 = as<Pair>(in.halfPairs[0]), b2 = as<Pair>(in.halfPairs[1]);
    const Scalar a = a2.x, b = b2.x;
    const Scalar small = Scalar((in.words[0] % 1000) * 0.25f);
    const unsigned u = in.words[0];
    const int i = u;
    const unsigned long long p = in.longs[0];
    const long long l = p;
    const float x = in.floats[0], y = in.floats[1];
    const double dx = in.doubles[0];
    P(__double2half(dx)) P(__float2half(x)) P(__float2half_rn(x)) P(__float2half_rz(x)) P(__float2half_rd(x))
    P(__float2half_ru(x)) P(__half2float(a)) P(__float2half2_rn(x)) P(__floats2half2_rn(x, y)) P(__low2float(a2))
    P(__high2float(a2)) P(__half2char_rz(a)) P(__half2uchar_rz(a)) P(__half2short_rz(a)) P(__half2ushort_rz(a))
    P(__half2int_rz(a)) P(__half2uint_rz(a)) P(__half2ll_rz(a)) P(__half2ull_rz(a)) P(make_half2(a, b))
    P(__float22half2_rn(make_float2(x, y))) P(__half22float2(a2)) P(__int2half_rn(i)) P(__int2half_rz(i))
    P(__int2half_rd(i)) P(__int2half_ru(i)) P(__short2half_rn((short)i)) P(__short2half_rz((short)i))
    P(__short2half_rd((short)i)) P(__short2half_ru((short)i)) P(__uint2half_rn(u)) P(__uint2half_rz(u))
    P(__uint2half_rd(u)) P(__uint2half_ru(u)) P(__ushort2half_rn((unsigned short)u))
    P(__ushort2half_rz((unsigned short)u)) P(__ushort2half_rd((unsigned short)u)) P(__ushort2half_ru((unsigned short)u))
    P(__ull2half_rn(p)) P(__ull2half_rz(p)) P(__ull2half_rd(p)) P(__ull2half_ru(p)) P(__ll2half_rn(l)) P(__ll2half_rz(l))
    P(__ll2half_rd(l)) P(__ll2half_ru(l)) P(__half2half2(a)) P(__lowhigh2highlow(a2)) P(__lows2half2(a2, b2))
    P(__highs2half2(a2, b2)) P(__high2half(a2)) P(__low2half(a2)) P(__hisinf(a)) P(__halves2half2(a, b))
    P(__low2half2(a2)) P(__high2half2(a2)) P(__half_as_short(a)) P(__half_as_ushort(a)) P(__short_as_half((short)i))
    P(__ushort_as_half((unsigned short)u)) P(__hmax(a, b)) P(__hmin(a, b)) P(__hmax2(a2, b2)) P(__hmin2(a2, b2))
    P(__heq2(a2, b2)) P(__hne2(a2, b2)) P(__hle2(a2, b2)) P(__hge2(a2, b2)) P(__hlt2(a2, b2)) P(__hgt2(a2, b2))
    P(__hequ2(a2, b2)) P(__hneu2(a2, b2)) P(__hleu2(a2, b2)) P(__hgeu2(a2, b2)) P(__hltu2(a2, b2)) P(__hgtu2(a2, b2))
    P(__heq2_mask(a2, b2)) P(__hne2_mask(a2, b2)) P(__hle2_mask(a2, b2)) P(__hge2_mask(a2, b2)) P(__hlt2_mask(a2, b2))
    P(__hgt2_mask(a2, b2)) P(__hequ2_mask(a2, b2)) P(__hneu2_mask(a2, b2)) P(__hleu2_mask(a2, b2))
    P(__hgeu2_mask(a2, b2)) P(__hltu2_mask(a2, b2)) P(__hgtu2_mask(a2, b2)) P(__hisnan2(a2)) P(__hadd2(a2, b2))
    P(__hsub2(a2, b2)) P(__hmul2(a2, b2)) P(__hadd2_rn(a2, b2)) P(__hsub2_rn(a2, b2)) P(__hmul2_rn(a2, b2))
    P(__h2div(a2, b2)) P(__habs2(a2)) P(__hadd2_sat(a2, b2)) P(__hsub2_sat(a2, b2)) P(__hmul2_sat(a2, b2)) P(__hneg2(a2))
    P(__habs(a)) P(__hadd(a, b)) P(__hsub(a, b)) P(__hmul(a, b)) P(__hadd_rn(a, b)) P(__hsub_rn(a, b)) P(__hmul_rn(a, b))
    P(__hdiv(a, b)) P(__hadd_sat(a, b)) P(__hsub_sat(a, b)) P(__hmul_sat(a, b)) P(__hneg(a)) P(__hbeq2(a2, b2))
    P(__hbne2(a2, b2)) P(__hble2(a2, b2)) P(__hbge2(a2, b2)) P(__hblt2(a2, b2)) P(__hbgt2(a2, b2)) P(__hbequ2(a2, b2))
    P(__hbneu2(a2, b2)) P(__hbleu2(a2, b2)) P(__hbgeu2(a2, b2)) P(__hbltu2(a2, b2)) P(__hbgtu2(a2, b2)) P(__heq(a, b))
    P(__hne(a, b)) P(__hle(a, b)) P(__hge(a, b)) P(__hlt(a, b)) P(__hgt(a, b)) P(__hequ(a, b)) P(__hneu(a, b))
    P(__hleu(a, b)) P(__hgeu(a, b)) P(__hltu(a, b)) P(__hgtu(a, b)) P(__hisnan(a)) P(__hmax_nan(a, b))
    P(__hmin_nan(a, b)) P(__hmax2_nan(a2, b2)) P(__hmin2_nan(a2, b2)) P(a + b) P(a - b) P(a * b) P(a / b) P(a == b)
    P(a != b) P(a < b) P(a <= b) P(a > b) P(a >= b) P(-a) P(+a) P(a2 + b2) P(a2 - b2) P(a2 * b2) P(a2 / b2) P(a2 == b2)
    P(a2 != b2) P(a2 < b2) P(a2 <= b2) P(a2 > b2) P(a2 >= b2) P(-a2) P(+a2) P(__hadd_rn(__hmul_rn(a, b), a2.y))
    P(__hsub2_rn(__hmul2_rn(a2, b2), a2)) P(Scalar(x)) P(Scalar((short)i)) P(Scalar((unsigned short)u)) P(Scalar(dx))
    P(Scalar(i)) P(Scalar(u)) P(Scalar(l)) P(Scalar(p)) P(Scalar((long)l)) P((float)a) P((double)a) P((bool)a)
    P((int)small) P((unsigned)small) P((short)small) P((long long)small) P((unsigned char)small) P(Pair(a, b))
    P(Scalar(Raw(a))) P(Raw(a).x) P(Pair(RawPair(a2))) P(RawPair(a2).y) NAMED("INF", CUDART_INF_FP16)
    NAMED("NAN", CUDART_NAN_FP16) NAMED("MIN_DENORM", CUDART_MIN_DENORM_FP16) NAMED("MAX_NORMAL", CUDART_MAX_NORMAL_FP16)
    NAMED("NEG_ZERO", CUDART_NEG_ZERO_FP16) NAMED("ZERO", CUDART_ZERO_FP16) NAMED("ONE", CUDART_ONE_FP16)
    CHANGED(a, value += b) CHANGED(a, value -= b) CHANGED(a, value *= b) CHANGED(a, value /= b)
    CHANGED(a, ++value) CHANGED(a, value--)
    CHANGED(a2, value += b2) CHANGED(a2, value -= b2) CHANGED(a2, value *= b2) CHANGED(a2, value /= b2)
    CHANGED(a2, ++value) CHANGED(a2, value--)
    CHANGED(a, value = x) CHANGED(a, value += 2.f)
  }
};

#ifdef __CUDACC__
// What only the device has.
struct HalfOnDevice {
  static __device__ void run(Recorder& out, const Operands& in) {
    using Scalar = __half;
    using Pair = __half2;
    const Pair a2 = as<Pair>(in.halfPairs[0]), b2 = as<Pair>(in.halfPairs[1]), c2 = as<Pair>(in.halfPairs[2]);
    const Scalar a = a2.x, b = b2.x, c = c2.x;
    P(__half2int_rn(a)) P(__half2int_rd(a)) P(__half2int_ru(a)) P(__half2short_rn(a)) P(__half2short_rd(a))
    P(__half2short_ru(a)) P(__half2uint_rn(a)) P(__half2uint_rd(a)) P(__half2uint_ru(a)) P(__half2ushort_rn(a))
    P(__half2ushort_rd(a)) P(__half2ushort_ru(a)) P(__half2ull_rn(a)) P(__half2ull_rd(a)) P(__half2ull_ru(a))
    P(__half2ll_rn(a)) P(__half2ll_rd(a)) P(__half2ll_ru(a)) P(htrunc(a)) P(hceil(a)) P(hfloor(a)) P(hrint(a))
    P(h2trunc(a2)) P(h2ceil(a2)) P(h2floor(a2)) P(h2rint(a2)) P(__hfma2(a2, b2, c2)) P(__hfma2_sat(a2, b2, c2))
    P(__hfma(a, b, c)) P(__hfma_sat(a, b, c)) P(__hfma_relu(a, b, c)) P(__hfma2_relu(a2, b2, c2)) P(__hcmadd(a2, b2, c2))
    P(__hfma(a, b, __hmul(c, Scalar(0x1p-14)))) P(__hfma(a, b, __hneg(__hmul_rn(a, b))))
  }
};
#endif

// What the host has too. The constructors get only what float holds, since ROCm's round twice.
struct BfloatAnywhere {
  static BOTH void run(Recorder& out, const Operands& in) {
    using Scalar = Bfloat;
    using Pair = Bfloat2;
    using Raw = __nv_bfloat16_raw;
    using RawPair = __nv_bfloat162_raw;
    const Pair a2 = as<Pair>(in.bfloatPairs[0]), b2 = as<Pair>(in.bfloatPairs[1]);
    const Scalar a = a2.x, b = b2.x;
    const Scalar small = Scalar((in.words[0] % 1000) * 0.25f);
    const unsigned u = in.words[0];
    const int i = u;
    const unsigned long long p = in.longs[0];
    const long long l = p;
    const float x = in.floats[0], y = in.floats[1];
    const double dx = in.doubles[0];
    P(__double2bfloat16(dx)) P(__float2bfloat16(x)) P(__float2bfloat16_rn(x)) P(__float2bfloat16_rz(x))
    P(__float2bfloat16_rd(x)) P(__float2bfloat16_ru(x)) P(__bfloat162float(a)) P(__float2bfloat162_rn(x))
    P(__floats2bfloat162_rn(x, y)) P(__low2float(a2)) P(__high2float(a2)) P(__float22bfloat162_rn(make_float2(x, y)))
    P(__bfloat1622float2(a2)) P(__bfloat162char_rz(a)) P(__bfloat162uchar_rz(a)) P(__bfloat162int_rz(a))
    P(__int2bfloat16_rn(i)) P(__bfloat162short_rz(a)) P(__short2bfloat16_rn((short)i)) P(__bfloat162uint_rz(a))
    P(__uint2bfloat16_rn(u)) P(__bfloat162ushort_rz(a)) P(__ushort2bfloat16_rn((unsigned short)u))
    P(__bfloat162ull_rz(a)) P(make_bfloat162(a, b)) P(__ull2bfloat16_rn(p)) P(__bfloat162ll_rz(a)) P(__ll2bfloat16_rn(l))
    P(__bfloat162bfloat162(a)) P(__lowhigh2highlow(a2)) P(__lows2bfloat162(a2, b2)) P(__highs2bfloat162(a2, b2))
    P(__high2bfloat16(a2)) P(__low2bfloat16(a2)) P(__hisinf(a)) P(__halves2bfloat162(a, b)) P(__low2bfloat162(a2))
    P(__high2bfloat162(a2)) P(__bfloat16_as_short(a)) P(__bfloat16_as_ushort(a)) P(__short_as_bfloat16((short)i))
    P(__ushort_as_bfloat16((unsigned short)u)) P(__heq2(a2, b2)) P(__hne2(a2, b2)) P(__hle2(a2, b2)) P(__hge2(a2, b2))
    P(__hlt2(a2, b2)) P(__hgt2(a2, b2)) P(__hequ2(a2, b2)) P(__hneu2(a2, b2)) P(__hleu2(a2, b2)) P(__hgeu2(a2, b2))
    P(__hltu2(a2, b2)) P(__hgtu2(a2, b2)) P(__heq2_mask(a2, b2)) P(__hne2_mask(a2, b2)) P(__hle2_mask(a2, b2))
    P(__hge2_mask(a2, b2)) P(__hlt2_mask(a2, b2)) P(__hgt2_mask(a2, b2)) P(__hequ2_mask(a2, b2)) P(__hneu2_mask(a2, b2))
    P(__hleu2_mask(a2, b2)) P(__hgeu2_mask(a2, b2)) P(__hltu2_mask(a2, b2)) P(__hgtu2_mask(a2, b2)) P(__hisnan2(a2))
    P(__hadd2(a2, b2)) P(__hsub2(a2, b2)) P(__hmul2(a2, b2)) P(__hadd2_rn(a2, b2)) P(__hsub2_rn(a2, b2))
    P(__hmul2_rn(a2, b2)) P(__h2div(a2, b2)) P(__habs2(a2)) P(__hadd2_sat(a2, b2)) P(__hsub2_sat(a2, b2))
    P(__hmul2_sat(a2, b2)) P(__hneg2(a2)) P(__habs(a)) P(__hadd(a, b)) P(__hsub(a, b)) P(__hmul(a, b)) P(__hadd_rn(a, b))
    P(__hsub_rn(a, b)) P(__hmul_rn(a, b)) P(__hdiv(a, b)) P(__hadd_sat(a, b)) P(__hsub_sat(a, b)) P(__hmul_sat(a, b))
    P(__hneg(a)) P(__hbeq2(a2, b2)) P(__hbne2(a2, b2)) P(__hble2(a2, b2)) P(__hbge2(a2, b2)) P(__hblt2(a2, b2))
    P(__hbgt2(a2, b2)) P(__hbequ2(a2, b2)) P(__hbneu2(a2, b2)) P(__hbleu2(a2, b2)) P(__hbgeu2(a2, b2))
    P(__hbltu2(a2, b2)) P(__hbgtu2(a2, b2)) P(__heq(a, b)) P(__hne(a, b)) P(__hle(a, b)) P(__hge(a, b)) P(__hlt(a, b))
    P(__hgt(a, b)) P(__hequ(a, b)) P(__hneu(a, b)) P(__hleu(a, b)) P(__hgeu(a, b)) P(__hltu(a, b)) P(__hgtu(a, b))
    P(__hisnan(a)) P(__hmax(a, b)) P(__hmin(a, b)) P(__hmax2(a2, b2)) P(__hmin2(a2, b2)) P(a + b) P(a - b) P(a * b)
    P(a / b) P(a == b) P(a != b) P(a < b) P(a <= b) P(a > b) P(a >= b) P(-a) P(+a) P(a2 + b2) P(a2 - b2) P(a2 * b2)
    P(a2 / b2) P(a2 == b2) P(a2 != b2) P(a2 < b2) P(a2 <= b2) P(a2 > b2) P(a2 >= b2) P(-a2) P(+a2)
    P(__hadd_rn(__hmul_rn(a, b), a2.y)) P(__hsub2_rn(__hmul2_rn(a2, b2), a2)) P(Scalar(x)) P(Scalar((short)i))
    P(Scalar((unsigned short)u)) P(Scalar((double)x)) P(Scalar(i >> 8)) P(Scalar(u >> 8)) P((float)a) P((double)a)
    P((bool)a) P((int)small) P((unsigned)small) P((short)small) P((long long)small) P((unsigned char)small) P(Pair(a, b))
    P(Scalar(Raw(a))) P(Raw(a).x) P(Pair(RawPair(a2))) P(RawPair(a2).y) NAMED("INF", CUDART_INF_BF16)
    NAMED("NAN", CUDART_NAN_BF16) NAMED("MIN_DENORM", CUDART_MIN_DENORM_BF16) NAMED("MAX_NORMAL", CUDART_MAX_NORMAL_BF16)
    NAMED("NEG_ZERO", CUDART_NEG_ZERO_BF16) NAMED("ZERO", CUDART_ZERO_BF16) NAMED("ONE", CUDART_ONE_BF16)
    CHANGED(a, value += b) CHANGED(a, value -= b) CHANGED(a, value *= b) CHANGED(a, value /= b)
    CHANGED(a, ++value) CHANGED(a, value--)
    CHANGED(a2, value += b2) CHANGED(a2, value -= b2) CHANGED(a2, value *= b2) CHANGED(a2, value /= b2)
    CHANGED(a2, ++value) CHANGED(a2, value--)
    CHANGED(a, value = x) CHANGED(a, value += 2.f)
  }
};

#ifdef __CUDACC__
// What only the device has, and the _nan forms, which on the host do not order zeros.
struct BfloatOnDevice {
  static __device__ void run(Recorder& out, const Operands& in) {
    using Scalar = Bfloat;
    using Pair = Bfloat2;
    const Pair a2 = as<Pair>(in.bfloatPairs[0]), b2 = as<Pair>(in.bfloatPairs[1]), c2 = as<Pair>(in.bfloatPairs[2]);
    const Scalar a = a2.x, b = b2.x, c = c2.x;
    const unsigned u = in.words[0];
    const int i = u;
    const unsigned long long p = in.longs[0];
    const long long l = p;
    P(__bfloat162int_rn(a)) P(__bfloat162int_rd(a)) P(__bfloat162int_ru(a)) P(__int2bfloat16_rz(i))
    P(__int2bfloat16_rd(i)) P(__int2bfloat16_ru(i)) P(__bfloat162short_rn(a)) P(__bfloat162short_rd(a))
    P(__bfloat162short_ru(a)) P(__short2bfloat16_rz((short)i)) P(__short2bfloat16_rd((short)i))
    P(__short2bfloat16_ru((short)i)) P(__bfloat162uint_rn(a)) P(__bfloat162uint_rd(a)) P(__bfloat162uint_ru(a))
    P(__uint2bfloat16_rz(u)) P(__uint2bfloat16_rd(u)) P(__uint2bfloat16_ru(u)) P(__bfloat162ushort_rn(a))
    P(__bfloat162ushort_rd(a)) P(__bfloat162ushort_ru(a)) P(__ushort2bfloat16_rz((unsigned short)u))
    P(__ushort2bfloat16_rd((unsigned short)u)) P(__ushort2bfloat16_ru((unsigned short)u)) P(__bfloat162ull_rn(a))
    P(__bfloat162ull_rd(a)) P(__bfloat162ull_ru(a)) P(__ull2bfloat16_rz(p)) P(__ull2bfloat16_rd(p))
    P(__ull2bfloat16_ru(p)) P(__bfloat162ll_rn(a)) P(__bfloat162ll_rd(a)) P(__bfloat162ll_ru(a)) P(__ll2bfloat16_rz(l))
    P(__ll2bfloat16_rd(l)) P(__ll2bfloat16_ru(l)) P(htrunc(a)) P(hceil(a)) P(hfloor(a)) P(hrint(a)) P(h2trunc(a2))
    P(h2ceil(a2)) P(h2floor(a2)) P(h2rint(a2)) P(__hfma2(a2, b2, c2)) P(__hfma2_sat(a2, b2, c2)) P(__hfma(a, b, c))
    P(__hfma_sat(a, b, c)) P(__hfma_relu(a, b, c)) P(__hfma2_relu(a2, b2, c2)) P(__hcmadd(a2, b2, c2))
    P(__hmax_nan(a, b)) P(__hmin_nan(a, b)) P(__hmax2_nan(a2, b2)) P(__hmin2_nan(a2, b2))
    P(__hfma(a, b, __hmul(c, Scalar(0x1p-70)))) P(__hfma(a, b, __hneg(__hmul_rn(a, b))))
  }
};
#endif
