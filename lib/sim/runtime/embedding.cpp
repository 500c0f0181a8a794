#include "sim/embedding.h"

#include "sim/machine/fault.h"
#include "sim/machine/grid.h"
#include "sim/machine/written.h"
#include "sim/runtime/api.h"
#include "sim/runtime/pending_work.h"

using namespace hipshift::sim;

namespace {

const char* lasting(std::string text) {
  thread_local std::string kept;
  kept = std::move(text);
  return kept.empty() ? nullptr : kept.c_str();
}

}  // namespace

void hipshiftSimSurviveFaults() { surviveFaults(); }
void hipshiftSimFault(const char* message) { noteFault(message); }
const char* hipshiftSimTakeFault() { return hasPendingFault() ? lasting(takePendingFault()) : nullptr; }
const char* hipshiftSimTakeFaultLog() { return lasting(takeFaultLog()); }

void hipshiftSimLimitTime(double seconds) {
  using Clock = std::chrono::steady_clock;
  const auto limit = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
  setDeadline(seconds > 0 ? std::optional(Clock::now() + limit) : std::nullopt);
}
bool hipshiftSimIsOverTime() { return isPastDeadline(); }

void* hipshiftSimHostView(const void* address) { return storageAt(address); }
void hipshiftSimMarkWritten(const void* address, size_t bytes) { markWritten(statesAt(address), bytes); }
void hipshiftSimFreeBehindWork(void* allocation) {
  behindPendingWork([allocation] { release(allocation); });
}

hipError_t hipshiftSimSubmit(hipStream_t stream, void (*run)(void*), void* data, void (*destroy)(void*)) {
  return submit(stream,
                {hipGraphNodeTypeKernel, [run, owned = std::shared_ptr<void>(data, destroy)] { run(owned.get()); }});
}
