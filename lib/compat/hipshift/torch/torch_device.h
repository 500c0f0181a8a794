// PyTorch's device properties, presented as <hipshift/runtime/device_query.h> presents HIP's.
#pragma once

#ifdef __cplusplus
#include <ATen/hip/HIPContextLight.h>
#include <hipshift/runtime/device_query.h>

#include <map>
#include <mutex>

namespace hipshift {

// PyTorch's own copy is left alone, since its kernels need the real values. Like that one, ours lasts for good.
// It has internal linkage because extensions in one process may have been translated for different devices.
template <void (*Present)(hipDeviceProp_t*)>
static hipDeviceProp_t* presentedCopy(const hipDeviceProp_t* real) {
  static std::mutex mutex;
  static auto& copies = *new std::map<const hipDeviceProp_t*, hipDeviceProp_t>;
  const std::lock_guard<std::mutex> lock(mutex);
  const auto [entry, isNew] = copies.try_emplace(real, *real);
  if (isNew) Present(&entry->second);
  return &entry->second;
}

static inline hipDeviceProp_t* currentTorchDevice() {
  return presentedCopy<hipshiftPresentDevice>(at::cuda::getCurrentDeviceProperties());
}

static inline hipDeviceProp_t* torchDevice(c10::DeviceIndex device) {
  return presentedCopy<hipshiftPresentDevice>(at::cuda::getDeviceProperties(device));
}

static inline hipDeviceProp_t* currentTorchWaveDevice() {
  return presentedCopy<hipshiftPresentWaveDevice>(at::cuda::getCurrentDeviceProperties());
}

static inline hipDeviceProp_t* torchWaveDevice(c10::DeviceIndex device) {
  return presentedCopy<hipshiftPresentWaveDevice>(at::cuda::getDeviceProperties(device));
}

}  // namespace hipshift

#endif
