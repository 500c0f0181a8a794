// A header that is not part of the translation gets no edits. If it needs one and compiles without, it would silently
// compute something else. This is for those that use no CUDA, and for edits that a translation of the header by itself
// would miss. The rule on includes judges the others.
#include <llvm/ADT/StringExtras.h>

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

// An edit in a macro or a template goes by how this unit uses that.
bool dependsOnUse(Unit& unit, FileId file, const Fix& fix) {
  const auto& directives = unit.tree()[file].summary.directives;
  const auto after = std::ranges::upper_bound(directives, fix.range.begin, {}, &DirectiveSummary::offset);
  if (after != directives.begin() && after[-1].kind == DirectiveKind::Define) {
    const auto lines = llvm::to_vector(llvm::split(unit.textOf({file, {after[-1].offset, fix.range.begin}}), '\n'));
    if (llvm::all_of(llvm::drop_end(lines), [](llvm::StringRef line) { return line.rtrim().ends_with("\\"); }))
      return true;
  }
  return llvm::any_of(unit.functions(), [&](const Function& function) {
    const clang::SourceRange range = function.declaration->getSourceRange();
    const auto body = function.isInstantiation ? unit.extentOf(range, range.getEnd()) : std::nullopt;
    return body && body->file == file && body->range.begin <= fix.range.begin && fix.range.end <= body->range.end;
  });
}

}  // namespace

void refuseOutsideEdits(Unit& unit) {
  const SourceTree& tree = unit.tree();
  for (const FileId edited : unit.editedFiles()) {
    if (!tree[edited].isExternal) continue;
    const bool isMissedAlone =
        llvm::any_of(unit.factsOf(edited).fixes, [&](const Fix& fix) { return dependsOnUse(unit, edited, fix); });
    for (const FileId header : tree.withIncluders(edited)) {
      if (tree[header].isExternal &&
          (!tree.reaches().settings[header].usesCuda || (isMissedAlone && namesToolkit(tree, header))))
        refuseIncludesOf(unit, header, tree[edited].path);
    }
  }
}

}  // namespace hipshift
