#include "program/source_tree.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "program/conditionals.h"
#include "program/suffixes.h"

namespace hipshift {
namespace {

// A .hip file, or one that includes HIP whatever the platform. Earlier output of hipshift is still CUDA in meaning.
bool isHandWrittenHip(const TreeFile& file) {
  if (sourceKindOf(file.path) == SourceKind::HipUnit) return true;
  bool includesHip = false;
  for (const auto& [include, edge] : llvm::zip(file.summary.includes, file.includes)) {
    if (include.path.starts_with("hipshift/")) return false;
    includesHip |= !edge.file && include.path.starts_with("hip/") && edge.branch.in(Build::Nvidia) == Truth::Yes;
  }
  return includesHip;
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

}  // namespace

Branch TreeFile::branchAt(uint32_t offset) const {
  const auto after = std::ranges::lower_bound(summary.directives, offset, {}, &DirectiveSummary::offset);
  return after == summary.directives.begin() ? Branch{} : directives[after - summary.directives.begin() - 1].after;
}

SourceTree::SourceTree(std::string root, std::vector<TreeFile> files, const Options& options)
    : root_(std::move(root)), files_(std::move(files)) {
  for (FileId id = 0; id < files_.size(); ++id) {
    for (const IncludeEdge& edge : files_[id].includes) {
      if (edge.file && *edge.file != id) files_[*edge.file].includers.push_back(id);
    }
  }
  indexNames();
  findPastingMacros();
  evaluateConditionals(*this, files_, options);
  markReached();
  chooseDialects(options);
}

std::span<const Site> SourceTree::lookUp(const SiteIndex& index, std::string_view name) {
  const auto found = index.find(name);
  return found == index.end() ? std::span<const Site>() : found->second;
}

void SourceTree::indexNames() {
  for (FileId id = 0; id < files_.size(); ++id) {
    const Summary& summary = files_[id].summary;
    for (uint32_t index = 0; index < summary.directives.size(); ++index) {
      const DirectiveSummary& directive = summary.directives[index];
      if (directive.kind == DirectiveKind::Define) macros_[summary.macros[directive.item].name].push_back({id, index});
      if (directive.kind == DirectiveKind::Undef) macros_[summary.conditions[directive.item]].push_back({id, index});
    }
    for (uint32_t index = 0; index < summary.names.size(); ++index)
      names_[summary.names[index].name].push_back({id, index});
  }
}

void SourceTree::findPastingMacros() {
  std::vector<std::string_view> pending;
  llvm::DenseMap<llvm::StringRef, std::vector<std::string_view>> users;
  const auto isWordCharacter = [](char character) { return llvm::isAlnum(character) || character == '_'; };
  for (const TreeFile& file : files_) {
    for (const Macro& macro : file.summary.macros) {
      llvm::StringRef rest = macro.body;
      if (rest.count("##") > rest.count("##__VA_ARGS__") + rest.count("## __VA_ARGS__")) pending.push_back(macro.name);
      while (!(rest = rest.drop_until(isWordCharacter)).empty()) {
        const llvm::StringRef word = rest.take_while(isWordCharacter);
        if (!llvm::isDigit(word[0]) && macros_.contains(word)) users[word].push_back(macro.name);
        rest = rest.drop_front(word.size());
      }
    }
  }
  while (!pending.empty()) {
    const std::string_view name = pending.back();
    pending.pop_back();
    if (pasting_.insert(name).second) llvm::append_range(pending, users[name]);
  }
}

std::vector<FileId> SourceTree::withIncludes(std::vector<FileId> files) const {
  return closure(std::move(files), files_.size(), [&](FileId id, auto visit) {
    for (const IncludeEdge& edge : files_[id].includes) {
      if (edge.file) visit(*edge.file);
    }
  });
}

std::vector<FileId> SourceTree::withIncluders(FileId file) const {
  return closure({file}, files_.size(),
                 [&](FileId id, auto visit) { std::ranges::for_each(files_[id].includers, visit); });
}

void SourceTree::markReached() {
  std::vector<FileId> roots;
  std::vector<FileId> cudaFiles;
  for (FileId id = 0; id < files_.size(); ++id) {
    TreeFile& file = files_[id];
    const SourceKind kind = sourceKindOf(file.path);
    file.reached = Branch::never();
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
    if (isHandWrittenHip(files_[id])) files_[id].reached.in(Build::Nvidia) = Truth::No;
  }
  spread(files_, roots, [&](FileId id) -> Branch& { return files_[id].reached; });
  for (const FileId id : withIncludes(cudaFiles)) files_[id].isCuda = true;
}

std::optional<NativeReason> SourceTree::findNativeReason(FileId root) const {
  const std::vector<FileId> program = withIncludes({root});
  if (std::ranges::all_of(program, [&](FileId id) { return files_[id].summary.waveEvidence.empty(); }))
    return std::nullopt;
  std::unordered_map<FileId, Branch> reached{{root, Branch{}}};
  const auto branchOf = [&](FileId id) -> Branch& { return reached.try_emplace(id, Branch::never()).first->second; };
  spread(files_, {root}, branchOf);
  for (const FileId id : program) {
    for (const WaveEvidence& evidence : files_[id].summary.waveEvidence) {
      if ((branchOf(id) & files_[id].branchAt(evidence.offset)).isAmdOnly()) return NativeReason{id, evidence};
    }
  }
  return std::nullopt;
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
    file.nativeReason = findNativeReason(id);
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
    if (file.reached.isAmdOnly() || isHandWrittenHip(file)) file.dialect = Dialect::Amd;
  }
}

}  // namespace hipshift
