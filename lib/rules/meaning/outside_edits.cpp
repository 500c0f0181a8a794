// A header that is not part of the translation gets no edits. If it needs one and compiles without, it would silently
// compute something else.
#include <fmt/core.h>

#include "ast/unit.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

// One that names the toolkit stops the compiler until it is translated. One with device code beside the files that
// were named is meant to be translated by itself.
bool mayBeUsedAsItIs(const SourceTree& tree, FileId header) {
  if (!tree.reaches().settings[header].usesCuda) return true;
  return tree[header].path.starts_with("../") && tree.reaches().settings[header].libraryHeaders.empty() &&
         llvm::none_of(tree.withIncludes({header}), [&](FileId id) { return tree[id].summary.namesCuda; });
}

void refuseIncludesOf(Unit& unit, FileId header, const std::string& edited) {
  const SourceTree& tree = unit.tree();
  for (const FileId id : tree[header].includers) {
    if (tree[id].isExternal) continue;
    for (const DirectiveSummary& directive : tree[id].summary.directives) {
      if (directive.kind != DirectiveKind::Include || tree[id].includes[directive.item].file != header) continue;
      const Report report{
          "outside-header", Severity::Error,
          fmt::format("{} needs an edit to compute the same, but is not part of this translation", edited),
          "translate a folder that holds both, or add --with-includes", edited};
      unit.factsOf(id).reports.try_emplace({directive.offset, report.code}, report);
    }
  }
}

}  // namespace

void refuseOutsideEdits(Unit& unit) {
  const SourceTree& tree = unit.tree();
  for (const FileId edited : unit.editedFiles()) {
    if (!tree[edited].isExternal) continue;
    for (const FileId header : tree.withIncluders(edited)) {
      if (tree[header].isExternal && mayBeUsedAsItIs(tree, header)) refuseIncludesOf(unit, header, tree[edited].path);
    }
  }
}

}  // namespace hipshift
