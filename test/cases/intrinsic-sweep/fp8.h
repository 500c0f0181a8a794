// The 8-bit floats.
#pragma once
#include <cuda_fp8.h>

#include "probe.h"

// The conversion functions. The second word picks their options.
struct Fp8Functions {
  static BOTH void run(Recorder& out, const Operands& in) {
    const unsigned u = in.words[0];
    const float x = in.floats[0];
    const double dx = in.doubles[0];
    const float2 x2 = make_float2(x, in.floats[1]);
    const double2 dx2 = make_double2(dx, in.doubles[1]);
    const __half2 a2 = as<__half2>(in.halfPairs[0]);
    const Bfloat2 b2 = as<Bfloat2>(in.bfloatPairs[0]);
    const __half a = a2.x;
    const Bfloat b = b2.x;
    const unsigned options = in.words[1] ^ in.words[1] >> 7 ^ in.words[1] >> 16;
    const __nv_saturation_t saturation = options & 1 ? __NV_SATFINITE : __NV_NOSAT;
    const __nv_fp8_interpretation_t format = options & 2 ? __NV_E4M3 : __NV_E5M2;
    const cudaRoundMode mode = options & 2 ? cudaRoundZero : cudaRoundPosInf;
    NAMED("float to fp8", __nv_cvt_float_to_fp8(x, saturation, format))
    NAMED("float to fp8x2", __nv_cvt_float2_to_fp8x2(x2, saturation, format))
    NAMED("float to e8m0", __nv_cvt_float_to_e8m0(x, saturation, mode))
    NAMED("float to e8m0x2", __nv_cvt_float2_to_e8m0x2(x2, saturation, mode))
    NAMED("double to fp8", __nv_cvt_double_to_fp8(dx, saturation, format))
    NAMED("double to fp8x2", __nv_cvt_double2_to_fp8x2(dx2, saturation, format))
    NAMED("double to e8m0", __nv_cvt_double_to_e8m0(dx, saturation, mode))
    NAMED("double to e8m0x2", __nv_cvt_double2_to_e8m0x2(dx2, saturation, mode))
    NAMED("halfraw to fp8", __nv_cvt_halfraw_to_fp8(a, saturation, format))
    NAMED("halfraw to fp8x2", __nv_cvt_halfraw2_to_fp8x2(a2, saturation, format))
    NAMED("bfloat16raw to fp8", __nv_cvt_bfloat16raw_to_fp8(b, saturation, format))
    NAMED("bfloat16raw to fp8x2", __nv_cvt_bfloat16raw2_to_fp8x2(b2, saturation, format))
    NAMED("bfloat16raw to e8m0", __nv_cvt_bfloat16raw_to_e8m0(b, saturation, mode))
    NAMED("bfloat16raw to e8m0x2", __nv_cvt_bfloat162raw_to_e8m0x2(b2, saturation, mode))
    NAMED("fp8 to halfraw", __half(__nv_cvt_fp8_to_halfraw(u, format)))
    NAMED("fp8x2 to halfraw2", __half2(__nv_cvt_fp8x2_to_halfraw2(u, format)))
    NAMED("e8m0 to bf16raw", Bfloat(__nv_cvt_e8m0_to_bf16raw(u)))
    NAMED("e8m0x2 to bf162raw", Bfloat2(__nv_cvt_e8m0x2_to_bf162raw(u)))
  }
};

// Constructors and conversion operators.
template <class One, class Two, class Four>
struct Fp8Types {
  static BOTH void run(Recorder& out, const Operands& in) {
    const unsigned u = in.words[0];
    const float x = in.floats[0];
    const double dx = in.doubles[0];
    const float2 x2 = make_float2(x, in.floats[1]);
    const double2 dx2 = make_double2(dx, in.doubles[1]);
    const __half2 a2 = as<__half2>(in.halfPairs[0]);
    const Bfloat2 b2 = as<Bfloat2>(in.bfloatPairs[0]);
    const __half a = a2.x;
    const Bfloat b = b2.x;
    const One one = as<One>((unsigned char)out.sample);
    const Two two = as<Two>((unsigned short)u);
    const Four four = as<Four>(u);
    P(One(x).__x) P(One(dx).__x) P(One(a).__x) P(One(b).__x) P(One(u).__x) P(One((int)u).__x) P(One((short)u).__x)
    P(One((unsigned short)u).__x) P(One(in.longs[0]).__x) P(One((long long)in.longs[0]).__x) P((float)one) P((double)one)
    P((__half)one) P((Bfloat)one) P((bool)one) P((char)one) P((signed char)one) P((unsigned char)one) P((short)one)
    P((unsigned short)one) P((int)one) P((unsigned)one) P((long)one) P((unsigned long long)one) P(Two(x2).__x)
    P(Two(dx2).__x) P(Two(a2).__x) P(Two(b2).__x) P((float2)two) P((__half2)two)
    P(Four(make_float4(x, x2.y, 1.f, -0.f)).__x) P(Four(make_double4_16a(dx, 3., dx2.y, 1e9)).__x)
    P(Four(a2, as<__half2>(u)).__x) P(Four(b2, as<Bfloat2>(u)).__x) P((float4)four)
    P(sizeof(One) + 10 * alignof(Two) + 100 * alignof(Four))
  }
};

using E4M3Types = Fp8Types<__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3>;
using E5M2Types = Fp8Types<__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2>;
using E8M0Types = Fp8Types<__nv_fp8_e8m0, __nv_fp8x2_e8m0, __nv_fp8x4_e8m0>;
