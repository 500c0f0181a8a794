// <nv/target>: statements that are chosen by the pass and by the virtual device. The others are never compiled.
#pragma once

#include <hipshift/virtual_device.h>

// A condition holds if its HIPSHIFT_HOLDS_ macro exists. That is a comma, which moves the arguments after it on by one.
#define HIPSHIFT_HOLDS_NV_ANY_TARGET ,
#ifdef HIPSHIFT_CUDA_ARCH
#define HIPSHIFT_TARGET HIPSHIFT_CUDA_ARCH
#define HIPSHIFT_HOLDS_NV_IS_DEVICE ,
#else
#define HIPSHIFT_TARGET 0
#define HIPSHIFT_HOLDS_NV_IS_HOST ,
#endif

#if HIPSHIFT_TARGET >= 350
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_35 ,
#endif
#if HIPSHIFT_TARGET >= 370
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_37 ,
#endif
#if HIPSHIFT_TARGET >= 500
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_50 ,
#endif
#if HIPSHIFT_TARGET >= 520
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_52 ,
#endif
#if HIPSHIFT_TARGET >= 530
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_53 ,
#endif
#if HIPSHIFT_TARGET >= 600
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_60 ,
#endif
#if HIPSHIFT_TARGET >= 610
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_61 ,
#endif
#if HIPSHIFT_TARGET >= 620
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_62 ,
#endif
#if HIPSHIFT_TARGET >= 700
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_70 ,
#endif
#if HIPSHIFT_TARGET >= 720
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_72 ,
#endif
#if HIPSHIFT_TARGET >= 750
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_75 ,
#endif
#if HIPSHIFT_TARGET >= 800
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_80 ,
#endif
#if HIPSHIFT_TARGET >= 860
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_86 ,
#endif
#if HIPSHIFT_TARGET >= 870
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_87 ,
#endif
#if HIPSHIFT_TARGET >= 890
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_89 ,
#endif
#if HIPSHIFT_TARGET >= 900
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_90 ,
#endif
#if HIPSHIFT_TARGET >= 1000
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_100 ,
#endif
#if HIPSHIFT_TARGET >= 1010
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_101 ,
#endif
#if HIPSHIFT_TARGET >= 1030
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_103 ,
#endif
#if HIPSHIFT_TARGET >= 1100
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_110 ,
#endif
#if HIPSHIFT_TARGET >= 1200
#define HIPSHIFT_HOLDS_NV_PROVIDES_SM_120 ,
#endif

#if HIPSHIFT_TARGET == 350
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_35 ,
#elif HIPSHIFT_TARGET == 370
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_37 ,
#elif HIPSHIFT_TARGET == 500
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_50 ,
#elif HIPSHIFT_TARGET == 520
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_52 ,
#elif HIPSHIFT_TARGET == 530
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_53 ,
#elif HIPSHIFT_TARGET == 600
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_60 ,
#elif HIPSHIFT_TARGET == 610
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_61 ,
#elif HIPSHIFT_TARGET == 620
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_62 ,
#elif HIPSHIFT_TARGET == 700
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_70 ,
#elif HIPSHIFT_TARGET == 720
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_72 ,
#elif HIPSHIFT_TARGET == 750
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_75 ,
#elif HIPSHIFT_TARGET == 800
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_80 ,
#elif HIPSHIFT_TARGET == 860
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_86 ,
#elif HIPSHIFT_TARGET == 870
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_87 ,
#elif HIPSHIFT_TARGET == 890
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_89 ,
#elif HIPSHIFT_TARGET == 900
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_90 ,
#elif HIPSHIFT_TARGET == 1000
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_100 ,
#elif HIPSHIFT_TARGET == 1010
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_101 ,
#elif HIPSHIFT_TARGET == 1030
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_103 ,
#elif HIPSHIFT_TARGET == 1100
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_110 ,
#elif HIPSHIFT_TARGET == 1200
#define HIPSHIFT_HOLDS_NV_IS_EXACTLY_SM_120 ,
#endif

#define HIPSHIFT_THIRD(first, second, third, ...) third
#define HIPSHIFT_FIRST(...) HIPSHIFT_THIRD(, , __VA_ARGS__, )
#define HIPSHIFT_PICK(...) HIPSHIFT_THIRD(__VA_ARGS__)
#define HIPSHIFT_CHOOSE(condition, yes, no) HIPSHIFT_PICK(HIPSHIFT_HOLDS_##condition, yes, no, )
#define HIPSHIFT_UNWRAP(...) __VA_ARGS__
#define HIPSHIFT_BLOCK(arm) {HIPSHIFT_UNWRAP arm}

#define NV_IF_ELSE_TARGET(condition, yes, no) HIPSHIFT_BLOCK(HIPSHIFT_CHOOSE(condition, yes, no))
#define HIPSHIFT_IF_TARGET(condition, yes, no, ...) NV_IF_ELSE_TARGET(condition, yes, no)
#define NV_IF_TARGET(...) HIPSHIFT_IF_TARGET(__VA_ARGS__, (), )

// The first of up to eight arms whose condition holds.
#define HIPSHIFT_DISPATCH(c1, a1, c2, a2, c3, a3, c4, a4, c5, a5, c6, a6, c7, a7, c8, a8, ninth, ...)                  \
  {                                                                                                                    \
    static_assert(sizeof(#ninth) == 1, "NV_DISPATCH_TARGET takes at most eight arms here");                            \
    NV_IF_ELSE_TARGET(                                                                                                 \
        c1, a1,                                                                                                        \
        HIPSHIFT_CHOOSE(                                                                                               \
            c2, a2,                                                                                                    \
            HIPSHIFT_CHOOSE(                                                                                           \
                c3, a3,                                                                                                \
                HIPSHIFT_CHOOSE(                                                                                       \
                    c4, a4,                                                                                            \
                    HIPSHIFT_CHOOSE(c5, a5,                                                                            \
                                    HIPSHIFT_CHOOSE(c6, a6, HIPSHIFT_CHOOSE(c7, a7, HIPSHIFT_CHOOSE(c8, a8, ())))))))) \
  }
#define NV_DISPATCH_TARGET(...) HIPSHIFT_DISPATCH(__VA_ARGS__, , , , , , , , , , , , , , , , )
