#include "tree/tree_loader.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <set>

#include "program/expansions.h"
#include "program/suffixes.h"
#include "support/compat_headers.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "tree/include_search.h"
#include "tree/source_text.h"
#include "tree/workers.h"

namespace hipshift {
namespace {

bool isLeftOut(const std::string& path, const Request& request) {
  return (request.replacements.contains(path) && isUnit(sourceKindOf(path))) ||
         (isWithin(path, request.root) && targetsFor(relativePath(path, request.root), request).empty());
}

// What earlier loads have learnt about each `#include MACRO`, whose macros may come from any header.
struct Computed {
  std::map<std::string, ComputedIncludes> certain;  // by the includer's path
  std::set<std::string> possible;                   // headers of which the build's flags choose one
};

class Loader {
 public:
  Loader(const Request& request, const Listing& listing, const MappingTable& mappings, Computed& computed)
      : request_(request), listing_(listing), mappings_(mappings), computed_(computed), search_(request, listing) {
    const std::set<std::string_view> named(request.sources.begin(), request.sources.end());
    for (const std::string& path : listing.files) {
      if ((named.contains(path) || sourceKindOf(path) != SourceKind::None) && !isLeftOut(path, request)) idOf(path);
    }
    for (const auto& [cuda, hip] : request.replacements) {
      for (const std::string& path : {cuda, hip}) {
        if (!stampOf(path)) throw Error(fmt::format("cannot replace {} with {}: there is no file {}", cuda, hip, path));
      }
      const bool canBeMirrored = isWithin(hip, request.root) || request.reach == IncludeReach::Everywhere;
      if (isListed(cuda) && canBeMirrored && !isLeftOut(hip, request)) idOf(hip);
    }
    startingPoints_ = files_.size();
    for (const std::string& path : computed.possible) idOf(path);
  }

  LoadedTree run() {
    // Each round reads the files that the last one found included.
    for (size_t done = 0; done < files_.size();) {
      const size_t count = files_.size() - done;
      std::vector<Found> found(count);
      forEachInParallel(count, request_.workers, [&](size_t index) {
        found[index] = workingOn(paths_[done + index], [&] { return read(done + index); });
      });
      for (Found& each : found) link(static_cast<FileId>(done++), each);
    }
    const std::string root = chooseRoot();
    for (FileId id = 0; id < files_.size(); ++id) {
      const std::string& path = paths_[id];
      files_[id].outputPath = files_[id].path = relativePath(path, root);
      files_[id].isExternal = id >= startingPoints_ && !comesAlong(path, root);
    }
    result_.staysWithinListing = std::ranges::all_of(
        files_, [&](const TreeFile& file) { return !file.isExternal && isListed(joinPaths(root, file.path)); });
    if (!request_.keepsNames) nameOutputs();
    for (auto& [id, problem] : result_.problems) problem.file = files_[id].path;
    for (TreeFile& file : files_) {
      for (const auto [include, edge] : llvm::zip(file.summary.includes, file.includes))
        edge.isSystems = request_.reach == IncludeReach::Everywhere && include.isAngled && !edge.file;
    }
    result_.tree = std::make_unique<SourceTree>(root, std::move(files_), request_.options);
    return std::move(result_);
  }

  [[nodiscard]] bool hasLeftListing() const { return search_.hasLeftListing(); }

  // Whether there is more to load. A toolkit's header and a .cu file get other names, which is left to the rules.
  bool resolveComputedIncludes(const SourceTree& tree) {
    bool hasLearnt = false;
    for (FileId id = 0; id < tree.files().size(); ++id) {
      for (const auto& [offset, operands] : tree[id].summary.openIncludes) {
        const SourceFile text({}, operands);
        const std::vector<Include> names = expandInclude(text.code(), Program(tree, id), request_.options.defines);
        for (const Include& name : names) {
          const Entry* mapped = mappings_.findHeader(name.path, situation());
          const auto path = name.path.ends_with(".cu") ? std::nullopt : search_.find(name, paths_[id], mapped);
          if (path && names.size() == 1) hasLearnt |= computed_.certain[paths_[id]].emplace(offset, name).second;
          if (path && !ids_.contains(*path)) hasLearnt |= computed_.possible.insert(*path).second;
        }
      }
    }
    return hasLearnt;
  }

 private:
  struct Found {
    std::vector<std::optional<std::string>> includes;
    std::optional<Report> problem;
  };

  [[nodiscard]] Situation situation() const { return {Dialect::Warp32, request_.options.torch, request_.options.rocm}; }

  [[nodiscard]] bool isListed(const std::string& path) const {
    return std::ranges::binary_search(listing_.files, path);
  }

  // Whether a file that is only included gets an output.
  [[nodiscard]] bool comesAlong(const std::string& path, const std::string& root) const {
    return request_.reach != IncludeReach::None && isWithin(path, root) && !isLeftOut(path, request_) &&
           !leavesTree(path, request_);
  }

  FileId idOf(const std::string& path) {
    const auto [known, isNew] = ids_.try_emplace(path, static_cast<FileId>(files_.size()));
    if (isNew) {
      files_.emplace_back();
      paths_.push_back(path);
    }
    return known->second;
  }

  Found read(size_t id) {
    TreeFile& file = files_[id];
    SourceText source = readSource(paths_[id], request_);
    file.contentHash = contentHash(source.text);
    const SourceFile tokens(paths_[id], std::move(source.text));
    if (auto problem = findDeepNesting(tokens)) return {.problem = std::move(problem)};
    const auto computed = computed_.certain.find(paths_[id]);
    file.summary =
        summarize(tokens, mappings_, computed != computed_.certain.end() ? computed->second : ComputedIncludes());
    Found found{.problem = std::move(source.problem)};
    for (const Include& include : file.summary.includes) {
      const Entry* header = mappings_.findHeader(include.path, situation());
      const auto& path = found.includes.emplace_back(search_.find(include, paths_[id], header));
      file.includes.push_back({.library = header != nullptr && !path ? header->library : nullptr,
                               .isOnlyNvidias = header != nullptr && !path && header->isOnlyNvidias()});
    }
    return found;
  }

  void link(FileId id, Found& found) {
    for (size_t index = 0; index < found.includes.size(); ++index) {
      if (!found.includes[index]) continue;
      const FileId target = idOf(*found.includes[index]);
      files_[id].includes[index].file = target;
    }
    if (found.problem) addProblem(id, std::move(*found.problem));
  }

  void addProblem(FileId id, Report report) {
    result_.problems.emplace(id, findingAt(SourceFile({}, {}), 0, std::move(report)));
  }

  [[nodiscard]] std::string chooseRoot() const {
    std::string root = request_.root;
    if (request_.reach != IncludeReach::Everywhere) return root;
    for (const std::string& path : paths_) root = commonFolder(root, parentOf(path));
    return root;
  }

  void nameOutputs() {
    std::set<std::string> taken;
    for (const TreeFile& file : files_) taken.insert(file.path);
    for (FileId id = 0; id < files_.size(); ++id) {
      TreeFile& file = files_[id];
      if (file.isExternal || sourceKindOf(file.path) != SourceKind::CudaUnit) continue;
      const std::string usual = file.path.substr(0, file.path.size() - 2) + "hip";
      file.outputPath = usual;
      for (std::string longer = file.path; !taken.insert(file.outputPath).second;) file.outputPath = longer += ".hip";
      if (file.outputPath == usual) continue;
      addProblem(id,
                 {"output-name", Severity::Warning,
                  fmt::format("{} is another file of the tree, so this one becomes {}", usual, file.outputPath),
                  "build only one of the two; if that file is a hand-written port of this one, say so with --replace"});
    }
  }

  const Request& request_;
  const Listing& listing_;
  const MappingTable& mappings_;
  Computed& computed_;
  IncludeSearch search_;
  std::vector<TreeFile> files_;
  std::vector<std::string> paths_;  // absolute
  std::unordered_map<std::string, FileId> ids_;
  size_t startingPoints_ = 0;
  LoadedTree result_;
};

}  // namespace

LoadedTree loadTree(const Request& request, const Listing& listing, const MappingTable& mappings) {
  for (Computed computed;;) {
    Loader loader(request, listing, mappings, computed);
    LoadedTree loaded = loader.run();
    if (loader.resolveComputedIncludes(*loaded.tree)) continue;
    loaded.staysWithinListing &= !loader.hasLeftListing();
    return loaded;
  }
}

}  // namespace hipshift
