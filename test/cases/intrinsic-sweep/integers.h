// Integer intrinsics.
#pragma once
#include "probe.h"

BOTH Bits reported(Bits result, const bool* flags) { return result << 2 | flags[1] << 1 | flags[0]; }

// Bits, products and votes.
struct Integers {
  static __device__ void run(Recorder& out, const Operands& in) {
    const unsigned u = in.words[0], v = in.words[1], w = in.words[2];
    const int i = u, j = v, k = w;
    const unsigned long long p = in.longs[0], q = in.longs[1];
    const long long l = p, m = q;
    P(__mulhi(i, j)) P(__umulhi(u, v)) P(__mul64hi(l, m)) P(__umul64hi(p, q)) P(__mul24(i, j)) P(__umul24(u, v))
    P(__hadd(i, j)) P(__rhadd(i, j)) P(__uhadd(u, v)) P(__urhadd(u, v)) P(__sad(i, j, w)) P(__usad(u, v, w))
    P(__byte_perm(u, v, w)) P(__clz(i)) P(__clzll(l)) P(__ffs(i)) P(__ffsll(l)) P(__popc(u)) P(__popcll(p)) P(__brev(u))
    P(__brevll(p)) P(__popc(u) - 9) P(__popcll(p) - 9) P(__ffs(u)) P(__ffsll((uint64_t)p)) P(__ffsll(u))
    P(__fns(u, v % 32, k % 6)) P(__funnelshift_l(u, w, v)) P(__funnelshift_lc(u, w, v)) P(__funnelshift_r(u, w, v))
    P(__funnelshift_rc(u, w, v)) P(__nv_bswap16(u)) P(__nv_bswap32(u)) P(__nv_bswap64(p)) P(abs(i | 1)) P(labs(l | 1))
    P(llabs(l | 1)) P(__dp4a(i, j, k)) P(__dp4a(u, v, w)) P(__dp4a(as<char4>(u), as<char4>(v), k))
    P(__dp4a(as<uchar4>(u), as<uchar4>(v), w)) P(__dp2a_lo(i, j, k)) P(__dp2a_lo(u, v, w))
    P(__dp2a_lo(as<short2>(u), as<char4>(v), k)) P(__dp2a_lo(as<ushort2>(u), as<uchar4>(v), w)) P(__dp2a_hi(i, j, k))
    P(__dp2a_hi(u, v, w)) P(__dp2a_hi(as<short2>(u), as<char4>(v), k)) P(__dp2a_hi(as<ushort2>(u), as<uchar4>(v), w))
    P(__syncthreads_count(u & 6)) P(__syncthreads_and(u != 0x7f)) P(__syncthreads_or(u == 0x7f))
    P(syncthreads_count(u & 6)) P(syncthreads_and(u != 0x7f)) P(syncthreads_or(u == 0x7f))
  }
};

// Two halfwords or four bytes in a word.
struct Simd {
  static __device__ void run(Recorder& out, const Operands& in) {
    const unsigned u = in.words[0], v = in.words[1];
    P(__vabs2(u)) P(__vabsss2(u)) P(__vadd2(u, v)) P(__vaddss2(u, v)) P(__vaddus2(u, v)) P(__vavgs2(u, v))
    P(__vavgu2(u, v)) P(__vhaddu2(u, v)) P(__vcmpeq2(u, v)) P(__vcmpges2(u, v)) P(__vcmpgeu2(u, v)) P(__vcmpgts2(u, v))
    P(__vcmpgtu2(u, v)) P(__vcmples2(u, v)) P(__vcmpleu2(u, v)) P(__vcmplts2(u, v)) P(__vcmpltu2(u, v))
    P(__vcmpne2(u, v)) P(__vabsdiffu2(u, v)) P(__vmaxs2(u, v)) P(__vmaxu2(u, v)) P(__vmins2(u, v)) P(__vminu2(u, v))
    P(__vseteq2(u, v)) P(__vsetges2(u, v)) P(__vsetgeu2(u, v)) P(__vsetgts2(u, v)) P(__vsetgtu2(u, v))
    P(__vsetles2(u, v)) P(__vsetleu2(u, v)) P(__vsetlts2(u, v)) P(__vsetltu2(u, v)) P(__vsetne2(u, v)) P(__vsadu2(u, v))
    P(__vsub2(u, v)) P(__vsubss2(u, v)) P(__vsubus2(u, v)) P(__vneg2(u)) P(__vnegss2(u)) P(__vabsdiffs2(u, v))
    P(__vsads2(u, v)) P(__vabs4(u)) P(__vabsss4(u)) P(__vadd4(u, v)) P(__vaddss4(u, v)) P(__vaddus4(u, v))
    P(__vavgs4(u, v)) P(__vavgu4(u, v)) P(__vhaddu4(u, v)) P(__vcmpeq4(u, v)) P(__vcmpges4(u, v)) P(__vcmpgeu4(u, v))
    P(__vcmpgts4(u, v)) P(__vcmpgtu4(u, v)) P(__vcmples4(u, v)) P(__vcmpleu4(u, v)) P(__vcmplts4(u, v))
    P(__vcmpltu4(u, v)) P(__vcmpne4(u, v)) P(__vabsdiffu4(u, v)) P(__vmaxs4(u, v)) P(__vmaxu4(u, v)) P(__vmins4(u, v))
    P(__vminu4(u, v)) P(__vseteq4(u, v)) P(__vsetles4(u, v)) P(__vsetleu4(u, v)) P(__vsetlts4(u, v)) P(__vsetltu4(u, v))
    P(__vsetges4(u, v)) P(__vsetgeu4(u, v)) P(__vsetgts4(u, v)) P(__vsetgtu4(u, v)) P(__vsetne4(u, v)) P(__vsadu4(u, v))
    P(__vsub4(u, v)) P(__vsubss4(u, v)) P(__vsubus4(u, v)) P(__vneg4(u)) P(__vnegss4(u)) P(__vabsdiffs4(u, v))
    P(__vsads4(u, v))
  }
};

// The global min and max, and the DPX functions. Adding 0 removes -0 and signalling NaNs, on which hosts differ.
struct MinMax {
  static BOTH void run(Recorder& out, const Operands& in) {
    const unsigned u = in.words[0], v = in.words[1], w = in.words[2];
    const int i = u, j = v, k = w;
    const unsigned long long p = in.longs[0], q = in.longs[1];
    const long long l = p, m = q;
    const float x = in.floats[0] + 0.f, y = in.floats[1] + 0.f;
    const double dx = in.doubles[0] + 0., dy = in.doubles[1] + 0.;
    bool flags[2] = {};
    P(min(i, j)) P(min(u, v)) P(min(i, v)) P(min(u, j)) P(min((long)l, (long)m)) P(min((size_t)p, (size_t)q))
    P(min((long)l, (size_t)q)) P(min((size_t)p, (long)m)) P(min(l, m)) P(min(p, q)) P(min(l, q)) P(min(p, m))
    P(min((short)i, (short)j)) P(min(x, y)) P(min(dx, dy)) P(min(x, dy)) P(min(dx, y)) P(max(i, j)) P(max(u, v))
    P(max(i, v)) P(max(u, j)) P(max((long)l, (long)m)) P(max((size_t)p, (size_t)q)) P(max((long)l, (size_t)q))
    P(max((size_t)p, (long)m)) P(max(l, m)) P(max(p, q)) P(max(l, q)) P(max(p, m)) P(max((short)i, (short)j))
    P(max(x, y)) P(max(dx, dy)) P(max(x, dy)) P(max(dx, y)) P(umin(i, j)) P(llmin(p, q)) P(ullmin(l, m)) P(umax(i, j))
    P(llmax(p, q)) P(ullmax(l, m)) P(__vimax_s32_relu(i, j)) P(__vimax_s16x2_relu(u, v)) P(__vimin_s32_relu(i, j))
    P(__vimin_s16x2_relu(u, v)) P(__vimax3_s32(i, j, k)) P(__vimax3_s16x2(u, v, w)) P(__vimax3_u32(u, v, w))
    P(__vimax3_u16x2(u, v, w)) P(__vimin3_s32(i, j, k)) P(__vimin3_s16x2(u, v, w)) P(__vimin3_u32(u, v, w))
    P(__vimin3_u16x2(u, v, w)) P(__vimax3_s32_relu(i, j, k)) P(__vimax3_s16x2_relu(u, v, w))
    P(__vimin3_s32_relu(i, j, k)) P(__vimin3_s16x2_relu(u, v, w)) P(__viaddmax_s32(i, j, k)) P(__viaddmax_s16x2(u, v, w))
    P(__viaddmax_u32(u, v, w)) P(__viaddmax_u16x2(u, v, w)) P(__viaddmin_s32(i, j, k)) P(__viaddmin_s16x2(u, v, w))
    P(__viaddmin_u32(u, v, w)) P(__viaddmin_u16x2(u, v, w)) P(__viaddmax_s32_relu(i, j, k))
    P(__viaddmax_s16x2_relu(u, v, w)) P(__viaddmin_s32_relu(i, j, k)) P(__viaddmin_s16x2_relu(u, v, w))
    NAMED("__vibmax_s32", reported(__vibmax_s32(i, j, flags), flags))
    NAMED("__vibmax_u32", reported(__vibmax_u32(u, v, flags), flags))
    NAMED("__vibmin_s32", reported(__vibmin_s32(i, j, flags), flags))
    NAMED("__vibmin_u32", reported(__vibmin_u32(u, v, flags), flags))
    NAMED("__vibmax_s16x2", reported(__vibmax_s16x2(u, v, flags, flags + 1), flags))
    NAMED("__vibmax_u16x2", reported(__vibmax_u16x2(u, v, flags, flags + 1), flags))
    NAMED("__vibmin_s16x2", reported(__vibmin_s16x2(u, v, flags, flags + 1), flags))
    NAMED("__vibmin_u16x2", reported(__vibmin_u16x2(u, v, flags, flags + 1), flags))
  }
};
