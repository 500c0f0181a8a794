#include "report/progress_lines.h"

#include <fmt/core.h>

namespace hipshift {

std::string ProgressLines::advance(size_t done, size_t total, Time now) {
  constexpr std::chrono::seconds kInterval(30);
  if (done == total || now - lastLine_ < kInterval) return "";
  lastLine_ = now;
  return fmt::format("hipshift: {} of {} done\n", done, total);
}

}  // namespace hipshift
