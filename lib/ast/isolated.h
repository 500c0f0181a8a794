#pragma once

#include <chrono>
#include <functional>
#include <string>

namespace hipshift {

struct IsolatedResult {
  std::string output;
  std::string failure;  // empty if the work ran to its end
};

// Runs the work in a forked process, with a limit on its time and memory.
IsolatedResult runIsolated(const std::function<std::string()>& work, std::chrono::milliseconds limit);

}  // namespace hipshift
