// ROCm 6 keeps the functions of half in an unnamed namespace, so a call such as `::hexp(h)` would find only their
// namesakes for bfloat16. This must be read between ROCm's headers for the two types.
#pragma once

#if defined(__cplusplus) && defined(__HIP__) && HIP_VERSION_MAJOR < 7
#include <hip/hip_fp16.h>

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++17-extensions"
using ::__h2div, ::__habs, ::__habs2, ::__hadd, ::__hadd2, ::__hbeq2, ::__hbequ2, ::__hbge2, ::__hbgeu2, ::__hbgt2,
    ::__hbgtu2, ::__hble2, ::__hbleu2, ::__hblt2, ::__hbltu2, ::__hbne2, ::__hbneu2, ::__hdiv, ::__heq, ::__heq2,
    ::__hequ, ::__hfma, ::__hfma2, ::__hge, ::__hge2, ::__hgeu, ::__hgt, ::__hgt2, ::__hgtu, ::__high2float, ::__hisinf,
    ::__hisnan, ::__hisnan2, ::__hle, ::__hle2, ::__hleu, ::__hlt, ::__hlt2, ::__hltu, ::__hmax, ::__hmin, ::__hmul,
    ::__hmul2, ::__hne, ::__hne2, ::__hneg, ::__hneg2, ::__hneu, ::__hsub, ::__hsub2, ::__low2float,
    ::__lowhigh2highlow, ::h2ceil, ::h2cos, ::h2exp, ::h2exp10, ::h2exp2, ::h2floor, ::h2log, ::h2log10, ::h2log2,
    ::h2rcp, ::h2rint, ::h2rsqrt, ::h2sin, ::h2sqrt, ::h2trunc, ::hceil, ::hcos, ::hexp, ::hexp10, ::hexp2, ::hfloor,
    ::hlog, ::hlog10, ::hlog2, ::hrcp, ::hrint, ::hrsqrt, ::hsin, ::hsqrt, ::htrunc;
#pragma clang diagnostic pop
#endif
