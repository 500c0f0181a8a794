// The host can reach the simulator's memory, so an operator's CPU kernel runs on "twins": CPU tensors over the same
// bytes. Views, out=, resize_ and set_ then need no code of their own.
#pragma once

#include <ATen/core/Tensor.h>
#include <ATen/core/ivalue.h>
#include <c10/core/CPUAllocator.h>

#include <cstring>

#include "stand_in.h"

namespace hipshift {

// Those of one call. Arguments that share a storage have twins that do, so checks of overlap and views both work.
class Twins {
 public:
  c10::IValue toHost(const c10::IValue& value) {
    if (value.isTensor()) return toHost(value.toTensor());
    if (value.isStorage() && value.toStorage().device_type() == c10::kCUDA) return toHost(value.toStorage());
    if (value.isDevice() && value.toDevice().is_cuda()) return c10::Device(c10::kCPU);
    return mapTensorList(value, [&](const c10::IValue& item) { return toHost(item); });
  }

  c10::IValue toDevice(const c10::IValue& value) {
    if (value.isTensor()) return toDevice(value.toTensor());
    return mapTensorList(value, [&](const c10::IValue& item) { return toDevice(item); });
  }

  // What the kernel did to its arguments beside writing elements: resize_, set_, and out= of the wrong size.
  void writeBack() {
    for (auto& [device, host] : storages_) {
      if (host.data() == hipshiftSimHostView(device.data()) && host.nbytes() == device.nbytes()) continue;
      TORCH_CHECK(device.resizable(), "Trying to resize storage that is not resizable");
      device.set_data_ptr_noswap(deviceCopy(host));
      device.set_nbytes(host.nbytes());
    }
    for (auto& [device, host] : tensors_) {
      if (device.is_same(host)) continue;
      if (c10::Storage storage = toDevice(host.storage()); !storage.is_alias_of(device.storage()))
        device.unsafeGetTensorImpl()->set_storage_keep_dtype(std::move(storage));
      if (host.sizes() != device.sizes() || host.strides() != device.strides() ||
          host.storage_offset() != device.storage_offset())
        copyLayout(host, device);
    }
  }

 private:
  static c10::IValue mapTensorList(const c10::IValue& value,
                                   c10::function_ref<c10::IValue(const c10::IValue&)> change) {
    if (!value.isTensorList() && !value.isOptionalTensorList()) return value;
    c10::impl::GenericList changed(value.toList().elementType());
    for (const c10::IValue& item : value.toListRef()) changed.push_back(change(item));
    return changed;
  }

  static void copyLayout(const at::Tensor& from, const at::Tensor& to) {
    to.unsafeGetTensorImpl()->set_sizes_and_strides(from.sizes(), from.strides(), from.storage_offset());
  }

  static at::Tensor tensorOn(c10::Storage storage, c10::DispatchKey key, const at::Tensor& like) {
    const c10::DispatchKeySet keys({key, like._is_zerotensor() ? c10::DispatchKey::ZeroTensor : key});
    auto tensor = at::detail::make_tensor<c10::TensorImpl>(std::move(storage), keys, like.dtype());
    copyLayout(like, tensor);
    tensor._set_conj(like.is_conj());
    tensor._set_neg(like.is_neg());
    return tensor;
  }

  static c10::DataPtr deviceCopy(const c10::Storage& host) {
    c10::DataPtr data = c10::GetAllocator(c10::kCUDA)->allocate(host.nbytes());
    if (host.data() == nullptr || host.nbytes() == 0) return data;
    std::memcpy(hipshiftSimHostView(data.get()), host.data(), host.nbytes());
    hipshiftSimMarkWritten(data.get(), host.nbytes());
    return data;
  }

  c10::Storage toHost(const c10::Storage& storage) {
    for (const auto& [device, host] : storages_) {
      if (device.is_alias_of(storage)) return host;
    }
    const c10::Storage host(c10::Storage::use_byte_size_t(), storage.nbytes(),
                            c10::DataPtr(hipshiftSimHostView(storage.data()), c10::kCPU), c10::GetCPUAllocator(), true);
    return storages_.emplace_back(storage, host).second;
  }

  c10::Storage toDevice(const c10::Storage& storage) {
    for (const auto& [device, host] : storages_) {
      if (host.is_alias_of(storage)) return device;
    }
    const c10::Storage device(c10::Storage::use_byte_size_t(), storage.nbytes(), deviceCopy(storage),
                              c10::GetAllocator(c10::kCUDA), true);
    return storages_.emplace_back(device, storage).first;
  }

  at::Tensor toHost(const at::Tensor& tensor) {
    if (!tensor.defined()) return tensor;
    for (const auto& [device, host] : tensors_) {
      if (device.is_same(tensor)) return host;
    }
    const at::Tensor host =
        tensor.is_cuda() ? tensorOn(toHost(tensor.storage()), c10::DispatchKey::CPU, tensor) : tensor;
    return tensors_.emplace_back(tensor, host).second;
  }

  at::Tensor toDevice(const at::Tensor& tensor) {
    if (!tensor.defined()) return tensor;
    for (const auto& [device, host] : tensors_) {
      if (host.is_same(tensor)) return device;
    }
    TORCH_CHECK_NOT_IMPLEMENTED(tensor.layout() == c10::kStrided && !tensor.is_quantized(),
                                "sparse and quantized tensors are not simulated");
    return tensorOn(toDevice(tensor.storage()), c10::DispatchKey::CUDA, tensor);
  }

  std::vector<std::pair<c10::Storage, c10::Storage>> storages_;  // on the device, on the host
  std::vector<std::pair<at::Tensor, at::Tensor>> tensors_;
};

}  // namespace hipshift
