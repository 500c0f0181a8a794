#include "toolchain/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "support/error.h"

namespace hipshift {
namespace {

std::string readToEnd(int descriptor) {
  std::string text;
  std::array<char, 65536> buffer{};
  while (true) {
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count > 0) text.append(buffer.data(), count);
    if (count == 0 || (count < 0 && errno != EINTR)) return text;
  }
}

}  // namespace

// llvm::sys::ExecuteAndWait would hide the signal, and take the statuses 126 and 127 for its own failure.
ProcessResult runProcess(const CommandLine& command, Streams streams) {
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);

  std::array<int, 2> pipe{-1, STDERR_FILENO};
  if (streams == Streams::Capture && pipe2(pipe.data(), O_CLOEXEC) != 0) throw Error(std::strerror(errno));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (streams != Streams::Inherit) posix_spawn_file_actions_adddup2(&actions, pipe[1], STDOUT_FILENO);
  if (streams == Streams::Capture) posix_spawn_file_actions_adddup2(&actions, pipe[1], STDERR_FILENO);
  std::fflush(nullptr);
  pid_t child = 0;
  const int failure = posix_spawnp(&child, words.front(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);

  ProcessResult result;
  if (streams == Streams::Capture) {
    close(pipe[1]);
    result.output = readToEnd(pipe[0]);
    close(pipe[0]);
  }
  if (failure != 0) throw Error(fmt::format("cannot run {}: {}", command.front(), std::strerror(failure)));
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw Error(fmt::format("cannot wait for {}: {}", command.front(), std::strerror(errno)));
  }
  result.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  return result;
}

std::string besideExecutable(std::string_view relativePath) {
  return (std::filesystem::read_symlink("/proc/self/exe").parent_path() / relativePath).lexically_normal();
}

TemporaryFolder::TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "hipshift-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw Error(fmt::format("cannot make {}: {}", path_, std::strerror(errno)));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace hipshift
