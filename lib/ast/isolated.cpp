#include "ast/isolated.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>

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

// False if the time ran out first.
bool readToEnd(int pipe, std::chrono::milliseconds limit, std::string& output) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  std::array<char, 16384> buffer{};
  while (true) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    if (left.count() <= 0) return false;
    pollfd waiting{pipe, POLLIN, 0};
    if (::poll(&waiting, 1, static_cast<int>(left.count())) <= 0) continue;
    const ssize_t count = ::read(pipe, buffer.data(), buffer.size());
    if (count == 0) return true;
    if (count > 0) output.append(buffer.data(), count);
  }
}

}  // namespace

IsolatedResult runIsolated(const std::function<std::string()>& work, std::chrono::milliseconds limit) {
  std::array<int, 2> pipe{};
  if (::pipe2(pipe.data(), O_CLOEXEC) != 0) return {.failure = "could not be started"};
  const pid_t child = ::fork();
  if (child == 0) runChild(work, pipe[1]);
  ::close(pipe[1]);
  IsolatedResult result;
  const bool finished = child > 0 && readToEnd(pipe[0], limit, result.output);
  ::close(pipe[0]);
  if (child < 0) return {.failure = "could not be started"};
  if (!finished) ::kill(child, SIGKILL);
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (!finished) return {.failure = fmt::format("took more than {:g} s", static_cast<double>(limit.count()) / 1000)};
  return status == 0 ? result : IsolatedResult{.failure = "crashed or ran out of memory"};
}

}  // namespace hipshift
