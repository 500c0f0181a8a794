// Functions that CUDA computes within an error. Each is compared with a reference in long double, within the larger of
// an error in ulps and an absolute one: CUDA's documented figures, or a loose one where it documents none.
#pragma once
#include <algorithm>

#include "references.h"
#include "probe.h"

struct Precision {
  int digits, leastExponent, mostExponent;
};
constexpr Precision kHalf = {11, -14, 15}, kBfloat = {8, -126, 127}, kFloat = {24, -126, 127}, kDouble = {53, -1022, 1023};

// The ulps by which two functions of AMD's device library exceed CUDA's figure.
constexpr int kAmdExcess = 1;

// The largest error of each probe, as a share of the error allowed.
static long double worstError[kMaxProbes];
static int worstSample[kMaxProbes];

inline void judge(const Recorder& out, long double value, long double reference, Precision precision, double ulps, double absolute) {
  const long double limit = ldexpl(1, precision.mostExponent + 1);
  long double error = std::isnan(value) == std::isnan(reference) ? 0 : INFINITY;
  if (!std::isnan(value) && !std::isnan(reference)) {
    value = fminl(fmaxl(value, -limit), limit);
    reference = fminl(fmaxl(reference, -limit), limit);
    const int exponent = reference == 0 ? precision.leastExponent : std::max(ilogbl(reference), precision.leastExponent);
    // CUDA counts from the correctly rounded result, which is itself up to half an ulp away.
    error = fabsl(value - reference) / fmaxl(ldexpl(ulps + 0.5, exponent + 1 - precision.digits), absolute);
  }
  if (error > worstError[out.probe]) worstError[out.probe] = error, worstSample[out.probe] = out.sample;
}

BOTH double toDouble(double value) { return value; }
BOTH double toDouble(float value) { return value; }
BOTH double toDouble(size_t value) { return value; }
BOTH double toDouble(__half value) { return __half2float(value); }
BOTH double toDouble(Bfloat value) { return __bfloat162float(value); }

// The device records its value; the host then judges it and, for NEAR_ANYWHERE, its own.
#ifdef __CUDA_ARCH__
#define NEAR(value, ...) out.put(#value, as<Bits>(toDouble(value)));
#define NEAR_ANYWHERE NEAR
#else
#define NEAR(value, ...) judge(out, as<double>(out.results->values[out.probe][out.sample]), __VA_ARGS__), ++out.probe;
#define NEAR_ANYWHERE(value, reference, precision, ulps, absolute)              \
  {                                                                             \
    const long double exact = reference;                                        \
    judge(out, value, exact, precision, ulps, absolute);                        \
    NEAR(value, exact, precision, ulps, absolute)                               \
  }
#endif

template <class Real>
__device__ Real sineOf(Real angle) {
  Real sine, cosine;
  sincos(angle, &sine, &cosine);
  return sine;
}

__device__ inline float fastCosineOf(float angle) {
  float sine, cosine;
  __sincosf(angle, &sine, &cosine);
  return cosine;
}

template <class Real>
BOTH Real cosinePiOf(Real turns) {
  Real sine, cosine;
  sincospi(turns, &sine, &cosine);
  return cosine;
}

// t is in (0, 32] and angle in [-pi, pi].
struct Approximate {
  static BOTH void run(Recorder& out, const Operands& in) {
    const float x = in.floats[0], y = in.floats[1], z = in.floats[2];
    const double dx = in.doubles[0], dy = in.doubles[1], dz = in.doubles[2];
    const float t = (in.words[0] % 4093 + 1) / 128.f, angle = (int)in.words[1] % 3141 / 1000.f;
    const double dt = t;
    const int order = in.words[2] % 20;
    const __half2 a2 = as<__half2>(in.halfPairs[0]);
    const Bfloat2 b2 = as<Bfloat2>(in.bfloatPairs[0]);
    [[maybe_unused]] const double a = toDouble(a2.x), aHigh = toDouble(a2.y), b = toDouble(b2.x), bHigh = toDouble(b2.y);
    NEAR_ANYWHERE(rsqrtf(x), 1 / sqrtl(x), kFloat, 2, 0) NEAR(cbrtf(x), cbrtl(x), kFloat, 1, 0)
    NEAR_ANYWHERE(rcbrtf(x), 1 / cbrtl(x), kFloat, 1, 0) NEAR(expf(x), expl(x), kFloat, 2, 0)
    NEAR(exp2f(x), exp2l(x), kFloat, 2, 0) NEAR(exp10f(x), exp10l(x), kFloat, 2, 0)
    NEAR(expm1f(x), expm1l(x), kFloat, 1, 0) NEAR(logf(x), logl(x), kFloat, 1, 0) NEAR(log2f(x), log2l(x), kFloat, 1, 0)
    NEAR(log10f(x), log10l(x), kFloat, 2, 0) NEAR(log1pf(x), log1pl(x), kFloat, 1, 0)
    NEAR(sinf(x), sinl(x), kFloat, 2, 0) NEAR(cosf(x), cosl(x), kFloat, 2, 0) NEAR(tanf(x), tanl(x), kFloat, 4, 0)
    NEAR_ANYWHERE(sinpif(x), sinPi(x), kFloat, 1, 0) NEAR_ANYWHERE(cospif(x), cosPi(x), kFloat, 1, 0)
    NEAR(asinf(x), asinl(x), kFloat, 2, 0) NEAR(acosf(x), acosl(x), kFloat, 2, 0) NEAR(atanf(x), atanl(x), kFloat, 2, 0)
    NEAR(sinhf(x), sinhl(x), kFloat, 3, 0) NEAR(coshf(x), coshl(x), kFloat, 2, 0) NEAR(tanhf(x), tanhl(x), kFloat, 2, 0)
    NEAR(asinhf(x), asinhl(x), kFloat, 3, 0) NEAR(acoshf(x), acoshl(x), kFloat, 4, 0)
    NEAR(atanhf(x), atanhl(x), kFloat, 3, 0) NEAR(erff(x), erfl(x), kFloat, 2, 0) NEAR(erfcf(x), erfcl(x), kFloat, 4, 0)
    NEAR_ANYWHERE(erfinvf(x), inverseErf(x), kFloat, 2 + kAmdExcess, 0)
    NEAR_ANYWHERE(erfcinvf(x), inverseErfc(x), kFloat, 4, 0) NEAR_ANYWHERE(erfcxf(x), scaledErfc(x), kFloat, 4, 0)
    NEAR_ANYWHERE(normcdff(x), erfcl(-x / sqrtl(2)) / 2, kFloat, 5, 0)
    NEAR_ANYWHERE(normcdfinvf(x), -sqrtl(2) * inverseErfc(2.L * x), kFloat, 5, 0)
    NEAR(tgammaf(x), tgammal(x), kFloat, 5, 0) NEAR(lgammaf(fabs(x)), lgammal(fabs(x)), kFloat, 6, 0)
    NEAR(atan2f(x, y), atan2l(x, y), kFloat, 3, 0) NEAR(powf(x, fmodf(y, 1e9)), powl(x, fmodf(y, 1e9)), kFloat, 4, 0)
    NEAR(hypotf(x, y), hypotl(x, y), kFloat, 3, 0) NEAR(rhypotf(x, y), 1 / hypotl(x, y), kFloat, 2, 0)
    NEAR(norm3df(x, y, z), hypotl(hypotl(x, y), z), kFloat, 3, 0)
    NEAR(rnorm3df(x, y, z), 1 / hypotl(hypotl(x, y), z), kFloat, 2, 0)
    NEAR(norm4df(x, y, z, x), hypotl(hypotl(x, y), hypotl(z, x)), kFloat, 3, 0)
    NEAR(rnorm4df(x, y, z, x), 1 / hypotl(hypotl(x, y), hypotl(z, x)), kFloat, 2, 0)
    NEAR(normf(3, in.floats), hypotl(hypotl(x, y), z), kFloat, 3, 0)
    NEAR(rnormf(3, in.floats), 1 / hypotl(hypotl(x, y), z), kFloat, 3, 0) NEAR(j0f(t), j0l(t), kFloat, 9, 2.2e-6)
    NEAR(j1f(t), j1l(t), kFloat, 9, 2.2e-6) NEAR(y0f(t), y0l(t), kFloat, 9, 2.2e-6)
    NEAR(y1f(t), y1l(t), kFloat, 9, 2.2e-6) NEAR(jnf(order, t), jnl(order, t), kFloat, 0, 2.2e-6)
    NEAR(ynf(order, t), ynl(order, t), kFloat, 2 + 2.5 * order, 2.2e-6)
    NEAR(cyl_bessel_i0f(t), besselI(0, t), kFloat, 6, 0) NEAR(cyl_bessel_i1f(t), besselI(1, t), kFloat, 6, 0)
    NEAR(sineOf(x), sinl(x), kFloat, 2, 0) NEAR_ANYWHERE(cosinePiOf(x), cosPi(x), kFloat, 2, 0)
    NEAR_ANYWHERE(rsqrt(dx), 1 / sqrtl(dx), kDouble, 1, 0) NEAR(cbrt(dx), cbrtl(dx), kDouble, 1, 0)
    NEAR_ANYWHERE(rcbrt(dx), 1 / cbrtl(dx), kDouble, 1, 0) NEAR(exp(dx), expl(dx), kDouble, 1, 0)
    NEAR(exp2(dx), exp2l(dx), kDouble, 1, 0) NEAR(exp10(dx), exp10l(dx), kDouble, 1, 0)
    NEAR(expm1(dx), expm1l(dx), kDouble, 1, 0) NEAR(log(dx), logl(dx), kDouble, 1, 0)
    NEAR(log2(dx), log2l(dx), kDouble, 1, 0) NEAR(log10(dx), log10l(dx), kDouble, 1, 0)
    NEAR(log1p(dx), log1pl(dx), kDouble, 1, 0) NEAR(sin(dx), sinl(dx), kDouble, 2, 0)
    NEAR(cos(dx), cosl(dx), kDouble, 2, 0) NEAR(tan(dx), tanl(dx), kDouble, 2, 0)
    NEAR_ANYWHERE(sinpi(dx), sinPi(dx), kDouble, 2, 0) NEAR_ANYWHERE(cospi(dx), cosPi(dx), kDouble, 2, 0)
    NEAR(asin(dx), asinl(dx), kDouble, 2, 0) NEAR(acos(dx), acosl(dx), kDouble, 2, 0)
    NEAR(atan(dx), atanl(dx), kDouble, 2, 0) NEAR(sinh(dx), sinhl(dx), kDouble, 2, 0)
    NEAR(cosh(dx), coshl(dx), kDouble, 1, 0) NEAR(tanh(dx), tanhl(dx), kDouble, 1, 0)
    NEAR(asinh(dx), asinhl(dx), kDouble, 3, 0) NEAR(acosh(dx), acoshl(dx), kDouble, 3, 0)
    NEAR(atanh(dx), atanhl(dx), kDouble, 2, 0) NEAR(erf(dx), erfl(dx), kDouble, 2, 0)
    NEAR(erfc(dx), erfcl(dx), kDouble, 5, 0) NEAR_ANYWHERE(erfinv(dx), inverseErf(dx), kDouble, 5, 0)
    NEAR_ANYWHERE(erfcinv(dx), inverseErfc(dx), kDouble, 6, 0)
    NEAR_ANYWHERE(erfcx(dx), scaledErfc(dx), kDouble, 4 + kAmdExcess, 0)
    NEAR_ANYWHERE(normcdf(dx), erfcl(-dx / sqrtl(2)) / 2, kDouble, 5, 0)
    NEAR_ANYWHERE(normcdfinv(dx), -sqrtl(2) * inverseErfc(2.L * dx), kDouble, 8, 0)
    NEAR(tgamma(dx), tgammal(dx), kDouble, 10, 0) NEAR(lgamma(fabs(dx)), lgammal(fabs(dx)), kDouble, 4, 0)
    NEAR(atan2(dx, dy), atan2l(dx, dy), kDouble, 2, 0)
    NEAR(pow(dx, fmod(dy, 1e9)), powl(dx, fmod(dy, 1e9)), kDouble, 2, 0)
    NEAR(hypot(dx, dy), hypotl(dx, dy), kDouble, 2, 0) NEAR(rhypot(dx, dy), 1 / hypotl(dx, dy), kDouble, 1, 0)
    NEAR(norm3d(dx, dy, dz), hypotl(hypotl(dx, dy), dz), kDouble, 2, 0)
    NEAR(rnorm3d(dx, dy, dz), 1 / hypotl(hypotl(dx, dy), dz), kDouble, 1, 0)
    NEAR(norm4d(dx, dy, dz, dx), hypotl(hypotl(dx, dy), hypotl(dz, dx)), kDouble, 2, 0)
    NEAR(rnorm4d(dx, dy, dz, dx), 1 / hypotl(hypotl(dx, dy), hypotl(dz, dx)), kDouble, 1, 0)
    NEAR(norm(3, in.doubles), hypotl(hypotl(dx, dy), dz), kDouble, 2, 0)
    NEAR(rnorm(3, in.doubles), 1 / hypotl(hypotl(dx, dy), dz), kDouble, 2, 0) NEAR(j0(dt), j0l(dt), kDouble, 7, 5e-12)
    NEAR(j1(dt), j1l(dt), kDouble, 7, 5e-12) NEAR(y0(dt), y0l(dt), kDouble, 7, 5e-12)
    NEAR(y1(dt), y1l(dt), kDouble, 7, 5e-12) NEAR(jn(order, dt), jnl(order, dt), kDouble, 0, 5e-12)
    NEAR(yn(order, dt), ynl(order, dt), kDouble, 64, 5e-12) NEAR(cyl_bessel_i0(dt), besselI(0, dt), kDouble, 6, 0)
    NEAR(cyl_bessel_i1(dt), besselI(1, dt), kDouble, 6, 0) NEAR(sineOf(dx), sinl(dx), kDouble, 2, 0)
    NEAR_ANYWHERE(cosinePiOf(dx), cosPi(dx), kDouble, 2, 0) NEAR(sizeof(rsqrt(x)), 4, kFloat, 0, 0)
    NEAR(sizeof(rcbrt(x)), 4, kFloat, 0, 0) NEAR(sizeof(sinpi(x)), 4, kFloat, 0, 0)
    NEAR(sizeof(cospi(x)), 4, kFloat, 0, 0) NEAR(sizeof(erfinv(x)), 4, kFloat, 0, 0)
    NEAR(sizeof(erfcinv(x)), 4, kFloat, 0, 0) NEAR(sizeof(erfcx(x)), 4, kFloat, 0, 0)
    NEAR(sizeof(normcdf(x)), 4, kFloat, 0, 0) NEAR(sizeof(normcdfinv(x)), 4, kFloat, 0, 0)
    NEAR(__fdividef(t, angle), (long double)t / angle, kFloat, 2, 0)
    NEAR(fdividef(t, angle), (long double)t / angle, kFloat, 2, 0) NEAR(__expf(t), expl(t), kFloat, 2 + 1.173 * t, 0)
    NEAR(__exp10f(t), exp10l(t), kFloat, 2 + 2.97 * t, 0) NEAR(__logf(t), logl(t), kFloat, 3, 3.6e-7)
    NEAR(__log2f(t), log2l(t), kFloat, 2, 2.4e-7) NEAR(__log10f(t), log10l(t), kFloat, 3, 6e-8)
    NEAR(__sinf(angle), sinl(angle), kFloat, 0, 3.6e-7) NEAR(__cosf(angle), cosl(angle), kFloat, 0, 4.2e-7)
    NEAR(__tanf(angle / 4), tanl(angle / 4), kFloat, 0, 2e-6) NEAR(fastCosineOf(angle), cosl(angle), kFloat, 0, 4.2e-7)
    NEAR(__tanhf(x), tanhl(x), kFloat, 8192, 0) NEAR(__powf(t, angle), powl(t, angle), kFloat, 64, 0)
    NEAR(hsqrt(a2.x), sqrtl(a), kHalf, 1, 0) NEAR(h2sqrt(a2).y, sqrtl(aHigh), kHalf, 1, 0)
    NEAR(hrsqrt(a2.x), 1 / sqrtl(a), kHalf, 1, 0) NEAR(h2rsqrt(a2).y, 1 / sqrtl(aHigh), kHalf, 1, 0)
    NEAR(hrcp(a2.x), 1.L / a, kHalf, 1, 0) NEAR(h2rcp(a2).y, 1.L / aHigh, kHalf, 1, 0)
    NEAR(hlog(a2.x), logl(a), kHalf, 1, 0) NEAR(h2log(a2).y, logl(aHigh), kHalf, 1, 0)
    NEAR(hlog2(a2.x), log2l(a), kHalf, 1, 0) NEAR(h2log2(a2).y, log2l(aHigh), kHalf, 1, 0)
    NEAR(hlog10(a2.x), log10l(a), kHalf, 1, 0) NEAR(h2log10(a2).y, log10l(aHigh), kHalf, 1, 0)
    NEAR(hexp(a2.x), expl(a), kHalf, 1, 0) NEAR(h2exp(a2).y, expl(aHigh), kHalf, 1, 0)
    NEAR(hexp2(a2.x), exp2l(a), kHalf, 1, 0) NEAR(h2exp2(a2).y, exp2l(aHigh), kHalf, 1, 0)
    NEAR(hexp10(a2.x), exp10l(a), kHalf, 1, 0) NEAR(h2exp10(a2).y, exp10l(aHigh), kHalf, 1, 0)
    NEAR(hsin(a2.x), sinl(a), kHalf, 1, 0) NEAR(h2sin(a2).y, sinl(aHigh), kHalf, 1, 0)
    NEAR(hcos(a2.x), cosl(a), kHalf, 1, 0) NEAR(h2cos(a2).y, cosl(aHigh), kHalf, 1, 0)
    NEAR(htanh(a2.x), tanhl(a), kHalf, 1, 0) NEAR(h2tanh(a2).y, tanhl(aHigh), kHalf, 1, 0)
    NEAR(htanh_approx(a2.x), tanhl(a), kHalf, 4, 0) NEAR(h2tanh_approx(a2).y, tanhl(aHigh), kHalf, 4, 0)
    NEAR(hsqrt(b2.x), sqrtl(b), kBfloat, 1, 0) NEAR(h2sqrt(b2).y, sqrtl(bHigh), kBfloat, 1, 0)
    NEAR(hrsqrt(b2.x), 1 / sqrtl(b), kBfloat, 1, 0) NEAR(h2rsqrt(b2).y, 1 / sqrtl(bHigh), kBfloat, 1, 0)
    NEAR(hrcp(b2.x), 1.L / b, kBfloat, 1, 0) NEAR(h2rcp(b2).y, 1.L / bHigh, kBfloat, 1, 0)
    NEAR(hlog(b2.x), logl(b), kBfloat, 1, 0) NEAR(h2log(b2).y, logl(bHigh), kBfloat, 1, 0)
    NEAR(hlog2(b2.x), log2l(b), kBfloat, 1, 0) NEAR(h2log2(b2).y, log2l(bHigh), kBfloat, 1, 0)
    NEAR(hlog10(b2.x), log10l(b), kBfloat, 1, 0) NEAR(h2log10(b2).y, log10l(bHigh), kBfloat, 1, 0)
    NEAR(hexp(b2.x), expl(b), kBfloat, 1, 0) NEAR(h2exp(b2).y, expl(bHigh), kBfloat, 1, 0)
    NEAR(hexp2(b2.x), exp2l(b), kBfloat, 1, 0) NEAR(h2exp2(b2).y, exp2l(bHigh), kBfloat, 1, 0)
    NEAR(hexp10(b2.x), exp10l(b), kBfloat, 1, 0) NEAR(h2exp10(b2).y, exp10l(bHigh), kBfloat, 1, 0)
    NEAR(hsin(b2.x), sinl(b), kBfloat, 1, 0) NEAR(h2sin(b2).y, sinl(bHigh), kBfloat, 1, 0)
    NEAR(hcos(b2.x), cosl(b), kBfloat, 1, 0) NEAR(h2cos(b2).y, cosl(bHigh), kBfloat, 1, 0)
    NEAR(htanh(b2.x), tanhl(b), kBfloat, 1, 0) NEAR(h2tanh(b2).y, tanhl(bHigh), kBfloat, 1, 0)
    NEAR(htanh_approx(b2.x), tanhl(b), kBfloat, 4, 0) NEAR(h2tanh_approx(b2).y, tanhl(bHigh), kBfloat, 4, 0)
  }
};
