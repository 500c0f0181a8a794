// The global memory that stands in for shared memory: on each device, a slot for every block that can run at one time.
//
// Blocks take and return slots themselves; see <hipshift/spill/slots.h>. So the size does not depend on any grid, and
// the host keeps no account of streams or graphs.
#pragma once

#ifdef __cplusplus
#include <hip/hip_runtime_api.h>
#include <hipshift/spill/room.h>

#include <vector>

namespace hipshift {
namespace spill {

// A twin asks for so much LDS that no more share a compute unit. Blocks that wait for each other thus all find a slot.
constexpr unsigned kBlocksPerUnit = 2;

struct Pool {
  char* slots;
  uint64_t* taken;  // a bit for each slot
  uint32_t words;   // of `taken`
};

// A twin's last parameter.
struct Request {
  Pool pool;
  uint32_t bytes;
};

class PoolOfDevice {
 public:
  // For the current device.
  hipError_t get(int device, Pool& pool) {
    const hipError_t status = isAlive() ? hipSuccess : createDuringAnyCapture(device);
    pool = pool_;
    return status;
  }

 private:
  // hipDeviceReset frees it, and the program may then be given the same address.
  bool isAlive() {
    hipDeviceptr_t base = nullptr;
    size_t bytes = 0;
    if (memory_ == nullptr) return false;
    if (hipMemGetAddressRange(&base, &bytes, memory_) != hipSuccess) static_cast<void>(hipGetLastError());
    return base == memory_ && bytes == bytes_;
  }

  hipError_t createDuringAnyCapture(int device) {
    hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
    static_cast<void>(hipThreadExchangeStreamCaptureMode(&mode));
    const hipError_t status = create(device);
    static_cast<void>(hipThreadExchangeStreamCaptureMode(&mode));
    if (status != hipSuccess) memory_ = nullptr;
    return status;
  }

  hipError_t create(int device) {
    hipDeviceProp_t properties;
    hipError_t status = hipGetDeviceProperties(&properties, device);
    if (status != hipSuccess) return status;
    // A Radeon's processor has two compute units. One slot may be unusable.
    const size_t slots = size_t(properties.multiProcessorCount) * (properties.major > 9 ? 2 : 1) * kBlocksPerUnit + 1;
    std::vector<uint64_t> taken(slots / 64 + 1);
    taken.back() = ~uint64_t(0) << slots % 64;
    bytes_ = (slots + 1) * kSlotBytes + taken.size() * sizeof(uint64_t);
    status = hipMalloc(&memory_, bytes_);
    if (status != hipSuccess) return status;

    char* const first = static_cast<char*>(memory_) + -reinterpret_cast<uintptr_t>(memory_) % kSlotBytes;
    pool_ = {first, reinterpret_cast<uint64_t*>(first + slots * kSlotBytes), static_cast<uint32_t>(taken.size())};
    // Cut to 32 bits, a pointer into the slot at a multiple of 4 GB would pass for an LDS offset.
    const size_t unusable = static_cast<uint32_t>(-reinterpret_cast<uintptr_t>(first)) / kSlotBytes;
    if (unusable < slots) taken[unusable / 64] |= uint64_t(1) << unusable % 64;
    return copyAside(pool_.taken, taken);
  }

  // On a stream of its own, which no capture involves.
  static hipError_t copyAside(uint64_t* target, const std::vector<uint64_t>& words) {
    hipStream_t stream = nullptr;
    hipError_t status = hipStreamCreateWithFlags(&stream, hipStreamNonBlocking);
    if (status != hipSuccess) return status;
    status = hipMemcpyAsync(target, words.data(), words.size() * sizeof(uint64_t), hipMemcpyHostToDevice, stream);
    if (status == hipSuccess) status = hipStreamSynchronize(stream);
    static_cast<void>(hipStreamDestroy(stream));
    return status;
  }

  void* memory_ = nullptr;
  size_t bytes_ = 0;
  Pool pool_ = {};
};

}  // namespace spill
}  // namespace hipshift
#endif
