// For a launch that may take all the shared memory that the device reports, or a share of it, without asking whether
// that is enough. It gets what the virtual device has, in global memory. Valid C.
#pragma once

#include <hip/hip_runtime_api.h>
#include <hipshift/virtual_device.h>

// For each size in KB, whether some unit of the program has worked it out as a share.
__attribute__((weak, visibility("default"))) unsigned char hipshiftSharesOfMostShared[256];

static inline size_t hipshiftShareOfMostShared(size_t bytes) {
  // Less than this is a count or a figure to print.
  const size_t least = 8192;
  if (bytes >= least && bytes / 1024 < sizeof hipshiftSharesOfMostShared)
    __atomic_store_n(&hipshiftSharesOfMostShared[bytes / 1024], 1, __ATOMIC_RELAXED);
  return bytes;
}

static inline size_t hipshiftMostSharedBytes(size_t bytes) {
  const size_t virtualBytes = (size_t)HIPSHIFT_VIRTUAL_SHARED_KB * 1024;
  const size_t keptBack = 4096;  // for static variables
  int isShare = 0, device = 0, reported = 0;
  for (size_t kb = bytes / 1024; kb <= (bytes + keptBack) / 1024 && kb < sizeof hipshiftSharesOfMostShared; ++kb)
    isShare |= __atomic_load_n(&hipshiftSharesOfMostShared[kb], __ATOMIC_RELAXED);
  if ((!isShare && bytes + keptBack < 65536) || hipGetDevice(&device) != hipSuccess ||
      hipDeviceGetAttribute(&reported, hipDeviceAttributeMaxSharedMemoryPerBlock, device) != hipSuccess)
    return bytes;
  const size_t most = (size_t)reported;
  const int takesMost = bytes <= most && (isShare || bytes + keptBack >= most);
  // This is at least the same share of the virtual device's.
  return takesMost && most < virtualBytes ? virtualBytes - (most - bytes) : bytes;
}

#ifdef __cplusplus

template <class Number>
Number hipshiftShareOfMostShared(Number bytes) {
  if (bytes > 0) hipshiftShareOfMostShared(static_cast<size_t>(bytes));
  return bytes;
}

#endif
