#include "program/source_tree.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "program/conditionals.h"
#include "program/macro_users.h"
#include "program/port_widths.h"
#include "program/run_time_units.h"
#include "program/suffixes.h"

namespace hipshift {
namespace {

// Output says so in a comment. Without one, it is a .hip file, or one that includes HIP on every platform and none of
// the compat headers.
bool isHandWrittenHip(const TreeFile& file) {
  if (file.summary.origin != Origin::Unstated) return file.summary.origin == Origin::HandWritten;
  if (sourceKindOf(file.path) == SourceKind::HipUnit) return true;
  bool includesHip = false;
  for (const auto& [include, edge] : llvm::zip(file.summary.includes, file.includes)) {
    if (include.path.starts_with("hipshift/")) return false;
    includesHip |= !edge.file && include.path.starts_with("hip/") && edge.branch.in(Build::Nvidia) == Truth::Yes;
  }
  return includesHip;
}

IncludeGraph::Edges edgesOf(const std::vector<TreeFile>& files) {
  IncludeGraph::Edges edges(files.size());
  for (FileId id = 0; id < files.size(); ++id) {
    for (const IncludeEdge& edge : files[id].includes) {
      if (edge.file) edges[id].push_back(*edge.file);
    }
  }
  return edges;
}

template <class Neighbours>
std::vector<FileId> closure(std::vector<FileId> files, size_t treeSize, Neighbours forEachNeighbour) {
  std::vector<bool> seen(treeSize);
  for (const FileId id : files) seen[id] = true;
  for (size_t next = 0; next < files.size(); ++next) {
    forEachNeighbour(files[next], [&](FileId id) {
      if (!seen[id]) files.push_back(id);
      seen[id] = true;
    });
  }
  return files;
}

// Spreads who compiles a file along its includes, until nothing changes.
template <class BranchOf>
void spread(const std::vector<TreeFile>& files, std::vector<FileId> pending, BranchOf branchOf) {
  while (!pending.empty()) {
    const FileId id = pending.back();
    pending.pop_back();
    for (const IncludeEdge& edge : files[id].includes) {
      if (!edge.file) continue;
      const Branch through = branchOf(id) & edge.branch;
      Branch& reached = branchOf(*edge.file);
      if ((reached | through) == reached) continue;
      reached = reached | through;
      pending.push_back(*edge.file);
    }
  }
}

std::optional<NativeReason> findNativeReason(const SourceTree& tree, FileId root) {
  std::unordered_map<FileId, Branch> reached{{root, Branch{}}};
  const auto branchOf = [&](FileId id) -> Branch& { return reached.try_emplace(id, Branch::never()).first->second; };
  spread(tree.files(), {root}, branchOf);
  return findWaveEvidence(tree, tree.withIncludes({root}), [&](FileId id, uint32_t offset) {
    return (branchOf(id) & tree[id].branchAt(offset)).isAmdOnly();
  });
}

}  // namespace

Branch TreeFile::branchAt(uint32_t offset) const {
  const auto after = std::ranges::lower_bound(summary.directives, offset, {}, &DirectiveSummary::offset);
  return after == summary.directives.begin() ? Branch{} : directives[after - summary.directives.begin() - 1].after;
}

SourceTree::SourceTree(std::string root, std::vector<TreeFile> files, const Options& options)
    : root_(std::move(root)), files_(std::move(files)), graph_(edgesOf(files_)) {
  findIncluders();
  indexNames();
  if (isDeviceByDefault(*this)) {
    for (TreeFile& file : files_) file.summary.hasDeviceCode = true;
  }
  const MacroUsers users(*this);
  findPastingMacros(users);
  evaluateConditionals(*this, files_, options);
  markReached();
  findMacroTests(*this, users, files_);
  findNativeReasons();
  chooseDialects(options);
  for (const auto [file, numbering] : llvm::zip(files_, chooseNumbering(*this))) file.numbering = numbering;
  parsePlan_ = planParses(*this, options);
  reaches_ = gatherReaches(*this);
}

std::span<const Site> SourceTree::lookUp(const SiteIndex& index, std::string_view name) {
  const auto found = index.find(name);
  return found == index.end() ? std::span<const Site>() : found->second;
}

void SourceTree::findIncluders() {
  for (FileId id = 0; id < files_.size(); ++id) {
    files_[id].includers = graph_.includersOf(id);
    files_[id].isFragment = !files_[id].includers.empty();
  }
  for (const TreeFile& file : files_) {
    for (const auto& [include, edge] : llvm::zip(file.summary.includes, file.includes)) {
      if (edge.file && !include.isNested) files_[*edge.file].isFragment = false;
    }
  }
}

void SourceTree::indexNames() {
  for (const FileId id : graph_.filesByRank()) {
    const Rank rank = graph_.rankOf(id);
    const Summary& summary = files_[id].summary;
    for (uint32_t index = 0; index < summary.directives.size(); ++index) {
      const DirectiveSummary& directive = summary.directives[index];
      if (directive.kind == DirectiveKind::Define)
        macros_[summary.macros[directive.item].name].push_back({rank, id, index});
      if (directive.kind == DirectiveKind::Undef)
        macros_[summary.conditions[directive.item]].push_back({rank, id, index});
    }
    for (uint32_t index = 0; index < summary.declarations.size(); ++index)
      declarations_[summary.declarations[index].name].push_back({rank, id, index});
    for (uint32_t index = 0; index < summary.aliases.size(); ++index)
      aliases_[summary.aliases[index].name].push_back({rank, id, index});
    for (uint32_t index = 0; index < summary.usedNamespaces.size(); ++index)
      usedNamespaces_.push_back({rank, id, index});
  }
}

void SourceTree::findPastingMacros(const MacroUsers& users) {
  std::vector<std::string_view> pasting;
  for (const TreeFile& file : files_) {
    for (const Macro& macro : file.summary.macros) {
      const llvm::StringRef body = macro.body;
      if (body.count("##") > body.count("##__VA_ARGS__") + body.count("## __VA_ARGS__")) pasting.push_back(macro.name);
    }
  }
  pasting_ = users.leadingTo(std::move(pasting));
}

std::vector<FileId> SourceTree::withIncludes(std::vector<FileId> files) const {
  return closure(std::move(files), files_.size(), [&](FileId id, auto visit) {
    for (const IncludeEdge& edge : files_[id].includes) {
      if (edge.file) visit(*edge.file);
    }
  });
}

std::set<FileId> SourceTree::meeting(const std::set<FileId>& files) const {
  const std::vector<FileId> found = withIncludes(withIncluders(std::vector(files.begin(), files.end())));
  return {found.begin(), found.end()};
}

std::vector<FileId> SourceTree::withIncluders(std::vector<FileId> files) const {
  return closure(std::move(files), files_.size(),
                 [&](FileId id, auto visit) { std::ranges::for_each(files_[id].includers, visit); });
}

void SourceTree::markReached() {
  std::vector<FileId> roots;
  std::vector<FileId> cudaFiles;
  for (FileId id = 0; id < files_.size(); ++id) {
    TreeFile& file = files_[id];
    const SourceKind kind = sourceKindOf(file.path);
    file.reached = Branch::never();
    file.isHandWrittenHip = isHandWrittenHip(file);
    if (file.includers.empty() || isUnit(kind)) roots.push_back(id);
    if (file.summary.hasDeviceCode || kind == SourceKind::CudaUnit || kind == SourceKind::HipUnit ||
        kind == SourceKind::CudaHeader) {
      cudaFiles.push_back(id);
    }
  }
  // Headers that only include each other are roots too.
  std::vector<bool> underRoot(files_.size());
  for (const FileId id : withIncludes(roots)) underRoot[id] = true;
  for (FileId id = 0; id < files_.size(); ++id) {
    if (!underRoot[id]) roots.push_back(id);
  }
  for (const FileId id : roots) {
    files_[id].isRoot = true;
    files_[id].reached = Branch{};
    if (files_[id].isHandWrittenHip) files_[id].reached.in(Build::Nvidia) = Truth::No;
  }
  spread(files_, roots, [&](FileId id) -> Branch& { return files_[id].reached; });
  for (const FileId id : withIncludes(cudaFiles)) files_[id].isCuda = true;
}

void SourceTree::findNativeReasons() {
  // Evidence counts only behind a branch that NVIDIA builds may skip, so most programs need no closer look.
  struct Signs {
    bool hasEvidence = false;
    bool hasAmdBranch = false;
  };
  std::vector<Signs> signs;
  for (const TreeFile& file : files_) {
    const auto skipsNvidia = [](const DirectiveState& state) { return state.after.isAmdOnly(); };
    signs.push_back(
        {!file.summary.waveSigns.evidence.empty() ||
             std::ranges::any_of(file.summary.waveSigns.definitions,
                                 [](const ShortDefinition& value) { return value.mayBeWide || value.isTwo; }),
         std::ranges::any_of(file.directives, skipsNvidia)});
  }
  graph_.gatherFromIncludes(signs, [](Signs& total, const Signs& other) {
    total = {total.hasEvidence || other.hasEvidence, total.hasAmdBranch || other.hasAmdBranch};
  });
  for (FileId id = 0; id < files_.size(); ++id) {
    TreeFile& file = files_[id];
    if (file.isRoot && !file.reached.isAmdOnly() && signs[id].hasEvidence && signs[id].hasAmdBranch)
      file.nativeReason = findNativeReason(*this, id);
  }
}

// A header takes whole waves only if no program with 32-lane device code includes it.
void SourceTree::chooseDialects(const Options& options) {
  std::vector<FileId> nativeRoots;
  std::vector<FileId> hipRoots;
  std::vector<FileId> narrowRoots;
  for (FileId id = 0; id < files_.size(); ++id) {
    TreeFile& file = files_[id];
    if (!file.isRoot) continue;
    if (file.reached.isAmdOnly()) {
      hipRoots.push_back(id);
      continue;
    }
    if (options.warp == WarpChoice::Native || (options.warp == WarpChoice::Automatic && file.nativeReason)) {
      nativeRoots.push_back(id);
    } else if (file.isCuda) {
      narrowRoots.push_back(id);
    }
  }
  hasNativeProgram_ = !nativeRoots.empty();
  for (const FileId id : withIncludes(hipRoots)) files_[id].servesWholeWaves = true;
  for (const FileId id : withIncludes(nativeRoots)) {
    files_[id].servesWholeWaves = true;
    files_[id].dialect = Dialect::Native;
  }
  for (const FileId id : withIncludes(narrowRoots)) files_[id].dialect = Dialect::Warp32;
  for (TreeFile& file : files_) {
    if (file.reached.isAmdOnly() || file.isHandWrittenHip) file.dialect = Dialect::Amd;
  }
}

}  // namespace hipshift
