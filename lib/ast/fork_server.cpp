// Each request has a socket of its own, whose other end goes to the server. The worker reads the request to its end,
// and answers with its output and a last byte that says how it ended. A first byte carries the control socket of the
// continuation, if there is to be one.
#include "ast/fork_server.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <ctime>
#include <filesystem>
#include <fstream>

#include "support/error.h"

namespace hipshift {
namespace {

constexpr rlim_t kMemoryLimit = rlim_t{6} << 30;
constexpr int kChannel = STDERR_FILENO + 1;  // in the server its control socket, in a worker its request's
constexpr char kFinished = 'F';
constexpr char kOutOfTime = 'T';

std::array<int, 2> socketPair(int type) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw Error(fmt::format("cannot start a parse: {}", std::strerror(errno)));
  return ends;
}

class SocketMessage {
 public:
  static void send(int channel, int socket) {
    SocketMessage message;
    cmsghdr* header = CMSG_FIRSTHDR(&message.whole_);
    *header = {.cmsg_len = CMSG_LEN(sizeof socket), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    std::memcpy(CMSG_DATA(header), &socket, sizeof socket);
    if (socket < 0) message.whole_.msg_controllen = 0;
    TEMP_FAILURE_RETRY(::sendmsg(channel, &message.whole_, MSG_NOSIGNAL));
  }

  // -1 if no socket was sent, or the other end is closed.
  static int receive(int channel) {
    SocketMessage message;
    int socket = -1;
    if (TEMP_FAILURE_RETRY(::recvmsg(channel, &message.whole_, 0)) > 0 && message.whole_.msg_controllen > 0)
      std::memcpy(&socket, CMSG_DATA(CMSG_FIRSTHDR(&message.whole_)), sizeof socket);
    return socket;
  }

 private:
  char byte_ = 0;
  iovec data_{&byte_, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> room_{};
  msghdr whole_{.msg_iov = &data_, .msg_iovlen = 1, .msg_control = room_.data(), .msg_controllen = room_.size()};
};

void sendAll(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL));
    if (count < 0) break;
    bytes.remove_prefix(count);
  }
  ::shutdown(socket, SHUT_WR);
}

std::string receiveAll(int socket) {
  std::string bytes;
  std::array<char, 16384> buffer{};
  for (ssize_t count = 0; (count = TEMP_FAILURE_RETRY(::recv(socket, buffer.data(), buffer.size(), 0))) > 0;)
    bytes.append(buffer.data(), count);
  return bytes;
}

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

void limitCpuTime(rlim_t seconds) {
  rlimit cpuTime{};
  ::getrlimit(RLIMIT_CPU, &cpuTime);
  cpuTime.rlim_cur = std::min(seconds, cpuTime.rlim_max);
  ::setrlimit(RLIMIT_CPU, &cpuTime);
}

// Gives the control socket of the continuation, or ends the process.
int answer(const ForkServer::Work& work, int socket, std::chrono::seconds mostCpuTime) noexcept {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::dup2(socket, kChannel);
  ::close(socket);
  std::signal(SIGXCPU, [](int /*signal*/) { ::_exit(static_cast<int>(::write(kChannel, &kOutOfTime, 1))); });
  limitCpuTime(mostCpuTime.count());
  const int nextControl = SocketMessage::receive(kChannel);
  sendAll(kChannel, work(receiveAll(kChannel)) + kFinished);
  if (nextControl < 0) ::_exit(0);
  limitCpuTime(RLIM_INFINITY);
  return nextControl;
}

// glibc has closefrom only from 2.34 on.
void closeAbove(int lastKept) {
  int highest = lastKept;
  std::error_code ignored;
  for (const auto& open : std::filesystem::directory_iterator("/proc/self/fd", ignored))
    highest = std::max(highest, std::stoi(open.path().filename()));
  while (highest > lastKept) ::close(highest--);
}

[[noreturn]] void serve(const std::function<ForkServer::Work()>& prepare, int control,
                        std::chrono::seconds mostCpuTime) noexcept {
  ::dup2(control, kChannel);
  ::dup2(::open("/dev/null", O_WRONLY), STDOUT_FILENO);
  ::dup2(STDOUT_FILENO, STDERR_FILENO);
  closeAbove(kChannel);
  ForkServer::Work work;
  for (int socket = 0; (socket = SocketMessage::receive(kChannel)) >= 0; ::close(socket)) {
    if (!work) {
      limitMemory();
      work = prepare();
    }
    if (::fork() == 0) {
      socket = answer(work, socket, mostCpuTime);
      ::dup2(socket, kChannel);
    }
    while (::waitpid(-1, nullptr, WNOHANG) > 0) {
    }
  }
  // So that the workers' time and memory count as the command's.
  while (::wait(nullptr) > 0) {
  }
  ::_exit(0);
}

}  // namespace

void renewCpuTime(std::chrono::seconds time) { limitCpuTime((std::clock() / CLOCKS_PER_SEC) + time.count()); }

ForkServer::ForkServer(const std::function<Work()>& prepare, std::chrono::seconds mostCpuTime)
    : mostCpuTime_(mostCpuTime) {
  const auto [own, other] = socketPair(SOCK_SEQPACKET);
  control_ = own;
  server_ = ::fork();
  if (server_ == 0) {
    ::close(own);
    serve(prepare, other, mostCpuTime);
  }
  const int error = errno;
  ::close(other);
  if (server_ > 0) return;
  ::close(own);
  throw Error(fmt::format("cannot start a parse: {}", std::strerror(error)));
}

ForkServer::~ForkServer() {
  ::close(control_);
  if (server_ > 0) TEMP_FAILURE_RETRY(::waitpid(server_, nullptr, 0));
}

IsolatedResult ForkServer::runAndContinue(std::string_view request) const {
  const auto [own, other] = socketPair(SOCK_SEQPACKET);
  std::unique_ptr<ForkServer> continuation(new ForkServer(own, mostCpuTime_));
  IsolatedResult result = exchange(request, other);
  ::close(other);
  if (result.failure.empty()) result.continuation = std::move(continuation);
  return result;
}

IsolatedResult ForkServer::exchange(std::string_view request, int nextControl) const {
  const auto [own, other] = socketPair(SOCK_STREAM);
  SocketMessage::send(control_, other);
  ::close(other);
  SocketMessage::send(own, nextControl);
  sendAll(own, request);
  std::string output = receiveAll(own);
  ::close(own);
  if (output.ends_with(kOutOfTime))
    return {.failure = fmt::format("took more than {} s of CPU time", mostCpuTime_.count())};
  if (!output.ends_with(kFinished)) return {.failure = "crashed or ran out of memory"};
  output.pop_back();
  return {.output = std::move(output)};
}

}  // namespace hipshift
