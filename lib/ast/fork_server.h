// Runs work in processes of its own, so that a crash or a hang costs only one result.
//
// A server process prepares once, on the first request, and then forks for each. The server is a copy of the program
// as it was at construction, which must happen while no other thread runs.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <memory>
#include <string>

namespace hipshift {

class ForkServer;

struct IsolatedResult {
  std::string output;
  std::string failure;  // empty if the work ran to its end
  std::unique_ptr<ForkServer> continuation;
};

class ForkServer {
 public:
  using Work = std::function<std::string(std::string_view request)>;

  // Each piece of work is limited in memory and in CPU time. A busy machine changes neither.
  ForkServer(const std::function<Work()>& prepare, std::chrono::seconds mostCpuTime);
  ForkServer(const ForkServer&) = delete;
  ForkServer& operator=(const ForkServer&) = delete;
  ~ForkServer();

  // Safe from many threads.
  [[nodiscard]] IsolatedResult run(std::string_view request) const { return exchange(request, -1); }
  // The process that did the work lives on as the result's `continuation`, a server whose workers start from there.
  [[nodiscard]] IsolatedResult runAndContinue(std::string_view request) const;

 private:
  ForkServer(int control, std::chrono::seconds mostCpuTime) : mostCpuTime_(mostCpuTime), control_(control) {}
  [[nodiscard]] IsolatedResult exchange(std::string_view request, int nextControl) const;

  std::chrono::seconds mostCpuTime_;
  int control_ = -1;
  pid_t server_ = -1;
};

// For work that is long but gets on: it has this much more time from now.
void renewCpuTime(std::chrono::seconds time);

}  // namespace hipshift
