// Running other programs. One that cannot be started throws an Error.
#pragma once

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
};

enum class Streams {
  Inherit,
  ToStandardError,  // keeps our own standard output clean
  Capture,          // both, into ProcessResult::output
};

ProcessResult runProcess(const CommandLine& command, Streams streams = Streams::Inherit);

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
