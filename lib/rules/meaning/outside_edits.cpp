// A header that is not part of the translation gets no edits. If it needs one and compiles without, it would silently
// compute something else. This is for those that use no CUDA; the rule on includes judges the others.
#include "ast/unit.h"
#include "rules/outside_header.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

void refuseIncludesOf(Unit& unit, FileId header, const std::string& edited) {
  const SourceTree& tree = unit.tree();
  for (const FileId id : tree[header].includers) {
    if (tree[id].isExternal) continue;
    for (const DirectiveSummary& directive : tree[id].summary.directives) {
      if (directive.kind != DirectiveKind::Include || tree[id].includes[directive.item].file != header) continue;
      const Report report = outsideHeaderNeedsEdit(edited);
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
      if (tree[header].isExternal && !tree.reaches().settings[header].usesCuda)
        refuseIncludesOf(unit, header, tree[edited].path);
    }
  }
}

}  // namespace hipshift
