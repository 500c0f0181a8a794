// The host's list of kernels that have a twin, and its choice between the two for a launch.
#pragma once

#ifdef __cplusplus
#include <hipshift/spill/pool.h>

#include <cstdio>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

// Each library has a list of its own, which ends with it.
#pragma GCC visibility push(hidden)
namespace hipshift {
namespace spill {

// What NVIDIA's largest GPUs give a block.
constexpr size_t kMostBytes = 227 * 1024;

struct Twin {
  const void* handle;
  size_t parameters;  // of the kernel; the twin has one more
};

// What a kernel can have on one device.
struct Fit {
  size_t bytesInLds;  // of dynamic shared memory
  size_t mostBytes;
  size_t twinsLdsBytes;
  Twin twin;
};

class Twins {
 public:
  // Never destroyed, since a static object's destructor may launch a kernel.
  static Twins& all() {
    static Twins& instance = *new Twins;
    return instance;
  }

  bool add(const void* kernel, Twin twin) {
    const std::lock_guard<std::mutex> lock(mutex_);
    twins_[kernel] = twin;
    return true;
  }

  // Null if it is no twin.
  const void* kernelOf(const void* handle, Twin& twin) {
    const std::lock_guard<std::mutex> lock(mutex_);
    for (const auto& entry : twins_) {
      twin = entry.second;
      if (twin.handle == handle) return entry.first;
    }
    return nullptr;
  }

  // On the current device. The twin is looked at only if `bytes` need it. Where HIP cannot tell, all is left to the
  // call that follows, which fails likewise.
  Fit fitOf(const void* kernel, size_t bytes) {
    const Fit unknown = {SIZE_MAX, SIZE_MAX, 0, {}};
    int device = 0, lds = 0;
    if (hipGetDevice(&device) != hipSuccess) return unknown;
    const std::lock_guard<std::mutex> lock(mutex_);
    const auto known = fits_.find({kernel, device});
    if (known != fits_.end() && bytes <= known->second.mostBytes) return known->second;
    hipFuncAttributes own;
    if (hipDeviceGetAttribute(&lds, hipDeviceAttributeMaxSharedMemoryPerBlock, device) != hipSuccess ||
        hipFuncGetAttributes(&own, kernel) != hipSuccess)
      return unknown;
    Fit& fit = fits_[{kernel, device}];
    fit = {lds - own.sharedSizeBytes, lds - own.sharedSizeBytes, 0, {}};
    const auto twin = twins_.find(kernel);
    if (bytes > fit.bytesInLds && twin != twins_.end()) addTwin(twin->second, lds, fit);
    return fit;
  }

  hipError_t getPool(Pool& pool) {
    int device = 0;
    const hipError_t status = hipGetDevice(&device);
    const std::lock_guard<std::mutex> lock(mutex_);
    return status == hipSuccess ? pools_[device].get(device, pool) : status;
  }

 private:
  static void addTwin(const Twin& twin, size_t lds, Fit& fit) {
    hipFuncAttributes twins;
    if (hipFuncGetAttributes(&twins, twin.handle) != hipSuccess) return;
    size_t total = ((lds / kBlocksPerUnit - 1) & ~kTwinMask) | kTwinBits;
    while (total < twins.sharedSizeBytes + sizeof(Block)) total += kTwinMask + 1;
    if (total <= lds) fit = {fit.bytesInLds, kMostBytes, total - twins.sharedSizeBytes, twin};
  }

  std::mutex mutex_;
  std::map<const void*, Twin> twins_;
  std::map<std::pair<const void*, int>, Fit> fits_;
  std::map<int, PoolOfDevice> pools_;
};

// Many programs ignore a status.
inline void explainRefusal(size_t bytes, const Fit& fit) {
  std::fprintf(
      stderr, "hipshift: a kernel was refused %zu bytes of dynamic shared memory, since it can have %zu%s\n", bytes,
      fit.mostBytes,
      fit.twin.handle ? "" : " on this GPU and has no twin in global memory; see `hipshift explain shared-memory`");
}

// A launch as HIP gets it: as it was, or of the twin.
struct Launch {
  const void* kernel;
  size_t sharedBytes;
  void** arguments;
  hipError_t status = hipSuccess;

  Launch(const void* asked, size_t bytes, void** given) : kernel(asked), sharedBytes(bytes), arguments(given) {
    if (bytes == 0) return;
    const Fit fit = Twins::all().fitOf(kernel, bytes);
    if (bytes <= fit.bytesInLds) return;
    if (bytes > fit.mostBytes || (given == nullptr && fit.twin.parameters != 0)) {
      explainRefusal(bytes, fit);
      return;
    }
    request_.bytes = static_cast<uint32_t>(bytes);
    status = Twins::all().getPool(request_.pool);
    if (status != hipSuccess) std::fputs("hipshift: no global memory was left to stand in for shared memory\n", stderr);
    withRequest_.assign(given, given + fit.twin.parameters);
    withRequest_.push_back(&request_);
    kernel = fit.twin.handle;
    sharedBytes = fit.twinsLdsBytes;
    arguments = withRequest_.data();
  }
  Launch(const Launch&) = delete;

 private:
  Request request_ = {};
  std::vector<void*> withRequest_;
};

// For a question about a launch.
inline void turnToTwin(const void*& kernel, size_t& sharedBytes) {
  if (sharedBytes == 0) return;
  const Fit fit = Twins::all().fitOf(kernel, sharedBytes);
  if (sharedBytes <= fit.bytesInLds || sharedBytes > fit.mostBytes) return;
  kernel = fit.twin.handle;
  sharedBytes = fit.twinsLdsBytes;
}

}  // namespace spill
}  // namespace hipshift
#pragma GCC visibility pop
#endif
