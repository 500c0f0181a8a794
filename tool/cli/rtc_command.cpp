// What a translated nvrtcCompileProgram starts. The job comes on standard input, and the answer goes to standard
// output.
#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <iterator>

#include "commands.h"
#include "rtc/compile.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"

namespace hipshift {
namespace {

constexpr const char* kHipCompilerVariable = "HIPSHIFT_HIP_COMPILER";

}  // namespace

int rtcCommand(Arguments& arguments) {
  if (!arguments.done() || isatty(STDIN_FILENO) != 0) throw Error("rtc takes its request from a translated program");
  std::signal(SIGCHLD, SIG_DFL);  // a program that ignores it would keep us from waiting for the compiler
  const char* compiler = std::getenv(kHipCompilerVariable);
  rtc::Answer answer;
  try {
    const std::string records(std::istreambuf_iterator<char>(std::cin), {});
    answer = rtc::compile(rtc::readJob(records), {.compiler = compiler != nullptr ? compiler : ""});
  } catch (const std::exception& error) {
    answer = {.status = rtc::Status::InternalError, .log = fmt::format("hipshift: {}\n", error.what())};
  }
  writeAll(STDOUT_FILENO, rtc::recordsOf(answer), "standard output");
  return kExitDone;
}

void announceToolchain(const ToolchainChoice& choice) {
  setenv("HIPSHIFT_EXECUTABLE", realPath("/proc/self/exe").c_str(), 1);
  if (!choice.rocmPath.empty()) setenv("ROCM_PATH", absolutePath(choice.rocmPath).c_str(), 1);
  if (choice.compiler.empty()) return;
  const bool isPath = choice.compiler.find('/') != std::string::npos;
  setenv(kHipCompilerVariable, (isPath ? absolutePath(choice.compiler) : choice.compiler).c_str(), 1);
}

}  // namespace hipshift
