#include <fmt/core.h>
#include <llvm/Support/ErrorHandling.h>
#include <malloc.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <exception>

#include "commands.h"
#include "report/text_report.h"
#include "support/error.h"
#include "support/resources.h"

namespace hipshift {
namespace {

struct Command {
  std::string_view name;
  int (*run)(Arguments&);
};

constexpr std::array kCommands = {
    Command{"check", checkCommand},
    Command{"exec", execCommand},
    Command{"explain", explainCommand},
    Command{"run", runCommand},
};

int dispatch(Arguments& arguments) {
  if (arguments.flag("--version")) {
    fmt::print("hipshift {}\n", HIPSHIFT_VERSION);
    return kExitDone;
  }
  if (arguments.flag("mappings")) return mappingsCommand(arguments);  // it has a help of its own
  if (arguments.asksForHelp()) {
    fmt::print("{}", resourceText("tool/cli/help.resource"));
    return kExitDone;
  }
  for (const Command& command : kCommands) {
    if (arguments.flag(command.name)) return command.run(arguments);
  }
  if (arguments.done()) throw Error("no source file or folder is given; see hipshift --help");
  return translateCommand(arguments);
}

}  // namespace
}  // namespace hipshift

int main(int count, char** words) {
  // Each file's tokens are a large, short-lived block; handing those back to the kernel costs more than lexing them.
  ::mallopt(M_MMAP_THRESHOLD, 32 << 20);
  ::mallopt(M_TRIM_THRESHOLD, 64 << 20);
  std::signal(SIGXFSZ, SIG_IGN);  // so that a write past the size limit fails like any other
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { throw std::bad_alloc(); });
  try {
    hipshift::Arguments arguments({words + 1, words + count});
    const int status = hipshift::dispatch(arguments);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw hipshift::Error("cannot write to standard output");
    return status;
  } catch (const std::bad_alloc&) {
    std::fputs("hipshift: out of memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "hipshift: %s\n", hipshift::printable(error.what()).c_str());
  }
  return hipshift::kExitCannotRun;
}
