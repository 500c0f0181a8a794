#include <fmt/core.h>
#include <llvm/Support/ErrorHandling.h>
#include <malloc.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <exception>

#include "commands.h"
#include "help.h"
#include "report/text_report.h"
#include "support/error.h"

namespace hipshift {
namespace {

struct Command {
  std::string_view name;
  int (*run)(Arguments&);
  size_t sharedSections = 0;  // of the help
};

constexpr std::array kCommands = {
    Command{"check", checkCommand, 2},  Command{"doctor", doctorCommand}, Command{"exec", execCommand, 1},
    Command{"explain", explainCommand}, Command{"rtc", rtcCommand},       Command{"run", runCommand, 1},
    Command{"sdk", sdkCommand},
};

int show(std::string_view help) {
  fmt::print("{}", help);
  return kExitDone;
}

int dispatch(Arguments& arguments) {
  if (arguments.flag("--version")) return show("hipshift " HIPSHIFT_VERSION "\n");
  const bool isHelpCommand = arguments.flag("help");
  const bool wantsHelp = isHelpCommand || arguments.asksForHelp();
  if (arguments.flag("mappings")) return wantsHelp ? show(mappingsHelp()) : mappingsCommand(arguments);
  for (const Command& command : kCommands) {
    if (arguments.flag(command.name))
      return wantsHelp ? show(helpFor(command.name, command.sharedSections)) : command.run(arguments);
  }
  if (isHelpCommand && !arguments.done() && !arguments.asksForHelp())
    throw Error(fmt::format("there is no command {}; see hipshift help", arguments.operand()));
  if (wantsHelp) return show(wholeHelp());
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
