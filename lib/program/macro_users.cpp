#include "program/macro_users.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "program/source_tree.h"

namespace hipshift {

void forEachName(llvm::StringRef text, llvm::function_ref<void(llvm::StringRef, bool followsDefined)> visit) {
  const auto isWordCharacter = [](char character) { return llvm::isAlnum(character) || character == '_'; };
  for (llvm::StringRef previous; !(text = text.drop_until(isWordCharacter)).empty();) {
    const llvm::StringRef word = text.take_while(isWordCharacter);
    if (!llvm::isDigit(word[0])) visit(word, previous == "defined");
    text = text.drop_front(word.size());
    previous = word;
  }
}

MacroUsers::MacroUsers(const SourceTree& tree) {
  for (const TreeFile& file : tree.files()) {
    for (const Macro& macro : file.summary.macros) {
      forEachName(macro.body, [&](llvm::StringRef name, bool followsDefined) {
        if (!followsDefined && !tree.macroSites(name).empty()) users_[name].push_back(macro.name);
      });
    }
  }
}

std::unordered_set<std::string_view> MacroUsers::leadingTo(std::vector<std::string_view> macros) const {
  std::unordered_set<std::string_view> found;
  while (!macros.empty()) {
    const std::string_view name = macros.back();
    macros.pop_back();
    const auto users = users_.find(name);
    if (found.insert(name).second && users != users_.end()) llvm::append_range(macros, users->second);
  }
  return found;
}

}  // namespace hipshift
