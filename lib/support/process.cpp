#include "support/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "support/error.h"

namespace hipshift {
namespace {

// False if the time ran out first.
bool readToEnd(int pipe, std::optional<std::chrono::milliseconds> limit, std::string& output) {
  const auto start = std::chrono::steady_clock::now();
  std::array<char, 65536> buffer{};
  while (true) {
    if (limit) {
      const auto left = std::chrono::ceil<std::chrono::milliseconds>(start + *limit - std::chrono::steady_clock::now());
      if (left.count() <= 0) return false;
      pollfd waiting{pipe, POLLIN, 0};
      if (poll(&waiting, 1, static_cast<int>(left.count())) <= 0) continue;
    }
    const ssize_t count = read(pipe, buffer.data(), buffer.size());
    if (count > 0) output.append(buffer.data(), count);
    if (count == 0 || (count < 0 && errno != EINTR)) return true;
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

  if (streams == Streams::Capture) close(pipe[1]);
  if (failure == 0) return awaitChild(child, pipe[0]);
  if (streams == Streams::Capture) close(pipe[0]);
  throw Error(fmt::format("cannot run {}: {}", command.front(), std::strerror(failure)));
}

ProcessResult awaitChild(pid_t child, int pipe, std::optional<std::chrono::milliseconds> limit) {
  ProcessResult result;
  if (pipe >= 0) {
    result.timedOut = !readToEnd(pipe, limit, result.output);
    close(pipe);
  }
  if (result.timedOut) kill(child, SIGKILL);
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw Error(fmt::format("cannot wait for a child process: {}", std::strerror(errno)));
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
