// The host's questions about a device or a kernel, answered as the translated kernels see it.
//
// The compute capability is the virtual device's (HIP derives one from the gfx number, so gfx90a would pass for
// Hopper), and a warp has 32 lanes; the `Wave` forms keep the real width. Everything else is the real GPU's, with the
// fields repaired that some ROCm versions leave 0 or fill with something else. Valid C.
#pragma once

#include <hip/hip_runtime_api.h>
#include <hipshift/virtual_device.h>

#define HIPSHIFT_VIRTUAL_MAJOR (HIPSHIFT_VIRTUAL_ARCH / 100)
#define HIPSHIFT_VIRTUAL_MINOR (HIPSHIFT_VIRTUAL_ARCH / 10 % 10)

static inline void hipshiftPresentWaveDevice(hipDeviceProp_t* properties) {
  const size_t sharedPerUnit = properties->maxSharedMemoryPerMultiProcessor;
  if (properties->singleToDoublePrecisionPerfRatio == 0) {
    const int isRadeon = properties->major > 9;
    properties->singleToDoublePrecisionPerfRatio = isRadeon ? 32 : properties->minor == 0 ? 1 : 2;
  }
  properties->major = HIPSHIFT_VIRTUAL_MAJOR;
  properties->minor = HIPSHIFT_VIRTUAL_MINOR;
  // There is nothing to opt in to: a block may always use all of it.
  if (properties->sharedMemPerBlockOptin == 0) properties->sharedMemPerBlockOptin = properties->sharedMemPerBlock;
  // ROCm 6 multiplies it by a count of compute units. Twice is right where two units form one processor.
  if (sharedPerUnit != 0 &&
      (properties->sharedMemPerMultiprocessor == 0 || properties->sharedMemPerMultiprocessor > 2 * sharedPerUnit)) {
    properties->sharedMemPerMultiprocessor = sharedPerUnit;
  }
#ifdef HIPSHIFT_NVIDIA_SHARED_MEMORY
  if (properties->sharedMemPerBlockOptin < (size_t)HIPSHIFT_VIRTUAL_SHARED_KB * 1024) {
    properties->sharedMemPerBlockOptin = (size_t)HIPSHIFT_VIRTUAL_SHARED_KB * 1024;
    properties->sharedMemPerMultiprocessor = properties->sharedMemPerBlockOptin + 1024;
  }
#endif
  // ROCm 6 sets these only if host and GPU share their memory, though both features work on every GPU.
  properties->unifiedAddressing = 1;
  properties->hostRegisterSupported = 1;
}

static inline void hipshiftPresentDevice(hipDeviceProp_t* properties) {
  hipshiftPresentWaveDevice(properties);
  properties->warpSize = 32;
}

static inline hipError_t hipshiftGetWaveDeviceProperties(hipDeviceProp_t* properties, int device) {
  const hipError_t status = hipGetDeviceProperties(properties, device);
  if (status == hipSuccess) hipshiftPresentWaveDevice(properties);
  return status;
}

static inline hipError_t hipshiftGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  const hipError_t status = hipGetDeviceProperties(properties, device);
  if (status == hipSuccess) hipshiftPresentDevice(properties);
  return status;
}

// Has HIP check the pointer and the device before `answer` is given.
static inline hipError_t hipshiftAnswerAttribute(int* value, int answer, int device) {
  const hipError_t status = hipDeviceGetAttribute(value, hipDeviceAttributeWarpSize, device);
  if (status == hipSuccess) *value = answer;
  return status;
}

// The field that answers an attribute which HIP names but refuses; null for the others.
// The properties are not filled in yet, which GCC would warn of if they were const.
static inline const int* hipshiftFieldOf(hipDeviceProp_t* properties, hipDeviceAttribute_t attribute) {
  switch (attribute) {
    case hipDeviceAttributeMaxSurface1DLayered: return properties->maxSurface1DLayered;
    case hipDeviceAttributeMaxSurface2D: return properties->maxSurface2D;
    case hipDeviceAttributeMaxSurface2DLayered: return properties->maxSurface2DLayered;
    case hipDeviceAttributeMaxSurface3D: return properties->maxSurface3D;
    case hipDeviceAttributeMaxSurfaceCubemap: return &properties->maxSurfaceCubemap;
    case hipDeviceAttributeMaxSurfaceCubemapLayered: return properties->maxSurfaceCubemapLayered;
    case hipDeviceAttributeMaxTexture1DLayered: return properties->maxTexture1DLayered;
    case hipDeviceAttributeMaxTexture2DGather: return properties->maxTexture2DGather;
    case hipDeviceAttributeMaxTexture2DLayered: return properties->maxTexture2DLayered;
    case hipDeviceAttributeMaxTexture2DLinear: return properties->maxTexture2DLinear;
    case hipDeviceAttributeMaxTexture2DMipmap: return properties->maxTexture2DMipmap;
    case hipDeviceAttributeMaxTexture3DAlt: return properties->maxTexture3DAlt;
    case hipDeviceAttributeMaxTextureCubemapLayered: return properties->maxTextureCubemapLayered;
    case hipDeviceAttributeSingleToDoublePrecisionPerfRatio: return &properties->singleToDoublePrecisionPerfRatio;
    case hipDeviceAttributeTccDriver: return &properties->tccDriver;
    default: return 0;  // NOLINT(modernize-use-nullptr): C has none
  }
}

static inline hipError_t hipshiftWaveDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  hipDeviceProp_t properties;
  const int* const field = hipshiftFieldOf(&properties, attribute);
  if (field) {
    const hipError_t status = hipshiftGetWaveDeviceProperties(&properties, device);
    return status == hipSuccess ? hipshiftAnswerAttribute(value, *field, device) : status;
  }
  if (attribute == hipDeviceAttributeComputeCapabilityMajor) {
    return hipshiftAnswerAttribute(value, HIPSHIFT_VIRTUAL_MAJOR, device);
  }
  if (attribute == hipDeviceAttributeComputeCapabilityMinor) {
    return hipshiftAnswerAttribute(value, HIPSHIFT_VIRTUAL_MINOR, device);
  }
  if (attribute == hipDeviceAttributeUnifiedAddressing || attribute == hipDeviceAttributeHostRegisterSupported) {
    return hipshiftAnswerAttribute(value, 1, device);
  }
  if (attribute == hipDeviceAttributeReservedSharedMemPerBlock) return hipshiftAnswerAttribute(value, 0, device);
#ifdef HIPSHIFT_NVIDIA_SHARED_MEMORY
  if (attribute == hipDeviceAttributeSharedMemPerBlockOptin ||
      attribute == hipDeviceAttributeSharedMemPerMultiprocessor ||
      attribute == hipDeviceAttributeMaxSharedMemoryPerMultiprocessor) {
    const hipError_t status = hipshiftGetWaveDeviceProperties(&properties, device);
    if (status != hipSuccess) return status;
    return hipshiftAnswerAttribute(
        value,
        (int)(attribute == hipDeviceAttributeSharedMemPerBlockOptin ? properties.sharedMemPerBlockOptin
                                                                    : properties.sharedMemPerMultiprocessor),
        device);
  }
#endif
  if (attribute == hipDeviceAttributeSharedMemPerBlockOptin) attribute = hipDeviceAttributeMaxSharedMemoryPerBlock;
  if (attribute == hipDeviceAttributeSharedMemPerMultiprocessor) {
    attribute = hipDeviceAttributeMaxSharedMemoryPerMultiprocessor;
  }
  return hipDeviceGetAttribute(value, attribute, device);
}

static inline hipError_t hipshiftDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  return attribute == hipDeviceAttributeWarpSize ? hipshiftAnswerAttribute(value, 32, device)
                                                 : hipshiftWaveDeviceGetAttribute(value, attribute, device);
}

static inline hipError_t hipshiftDeviceComputeCapability(int* majorVersion, int* minorVersion, hipDevice_t device) {
  const hipError_t status = hipshiftAnswerAttribute(majorVersion, HIPSHIFT_VIRTUAL_MAJOR, device);
  return status == hipSuccess ? hipshiftAnswerAttribute(minorVersion, HIPSHIFT_VIRTUAL_MINOR, device) : status;
}

// A kernel's architecture is the one that its __CUDA_ARCH__ shows.
static inline hipError_t hipshiftFuncGetAttributes(hipFuncAttributes* attributes, const void* kernel) {
  const hipError_t status = hipFuncGetAttributes(attributes, kernel);
  if (status == hipSuccess) attributes->ptxVersion = attributes->binaryVersion = HIPSHIFT_VIRTUAL_ARCH / 10;
  return status;
}

static inline hipError_t hipshiftFuncGetAttribute(int* value, hipFunction_attribute attribute, hipFunction_t kernel) {
  const hipError_t status = hipFuncGetAttribute(value, attribute, kernel);
  const int isArchitecture =
      attribute == HIP_FUNC_ATTRIBUTE_PTX_VERSION || attribute == HIP_FUNC_ATTRIBUTE_BINARY_VERSION;
  if (status == hipSuccess && isArchitecture) *value = HIPSHIFT_VIRTUAL_ARCH / 10;
  return status;
}

#ifdef __cplusplus

template <class... Params>
hipError_t hipshiftFuncGetAttributes(hipFuncAttributes* attributes, void (*kernel)(Params...)) {
  return hipshiftFuncGetAttributes(attributes, reinterpret_cast<const void*>(kernel));
}

#endif
