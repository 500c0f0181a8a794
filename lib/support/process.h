// Running other programs. One that cannot be started throws an Error.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hipshift {

using CommandLine = std::vector<std::string>;

inline CommandLine operator+(CommandLine words, const CommandLine& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

struct ProcessResult {
  int status = 0;  // as a shell gives it: 128 plus the signal, if one ended the program
  std::string output;
  bool timedOut = false;
};

enum class Streams {
  Inherit,
  ToStandardError,  // keeps our own standard output clean
  Capture,          // both, into ProcessResult::output
};

ProcessResult runProcess(const CommandLine& command, Streams streams = Streams::Inherit);

// Reads what a child writes to `pipe` (-1 for none), closes the pipe, and waits for the child. One that is still
// writing when the limit is over is killed.
ProcessResult awaitChild(pid_t child, int pipe, std::optional<std::chrono::milliseconds> limit = std::nullopt);

// A path relative to the folder of the running executable, so that an installation can be moved.
std::string besideExecutable(std::string_view relativePath);

// Removed, with all that it holds, on destruction.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] std::string path(std::string_view name) const { return path_ + "/" + std::string(name); }

 private:
  std::string path_;
};

}  // namespace hipshift
