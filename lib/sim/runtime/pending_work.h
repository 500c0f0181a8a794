// Work that has been submitted and has not run yet.
//
// With HIPSHIFT_SIM_LATE_STREAMS, work runs only when the host waits for it. Of all that must then run, the latest that
// is ready goes first. So whichever of two streams fails to wait for the other sees the wrong data.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace hipshift::sim {

struct Task;
// Null for work that is done.
using Ticket = std::shared_ptr<Task>;

Ticket schedule(std::function<void()> run, std::vector<Ticket> after);
void finish(const Ticket& ticket);
void finishAll();
// Runs the action once all that has been submitted so far is done, without hurrying that.
void behindPendingWork(std::function<void()> action);

}  // namespace hipshift::sim
