// The limits that a program may set, and that a reset takes back. HIP keeps its own over a reset, and refuses those of
// printf's buffer and of the cache. Those cannot change a result here, so they are only read back. Valid C.
#pragma once

#include <hip/hip_runtime_api.h>

// CUDA's numbers, which hipLimit_t leaves free.
#define cudaLimitMaxL2FetchGranularity ((enum hipLimit_t)5)
#define cudaLimitPersistingL2CacheSize ((enum hipLimit_t)6)

enum { hipshiftLimitCount = 7, hipshiftLimitDevices = 64 };

struct hipshiftLimit {
  int isSet;
  size_t value;  // what the program set; for a limit that HIP keeps, what it was before
};

__attribute__((weak)) struct hipshiftLimit hipshiftLimits[hipshiftLimitDevices][hipshiftLimitCount] = {{{0, 0}}};

static inline int hipshiftIsLimitOfHip(int limit) {
  return limit != hipLimitPrintfFifoSize && limit != cudaLimitMaxL2FetchGranularity &&
         limit != cudaLimitPersistingL2CacheSize;
}

// NOLINTBEGIN(modernize-use-nullptr): C has none
// Of the current device. Null if there is none, or no such limit.
static inline struct hipshiftLimit* hipshiftLimitRecord(int limit) {
  int device = 0;
  if (limit < 0 || limit >= hipshiftLimitCount || hipGetDevice(&device) != hipSuccess) return NULL;
  return device < hipshiftLimitDevices ? &hipshiftLimits[device][limit] : NULL;
}
// NOLINTEND(modernize-use-nullptr)

static inline hipError_t hipshiftDeviceGetLimit(size_t* value, int limit) {
  const struct hipshiftLimit* record = hipshiftLimitRecord(limit);
  if (!record || !value || hipshiftIsLimitOfHip(limit)) return hipDeviceGetLimit(value, (enum hipLimit_t)limit);
  if (record->isSet) {
    *value = record->value;
  } else {
    *value = limit == hipLimitPrintfFifoSize ? 1 << 20 : limit == cudaLimitMaxL2FetchGranularity ? 64 : 0;
  }
  return hipSuccess;
}

static inline hipError_t hipshiftDeviceSetLimit(int limit, size_t value) {
  struct hipshiftLimit* record = hipshiftLimitRecord(limit);
  if (record && !hipshiftIsLimitOfHip(limit)) {
    record->isSet = 1;
    record->value = value;
    return hipSuccess;
  }
  if (record && !record->isSet) record->isSet = hipDeviceGetLimit(&record->value, (enum hipLimit_t)limit) == hipSuccess;
  return hipDeviceSetLimit((enum hipLimit_t)limit, value);
}

static inline hipError_t hipshiftRestoreLimits(void) {
  hipError_t status = hipSuccess;
  int limit = 0;
  for (; limit < hipshiftLimitCount && status == hipSuccess; ++limit) {
    struct hipshiftLimit* record = hipshiftLimitRecord(limit);
    if (!record || !record->isSet) continue;
    if (hipshiftIsLimitOfHip(limit)) status = hipDeviceSetLimit((enum hipLimit_t)limit, record->value);
    record->isSet = 0;
  }
  return status;
}

static inline hipError_t hipshiftDeviceReset(void) {
  const hipError_t status = hipDeviceReset();
  return status == hipSuccess ? hipshiftRestoreLimits() : status;
}

// HIP's own does nothing but check the device.
static inline hipError_t hipshiftDevicePrimaryCtxReset(hipDevice_t device) {
  int current = 0;
  hipError_t status = hipGetDevice(&current);
  if (status == hipSuccess) status = hipSetDevice(device);
  if (status != hipSuccess) return status;
  status = hipshiftRestoreLimits();
  return hipSetDevice(current) == hipSuccess ? status : hipErrorInvalidDevice;
}
