#include "commands.h"
#include "support/error.h"
#include "support/process.h"
#include "toolchain/rocm.h"

#include <fmt/core.h>

namespace hipshift {

int sdkCommand(Arguments& arguments) {
  const std::string version = arguments.done() ? "7.2" : arguments.operand();
  if (!arguments.done() || (version != "7.2" && version != "6.4")) throw Error("sdk takes one version, 7.2 or 6.4");
  const auto make = [](const std::string& wanted) {
    if (runProcess({besideExecutable("../share/hipshift/setup/make-sdk"), wanted}).status != 0)
      throw Error("cannot make the SDK for ROCm " + wanted);
  };
  make("7.2");  // the other one shares its PyTorch headers
  if (version == "6.4") make(version);
  fmt::print("ROCm is in {}{}/rocm\n", sdkFolder(), version == "6.4" ? "/6.4" : "");
  return kExitDone;
}

}  // namespace hipshift
