// The command lines that compile a unit, worked out from the tree alone: no build system is read or run.
#pragma once

#include <string>
#include <vector>

#include "check/compilation.h"
#include "toolchain/toolchain.h"

namespace hipshift {

struct Pass {
  std::string name;         // a GPU, or "host"
  CommandLine command;      // without input and output; a device pass writes assembly
  CommandLine bareCommand;  // the same without the flags that come from the tree
};

class UnitCommands {
 public:
  // `out` is where the translation is.
  UnitCommands(const TreeTranslator& translator, const CompileOptions& options, std::string out);

  [[nodiscard]] std::vector<Pass> passesOf(const TranslatedFile& unit) const;
  // Throws an Error if the pass would fail whatever it compiled.
  void requireToolchainOf(const Pass& pass) const { toolchain_.requireWorking(pass.bareCommand); }
  // Changes when hipshift or one of the compilers does.
  [[nodiscard]] const std::string& identity() const { return identity_; }

 private:
  [[nodiscard]] CommandLine flagsFor(FileId unit, bool isC) const;
  [[nodiscard]] bool needsHipCompiler(const TranslatedFile& unit) const;

  const TreeTranslator& translator_;
  const CompileOptions& options_;
  std::string out_;
  Toolchain toolchain_;
  std::string hostC_;
  std::string hostCxx_;
  CommandLine defines_;
  std::string identity_;
};

}  // namespace hipshift
