// Gives a CPU build of PyTorch its own operators for CUDA tensors, and the hooks by which it finds a GPU.
#include <ATen/CPUGeneratorImpl.h>
#include <ATen/EmptyTensor.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/detail/CUDAHooksInterface.h>
#include <torch/library.h>

#include <set>

#include "twins.h"

namespace at::cuda::detail {
const Generator& getDefaultCUDAGenerator(DeviceIndex index);
Generator createCUDAGenerator(DeviceIndex index);
}  // namespace at::cuda::detail

namespace at {
namespace {

// NOLINTBEGIN(readability-identifier-naming, readability-named-parameter, modernize-use-nodiscard): PyTorch's names.
struct CUDAHooks final : CUDAHooksInterface {
  explicit CUDAHooks(CUDAHooksArgs) {}
  void init() const override {}
  bool isBuilt() const override { return true; }
  bool isAvailable() const override { return true; }
  bool hasCUDA() const override { return true; }
  bool hasROCM() const override { return true; }
  bool hasPrimaryContext(DeviceIndex) const override { return true; }
  int getNumGPUs() const override { return 1; }
  DeviceIndex deviceCount() const override { return 1; }
  DeviceIndex current_device() const override { return 0; }
  DeviceIndex getCurrentDevice() const override { return 0; }
  Device getDeviceFromPtr(void*) const override { return {kCUDA, 0}; }
  Allocator* getCUDADeviceAllocator() const override { return c10::GetAllocator(kCUDA); }
  Allocator* getPinnedMemoryAllocator() const override { return hipshift::pinnedAllocator(); }
  bool isPinnedPtr(const void* data) const override {
    hipPointerAttribute_t attributes{};
    return hipPointerGetAttributes(&attributes, data) == hipSuccess && attributes.type == hipMemoryTypeHost;
  }
  std::string showConfig() const override { return "  - hipshift's simulator\n"; }
  void deviceSynchronize(DeviceIndex) const override { hipshift::check(hipDeviceSynchronize()); }
  const Generator& getDefaultGenerator(DeviceIndex index) const override {
    return cuda::detail::getDefaultCUDAGenerator(index);
  }
  Generator getNewGenerator(DeviceIndex index) const override { return cuda::detail::createCUDAGenerator(index); }
};
REGISTER_CUDA_HOOKS(CUDAHooks)
// NOLINTEND(readability-identifier-naming, readability-named-parameter, modernize-use-nodiscard)

// Draws on the device's generator, so that saving, restoring and seeding it have their effect.
Generator hostGenerator(const IValue& given) {
  Generator generator = given.isNone() ? cuda::detail::getDefaultCUDAGenerator(0) : given.toGenerator();
  TORCH_CHECK(generator.device().is_cuda(), "Expected a 'cuda' device type for generator but found 'cpu'");
  const std::scoped_lock lock(generator.mutex());
  const uint64_t offset = generator.get_offset();
  generator.set_offset(offset + 4);
  return detail::createCPUGenerator(((generator.current_seed() + 1) * 0x9e3779b97f4a7c15 >> 32) + offset);
}

void forEachTensor(const IValue& value, c10::function_ref<void(const Tensor&)> visit) {
  if (value.isTensor() && value.toTensor().defined()) visit(value.toTensor());
  if (!value.isTensorList() && !value.isOptionalTensorList()) return;
  for (const IValue& item : value.toListRef()) forEachTensor(item, visit);
}

bool isWritten(const c10::Argument& argument) {
  return argument.alias_info() != nullptr && argument.alias_info()->isWrite();
}

// A GPU kernel takes from the host only a single number, the indices of an indexing, or a side of a copy.
void checkDevice(const c10::FunctionSchema& schema, const c10::Argument& argument, const IValue& value) {
  static const std::set<std::string_view> kMixing{"aten::copy_", "aten::is_set_to", "aten::_ctc_loss",
                                                  "aten::_ctc_loss_backward"};
  const bool isIndexing = value.isOptionalTensorList() && argument.name() == "indices";
  forEachTensor(value, [&](const Tensor& tensor) {
    const bool isNumber = tensor.dim() == 0 && !isWritten(argument);
    TORCH_CHECK(tensor.is_cuda() || isNumber || isIndexing || kMixing.contains(schema.name()),
                "Expected all tensors to be on the same device, but found at least two devices, cuda:0 and ",
                tensor.device(), "! (when checking argument ", argument.name(), " of ", schema.name(), ")");
  });
}

void markWritten(const Tensor& tensor) {
  if (!tensor.is_cuda() || tensor.numel() == 0 || !tensor.storage().data_ptr()) return;
  hipshiftSimMarkWritten(tensor.const_data_ptr(),
                         detail::computeStorageNbytes(tensor.sizes(), tensor.strides(), tensor.itemsize()));
}

// The operator runs at once, which is as if the stream had got to it. Work on other streams stays where it is.
void awaitTurn(const c10::FunctionSchema& schema) {
  const auto& returns = schema.returns();
  if (returns.size() == 1 && returns[0].alias_info() != nullptr && !isWritten(returns[0])) return;  // a view
  TORCH_CHECK_NOT_IMPLEMENTED(!hipshiftTorchIsCapturing(), schema.name(), " in a captured graph is not simulated");
  hipshift::check(hipStreamSynchronize(hipshiftTorchStream()));
  TORCH_CHECK(!hipshiftSimIsOverTime(), "the time limit of the simulator has passed");
}

void runOnHost(const c10::OperatorHandle& operation, torch::jit::Stack* stack) {
  static const auto kGeneratorType = c10::OptionalType::create(c10::GeneratorType::get());
  const c10::FunctionSchema& schema = operation.schema();
  awaitTurn(schema);
  hipshift::Twins twins;
  std::vector<IValue> written;
  IValue* value = stack->data() + stack->size() - schema.arguments().size();
  for (const c10::Argument& argument : schema.arguments()) {
    checkDevice(schema, argument, *value);
    if (isWritten(argument)) written.push_back(*value);
    *value = *argument.type() == *kGeneratorType ? hostGenerator(*value) : twins.toHost(*value);
    ++value;
  }
  {
    const c10::impl::ExcludeDispatchKeyGuard guard(c10::autograd_dispatch_keyset_with_ADInplaceOrView |
                                                   c10::autocast_dispatch_keyset);
    operation.redispatchBoxed(DispatchKeySet(DispatchKey::CPU), stack);
  }
  twins.writeBack();
  for (const IValue& argument : written) forEachTensor(argument, markWritten);
  for (size_t index = stack->size() - schema.returns().size(); index < stack->size(); ++index)
    (*stack)[index] = twins.toDevice((*stack)[index]);
}

Tensor emptyOnDevice(IntArrayRef sizes, std::optional<ScalarType> type, std::optional<Layout> /*layout*/,
                     std::optional<Device> device, std::optional<bool> /*isPinned*/,
                     std::optional<MemoryFormat> format) {
  const c10::OptionalDeviceGuard guard(device);
  return detail::empty_generic(sizes, c10::GetAllocator(kCUDA), DispatchKeySet(DispatchKey::CUDA),
                               c10::dtype_or_default(type), format);
}

Tensor emptyStridedOnDevice(IntArrayRef sizes, IntArrayRef strides, std::optional<ScalarType> type,
                            std::optional<Layout> /*layout*/, std::optional<Device> device,
                            std::optional<bool> /*isPinned*/) {
  const c10::OptionalDeviceGuard guard(device);
  return detail::empty_strided_generic(sizes, strides, c10::GetAllocator(kCUDA), DispatchKeySet(DispatchKey::CUDA),
                                       c10::dtype_or_default(type));
}

}  // namespace
}  // namespace at

// One kernel for each operator of aten, and no fallback for the whole backend. That would also run an extension's own
// CPU kernel where its CUDA kernel is missing, and the tests would pass.
void hipshiftTorchRegisterOperators() {
  using c10::DispatchKey;
  // These have no CPU kernel of their own, and choose by device: for CUDA they ask for kernels that a CPU build lacks.
  const std::set<std::string> choosing{"aten::copy_", "aten::convolution", "aten::convolution_backward"};
  static auto& library = *new torch::Library(torch::Library::IMPL, "aten", DispatchKey::CUDA, __FILE__, __LINE__);
  library.impl("empty.memory_format", at::emptyOnDevice);
  library.impl("empty_strided", at::emptyStridedOnDevice);
  library.impl("record_stream", [](at::Tensor& /*tensor*/, at::Stream /*stream*/) {});
  for (const c10::OperatorName& name : c10::Dispatcher::singleton().getAllOpNames()) {
    const auto operation = c10::Dispatcher::singleton().findSchema(name);
    if (!operation || !name.name.starts_with("aten::") || operation->hasKernelForDispatchKey(DispatchKey::CUDA))
      continue;
    const std::string text = c10::toString(name);
    if (operation->hasKernelForDispatchKey(DispatchKey::CPU) || choosing.contains(text))
      library.impl(text.c_str(), torch::CppFunction::makeFromBoxedFunction<at::runOnHost>());
  }
}
