// Which matrix cores this compilation uses. The header for that family fills the namespace hipshift::tensor::cores.
//
// HIPSHIFT_PORTABLE_MMA keeps off the matrix cores. HIPSHIFT_MMA_WHOLE_WAVES promises that both warps of a 64-lane wave
// reach each product together; without a test between products, the compiler can share their operands' shuffles.
#pragma once

#if defined(__HIP__) && !defined(HIPSHIFT_PORTABLE_MMA)
#if defined(__gfx90a__) || defined(__gfx942__)
#define HIPSHIFT_TENSOR_MFMA
#elif defined(__GFX11__) && __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32)
#define HIPSHIFT_TENSOR_WMMA
#endif
#ifdef __gfx942__
#define HIPSHIFT_TENSOR_SMFMAC
#endif
#endif

#if defined(HIPSHIFT_TENSOR_MFMA) || defined(HIPSHIFT_TENSOR_WMMA)
#define HIPSHIFT_TENSOR_CORES
#endif
