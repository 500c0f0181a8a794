#include "ast/isolated.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>

#include "support/process.h"

namespace hipshift {
namespace {

constexpr rlim_t kMemoryLimit = rlim_t{6} << 30;
constexpr int kResultPipe = STDERR_FILENO + 1;

// On top of what is mapped already, which under a sanitizer is terabytes.
void limitMemory() {
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const rlim_t bytes = (pages * ::sysconf(_SC_PAGESIZE)) + kMemoryLimit;
  const rlimit memory{bytes, bytes};
  ::setrlimit(RLIMIT_AS, &memory);
  const rlimit noCore{0, 0};
  ::setrlimit(RLIMIT_CORE, &noCore);
}

[[noreturn]] void runChild(const std::function<std::string()>& work, int pipe) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::dup2(pipe, kResultPipe);
  ::dup2(::open("/dev/null", O_WRONLY), STDOUT_FILENO);
  ::dup2(STDOUT_FILENO, STDERR_FILENO);
  // Holding another worker's pipe open would delay its end of file.
  ::closefrom(kResultPipe + 1);
  limitMemory();
  try {
    const std::string output = work();
    for (std::string_view rest = output; !rest.empty();) {
      const ssize_t count = ::write(kResultPipe, rest.data(), rest.size());
      if (count < 0) ::_exit(1);
      rest.remove_prefix(count);
    }
    ::_exit(0);
  } catch (...) {
    ::_exit(1);
  }
}

}  // namespace

IsolatedResult runIsolated(const std::function<std::string()>& work, std::chrono::milliseconds limit) {
  std::array<int, 2> pipe{};
  if (::pipe2(pipe.data(), O_CLOEXEC) != 0) return {.failure = "could not be started"};
  const pid_t child = ::fork();
  if (child == 0) runChild(work, pipe[1]);
  ::close(pipe[1]);
  if (child < 0) {
    ::close(pipe[0]);
    return {.failure = "could not be started"};
  }
  ProcessResult ended = awaitChild(child, pipe[0], limit);
  if (ended.timedOut)
    return {.failure = fmt::format("took more than {:g} s", std::chrono::duration<double>(limit).count())};
  if (ended.status != 0) return {.failure = "crashed or ran out of memory"};
  return {.output = std::move(ended.output)};
}

}  // namespace hipshift
