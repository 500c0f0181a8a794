// Caches nothing: each storage is one allocation of its own size, so the simulator sees its ends and its death.
#include <c10/hip/HIPCachingAllocator.h>

#include <cstring>

#include "stand_in.h"

namespace c10::cuda::CUDACachingAllocator {
namespace {

// An atomic on one or two bytes swaps the whole word around them. PyTorch's own step would hide a small overrun.
size_t roundingStep() {
  static const size_t kStep = [] {
    const char* asked = std::getenv("HIPSHIFT_SIM_ROUNDING");
    return std::max<size_t>(4, asked != nullptr ? std::strtoul(asked, nullptr, 10) : 0);
  }();
  return kStep;
}

size_t roundedUp(size_t bytes, size_t step) { return (bytes + step - 1) / step * step; }

// The statistics are those that PyTorch would give, except that nothing is reserved beyond what is in use.
class Ledger {
 public:
  // Never destroyed, since tensors outlive static objects.
  static Ledger& instance() {
    static Ledger& ledger = *new Ledger;
    return ledger;
  }

  void add(void* data, size_t bytes) {
    const std::scoped_lock lock(mutex_);
    blocks_[data] = {bytes, hipshiftTorchIsCapturing()};
    count(&CachingAllocator::Stat::increase, bytes);
  }

  // False for memory that a graph may still use.
  bool remove(void* data) {
    const std::scoped_lock lock(mutex_);
    const auto block = blocks_.extract(data);
    if (block.empty()) return false;
    count(&CachingAllocator::Stat::decrease, block.mapped().bytes);
    return !block.mapped().isOfGraph;
  }

  void noteOutOfMemory() {
    const std::scoped_lock lock(mutex_);
    ++stats_.num_ooms;
  }

  void reset(void (CachingAllocator::Stat::*how)()) {
    const std::scoped_lock lock(mutex_);
    for (const Counter& counter : kCounters) ((stats_.*counter.field).front().*how)();
  }

  DeviceStats stats() {
    const std::scoped_lock lock(mutex_);
    return stats_;
  }

  std::string json() {
    const DeviceStats now = stats();
    std::string text = "{";
    for (const Counter& counter : kCounters) {
      const CachingAllocator::Stat& all = (now.*counter.field).front();
      text += c10::str('"', counter.name, R"(":{"current":)", all.current, R"(,"peak":)", all.peak, R"(,"allocated":)",
                       all.allocated, R"(,"freed":)", all.freed, "},");
    }
    return text + c10::str(R"("num_alloc_retries":0,"num_ooms":)", now.num_ooms, "}");
  }

 private:
  struct Block {
    size_t bytes;
    bool isOfGraph;
  };
  struct Counter {
    const char* name;
    CachingAllocator::StatArray DeviceStats::* field;
    size_t step;  // 0 counts blocks
  };
  static constexpr std::array<Counter, 7> kCounters{{{"allocation", &DeviceStats::allocation, 0},
                                                     {"active", &DeviceStats::active, 0},
                                                     {"segment", &DeviceStats::segment, 0},
                                                     {"requested_bytes", &DeviceStats::requested_bytes, 1},
                                                     {"allocated_bytes", &DeviceStats::allocated_bytes, 512},
                                                     {"active_bytes", &DeviceStats::active_bytes, 512},
                                                     {"reserved_bytes", &DeviceStats::reserved_bytes, 512}}};

  void count(void (CachingAllocator::Stat::*how)(size_t), size_t bytes) {
    for (const Counter& counter : kCounters)
      ((stats_.*counter.field).front().*how)(counter.step == 0 ? 1 : roundedUp(bytes, counter.step));
  }

  std::mutex mutex_;
  std::unordered_map<void*, Block> blocks_;
  DeviceStats stats_;
};

void release(void* data) {
  if (Ledger::instance().remove(data)) hipshiftSimFreeBehindWork(data);
}

// NOLINTBEGIN(readability-identifier-naming, readability-named-parameter): PyTorch's names.
struct ExactAllocator final : CUDAAllocator {
  void* raw_alloc(size_t bytes) override {
    if (bytes == 0) return nullptr;
    void* data = nullptr;
    const size_t rounded = roundedUp(bytes, roundingStep());
    if (hipMalloc(&data, rounded) != hipSuccess) {
      static_cast<void>(hipGetLastError());
      Ledger::instance().noteOutOfMemory();
      TORCH_CHECK_WITH(OutOfMemoryError, false, "HIP out of memory. Tried to allocate ", bytes, " bytes");
    }
    // torch.empty is not zeros on a GPU. These bytes are NaN in every floating type.
    std::memset(hipshiftSimHostView(data), 0xff, rounded);
    Ledger::instance().add(data, bytes);
    return data;
  }
  DataPtr allocate(size_t bytes) override {
    void* data = raw_alloc(bytes);
    return {data, data, release, Device(kCUDA, 0)};
  }
  void* raw_alloc_with_stream(size_t bytes, hipStream_t) override { return raw_alloc(bytes); }
  void raw_delete(void* data) override { release(data); }
  [[nodiscard]] DeleterFnPtr raw_deleter() const override { return release; }
  void copy_data(void* to, const void* from, size_t bytes) const override {
    hipshift::check(hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, hipshiftTorchStream()));
  }
  hipError_t memcpyAsync(void* to, int, const void* from, int, size_t bytes, hipStream_t stream, bool) override {
    return hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, stream);
  }
  std::string name() override { return "simulator"; }
  bool initialized() override { return true; }
  [[nodiscard]] bool isEnabled() const override { return false; }
  double getMemoryFraction(DeviceIndex) override { return 1; }
  DeviceStats getDeviceStats(DeviceIndex) override { return Ledger::instance().stats(); }
  void resetAccumulatedStats(DeviceIndex) override { hipshiftTorchResetMemoryStats(false); }
  void resetPeakStats(DeviceIndex) override { hipshiftTorchResetMemoryStats(true); }

  // With no cache these have nothing to do. A release waits for the work of every stream anyway.
  void init(int) override {}
  void enable(bool) override {}
  void emptyCache(MempoolId_t) override {}
  void cacheInfo(DeviceIndex, size_t*) override {}
  void recordStream(const DataPtr&, CUDAStream) override {}

#define REFUSE(...) \
  __VA_ARGS__ override { TORCH_CHECK_NOT_IMPLEMENTED(false, "the allocator's ", __func__, " is not simulated"); }
  REFUSE(void setMemoryFraction(double, DeviceIndex))
  REFUSE(std::vector<StreamSegmentSize> getExpandableSegmentSizes(DeviceIndex))
  REFUSE(void* getBaseAllocation(void*, size_t*))
  REFUSE(SnapshotInfo snapshot(MempoolId_t, bool))
  REFUSE(void beginAllocateToPool(DeviceIndex, MempoolId_t, std::function<bool(hipStream_t)>))
  REFUSE(void endAllocateToPool(DeviceIndex, MempoolId_t))
  REFUSE(void releasePool(DeviceIndex, MempoolId_t))
  REFUSE(ShareableHandle shareIpcHandle(void*))
  REFUSE(std::shared_ptr<void> getIpcDevPtr(std::string))
  REFUSE(void recordHistory(bool, CreateContextFn, size_t, RecordContext, bool, const std::vector<std::string>&))
  REFUSE(void attachOutOfMemoryObserver(OutOfMemoryObserver))
  REFUSE(void attachOomRejectionObserver(OomRejectionObserver))
  REFUSE(void attachAllocatorTraceTracker(AllocatorTraceTracker))
  REFUSE(void enablePeerAccess(DeviceIndex, DeviceIndex))
  REFUSE(std::shared_ptr<AllocatorState> getCheckpointState(DeviceIndex, MempoolId_t))
  REFUSE(CheckpointDelta setCheckpointPoolState(DeviceIndex, std::shared_ptr<AllocatorState>))
};

struct PinnedAllocator final : Allocator {
  DataPtr allocate(size_t bytes) override {
    void* data = nullptr;
    hipshift::check(hipHostMalloc(&data, bytes));
    return {data, data, hipshiftSimFreeBehindWork, Device(kCPU)};
  }
  void copy_data(void* to, const void* from, size_t bytes) const override { std::memcpy(to, from, bytes); }
};
// NOLINTEND(readability-identifier-naming, readability-named-parameter)

}  // namespace

std::atomic<CUDAAllocator*> allocator{new ExactAllocator};
REGISTER_ALLOCATOR(kCUDA, allocator.load())

}  // namespace c10::cuda::CUDACachingAllocator

namespace allocation = c10::cuda::CUDACachingAllocator;

c10::Allocator* hipshift::pinnedAllocator() {
  static auto* const kAllocator = new allocation::PinnedAllocator;
  return kAllocator;
}

const char* hipshiftTorchMemoryStats() {
  thread_local std::string text;
  text = allocation::Ledger::instance().json();
  return text.c_str();
}

void hipshiftTorchResetMemoryStats(bool peaks) {
  using c10::CachingAllocator::Stat;
  allocation::Ledger::instance().reset(peaks ? &Stat::reset_peak : &Stat::reset_accumulated);
}
