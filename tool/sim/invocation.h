// A Clang command line, taken apart as far as hipshift-sim-cxx needs to.
#pragma once

#include <string>
#include <vector>

#include "toolchain/toolchain.h"

namespace hipshift::sim {

struct Invocation {
  struct Input {
    std::string path;      // or a flag for the linker, whose place among the files matters
    std::string language;  // as for -x
  };

  std::vector<Input> inputs;
  CommandLine flags;
  CommandLine dependencyFlags;  // -MD and its kin, which only one pass may have
  std::vector<std::string> archs;
  std::vector<std::string> realArchs;  // from --check-real
  ToolchainChoice toolchain;
  std::string output;
  bool compileOnly = false;
  bool relocatable = false;
  bool makesNoCode = false;  // -E, --version and the like

  static Invocation parse(const CommandLine& words);
};

}  // namespace hipshift::sim
