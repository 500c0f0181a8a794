// Streams, events, and capturing them into a graph.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "sim/machine/fault.h"
#include "sim/runtime/graph.h"
#include "sim/runtime/handles.h"
#include "sim/runtime/pending_work.h"
#include "sim/settings.h"

namespace {

struct Capture {
  hipGraph_t graph;
  hipStream_t origin;
  unsigned long long id;
  hipStreamCaptureStatus status = hipStreamCaptureStatusActive;
};

// Where in a capture the next work of a stream, or the work that waits for an event, would go.
struct CapturePoint {
  std::shared_ptr<Capture> capture;
  std::vector<hipGraphNode*> after;

  [[nodiscard]] hipStreamCaptureStatus status() const { return capture ? capture->status : hipStreamCaptureStatusNone; }
  [[nodiscard]] bool isOpen() const { return status() != hipStreamCaptureStatusNone; }
};

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
struct ihipStream_t {
  unsigned flags = 0;
  int priority = 0;
  CapturePoint point;
};

struct ihipEvent_t {
  unsigned flags = 0;
  std::optional<std::chrono::steady_clock::time_point> time;
  CapturePoint point;
  hipshift::sim::Ticket recorded;
};
// NOLINTEND(readability-identifier-naming)

namespace hipshift::sim {
namespace {

using Streams = Handles<ihipStream_t>;
using Events = Handles<ihipEvent_t>;

constexpr int kLeastPriority = 1;
constexpr int kGreatestPriority = -1;

bool isDefault(hipStream_t stream) { return stream == nullptr || stream == hipStreamLegacy; }

thread_local ihipStream_t standard;
thread_local ihipStream_t perThread;

hipError_t withStream(hipStream_t handle, const auto& body) {
  if (isDefault(handle)) return body(standard);
  if (handle == hipStreamPerThread) return body(perThread);
  return Streams::has(handle) ? body(*handle) : report(hipErrorInvalidHandle);
}

// The last work of each stream. The default stream, which all threads share, has the null key. It and the blocking
// streams wait for each other.
class Tails {
 public:
  static Ticket append(const ihipStream_t& stream, std::function<void()> run, Ticket awaited = nullptr) {
    if (!settings().lateStreams) return schedule(std::move(run), {});
    const std::scoped_lock lock(all().mutex_);
    const ihipStream_t* key = &stream == &standard ? nullptr : &stream;
    const bool blocks = stream.flags != hipStreamNonBlocking;
    std::vector<Ticket> after{std::move(awaited)};
    for (const auto& [other, tail] : all().tails_) {
      if (other == key || (blocks && tail.blocks && (key == nullptr || other == nullptr))) after.push_back(tail.ticket);
    }
    return (all().tails_[key] = {schedule(std::move(run), std::move(after)), blocks}).ticket;
  }

  static void forget(const ihipStream_t* stream) {
    const std::scoped_lock lock(all().mutex_);
    const auto node = all().tails_.extract(stream);
    if (!node.empty() && node.mapped().blocks) append(standard, [] {}, node.mapped().ticket);
  }

 private:
  struct Tail {
    Ticket ticket;
    bool blocks = true;
  };

  static Tails& all() {
    static Tails& instance = *new Tails;
    return instance;
  }

  std::recursive_mutex mutex_;
  std::map<const ihipStream_t*, Tail> tails_;
};

hipError_t waitFor(const Ticket& ticket) {
  finish(ticket);
  return unlessFaulted(report(hipSuccess));
}

hipError_t checkEvent(hipEvent_t event) { return report(Events::has(event) ? hipSuccess : hipErrorInvalidHandle); }

void addOnce(std::vector<hipGraphNode*>& nodes, std::span<hipGraphNode* const> more) {
  for (hipGraphNode* node : more) {
    if (std::ranges::count(nodes, node) == 0) nodes.push_back(node);
  }
}

}  // namespace

hipError_t runNow(const Work& work) { return thenWait(submit(nullptr, work)); }

hipError_t thenWait(hipError_t status, hipStream_t stream) {
  return status == hipSuccess ? hipStreamSynchronize(stream) : status;
}

hipError_t submit(hipStream_t handle, const Work& work) {
  return withStream(handle, [&](ihipStream_t& stream) {
    CapturePoint& point = stream.point;
    if (work.status != hipSuccess) return hasPendingFault() ? hipErrorLaunchFailure : report(work.status);
    if (!point.isOpen()) {
      const Ticket ticket = Tails::append(stream, work.run);
      return waitFor(work.blocksHost ? ticket : nullptr);
    }
    if (point.status() == hipStreamCaptureStatusInvalidated) return report(hipErrorStreamCaptureInvalidated);
    point.after = {addNode(*point.capture->graph, point.after, work)};
    return report(hipSuccess);
  });
}

bool isCapturing(hipStream_t handle) {
  hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
  return hipStreamIsCapturing(handle, &status) == hipSuccess && status != hipStreamCaptureStatusNone;
}

Work recordWork(hipEvent_t event) {
  if (!Events::has(event)) return hipErrorInvalidHandle;
  return {hipGraphNodeTypeEventRecord, [event] {
            if (Events::has(event)) event->time = std::chrono::steady_clock::now();
          }};
}

}  // namespace hipshift::sim

using namespace hipshift::sim;

hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned flags, int priority) {
  if (stream == nullptr || flags > hipStreamNonBlocking) return report(hipErrorInvalidValue);
  return answer(stream, Streams::add({flags, std::clamp(priority, kGreatestPriority, kLeastPriority), {}}));
}
hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
  return hipStreamCreateWithPriority(stream, flags, 0);
}
hipError_t hipStreamCreate(hipStream_t* stream) { return hipStreamCreateWithFlags(stream, hipStreamDefault); }
hipError_t hipStreamDestroy(hipStream_t stream) {
  if (Streams::has(stream)) Tails::forget(stream);
  return report(Streams::remove(stream) ? hipSuccess : hipErrorInvalidHandle);
}

hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least != nullptr) *least = kLeastPriority;
  if (greatest != nullptr) *greatest = kGreatestPriority;
  return report(hipSuccess);
}
hipError_t hipStreamGetFlags(hipStream_t handle, unsigned* flags) {
  return withStream(handle, [&](const ihipStream_t& stream) { return answer(flags, stream.flags); });
}
hipError_t hipStreamGetPriority(hipStream_t handle, int* priority) {
  return withStream(handle, [&](const ihipStream_t& stream) { return answer(priority, stream.priority); });
}
hipError_t hipStreamGetDevice(hipStream_t handle, hipDevice_t* device) {
  return withStream(handle, [&](const ihipStream_t&) { return answer(device, 0); });
}
int hipGetStreamDeviceId(hipStream_t handle) {
  hipDevice_t device = 0;
  return hipStreamGetDevice(handle, &device) == hipSuccess ? device : -1;
}

hipError_t hipStreamSynchronize(hipStream_t handle) {
  return withStream(handle, [](const ihipStream_t& stream) {
    if (!stream.point.isOpen()) return waitFor(Tails::append(stream, [] {}));
    stream.point.capture->status = hipStreamCaptureStatusInvalidated;
    return report(hipErrorStreamCaptureUnsupported);
  });
}
hipError_t hipStreamQuery(hipStream_t stream) { return hipStreamSynchronize(stream); }

hipError_t hipDeviceSynchronize() {
  bool breaksCapture = false;
  const auto invalidate = [&](const ihipStream_t& stream) {
    if (!stream.point.isOpen()) return;
    stream.point.capture->status = hipStreamCaptureStatusInvalidated;
    breaksCapture = true;
  };
  Streams::forEach(invalidate);
  invalidate(perThread);
  if (breaksCapture) return report(hipErrorStreamCaptureUnsupported);
  finishAll();
  return waitFor(nullptr);
}

hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void* data) {
  if (function == nullptr) return report(hipErrorInvalidValue);
  return submit(stream, {hipGraphNodeTypeHost, [=] { function(data); }});
}
hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void* data, unsigned flags) {
  if (callback == nullptr || flags != 0) return report(hipErrorInvalidValue);
  return submit(stream, {hipGraphNodeTypeHost, [=] { callback(stream, hipSuccess, data); }});
}

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
  return event != nullptr ? answer(event, Events::add({flags, {}, {}, {}})) : report(hipErrorInvalidValue);
}
hipError_t hipEventCreate(hipEvent_t* event) { return hipEventCreateWithFlags(event, hipEventDefault); }
hipError_t hipEventDestroy(hipEvent_t event) {
  return report(Events::remove(event) ? hipSuccess : hipErrorInvalidHandle);
}
hipError_t hipEventSynchronize(hipEvent_t event) {
  return Events::has(event) ? waitFor(event->recorded) : checkEvent(event);
}
hipError_t hipEventQuery(hipEvent_t event) { return hipEventSynchronize(event); }

hipError_t hipEventRecord(hipEvent_t event, hipStream_t handle) {
  if (!Events::has(event)) return checkEvent(event);
  return withStream(handle, [&](const ihipStream_t& stream) {
    event->point = stream.point;
    if (!stream.point.isOpen()) event->recorded = Tails::append(stream, recordWork(event).run);
    return report(hipSuccess);
  });
}
hipError_t hipEventRecordWithFlags(hipEvent_t event, hipStream_t stream, unsigned flags) {
  return flags == hipEventRecordExternal ? submit(stream, recordWork(event)) : hipEventRecord(event, stream);
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t end) {
  for (hipEvent_t event : {start, end}) finish(Events::has(event) ? event->recorded : nullptr);
  if (!Events::has(start) || !Events::has(end) || !start->time || !end->time ||
      ((start->flags | end->flags) & hipEventDisableTiming) != 0) {
    return report(hipErrorInvalidHandle);
  }
  return answer(milliseconds, std::chrono::duration<float, std::milli>(*end->time - *start->time).count());
}

// Waiting for a captured event joins the capture.
hipError_t hipStreamWaitEvent(hipStream_t handle, hipEvent_t event, unsigned /*flags*/) {
  if (!Events::has(event)) return checkEvent(event);
  return withStream(handle, [&](ihipStream_t& stream) {
    if (!event->point.isOpen()) {
      Tails::append(stream, [] {}, event->recorded);
      return report(hipSuccess);
    }
    if (!stream.point.isOpen()) stream.point = event->point;
    if (stream.point.capture != event->point.capture) return report(hipErrorStreamCaptureMerge);
    addOnce(stream.point.after, event->point.after);
    return report(hipSuccess);
  });
}

hipError_t hipStreamBeginCaptureToGraph(hipStream_t handle, hipGraph_t graph, const hipGraphNode_t* dependencies,
                                        const hipGraphEdgeData* /*edges*/, size_t count,
                                        hipStreamCaptureMode /*mode*/) {
  if (isDefault(handle)) return report(hipErrorStreamCaptureUnsupported);
  if (!Handles<ihipGraph>::has(graph)) return report(hipErrorInvalidValue);
  return withStream(handle, [&](ihipStream_t& stream) {
    static std::atomic<unsigned long long> captures{0};
    if (stream.point.isOpen()) return report(hipErrorIllegalState);
    stream.point = {std::make_shared<Capture>(graph, handle, ++captures), {dependencies, dependencies + count}};
    return report(hipSuccess);
  });
}

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
  hipGraph_t graph = Handles<ihipGraph>::add();
  const hipError_t status = hipStreamBeginCaptureToGraph(stream, graph, nullptr, nullptr, 0, mode);
  if (status != hipSuccess) Handles<ihipGraph>::remove(graph);
  return status;
}

hipError_t hipStreamEndCapture(hipStream_t handle, hipGraph_t* graph) {
  return withStream(handle, [&](const ihipStream_t& stream) {
    if (!stream.point.isOpen()) return report(hipErrorIllegalState);
    Capture& capture = *stream.point.capture;
    if (capture.origin != handle) return report(hipErrorStreamCaptureUnmatched);
    const bool valid = std::exchange(capture.status, hipStreamCaptureStatusNone) == hipStreamCaptureStatusActive;
    if (graph != nullptr) *graph = valid ? capture.graph : nullptr;
    return report(valid ? hipSuccess : hipErrorStreamCaptureInvalidated);
  });
}

hipError_t hipStreamGetCaptureInfo_v2(hipStream_t handle, hipStreamCaptureStatus* status, unsigned long long* id,
                                      hipGraph_t* graph, const hipGraphNode_t** dependencies, size_t* count) {
  return withStream(handle, [&](const ihipStream_t& stream) {
    const CapturePoint& point = stream.point;
    if (point.isOpen()) {
      if (id != nullptr) *id = point.capture->id;
      if (graph != nullptr) *graph = point.capture->graph;
      if (dependencies != nullptr) *dependencies = point.after.data();
      if (count != nullptr) *count = point.after.size();
    }
    return answer(status, point.status());
  });
}
hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id) {
  return hipStreamGetCaptureInfo_v2(stream, status, id, nullptr, nullptr, nullptr);
}
hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status) {
  return hipStreamGetCaptureInfo(stream, status, nullptr);
}

hipError_t hipStreamUpdateCaptureDependencies(hipStream_t handle, hipGraphNode_t* dependencies, size_t count,
                                              unsigned flags) {
  return withStream(handle, [&](ihipStream_t& stream) {
    if (!stream.point.isOpen()) return report(hipErrorIllegalState);
    std::vector<hipGraphNode*> after(dependencies, dependencies + count);
    if (flags != hipStreamSetCaptureDependencies) addOnce(after, stream.point.after);
    stream.point.after = std::move(after);
    return report(hipSuccess);
  });
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) {
  thread_local hipStreamCaptureMode current = hipStreamCaptureModeGlobal;
  return mode != nullptr ? answer(mode, std::exchange(current, *mode)) : report(hipErrorInvalidValue);
}
