#include "sim/runtime/pending_work.h"

#include <algorithm>
#include <deque>
#include <mutex>
#include <utility>

#include "sim/settings.h"

namespace hipshift::sim {

struct Task {
  std::function<void()> run;
  std::vector<Ticket> after;
  std::uint64_t number = 0;
  bool isNeeded = false;
  bool isDone = false;
};

namespace {

// A real queue fills up too. This also bounds the memory whose release waits behind it.
constexpr std::size_t kMostPending = 64;

struct Backlog {
  std::recursive_mutex mutex;
  std::vector<Ticket> tasks;  // in the order of submission
  std::deque<std::pair<std::uint64_t, std::function<void()>>> followers;
  std::uint64_t submitted = 0;
  bool isRunning = false;
};

Backlog& backlog() {
  static Backlog& instance = *new Backlog;
  return instance;
}

void need(const Ticket& ticket) {
  if (ticket && !ticket->isDone && !std::exchange(ticket->isNeeded, true)) std::ranges::for_each(ticket->after, need);
}

bool isReady(const Ticket& task) {
  return task->isNeeded &&
         std::ranges::all_of(task->after, [](const Ticket& other) { return !other || other->isDone; });
}

void runFollowers(Backlog& all) {
  while (!all.followers.empty() && (all.tasks.empty() || all.followers.front().first < all.tasks.front()->number)) {
    all.followers.front().second();
    all.followers.pop_front();
  }
}

// Work may itself make a call that waits, as a node that frees memory does.
void runNeeded(Backlog& all) {
  if (std::exchange(all.isRunning, true)) return;
  while (true) {
    runFollowers(all);
    const auto ready = std::find_if(all.tasks.rbegin(), all.tasks.rend(), isReady);
    if (ready == all.tasks.rend()) break;
    const Ticket task = std::move(*ready);
    all.tasks.erase(std::next(ready).base());
    task->run();
    *task = {.isDone = true};
  }
  all.isRunning = false;
}

}  // namespace

Ticket schedule(std::function<void()> run, std::vector<Ticket> after) {
  if (!settings().lateStreams) {
    run();
    return nullptr;
  }
  Backlog& all = backlog();
  const std::scoped_lock lock(all.mutex);
  if (all.tasks.size() >= kMostPending) finishAll();
  return all.tasks.emplace_back(std::make_shared<Task>(std::move(run), std::move(after), ++all.submitted));
}

void finish(const Ticket& ticket) {
  if (!ticket) return;
  const std::scoped_lock lock(backlog().mutex);
  need(ticket);
  runNeeded(backlog());
}

void finishAll() {
  const std::scoped_lock lock(backlog().mutex);
  if (backlog().isRunning) return;
  std::ranges::for_each(backlog().tasks, need);
  runNeeded(backlog());
}

void behindPendingWork(std::function<void()> action) {
  const std::scoped_lock lock(backlog().mutex);
  backlog().followers.emplace_back(backlog().submitted, std::move(action));
  runNeeded(backlog());
}

}  // namespace hipshift::sim
