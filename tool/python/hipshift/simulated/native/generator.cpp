// The device's random generator: a seed and an offset, which is all that an extension's Philox needs.
#include <ATen/hip/HIPGeneratorImpl.h>
#include <torch/version.h>

#include <array>
#include <cstring>

#include "stand_in.h"

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name): PyTorch's names.
namespace at {

Generator cuda::detail::createCUDAGenerator(DeviceIndex /*index*/) { return make_generator<CUDAGeneratorImpl>(0); }

const Generator& cuda::detail::getDefaultCUDAGenerator(DeviceIndex /*index*/) {
  static const Generator& generator = *new Generator(createCUDAGenerator());
  return generator;
}

CUDAGeneratorImpl::CUDAGeneratorImpl(DeviceIndex index, intrusive_ptr<CUDAGeneratorState> state)
    : GeneratorImpl(Device(kCUDA, index), DispatchKeySet(DispatchKey::CUDA)), state_(std::move(state)) {}
CUDAGeneratorImpl::CUDAGeneratorImpl(DeviceIndex index)
    : CUDAGeneratorImpl(index, make_intrusive<CUDAGeneratorState>()) {}

DeviceType CUDAGeneratorImpl::device_type() { return kCUDA; }
CUDAGeneratorImpl* CUDAGeneratorImpl::clone_impl() const {
  return new CUDAGeneratorImpl(0, make_intrusive<CUDAGeneratorState>(current_seed(), get_offset()));
}

uint64_t CUDAGeneratorImpl::current_seed() const { return state_->seed_; }
uint64_t CUDAGeneratorImpl::get_offset() const { return state_->philox_offset_per_thread_; }
void CUDAGeneratorImpl::set_offset(uint64_t offset) { state_->philox_offset_per_thread_ = offset; }
void CUDAGeneratorImpl::set_current_seed(uint64_t seed) {
  state_->seed_ = seed;
  set_offset(0);
}
uint64_t CUDAGeneratorImpl::seed() {
  set_current_seed(c10::detail::getNonDeterministicRandom(true));
  return current_seed();
}

std::pair<uint64_t, uint64_t> CUDAGeneratorImpl::philox_engine_inputs(uint64_t count) {
  // Each replay would draw the same numbers.
  TORCH_CHECK_NOT_IMPLEMENTED(!hipshiftTorchIsCapturing(), "random numbers in a captured graph are not simulated");
  const uint64_t offset = get_offset();
  set_offset(offset + ((count + 3) / 4 * 4));
  return {current_seed(), offset};
}
PhiloxCudaState CUDAGeneratorImpl::philox_cuda_state(uint64_t count) {
  const auto [seed, offset] = philox_engine_inputs(count);
  return {seed, offset};
}

intrusive_ptr<TensorImpl> CUDAGeneratorImpl::get_state() const {
  const std::array words{current_seed(), get_offset()};
  Storage storage(Storage::use_byte_size_t(), sizeof words, c10::GetAllocator(kCPU), true);
  std::memcpy(storage.mutable_data(), words.data(), sizeof words);
  auto state = make_intrusive<TensorImpl>(std::move(storage), DispatchKey::CPU, caffe2::TypeMeta::Make<uint8_t>());
  state->set_sizes_contiguous({sizeof words});
  return state;
}
void CUDAGeneratorImpl::set_state(const TensorImpl& state) {
  std::array<uint64_t, 2> words{};
  TORCH_CHECK(state.numel() == sizeof words, "RNG state is wrong size");
  std::memcpy(words.data(), state.data(), sizeof words);
  set_current_seed(words[0]);
  set_offset(words[1]);
}

void CUDAGeneratorImpl::graphsafe_set_state(const intrusive_ptr<GeneratorImpl>& other) {
  state_ = static_cast<CUDAGeneratorImpl&>(*other).state_;
}
intrusive_ptr<GeneratorImpl> CUDAGeneratorImpl::graphsafe_get_state() const {
  return make_intrusive<CUDAGeneratorImpl>(0, state_);
}

#if TORCH_VERSION_MINOR >= 14
void CUDAGeneratorImpl::philox_state(uint64_t /*count*/, Tensor& /*seed*/, Tensor& /*offset*/, Tensor& /*inGraph*/) {
  TORCH_CHECK_NOT_IMPLEMENTED(false, "philox_state is not simulated");
}
#endif

}  // namespace at
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

const void* hipshiftTorchDefaultGenerator() { return &at::cuda::detail::getDefaultCUDAGenerator(0); }
