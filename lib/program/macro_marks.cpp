#include "program/macro_marks.h"

#include "program/source_tree.h"
#include "program/suffixes.h"

namespace hipshift {
namespace {

Truth isReadOnNvidia(const Branch& branch) {
  if (branch.in(Build::Nvidia) == Truth::Yes) return Truth::Yes;
  return branch.in(Build::Nvidia) == Truth::No && branch.isDead() ? Truth::No : Truth::Maybe;
}

Truth isReadEverywhere(const Branch& branch) {
  const bool isSure = branch.in(Build::AnyAmd) == Truth::Yes;
  return isSure ? isReadOnNvidia(branch) : std::min(isReadOnNvidia(branch), Truth::Maybe);
}

}  // namespace

GroupScopes::GroupScopes(const SourceTree& tree, const MacroGroup& group) : tree_(tree), group_(group) {
  for (const TreeFile& file : tree.files())
    isInHostUnit_.push_back(static_cast<uint8_t>(isUnit(sourceKindOf(file.path)) && !file.isCuda));
  tree.graph().gatherFromIncluders(isInHostUnit_, [](uint8_t& total, uint8_t other) { total |= other; });
  const auto scopesIf = [&](Truth unknown, Truth (*isRead)(const Branch&)) {
    const auto byInclude = [&](FileId id, const Include& include, const IncludeEdge& edge) {
      const MacroSource source = sourceOf(group, tree[id], include, edge);
      return source == MacroSource::Output ? unknown : by(id, source);
    };
    return findScopes(tree, {[&](FileId id) { return before(id, unknown); }, byInclude, isRead, Truth::Maybe});
  };
  sure_ = scopesIf(Truth::Maybe, isReadEverywhere);
  assumed_ = scopesIf(Truth::Yes, isReadOnNvidia);
}

Truth GroupScopes::before(FileId id, Truth unknown) const {
  const TreeFile& file = tree_[id];
  if (!isUnit(sourceKindOf(file.path)) || file.isHandWrittenHip || file.summary.origin == Origin::Translated)
    return unknown;
  return file.isCuda && group_.isGivenByNvcc ? Truth::Yes : Truth::No;
}

Truth GroupScopes::by(FileId id, MacroSource source) const {
  if (source == MacroSource::ToolkitUnderNvcc) {
    if (!tree_[id].isCuda) return Truth::No;
    return isInHostUnit_[id] != 0 ? Truth::Maybe : Truth::Yes;
  }
  if (source == MacroSource::Toolkit) return Truth::Yes;
  // Such a test is refused; see unread_headers.h.
  if (source == MacroSource::Unseen && !group_.isToldByGuard) return Truth::No;
  return source != MacroSource::None && byGuard(source) ? Truth::Maybe : Truth::No;
}

// A header that the translation does not see, and that compiles for AMD, includes ROCm's headers in place of CUDA's.
// The driver's macros have the runtime's guard, which says nothing about <cuda.h>.
std::optional<MarkCondition> GroupScopes::byGuard(MacroSource source) const {
  const bool isDrivers = &group_ == macroGroupOf("CUDA_VERSION");
  if (group_.hipGuard.empty() || (isDrivers && source == MacroSource::Unseen)) return std::nullopt;
  return MarkCondition::ByRocmsGuard;
}

MacroAnswer GroupScopes::answerAt(FileId id, uint32_t offset) const {
  if (sure_[id].at(offset) == Truth::Yes) return MacroAnswer::Yes;
  const Truth isDefined = assumed_[id].at(offset);
  if (isDefined == Truth::Maybe) return MacroAnswer::ByMark;
  return isDefined == Truth::Yes ? MacroAnswer::Assumed : MacroAnswer::No;
}

std::optional<MarkCondition> GroupScopes::markAfter(FileId id, size_t directive) const {
  const TreeFile& file = tree_[id];
  const DirectiveSummary& summary = file.summary.directives[directive];
  if (isReadOnNvidia(file.directives[directive].own) == Truth::No) return std::nullopt;
  if (file.summary.openIncludes.contains(summary.offset)) return byGuard(MacroSource::Unseen);
  if (summary.kind != DirectiveKind::Include) return std::nullopt;
  const IncludeEdge& edge = file.includes[summary.item];
  if (edge.file) {
    // A header outside the translation cannot hold a mark itself.
    const Truth brings = tree_[*edge.file].isExternal ? assumed_[*edge.file].brings : Truth::No;
    if (brings == Truth::Maybe) return byGuard(MacroSource::Unseen);
    return brings == Truth::Yes ? std::optional(MarkCondition::Always) : std::nullopt;
  }
  const MacroSource source = sourceOf(group_, file, file.summary.includes[summary.item], edge);
  const Truth brings = by(id, source);
  if (brings != Truth::Maybe) return brings == Truth::Yes ? std::optional(MarkCondition::Always) : std::nullopt;
  return source == MacroSource::ToolkitUnderNvcc ? MarkCondition::UnderNvcc : MarkCondition::ByRocmsGuard;
}

std::map<uint32_t, MarkCondition> GroupScopes::marksIn(FileId id) const {
  const TreeFile& file = tree_[id];
  std::map<uint32_t, MarkCondition> marks;
  if (file.isRoot && before(id, Truth::Maybe) == Truth::Yes) marks[MacroMarks::kAtStart] = MarkCondition::Always;
  if (file.isRoot && !isUnit(sourceKindOf(file.path)) && byGuard(MacroSource::Unseen))
    marks[MacroMarks::kAtStart] = MarkCondition::ByRocmsGuard;
  for (uint32_t index = 0; index < file.directives.size(); ++index) {
    const std::optional<MarkCondition> mark = markAfter(id, index);
    if (!mark || sure_[id].at(file.summary.directives[index].offset) == Truth::Yes) continue;
    // One mark serves a row of includes, as no file of the tree is read between them.
    if (index > 0 && !file.summary.directives[index - 1].precedesCode && marks.contains(index - 1) &&
        (marks[index - 1] == *mark || *mark == MarkCondition::Always))
      marks.erase(index - 1);
    marks[index] = *mark;
  }
  return marks;
}

}  // namespace hipshift
