#include "sim/machine/fault.h"

#include <fmt/core.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include <atomic>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "sim/machine/lane.h"
#include "sim/machine/memory.h"
#include "sim/settings.h"

namespace hipshift::sim {
namespace {

struct DeviceOutput {
  std::mutex mutex;
  std::map<std::uint64_t, std::string> byBlock;
};

DeviceOutput& deviceOutput() {
  static DeviceOutput& output = *new DeviceOutput;
  return output;
}

struct Faults {
  std::mutex mutex;
  std::atomic<bool> survives{false};
  std::atomic<bool> isPending{false};
  std::string pending;
  std::string log;
};

Faults& faults() {
  static Faults& instance = *new Faults;
  return instance;
}

// Clang splits a path where it parts from the compiler's working folder, which may be a temporary one.
std::string pathOf(const llvm::DILocation& location) {
  const auto path = std::filesystem::path(location.getDirectory().str()) / location.getFilename().str();
  std::error_code ignored;
  const auto fromHere = path.lexically_relative(std::filesystem::current_path(ignored));
  return (fromHere.empty() || *fromHere.begin() == ".." ? path : fromHere).lexically_normal();
}

thread_local std::jmp_buf* wayBack = nullptr;

[[noreturn]] void endProgram(std::string_view message) {
  static std::mutex first;
  first.lock();  // never unlocked: one message, whatever the other cores meet meanwhile
  flushDeviceOutput();
  std::fflush(nullptr);
  fmt::print(stderr, "hipshift simulator: error: {}\n", message);
  std::_Exit(kFaultStatus);
}

}  // namespace

std::string sourceLines(const Site& site) {
  std::string text;
  for (const llvm::DILocation* location = site.location; location != nullptr; location = location->getInlinedAt()) {
    // The optimiser gives line 0 to code that it merged from several lines.
    const std::string line = location->getLine() != 0 ? fmt::format(":{}", location->getLine()) : "";
    text += fmt::format("\n  at {}{} in {}", pathOf(*location), line,
                        location->getScope()->getSubprogram()->getName().str());
  }
  return text;
}

void noteFault(std::string_view message) {
  if (!faults().survives) endProgram(message);
  const std::scoped_lock lock(faults().mutex);
  if (faults().isPending.exchange(true)) return;
  faults().pending = fmt::format("hipshift simulator: error: {}", message);
  faults().log += faults().pending + '\n';
}

void stop(std::string_view message) {
  if (wayBack == nullptr) endProgram(message);
  noteFault(message);
  std::longjmp(*wayBack, 1);  // NOLINT(modernize-avoid-setjmp-longjmp)
}

bool runUntilFault(const std::function<void()>& body) {
  std::jmp_buf here;
  std::jmp_buf* const outer = std::exchange(wayBack, &here);
  if (setjmp(here) != 0) {  // NOLINT(modernize-avoid-setjmp-longjmp)
    wayBack = outer;
    return false;
  }
  body();
  wayBack = outer;
  return true;
}

void surviveFaults() { faults().survives = true; }

bool hasPendingFault() { return faults().isPending.load(std::memory_order_relaxed); }

std::string takePendingFault() {
  const std::scoped_lock lock(faults().mutex);
  faults().isPending = false;
  return std::exchange(faults().pending, {});
}

std::string takeFaultLog() {
  const std::scoped_lock lock(faults().mutex);
  return std::exchange(faults().log, {});
}

void warnOnce(const std::string& subject, std::string_view message) {
  if (settings().hazards == Hazards::Stop) stop(message);
  static std::mutex mutex;
  static auto& subjects = *new std::set<std::string>;
  const std::scoped_lock lock(mutex);
  if (subjects.insert(subject).second) fmt::print(stderr, "hipshift simulator: warning: {}\n", message);
}

std::string describePlace(const Lane& lane, const Site& site) {
  const Launch& launch = *lane.block->launch;
  const Extent& block = lane.block->id;
  return fmt::format("\n  in kernel {} on {}\n  block ({}, {}, {}), thread ({}, {}, {}), lane {} of wave {}{}",
                     launch.kernel->name, launch.kernel->target->arch, block[0], block[1], block[2], lane.id[0],
                     lane.id[1], lane.id[2], lane.index, threadInBlock(lane) / launch.kernel->target->waveSize,
                     sourceLines(site));
}

void fault(const Lane& lane, const Site& site, std::string_view message) {
  stop(std::string(message) + describePlace(lane, site));
}

void faultAt(const Lane* lane, const Site* site) { fault(*lane, *site, site->what); }

void faultAtAddress(const Lane* lane, const Site* site, std::uintptr_t address, std::size_t bytes) {
  fault(*lane, *site, fmt::format("{} of {} bytes {}", site->what, bytes, describeBadAddress(address)));
}

void faultInObject(const Lane* lane, const Site* site, std::int64_t offset, std::size_t bytes,
                   std::size_t objectBytes) {
  fault(*lane, *site, fmt::format("{}: {} bytes at offset {} of {} bytes", site->what, bytes, offset, objectBytes));
}

void printFromBlock(std::uint64_t block, std::string_view text) {
  const std::scoped_lock lock(deviceOutput().mutex);
  deviceOutput().byBlock[block] += text;
}

void flushDeviceOutput() {
  const std::scoped_lock lock(deviceOutput().mutex);
  for (const auto& [block, text] : deviceOutput().byBlock) std::fwrite(text.data(), 1, text.size(), stdout);
  deviceOutput().byBlock.clear();
}

}  // namespace hipshift::sim
