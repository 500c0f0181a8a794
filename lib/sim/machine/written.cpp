#include "sim/machine/written.h"

#include <fmt/core.h>

#include <cstring>
#include <span>

#include "sim/machine/fault.h"
#include "sim/machine/lane.h"

namespace hipshift::sim {

void markWritten(std::uint8_t* states, std::size_t bytes) {
  if (states != nullptr) std::memset(states, kWritten, bytes);
}

void copyStates(std::uint8_t* to, const std::uint8_t* from, std::size_t bytes) {
  if (from == nullptr) return markWritten(to, bytes);
  if (to != nullptr) std::memmove(to, from, bytes);
}

void copyStatesInKernel(const Lane* lane, const Site* /*site*/, std::uint8_t* to, const std::uint8_t* from,
                        std::size_t bytes) {
  copyStates(to, from, bytes);
  const auto isShared = [&](const std::uint8_t* states) {
    return states >= lane->block->sharedStates && states < lane->block->sharedStates + lane->block->sharedBytes;
  };
  if (to == nullptr || !isShared(from) || isShared(to)) return;
  // An origin means nothing to the next kernel.
  for (std::uint8_t& state : std::span(to, bytes)) state &= kWritten;
}

void reportUnwrittenValue(const Lane* lane, const Site* use, std::uint32_t origin) {
  const std::vector<const Site*>& origins = lane->block->launch->kernel->origins;
  const Site* read = origin <= origins.size() ? origins[origin - 1] : nullptr;
  const Site& subject = read != nullptr ? *read : *use;
  if (subject.warned.load(std::memory_order_relaxed) || subject.warned.exchange(true)) return;
  std::string message = fmt::format("a value from {} that was never written {}{}",
                                    read != nullptr ? read->what : "memory", use->what, describePlace(*lane, *use));
  const bool readHasLine = read != nullptr && read->location != nullptr;
  if (readHasLine) message += "\n  the value was read" + sourceLines(*read);
  warnOnce("unwritten" + sourceLines(readHasLine ? *read : *use), message);
}

}  // namespace hipshift::sim
