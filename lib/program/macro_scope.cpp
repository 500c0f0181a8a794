#include "program/macro_scope.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include "program/source_tree.h"

namespace hipshift {

void forEachInclude(const TreeFile& file,
                    llvm::function_ref<void(uint32_t, const Include&, const IncludeEdge&)> visit) {
  for (const DirectiveSummary& directive : file.summary.directives) {
    if (directive.kind == DirectiveKind::Include)
      visit(directive.offset, file.summary.includes[directive.item], file.includes[directive.item]);
  }
}

bool isSystemHeader(const Include& include, const IncludeEdge& edge) {
  const llvm::StringRef path = include.path;
  return edge.isSystems || !path.contains('.') || path.starts_with("sys/") ||
         llvm::is_contained(
             {"assert.h", "ctype.h", "errno.h", "float.h", "inttypes.h", "limits.h", "math.h", "omp.h", "stdarg.h",
              "stdbool.h", "stddef.h", "stdint.h", "stdio.h", "stdlib.h", "string.h", "time.h", "unistd.h"},
             path);
}

std::vector<MacroScope> findScopes(const SourceTree& tree, const MacroSources& sources) {
  std::vector<Truth> brings(tree.files().size(), Truth::No);
  for (const auto [file, own] : llvm::zip(tree.files(), brings)) {
    if (!file.summary.openIncludes.empty()) own = sources.byOpenInclude;
  }
  const auto defines = [&](const TreeFile& file, const Include& include, const IncludeEdge& edge) {
    return sources.by(file, include, edge, edge.file ? brings[*edge.file] : Truth::No);
  };
  // Files that include each other need more than one round.
  for (bool isNew = true; std::exchange(isNew, false);) {
    for (const FileId id : tree.graph().filesByRank()) {
      for (const auto& [include, edge] : llvm::zip(tree[id].summary.includes, tree[id].includes)) {
        const Truth brought = std::max(brings[id], defines(tree[id], include, edge));
        isNew |= std::exchange(brings[id], brought) != brought;
      }
    }
  }

  std::vector<MacroScope> scopes(brings.size());
  std::vector<std::optional<Truth>> atStart(brings.size());
  for (const FileId id : llvm::reverse(tree.graph().filesByRank())) {
    MacroScope& scope = scopes[id];
    const auto note = [&](uint32_t offset, Truth isDefined) {
      if (isDefined == Truth::Yes) scope.from = std::min(scope.from, offset);
      if (isDefined == Truth::Maybe) scope.hiddenFrom = std::min(scope.hiddenFrom, offset);
    };
    scope.atStart = atStart[id].value_or(sources.before(tree[id]));
    if (!atStart[id] && scope.atStart == Truth::Maybe) scope.hiddenFrom = 0;
    for (const uint32_t offset : llvm::make_first_range(tree[id].summary.openIncludes))
      note(offset, sources.byOpenInclude);
    forEachInclude(tree[id], [&](uint32_t offset, const Include& include, const IncludeEdge& edge) {
      if (edge.file) {
        const Truth sees = scope.byOrderAt(offset);
        atStart[*edge.file] = atStart[*edge.file].value_or(sees) == sees ? sees : Truth::Maybe;
        if (scope.isHiddenAt(offset)) scopes[*edge.file].hiddenFrom = 0;
      }
      note(offset, defines(tree[id], include, edge));
    });
  }
  return scopes;
}

}  // namespace hipshift
