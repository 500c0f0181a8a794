// The one device: its errors, streams, properties and library handles.
#include <c10/hip/impl/HIPGuardImpl.h>
#include <hipblas/hipblas.h>
#include <torch/version.h>

#include <array>

#include "stand_in.h"

// These are null where hipBLAS is not simulated.
#pragma weak hipblasCreate
#pragma weak hipblasSetStream
#pragma weak hipblasStatusToString

namespace {

thread_local hipStream_t currentStream = nullptr;

c10::DeviceIndex onlyDevice(c10::DeviceIndex index) {
  TORCH_CHECK(index <= 0, "HIP error: invalid device ordinal (the simulator has one device)");
  return 0;
}

void checkAt(hipError_t status, const std::string& place) {
  if (status == hipSuccess) return;
  static_cast<void>(hipGetLastError());
  const char* fault = hipshiftSimTakeFault();
  TORCH_CHECK(fault == nullptr, fault);
  TORCH_CHECK(false, "HIP error: ", hipGetErrorString(status), place);
}

}  // namespace

void hipshift::check(hipError_t status) { checkAt(status, ""); }

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name): PyTorch's names.
namespace c10::cuda {

DeviceIndex device_count() noexcept { return 1; }
DeviceIndex device_count_ensure_non_zero() { return 1; }
DeviceIndex current_device() { return 0; }
void set_device(DeviceIndex index, bool /*force*/) { onlyDevice(index); }
void device_synchronize() { hipshift::check(hipDeviceSynchronize()); }
void warn_or_error_on_sync() {}
hipError_t GetDeviceCount(int* count) { return hipGetDeviceCount(count); }
hipError_t GetDevice(DeviceIndex* index) {
  *index = 0;
  return hipSuccess;
}
hipError_t SetDevice(DeviceIndex index, bool /*force*/) { return index <= 0 ? hipSuccess : hipErrorInvalidDevice; }
hipError_t MaybeSetDevice(DeviceIndex index) { return SetDevice(index); }
DeviceIndex ExchangeDevice(DeviceIndex index) { return onlyDevice(index); }
DeviceIndex MaybeExchangeDevice(DeviceIndex index) { return onlyDevice(index); }
void SetTargetDevice() {}
bool hasPrimaryContext(DeviceIndex /*index*/) { return true; }

std::string get_cuda_error_help(hipError_t /*status*/) noexcept { return {}; }
const char* get_cuda_check_suffix() noexcept { return ""; }

#if TORCH_VERSION_MINOR >= 14
CUDAErrorLogCapture::CUDAErrorLogCapture() noexcept = default;
std::string CUDAErrorLogCapture::get_error_log_suffix() noexcept { return {}; }
#define ERROR_LOG , CUDAErrorLogCapture* /*log*/
#else
#define ERROR_LOG
#endif

void c10_cuda_check_implementation(int32_t status, const char* file, const char* function, uint32_t line,
                                   bool /*withAssertions*/ ERROR_LOG) {
  if (status != hipSuccess)
    checkAt(static_cast<hipError_t>(status), c10::str(" at ", file, ":", line, " in ", function));
}

// A stream's id is its handle.
CUDAStream getStreamFromExternal(hipStream_t handle, DeviceIndex index) {
  return CUDAStream(Stream(Stream::UNSAFE, Device(kCUDA, onlyDevice(index)), reinterpret_cast<StreamId>(handle)));
}
hipStream_t CUDAStream::stream() const { return reinterpret_cast<hipStream_t>(id()); }
void CUDAStream::synchronize() const { hipshift::check(hipStreamSynchronize(stream())); }
bool CUDAStream::query() const {
  synchronize();
  return true;
}
CUDAStream getDefaultCUDAStream(DeviceIndex index) { return getStreamFromExternal(nullptr, index); }
CUDAStream getCurrentCUDAStream(DeviceIndex index) { return getStreamFromExternal(currentStream, index); }
void setCurrentCUDAStream(CUDAStream stream) { currentStream = stream.stream(); }
CUDAStream getStreamFromPool(int priority, DeviceIndex index) {
  return getStreamFromExternal(hipshiftTorchPoolStream(priority), index);
}
CUDAStream getStreamFromPool(bool isUrgent, DeviceIndex index) { return getStreamFromPool(isUrgent ? -1 : 0, index); }

C10_REGISTER_GUARD_IMPL(CUDA, impl::CUDAGuardImpl)  // PyTorch's own, which is all in its header

}  // namespace c10::cuda

namespace at::cuda {

hipDeviceProp_t* getCurrentDeviceProperties() {
  static hipDeviceProp_t properties = [] {
    hipDeviceProp_t asked{};
    hipshift::check(hipGetDeviceProperties(&asked, 0));
    return asked;
  }();
  return &properties;
}
hipDeviceProp_t* getDeviceProperties(c10::DeviceIndex index) {
  onlyDevice(index);
  return getCurrentDeviceProperties();
}
int warp_size() { return getCurrentDeviceProperties()->warpSize; }
c10::Allocator* getCUDADeviceAllocator() { return c10::GetAllocator(c10::kCUDA); }

hipblasHandle_t getCurrentCUDABlasHandle(bool /*setUp*/) {
  TORCH_CHECK_NOT_IMPLEMENTED(&hipblasCreate != nullptr, "hipBLAS is not simulated: hipshift was built without a BLAS");
  thread_local hipblasHandle_t handle = nullptr;
  if (handle == nullptr) hipblasCreate(&handle);
  hipblasSetStream(handle, currentStream);
  return handle;
}

namespace blas {
const char* _cublasGetErrorEnum(hipblasStatus_t status) {
  return hipblasStatusToString(status);
}  // NOLINT(bugprone-reserved-identifier)
}  // namespace blas

}  // namespace at::cuda

extern "C" [[gnu::weak]] hipblasStatus_t hipblasLtCreate(void** handle);

namespace at::cuda {
void* getCurrentCUDABlasLtHandle() {
  TORCH_CHECK_NOT_IMPLEMENTED(&hipblasLtCreate != nullptr,
                              "hipBLASLt is not simulated: hipshift was built without a BLAS");
  thread_local void* handle = nullptr;
  if (handle == nullptr) hipblasLtCreate(&handle);
  return handle;
}
}  // namespace at::cuda

// For extensions on the stable interface.
extern "C" int32_t aoti_torch_get_current_cuda_stream(int32_t index, void** stream) {
  *stream = currentStream;
  return index <= 0 ? 0 : 1;
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

hipStream_t hipshiftTorchStream() { return currentStream; }
void hipshiftTorchSetStream(hipStream_t stream) { currentStream = stream; }

// As in PyTorch, streams are never destroyed, and come round again.
hipStream_t hipshiftTorchPoolStream(int priority) {
  struct Pool {
    std::array<hipStream_t, 32> streams{};
    size_t next = 0;
  };
  static std::mutex mutex;
  static std::array<Pool, 2> pools;
  const std::scoped_lock lock(mutex);
  Pool& pool = pools.at(priority < 0 ? 1 : 0);
  hipStream_t& stream = pool.streams.at(pool.next++ % pool.streams.size());
  if (stream == nullptr) hipshift::check(hipStreamCreateWithPriority(&stream, hipStreamNonBlocking, priority));
  return stream;
}

bool hipshiftTorchIsCapturing() {
  hipStreamCaptureStatus status{};
  return currentStream != nullptr && hipStreamIsCapturing(currentStream, &status) == hipSuccess &&
         status == hipStreamCaptureStatusActive;
}

const char* hipshiftTorchProperties() {
  const hipDeviceProp_t& all = *at::cuda::getCurrentDeviceProperties();
  static const std::string kJson = c10::str(
      R"({"name":")", all.name, R"(","gcnArchName":")", all.gcnArchName, R"(","total_memory":)", all.totalGlobalMem,
      R"(,"multi_processor_count":)", all.multiProcessorCount, R"(,"warp_size":)", all.warpSize,
      R"(,"shared_memory_per_block":)", all.sharedMemPerBlock, R"(,"shared_memory_per_block_optin":)",
      all.sharedMemPerBlock, R"(,"shared_memory_per_multiprocessor":)", all.maxSharedMemoryPerMultiProcessor,
      R"(,"max_threads_per_block":)", all.maxThreadsPerBlock, R"(,"max_threads_per_multi_processor":)",
      all.maxThreadsPerMultiProcessor, R"(,"regs_per_multiprocessor":)", all.regsPerMultiprocessor,
      R"(,"L2_cache_size":)", all.l2CacheSize, R"(,"is_integrated":0,"is_multi_gpu_board":0})");
  return kJson.c_str();
}
