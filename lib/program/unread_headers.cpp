#include "program/unread_headers.h"

#include <llvm/ADT/STLExtras.h>

#include "program/macro_sources.h"
#include "program/suffixes.h"

namespace hipshift {
namespace {

// As <mkl.h> under `#ifdef USE_MKL`. It is absent because this build does without it, not because the tree lacks a
// part.
bool isOptionalLibrary(const Include& include, const IncludeEdge& edge) {
  return include.isAngled && edge.branch.in(Build::AmdDevice) != Truth::Yes;
}

// A library of NVIDIA's that is not found has a finding of its own.
bool isUnread(const MacroGroup& group, const TreeFile& file, const Include& include, const IncludeEdge& edge) {
  return !edge.file && edge.library == nullptr && !edge.branch.isDead() &&
         sourceOf(group, file, include, edge) == MacroSource::Unseen;
}

// Hidden where an unread header may come first.
std::vector<MacroScope> findPossible(const SourceTree& tree, const MacroGroup& group) {
  const auto by = [&](FileId id, const Include& include, const IncludeEdge& edge) {
    return isUnread(group, tree[id], include, edge) ? Truth::Maybe : Truth::No;
  };
  return findScopes(tree, {[](FileId) { return Truth::No; }, by, [](const Branch&) { return Truth::Yes; }});
}

// Hidden where a CUDA file cannot do without one, and no header of the toolkit's may settle the matter.
std::vector<MacroScope> findCertain(const SourceTree& tree, const MacroGroup& group) {
  const auto before = [&](FileId id) {
    return tree[id].isCuda && isUnit(sourceKindOf(tree[id].path)) && !group.isGivenByNvcc ? Truth::No : Truth::Yes;
  };
  const auto by = [&](FileId id, const Include& include, const IncludeEdge& edge) {
    const MacroSource source = sourceOf(group, tree[id], include, edge);
    if (source == MacroSource::Toolkit || source == MacroSource::ToolkitUnderNvcc) return Truth::Yes;
    return isUnread(group, tree[id], include, edge) && !isOptionalLibrary(include, edge) ? Truth::Maybe : Truth::No;
  };
  return findScopes(tree, {before, by, [](const Branch&) { return Truth::Yes; }});
}

// As in `#ifndef CUDART_VERSION` before `#define CUDART_VERSION 0`.
bool suppliesMacro(const SourceTree& tree, const std::string& macro, const Site& condition) {
  const Summary& summary = tree[condition.file].summary;
  const std::optional<ByteRange> branch = branchWithout(macro, summary, condition.index);
  return branch && llvm::any_of(tree.macroSites(macro), [&](const Site& site) {
           return site.file == condition.file && branch->contains(summary.offsetOf(site.index));
         });
}

}  // namespace

void findOpenTests(const SourceTree& tree, const std::string& macro, const MacroConditions& conditions,
                   const GroupScopes& scopes, std::vector<TreeFile>& files) {
  const MacroGroup& group = *macroGroupOf(macro);
  if (group.isToldByGuard) return;
  const std::vector<MacroScope> possible = findPossible(tree, group);
  const std::vector<MacroScope> certain = group.signs.empty() ? findCertain(tree, group) : std::vector<MacroScope>();
  std::set<FileId> testers;
  for (const Site& site : llvm::concat<const Site>(conditions.direct, conditions.indirect)) {
    const uint32_t offset = tree[site.file].summary.offsetOf(site.index);
    if (!possible[site.file].isHiddenAt(offset) || scopes.assumedIn(site.file).at(offset) == Truth::Yes) continue;
    const auto& macros = files[site.file].macroTests.macros;
    const auto followed = macros.find(macro);
    if (followed != macros.end() && followed->second.isTranslated) continue;
    // The program's own definition settles later tests. Where ROCm has no such header, it is a copy of a constant.
    const bool isRedefined = followed != macros.end() && followed->second.isRedefined;
    if (suppliesMacro(tree, macro, site) ? group.hipGuard.empty() : isRedefined) continue;
    const bool isCertain = group.signs.empty() && certain[site.file].isHiddenAt(offset);
    files[site.file].macroTests.openTests.emplace(site.index, OpenTest{macro, isCertain});
    if (!isCertain) testers.insert(site.file);
  }
  for (const FileId id : tree.meeting(testers)) {
    const TreeFile& file = tree[id];
    if (file.summary.origin == Origin::Translated) continue;
    for (const auto [index, directive] : llvm::enumerate(file.summary.directives)) {
      if (directive.kind != DirectiveKind::Include || scopes.assumedIn(id).at(directive.offset) == Truth::Yes) continue;
      const IncludeEdge& edge = file.includes[directive.item];
      // A header outside the translation cannot hold a mark itself.
      const bool hidesOne = edge.file && tree[*edge.file].isExternal && possible[*edge.file].brings == Truth::Maybe;
      if (hidesOne || isUnread(group, file, file.summary.includes[directive.item], edge))
        files[id].macroTests.unreadHeaders.insert(index);
    }
  }
}

}  // namespace hipshift
