#include "edit/finding_kinds.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include "support/resources.h"

namespace hipshift {

const std::vector<FindingKind>& findingKinds() {
  static const std::vector<FindingKind> kKinds = [] {
    llvm::SmallVector<llvm::StringRef> sections;
    llvm::StringRef(resourceText("docs/findings.md")).split(sections, "\n## ");
    std::vector<FindingKind> kinds;
    for (const llvm::StringRef section : llvm::drop_begin(sections)) {
      const auto [code, text] = section.split('\n');
      kinds.push_back({code, text.trim().split("\n\n").first, text.trim()});
    }
    return kinds;
  }();
  return kKinds;
}

const FindingKind* findingKind(std::string_view code) {
  const auto found = std::ranges::find(findingKinds(), code, &FindingKind::code);
  return found == findingKinds().end() ? nullptr : &*found;
}

}  // namespace hipshift
