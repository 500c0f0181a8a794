// Which macros of the tree use which others in their bodies.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

#include <unordered_set>
#include <vector>

namespace hipshift {

class SourceTree;

// Each name in a condition or a macro's body, and whether it is the operand of `defined`.
void forEachName(llvm::StringRef text, llvm::function_ref<void(llvm::StringRef, bool followsDefined)> visit);

class MacroUsers {
 public:
  // Once the tree has indexed its names.
  explicit MacroUsers(const SourceTree& tree);

  // These macros, and all whose expansion may lead to one of them.
  [[nodiscard]] std::unordered_set<std::string_view> leadingTo(std::vector<std::string_view> macros) const;

 private:
  llvm::DenseMap<llvm::StringRef, std::vector<std::string_view>> users_;
};

}  // namespace hipshift
