// Which matrix cores this compilation uses. The header for that family fills the namespace hipshift::tensor::cores:
//
//   kMultiplies<Left>           whether the cores take this format, as it is or widened
//   staysExact(operands)        whether this lane's operands reach the cores without loss
//   usable(agrees)              whether the wave can run a product now, and all its lanes agree to
//   product(operands)           A * B
//   kMultipliesSparse, sparseProduct(operands)    the same for 2:4 sparse A, under HIPSHIFT_TENSOR_SPARSE_CORES
//
// HIPSHIFT_PORTABLE_MMA keeps off the matrix cores. HIPSHIFT_MMA_WHOLE_WAVES promises that both warps of a 64-lane wave
// reach each product together; without a test between products, the compiler can share their operands' shuffles.
#pragma once

#if defined(__HIP__) && !defined(HIPSHIFT_PORTABLE_MMA)
#if defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)
#define HIPSHIFT_TENSOR_MFMA
#elif defined(__GFX11__) && __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32)
#define HIPSHIFT_TENSOR_WMMA
#elif (defined(__gfx1200__) || defined(__gfx1201__) || defined(__gfx12_generic__)) && \
    __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12)
#define HIPSHIFT_TENSOR_WMMA
#define HIPSHIFT_TENSOR_SWMMAC
#endif
#if defined(__gfx942__) || defined(__gfx950__)
#define HIPSHIFT_TENSOR_SMFMAC
#endif
#endif

#if defined(HIPSHIFT_TENSOR_MFMA) || defined(HIPSHIFT_TENSOR_WMMA)
#define HIPSHIFT_TENSOR_CORES
#endif
#if defined(HIPSHIFT_TENSOR_SMFMAC) || defined(HIPSHIFT_TENSOR_SWMMAC)
#define HIPSHIFT_TENSOR_SPARSE_CORES
#ifndef HIPSHIFT_PLAIN_MMA_LAYOUT
#define HIPSHIFT_TENSOR_HOLDS
#endif
#endif
