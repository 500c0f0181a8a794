// CUB's macros and small helpers that hipCUB lacks, or defines for the wave.
#pragma once

#include <hipshift/virtual_device.h>

// The CUB that came with the virtual device's toolkit.
#if HIPSHIFT_CUDA_MAJOR < 12
#define HIPSHIFT_CUB_VERSION 101501
#elif HIPSHIFT_CUDA_MAJOR == 12
#define HIPSHIFT_CUB_VERSION 200001
#else
#define HIPSHIFT_CUB_VERSION 300000
#endif
#define HIPSHIFT_CUB_MAJOR_VERSION (HIPSHIFT_CUB_VERSION / 100000)
#define HIPSHIFT_CUB_MINOR_VERSION (HIPSHIFT_CUB_VERSION / 100 % 1000)
#define HIPSHIFT_CUB_SUBMINOR_VERSION (HIPSHIFT_CUB_VERSION % 100)

#ifdef __HIP_DEVICE_COMPILE__
#define HIPSHIFT_CUB_PTX_ARCH HIPSHIFT_VIRTUAL_ARCH
#else
#define HIPSHIFT_CUB_PTX_ARCH 0
#endif

// Each comes in a form that takes an architecture, which CUB ignores, and one that does not.
#define HIPSHIFT_CUB_PTX_WARP_THREADS 32
#define HIPSHIFT_CUB_WARP_THREADS(arch) 32
#define HIPSHIFT_CUB_PTX_LOG_WARP_THREADS 5
#define HIPSHIFT_CUB_LOG_WARP_THREADS(arch) 5
#define HIPSHIFT_CUB_PTX_SMEM_BANKS 32
#define HIPSHIFT_CUB_SMEM_BANKS(arch) 32
#define HIPSHIFT_CUB_PTX_LOG_SMEM_BANKS 5
#define HIPSHIFT_CUB_LOG_SMEM_BANKS(arch) 5

// For code with native waves. Host code cannot know the width, and sees the larger one.
#if defined(__HIP_DEVICE_COMPILE__) && !defined(__GFX8__) && !defined(__GFX9__)
#define HIPSHIFT_CUB_PTX_LOG_WAVE_THREADS 5
#else
#define HIPSHIFT_CUB_PTX_LOG_WAVE_THREADS 6
#endif
#define HIPSHIFT_CUB_LOG_WAVE_THREADS(arch) HIPSHIFT_CUB_PTX_LOG_WAVE_THREADS
#define HIPSHIFT_CUB_PTX_WAVE_THREADS (1 << HIPSHIFT_CUB_PTX_LOG_WAVE_THREADS)
#define HIPSHIFT_CUB_WAVE_THREADS(arch) HIPSHIFT_CUB_PTX_WAVE_THREADS

#ifdef __cplusplus
#include <hip/hip_runtime.h>

#include <cstdlib>

#define HIPSHIFT_CUB_DEBUG_EXIT(status)         \
  do {                                          \
    if ((status) != hipSuccess) ::std::exit(1); \
  } while (false)

namespace hipshift {

inline hipError_t PtxVersion(int& version, int /*device*/ = 0) {
  version = HIPSHIFT_VIRTUAL_ARCH;
  return hipSuccess;
}

inline int CurrentDevice() {
  int device = -1;
  return hipGetDevice(&device) == hipSuccess ? device : -1;
}

inline int DeviceCount() {
  int count = -1;
  return hipGetDeviceCount(&count) == hipSuccess ? count : -1;
}

template <class Kernel>
hipError_t MaxSmOccupancy(int& blocks, Kernel kernel, int threads, int dynamicSharedBytes = 0) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, dynamicSharedBytes);
}

}  // namespace hipshift

#endif
