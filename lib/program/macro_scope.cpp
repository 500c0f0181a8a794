#include "program/macro_scope.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>

#include "program/source_tree.h"

namespace hipshift {
namespace {

class ScopeFinder {
 public:
  ScopeFinder(const SourceTree& tree, const MacroSources& sources)
      : tree_(tree), sources_(sources), scopes_(tree.files().size()), atStart_(scopes_.size()) {}

  std::vector<MacroScope> run() && {
    findWhatFilesBring();
    for (const FileId id : llvm::reverse(tree_.graph().filesByRank())) walk(id);
    return std::move(scopes_);
  }

 private:
  [[nodiscard]] Truth broughtBy(FileId id, size_t item) const {
    const IncludeEdge& edge = tree_[id].includes[item];
    return edge.file ? scopes_[*edge.file].brings : sources_.by(id, tree_[id].summary.includes[item], edge);
  }

  void findWhatFilesBring() {
    for (const auto [file, scope] : llvm::zip(tree_.files(), scopes_)) {
      if (!file.summary.openIncludes.empty()) scope.brings = sources_.byOpenInclude;
    }
    // Files that include each other need more than one round.
    for (bool isNew = true; std::exchange(isNew, false);) {
      for (const FileId id : tree_.graph().filesByRank()) {
        for (const auto [item, edge] : llvm::enumerate(tree_[id].includes)) {
          const Truth brings =
              std::max(scopes_[id].brings, std::min(broughtBy(id, item), sources_.isRead(edge.branch)));
          isNew |= std::exchange(scopes_[id].brings, brings) != brings;
        }
      }
    }
  }

  void walk(FileId id) {
    const TreeFile& file = tree_[id];
    MacroScope& scope = scopes_[id];
    scope.atStart = atStart_[id].value_or(sources_.before(id));
    if (!atStart_[id] && scope.atStart == Truth::Maybe) scope.hiddenFrom = 0;
    if (!file.summary.openIncludes.empty() && sources_.byOpenInclude != Truth::No)
      scope.hiddenFrom = std::min(scope.hiddenFrom, file.summary.openIncludes.begin()->first);
    for (const auto [index, directive] : llvm::enumerate(file.summary.directives)) {
      if (directive.kind != DirectiveKind::Include) continue;
      const IncludeEdge& edge = file.includes[directive.item];
      const Truth isRead = sources_.isRead(edge.branch);
      const Truth sees = scope.byOrderAt(directive.offset);
      if (edge.file) {
        atStart_[*edge.file] = atStart_[*edge.file].value_or(sees) == sees ? sees : Truth::Maybe;
        if (scope.isHiddenAt(directive.offset)) scopes_[*edge.file].hiddenFrom = 0;
      }
      const Truth brought = broughtBy(id, directive.item);
      if (sees == Truth::Yes || std::min(brought, isRead) == Truth::No) continue;
      if (brought == Truth::Yes) {
        const uint32_t end = isRead == Truth::Yes ? UINT32_MAX : file.summary.offsetOf(file.summary.branchEnd(index));
        scope.defined.push_back({directive.offset + 1, end});
      }
      if (std::min(brought, isRead) == Truth::Maybe)
        scope.hiddenFrom = std::min(scope.hiddenFrom, directive.offset + 1);
    }
  }

  const SourceTree& tree_;
  const MacroSources& sources_;
  std::vector<MacroScope> scopes_;
  std::vector<std::optional<Truth>> atStart_;
};

}  // namespace

Truth MacroScope::byOrderAt(uint32_t offset) const {
  const auto range = std::ranges::upper_bound(defined, offset, {}, &ByteRange::end);
  return range != defined.end() && range->contains(offset) ? Truth::Yes : atStart;
}

std::string MacroScope::fingerprint() const {
  std::string text = fmt::format("{} {} {}", static_cast<int>(atStart), static_cast<int>(brings), hiddenFrom);
  for (const ByteRange& range : defined) text += fmt::format(" {}-{}", range.begin, range.end);
  return text;
}

std::vector<MacroScope> findScopes(const SourceTree& tree, const MacroSources& sources) {
  return ScopeFinder(tree, sources).run();
}

}  // namespace hipshift
