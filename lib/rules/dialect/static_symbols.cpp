// With relocatable device code, Clang renames a static device variable once it has seen the host use it. A kernel
// before that use keeps the old name, and does not link. So the first use is put right behind the declaration.
#include "ast/unit.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

bool isStaticSymbol(const clang::VarDecl& variable) {
  return variable.getDeclContext()->isFileContext() && !variable.isExternallyVisible() && !variable.isTemplated() &&
         !llvm::isa<clang::VarTemplateSpecializationDecl>(variable) && !variable.isConstexpr() &&
         (isMarked(variable, "device") || isMarked(variable, "constant")) && !isMarked(variable, "managed") &&
         variable.getLocation().isFileID();
}

void useEarly(Unit& unit, const clang::VarDecl& variable) {
  const auto last = unit.extentOf(unit.sources().getExpansionRange(variable.getEndLoc()).getEnd());
  if (!last) return;
  const llvm::StringRef rest = unit.textOf({last->file, {last->range.end, UINT32_MAX}});
  const size_t end = rest.find(';');
  const std::string mark = " HIPSHIFT_HOST_USES(" + variable.getNameAsString() + ")";
  if (end == llvm::StringRef::npos || rest.substr(end).split('\n').first.contains(mark)) return;
  const auto offset = static_cast<uint32_t>(last->range.end + end + 1);
  unit.insertBefore(Extent{last->file, {offset, offset}}, mark, "hipshift/language/spaces.h");
}

}  // namespace

void announceStaticSymbols(Unit& unit) {
  for (const Function& function : unit.functions()) {
    if (function.onDevice) continue;
    for (const auto* use : function.all<clang::DeclRefExpr>()) {
      const auto* variable = llvm::dyn_cast<clang::VarDecl>(use->getDecl());
      if (variable != nullptr && isStaticSymbol(*variable)) useEarly(unit, *variable);
    }
  }
}

}  // namespace hipshift
