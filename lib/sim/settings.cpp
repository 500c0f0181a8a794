#include "sim/settings.h"

#include <fmt/core.h>
#include <sched.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <string_view>

#include "sim/machine/fault.h"

namespace hipshift::sim {
namespace {

std::string text(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

unsigned number(const char* name, unsigned fallback) {
  const std::string value = text(name);
  if (value.empty()) return fallback;
  unsigned result = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), result);
  if (error != std::errc() || *end != '\0') stop(fmt::format("{} must be a number, not '{}'", name, value));
  return result;
}

Hazards hazards(const char* name) {
  const std::string value = text(name);
  if (value.empty() || value == "warn") return Hazards::Warn;
  if (value == "stop") return Hazards::Stop;
  if (value == "off") return Hazards::Off;
  stop(fmt::format("{} must be warn, stop or off, not '{}'", name, value));
}

unsigned usableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace

const Settings& settings() {
  static const Settings& instance = *new Settings{
      .arch = text("HIPSHIFT_SIM_ARCH"),
      .threads = std::max(1U, number("HIPSHIFT_SIM_THREADS", usableCores())),
      .multiprocessors = number("HIPSHIFT_SIM_MULTIPROCESSORS", 0),
      .timeoutSeconds = number("HIPSHIFT_SIM_TIMEOUT", 10),
      .lockstep = number("HIPSHIFT_SIM_LOCKSTEP", 0) != 0,
      .checkBarriers = number("HIPSHIFT_SIM_CHECK_BARRIERS", 1) != 0,
      .hazards = hazards("HIPSHIFT_SIM_HAZARDS"),
      .lateStreams = number("HIPSHIFT_SIM_LATE_STREAMS", 0) != 0,
      .cacheFolder = text("HIPSHIFT_SIM_CACHE"),
  };
  return instance;
}

}  // namespace hipshift::sim
