// Functions of float and double that have one right result.
#pragma once
#include <math_constants.h>

#include "probe.h"

// Arithmetic in a rounding mode.
struct Rounded {
  static __device__ void run(Recorder& out, const Operands& in) {
    const float x = in.floats[0], y = in.floats[1], z = in.floats[2];
    const double dx = in.doubles[0], dy = in.doubles[1], dz = in.doubles[2];
    const cudaRoundMode mode = (cudaRoundMode)(in.words[2] % 4);
    P(__fadd_rn(x, y)) P(__fadd_rz(x, y)) P(__fadd_ru(x, y)) P(__fadd_rd(x, y)) P(__fsub_rn(x, y)) P(__fsub_rz(x, y))
    P(__fsub_ru(x, y)) P(__fsub_rd(x, y)) P(__fmul_rn(x, y)) P(__fmul_rz(x, y)) P(__fmul_ru(x, y)) P(__fmul_rd(x, y))
    P(__fmaf_rn(x, y, z)) P(__fmaf_rz(x, y, z)) P(__fmaf_ru(x, y, z)) P(__fmaf_rd(x, y, z)) P(__frcp_rn(x))
    P(__frcp_rz(x)) P(__frcp_ru(x)) P(__frcp_rd(x)) P(__fsqrt_rn(x)) P(__fsqrt_rz(x)) P(__fsqrt_ru(x)) P(__fsqrt_rd(x))
    P(__frsqrt_rn(x)) P(__fdiv_rn(x, y)) P(__fdiv_rz(x, y)) P(__fdiv_ru(x, y)) P(__fdiv_rd(x, y)) P(__fma_rn(dx, dy, dz))
    P(__fma_rz(dx, dy, dz)) P(__fma_ru(dx, dy, dz)) P(__fma_rd(dx, dy, dz)) P(__dadd_rn(dx, dy)) P(__dadd_rz(dx, dy))
    P(__dadd_ru(dx, dy)) P(__dadd_rd(dx, dy)) P(__dsub_rn(dx, dy)) P(__dsub_rz(dx, dy)) P(__dsub_ru(dx, dy))
    P(__dsub_rd(dx, dy)) P(__dmul_rn(dx, dy)) P(__dmul_rz(dx, dy)) P(__dmul_ru(dx, dy)) P(__dmul_rd(dx, dy))
    P(__ddiv_rn(dx, dy)) P(__ddiv_rz(dx, dy)) P(__ddiv_ru(dx, dy)) P(__ddiv_rd(dx, dy)) P(__drcp_rn(dx)) P(__drcp_rz(dx))
    P(__drcp_ru(dx)) P(__drcp_rd(dx)) P(__dsqrt_rn(dx)) P(__dsqrt_rz(dx)) P(__dsqrt_ru(dx)) P(__dsqrt_rd(dx))
    P(__fmaf_ieee_rn(x, y, z)) P(__fmaf_ieee_rd(x, y, z)) P(__fmaf_ieee_ru(x, y, z)) P(__fmaf_ieee_rz(x, y, z))
    P(__fadd_rn(__fmul_rn(x, y), z)) P(__fmul_rn(x, y) + z) P(__fsub_rn(z, x * y)) P(__dadd_rn(__dmul_rn(dx, dy), dz))
    P(__dmul_rn(dx, dy) - dz) P(__saturatef(x)) P(dadd(dx, dy, mode)) P(dsub(dx, dy)) P(dmul(dx, dy, mode))
    P(fma(dx, dy, dz, mode)) P(fdivide(dx, dy))
  }
};

// Conversions in a rounding mode.
struct Conversions {
  static __device__ void run(Recorder& out, const Operands& in) {
    const unsigned u = in.words[0];
    const int i = u;
    const unsigned long long p = in.longs[0];
    const long long l = p;
    const float x = in.floats[0];
    const double dx = in.doubles[0];
    const cudaRoundMode mode = (cudaRoundMode)(in.words[2] % 4);
    P(__int_as_float(i)) P(__float_as_int(x)) P(__uint_as_float(u)) P(__float_as_uint(x)) P(__float2int_rn(x))
    P(__float2int_rz(x)) P(__float2int_ru(x)) P(__float2int_rd(x)) P(__float2uint_rn(x)) P(__float2uint_rz(x))
    P(__float2uint_ru(x)) P(__float2uint_rd(x)) P(__int2float_rn(i)) P(__int2float_rz(i)) P(__int2float_ru(i))
    P(__int2float_rd(i)) P(__uint2float_rn(u)) P(__uint2float_rz(u)) P(__uint2float_ru(u)) P(__uint2float_rd(u))
    P(__float2ll_rn(x)) P(__float2ll_rz(x)) P(__float2ll_ru(x)) P(__float2ll_rd(x)) P(__float2ull_rn(x))
    P(__float2ull_rz(x)) P(__float2ull_ru(x)) P(__float2ull_rd(x)) P(__ll2float_rn(l)) P(__ll2float_rz(l))
    P(__ll2float_ru(l)) P(__ll2float_rd(l)) P(__ull2float_rn(p)) P(__ull2float_rz(p)) P(__ull2float_ru(p))
    P(__ull2float_rd(p)) P(__double2int_rz(dx)) P(__double2uint_rz(dx)) P(__double2ll_rz(dx)) P(__double2ull_rz(dx))
    P(__double_as_longlong(dx)) P(__longlong_as_double(l)) P(__double2float_rn(dx)) P(__double2float_rz(dx))
    P(__double2float_ru(dx)) P(__double2float_rd(dx)) P(__double2int_rn(dx)) P(__double2int_ru(dx))
    P(__double2int_rd(dx)) P(__double2uint_rn(dx)) P(__double2uint_ru(dx)) P(__double2uint_rd(dx)) P(__double2ll_rn(dx))
    P(__double2ll_ru(dx)) P(__double2ll_rd(dx)) P(__double2ull_rn(dx)) P(__double2ull_ru(dx)) P(__double2ull_rd(dx))
    P(__int2double_rn(i)) P(__uint2double_rn(u)) P(__ll2double_rn(l)) P(__ll2double_rz(l)) P(__ll2double_ru(l))
    P(__ll2double_rd(l)) P(__ull2double_rn(p)) P(__ull2double_rz(p)) P(__ull2double_ru(p)) P(__ull2double_rd(p))
    P(__double2hiint(dx)) P(__double2loint(dx)) P(__hiloint2double(i, (int)p)) P(double2int(dx, mode))
    P(double2uint(dx, mode)) P(double2ll(dx, mode)) P(double2ull(dx, mode)) P(double2int(dx)) P(int2double(i))
    P(uint2double(u)) P(ll2double(l, mode)) P(ull2double(p, mode)) P(float2double(x))
  }
};

// The exact functions of C's library, where their results are defined.
struct ExactMath {
  static __device__ void run(Recorder& out, const Operands& in) {
    const float x = in.floats[0], y = in.floats[1], z = in.floats[2];
    const double dx = in.doubles[0], dy = in.doubles[1], dz = in.doubles[2];
    const int i = in.words[1];
    const long l = in.longs[1];
    int exponent = 0;
    float wholeF;
    double wholeD;
    P(sqrtf(x)) P(fabsf(x)) P(ceilf(x)) P(floorf(x)) P(truncf(x)) P(roundf(x)) P(rintf(x)) P(nearbyintf(x)) P(logbf(x))
    P(ilogbf(x)) P(fminf(x, y)) P(fmaxf(x, y)) P(fdimf(x, y)) P(fmodf(x, y)) P(remainderf(x, y)) P(nextafterf(x, y))
    P(copysignf(x, (float)i)) P(fmaf(x, y, z)) P(x / y) P(ldexpf(x, i % 300)) P(scalbnf(x, i)) P(scalblnf(x, l))
    P(frexpf(x, &exponent)) P(exponent) P(modff(x, &wholeF)) P(wholeF) P(remquof(x, y, &exponent))
    NAMED("remquof quotient", isfinite(x) && isfinite(y) && y != 0 ? exponent % 8 : 0)
    P(lrintf(fabs(x) < 0x1p62 ? x : 0)) P(llrintf(fabs(x) < 0x1p62 ? x : 0)) P(lroundf(fabs(x) < 0x1p62 ? x : 0))
    P(llroundf(fabs(x) < 0x1p62 ? x : 0)) P((bool)isnan(x)) P((bool)isinf(x)) P((bool)isfinite(x))
    P(!isnan(x) && signbit(x)) P(sqrt(dx)) P(fabs(dx)) P(ceil(dx)) P(floor(dx)) P(trunc(dx)) P(round(dx)) P(rint(dx))
    P(nearbyint(dx)) P(logb(dx)) P(ilogb(dx)) P(fmin(dx, dy)) P(fmax(dx, dy)) P(fdim(dx, dy)) P(fmod(dx, dy))
    P(remainder(dx, dy)) P(nextafter(dx, dy)) P(copysign(dx, (float)i)) P(fma(dx, dy, dz)) P(dx / dy)
    P(ldexp(dx, i % 300)) P(scalbn(dx, i)) P(scalbln(dx, l)) P(frexp(dx, &exponent)) P(exponent) P(modf(dx, &wholeD))
    P(wholeD) P(remquo(dx, dy, &exponent))
    NAMED("remquo quotient", isfinite(dx) && isfinite(dy) && dy != 0 ? exponent % 8 : 0)
    P(lrint(fabs(dx) < 0x1p62 ? dx : 0)) P(llrint(fabs(dx) < 0x1p62 ? dx : 0)) P(lround(fabs(dx) < 0x1p62 ? dx : 0))
    P(llround(fabs(dx) < 0x1p62 ? dx : 0)) P((bool)isnan(dx)) P((bool)isinf(dx)) P((bool)isfinite(dx))
    P(!isnan(dx) && signbit(dx))
  }
};

// math_constants.h.
struct Constants {
  static __device__ void run(Recorder& out, const Operands&) {
    NAMED("INF_F", CUDART_INF_F) NAMED("NAN_F", CUDART_NAN_F) NAMED("MIN_DENORM_F", CUDART_MIN_DENORM_F)
    NAMED("MAX_NORMAL_F", CUDART_MAX_NORMAL_F) NAMED("NEG_ZERO_F", CUDART_NEG_ZERO_F) NAMED("ZERO_F", CUDART_ZERO_F)
    NAMED("ONE_F", CUDART_ONE_F) NAMED("SQRT_HALF_F", CUDART_SQRT_HALF_F) NAMED("SQRT_HALF_HI_F", CUDART_SQRT_HALF_HI_F)
    NAMED("SQRT_HALF_LO_F", CUDART_SQRT_HALF_LO_F) NAMED("SQRT_TWO_F", CUDART_SQRT_TWO_F)
    NAMED("THIRD_F", CUDART_THIRD_F) NAMED("PIO4_F", CUDART_PIO4_F) NAMED("PIO2_F", CUDART_PIO2_F)
    NAMED("3PIO4_F", CUDART_3PIO4_F) NAMED("2_OVER_PI_F", CUDART_2_OVER_PI_F)
    NAMED("SQRT_2_OVER_PI_F", CUDART_SQRT_2_OVER_PI_F) NAMED("PI_F", CUDART_PI_F) NAMED("L2E_F", CUDART_L2E_F)
    NAMED("L2T_F", CUDART_L2T_F) NAMED("LG2_F", CUDART_LG2_F) NAMED("LGE_F", CUDART_LGE_F) NAMED("LN2_F", CUDART_LN2_F)
    NAMED("LNT_F", CUDART_LNT_F) NAMED("LNPI_F", CUDART_LNPI_F) NAMED("TWO_TO_M126_F", CUDART_TWO_TO_M126_F)
    NAMED("TWO_TO_126_F", CUDART_TWO_TO_126_F) NAMED("NORM_HUGE_F", CUDART_NORM_HUGE_F)
    NAMED("TWO_TO_23_F", CUDART_TWO_TO_23_F) NAMED("TWO_TO_24_F", CUDART_TWO_TO_24_F)
    NAMED("TWO_TO_31_F", CUDART_TWO_TO_31_F) NAMED("TWO_TO_32_F", CUDART_TWO_TO_32_F)
    NAMED("REMQUO_BITS_F", CUDART_REMQUO_BITS_F) NAMED("REMQUO_MASK_F", CUDART_REMQUO_MASK_F)
    NAMED("TRIG_PLOSS_F", CUDART_TRIG_PLOSS_F) NAMED("INF", CUDART_INF) NAMED("NAN", CUDART_NAN)
    NAMED("NEG_ZERO", CUDART_NEG_ZERO) NAMED("MIN_DENORM", CUDART_MIN_DENORM) NAMED("ZERO", CUDART_ZERO)
    NAMED("ONE", CUDART_ONE) NAMED("SQRT_TWO", CUDART_SQRT_TWO) NAMED("SQRT_HALF", CUDART_SQRT_HALF)
    NAMED("SQRT_HALF_HI", CUDART_SQRT_HALF_HI) NAMED("SQRT_HALF_LO", CUDART_SQRT_HALF_LO) NAMED("THIRD", CUDART_THIRD)
    NAMED("TWOTHIRD", CUDART_TWOTHIRD) NAMED("PIO4", CUDART_PIO4) NAMED("PIO4_HI", CUDART_PIO4_HI)
    NAMED("PIO4_LO", CUDART_PIO4_LO) NAMED("PIO2", CUDART_PIO2) NAMED("PIO2_HI", CUDART_PIO2_HI)
    NAMED("PIO2_LO", CUDART_PIO2_LO) NAMED("3PIO4", CUDART_3PIO4) NAMED("2_OVER_PI", CUDART_2_OVER_PI)
    NAMED("PI", CUDART_PI) NAMED("PI_HI", CUDART_PI_HI) NAMED("PI_LO", CUDART_PI_LO) NAMED("SQRT_2PI", CUDART_SQRT_2PI)
    NAMED("SQRT_2PI_HI", CUDART_SQRT_2PI_HI) NAMED("SQRT_2PI_LO", CUDART_SQRT_2PI_LO)
    NAMED("SQRT_PIO2", CUDART_SQRT_PIO2) NAMED("SQRT_PIO2_HI", CUDART_SQRT_PIO2_HI)
    NAMED("SQRT_PIO2_LO", CUDART_SQRT_PIO2_LO) NAMED("SQRT_2OPI", CUDART_SQRT_2OPI) NAMED("L2E", CUDART_L2E)
    NAMED("L2E_HI", CUDART_L2E_HI) NAMED("L2E_LO", CUDART_L2E_LO) NAMED("L2T", CUDART_L2T) NAMED("LG2", CUDART_LG2)
    NAMED("LG2_HI", CUDART_LG2_HI) NAMED("LG2_LO", CUDART_LG2_LO) NAMED("LGE", CUDART_LGE) NAMED("LGE_HI", CUDART_LGE_HI)
    NAMED("LGE_LO", CUDART_LGE_LO) NAMED("LN2", CUDART_LN2) NAMED("LN2_HI", CUDART_LN2_HI) NAMED("LN2_LO", CUDART_LN2_LO)
    NAMED("LNT", CUDART_LNT) NAMED("LNT_HI", CUDART_LNT_HI) NAMED("LNT_LO", CUDART_LNT_LO) NAMED("LNPI", CUDART_LNPI)
    NAMED("LN2_X_1024", CUDART_LN2_X_1024) NAMED("LN2_X_1025", CUDART_LN2_X_1025) NAMED("LN2_X_1075", CUDART_LN2_X_1075)
    NAMED("LG2_X_1024", CUDART_LG2_X_1024) NAMED("LG2_X_1075", CUDART_LG2_X_1075) NAMED("TWO_TO_23", CUDART_TWO_TO_23)
    NAMED("TWO_TO_52", CUDART_TWO_TO_52) NAMED("TWO_TO_53", CUDART_TWO_TO_53) NAMED("TWO_TO_54", CUDART_TWO_TO_54)
    NAMED("TWO_TO_M54", CUDART_TWO_TO_M54) NAMED("TWO_TO_M1022", CUDART_TWO_TO_M1022)
    NAMED("TRIG_PLOSS", CUDART_TRIG_PLOSS) NAMED("DBL2INT_CVT", CUDART_DBL2INT_CVT)
  }
};
