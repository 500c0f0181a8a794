// The one NVIDIA device and toolkit that guards, in the preprocessor and on the host, are shown.
// `hipshift --cuda-arch` and `--cuda-version` set the defaults in the copy that ships with an output.
#pragma once

#ifndef HIPSHIFT_VIRTUAL_ARCH
#define HIPSHIFT_VIRTUAL_ARCH 800
#endif

// Programs turn these into strings and paste them, so each is a plain number.
#define HIPSHIFT_CUDA_VERSION 12000
#define HIPSHIFT_CUDA_MAJOR 12
#define HIPSHIFT_CUDA_MINOR 0

// The shared memory that a block can opt in to.
#define HIPSHIFT_VIRTUAL_SHARED_KB                                      \
  (HIPSHIFT_VIRTUAL_ARCH < 700                                    ? 48  \
   : HIPSHIFT_VIRTUAL_ARCH < 750                                  ? 96  \
   : HIPSHIFT_VIRTUAL_ARCH < 800                                  ? 64  \
   : HIPSHIFT_VIRTUAL_ARCH == 800 || HIPSHIFT_VIRTUAL_ARCH == 870 ? 163 \
   : HIPSHIFT_VIRTUAL_ARCH < 900 || HIPSHIFT_VIRTUAL_ARCH >= 1200 ? 99  \
                                                                  : 227)

// Stands for __CUDA_ARCH__, which must stay undefined because ROCm's and PyTorch's headers test it.
#ifdef __HIP_DEVICE_COMPILE__
#define HIPSHIFT_CUDA_ARCH HIPSHIFT_VIRTUAL_ARCH
#endif

// Only nvcc defines the originals of these, so a host compiler sees them only if nvcc's stand-in calls it.
#if defined(__HIP__) || defined(HIPSHIFT_UNDER_NVCC)
#define HIPSHIFT_NVCC 1
#define HIPSHIFT_CUDA_ARCH_LIST HIPSHIFT_VIRTUAL_ARCH
#define HIPSHIFT_CUDACC_VER_MAJOR HIPSHIFT_CUDA_MAJOR
#define HIPSHIFT_CUDACC_VER_MINOR HIPSHIFT_CUDA_MINOR
#define HIPSHIFT_CUDACC_VER_BUILD 0
#define HIPSHIFT_CUDACC_FEATURE 1
#endif
