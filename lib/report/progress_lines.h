// Progress for a log, where no bar can be drawn: a line now and then, and none for a short run.
#pragma once

#include <chrono>
#include <string>

namespace hipshift {

class ProgressLines {
 public:
  using Time = std::chrono::steady_clock::time_point;

  explicit ProgressLines(Time start) : lastLine_(start) {}

  // Empty unless a line is due.
  std::string advance(size_t done, size_t total, Time now);

 private:
  Time lastLine_;
};

}  // namespace hipshift
