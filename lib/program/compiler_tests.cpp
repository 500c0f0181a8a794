#include "program/compiler_tests.h"

#include <llvm/ADT/StringRef.h>

#include <optional>

namespace hipshift {

std::vector<size_t> testsForClangAsHostCompiler(const Summary& summary) {
  struct Chain {
    std::optional<size_t> clangTest;
    bool isInClangBranch = false;
    bool asksForNvcc = false;
  };
  std::vector<size_t> tests;
  std::vector<Chain> chains;
  for (size_t index = 0; index < summary.directives.size(); ++index) {
    const DirectiveSummary& directive = summary.directives[index];
    if (opensConditional(directive.kind)) chains.emplace_back();
    if (chains.empty()) continue;
    if (startsBranch(directive.kind)) chains.back().isInClangBranch = false;
    if (hasCondition(directive.kind)) {
      const llvm::StringRef condition = summary.conditions[directive.item];
      if (condition.contains("__CUDACC__") || condition.contains("__NVCC__") || condition.contains("__CUDA_ARCH__")) {
        for (Chain& chain : chains) chain.asksForNvcc |= chain.clangTest && !chain.isInClangBranch;
      } else if (condition.contains("__clang__") && !condition.contains('!') && !condition.contains("__HIP")) {
        chains.back() = {.clangTest = index, .isInClangBranch = true};
      }
    } else if (directive.kind == DirectiveKind::Endif) {
      chains.pop_back();
    } else if (directive.kind == DirectiveKind::Define &&
               summary.macros[directive.item].body.find("__device__") != std::string::npos) {
      for (Chain& chain : chains) {
        if (chain.clangTest && chain.asksForNvcc) tests.push_back(*chain.clangTest);
        chain.clangTest.reset();
      }
    }
  }
  return tests;
}

}  // namespace hipshift
