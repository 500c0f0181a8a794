// The part of NVML that programs use to say what they run on, on HIP's runtime.
#pragma once

#include <hip/hip_runtime_api.h>
#include <stdint.h>
#include <stdio.h>

#define NVML_DEVICE_NAME_BUFFER_SIZE 64
#define NVML_DEVICE_PART_NUMBER_BUFFER_SIZE 80
#define NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE 80

typedef enum nvmlReturn_enum {
  NVML_SUCCESS = 0,
  NVML_ERROR_UNINITIALIZED = 1,
  NVML_ERROR_INVALID_ARGUMENT = 2,
  NVML_ERROR_NOT_SUPPORTED = 3,
  NVML_ERROR_INSUFFICIENT_SIZE = 7,
  NVML_ERROR_DRIVER_NOT_LOADED = 9
} nvmlReturn_t;

// The device's index plus one.
typedef struct nvmlDevice_st* nvmlDevice_t;

static inline const char* nvmlErrorString(nvmlReturn_t status) {
  switch (status) {
    case NVML_SUCCESS: return "Success";
    case NVML_ERROR_UNINITIALIZED: return "Uninitialized";
    case NVML_ERROR_INVALID_ARGUMENT: return "Invalid Argument";
    case NVML_ERROR_NOT_SUPPORTED: return "Not Supported";
    case NVML_ERROR_INSUFFICIENT_SIZE: return "Insufficient Size";
    case NVML_ERROR_DRIVER_NOT_LOADED: return "Driver Not Loaded";
    default: return "Unknown Error";
  }
}

static inline nvmlReturn_t nvmlDeviceGetCount(unsigned* count) {
  int devices = 0;
  if (!count) return NVML_ERROR_INVALID_ARGUMENT;
  if (hipGetDeviceCount(&devices) != hipSuccess) return NVML_ERROR_DRIVER_NOT_LOADED;
  *count = (unsigned)devices;
  return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlInit(void) {
  unsigned count = 0;
  return nvmlDeviceGetCount(&count);
}

static inline nvmlReturn_t nvmlShutdown(void) { return NVML_SUCCESS; }

static inline nvmlReturn_t nvmlSystemGetDriverVersion(char* text, unsigned length) {
  int version = 0;
  if (!text) return NVML_ERROR_INVALID_ARGUMENT;
  if (hipDriverGetVersion(&version) != hipSuccess) return NVML_ERROR_DRIVER_NOT_LOADED;
  const int needed = snprintf(text, length, "%d.%d.%d", version / 10000000, version / 100000 % 100, version % 100000);
  return (unsigned)needed < length ? NVML_SUCCESS : NVML_ERROR_INSUFFICIENT_SIZE;
}

static inline nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t* device) {
  unsigned count = 0;
  if (nvmlDeviceGetCount(&count) != NVML_SUCCESS) return NVML_ERROR_DRIVER_NOT_LOADED;
  if (!device || index >= count) return NVML_ERROR_INVALID_ARGUMENT;
  *device = (nvmlDevice_t)((uintptr_t)index + 1);
  return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char* text, unsigned length) {
  hipDeviceProp_t properties;
  if (!text || hipGetDeviceProperties(&properties, (int)((uintptr_t)device - 1)) != hipSuccess)
    return NVML_ERROR_INVALID_ARGUMENT;
  return (unsigned)snprintf(text, length, "%s", properties.name) < length ? NVML_SUCCESS : NVML_ERROR_INSUFFICIENT_SIZE;
}
