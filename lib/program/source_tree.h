// The summaries of all files, and what follows from their includes: who compiles each branch, and how.
//
// A root is a file that no other includes, or any .cu, .hip, .cpp or .c. A program is a root with its includes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "mapping/entry.h"
#include "program/branch.h"
#include "program/include_graph.h"
#include "program/macro_tests.h"
#include "program/parse_plan.h"
#include "program/reach.h"
#include "program/summary.h"
#include "support/options.h"

namespace hipshift {

// A file's text, as the rules see it.
using TextReader = std::function<std::string(FileId)>;

struct IncludeEdge {
  std::optional<FileId> file;        // if it is the user's
  const Library* library = nullptr;  // if it is a toolkit's
  Branch branch;
  bool isOnlyNvidias = false;  // a toolkit's header that ROCm has nothing for
  bool isSystems = false;      // not found, although all of the build's folders were searched
};

struct DirectiveState {
  Branch own;    // who reads the directive
  Branch after;  // of the code that follows the directive
  // In a condition: it tests for NVIDIA before a branch of the tree's own port, so it must stay false.
  bool yieldsToPort = false;
};

// Why a program keeps whole waves.
struct NativeReason {
  FileId file = 0;
  WaveEvidence evidence;
};

struct TreeFile {
  std::string path;         // relative to the tree's root
  std::string outputPath;   // relative to the output's root
  bool isExternal = false;  // read for what it declares, but not translated
  std::string contentHash;
  Summary summary;
  std::vector<IncludeEdge> includes;  // one for each of the summary's

  // The rest is filled by SourceTree.
  std::vector<FileId> includers;
  std::vector<DirectiveState> directives;
  std::vector<std::string> portFlags;  // the macros such as USE_ROCM that its conditions test
  Branch reached;                      // through any chain of includes
  Dialect dialect = Dialect::Warp32;
  std::optional<NativeReason> nativeReason;
  bool isRoot = false;
  bool isFragment = false;        // only ever included inside braces
  bool isHandWrittenHip = false;  // by its own text; a CUDA header that only such files include is not
  bool isCuda = false;            // nvcc compiles it, in some program
  bool servesWholeWaves = false;  // some program that includes it has native waves
  Numbering numbering;
  MacroScope cudaVersion;
  MacroTests macroTests;

  // The branch that a place stands in, within this file.
  [[nodiscard]] Branch branchAt(uint32_t offset) const;
};

// Where in the tree a macro is defined or undefined, or a name declared. Lists of them are sorted by rank, then by
// index.
struct Site {
  Rank rank = 0;
  FileId file = 0;
  uint32_t index = 0;  // into one of the summary's lists
};

class SourceTree {
 public:
  // `root` is the tree's folder. Each file comes with its paths, hash, summary and resolved includes.
  SourceTree(std::string root, std::vector<TreeFile> files, const Options& options);
  SourceTree(const SourceTree&) = delete;
  SourceTree& operator=(const SourceTree&) = delete;
  ~SourceTree() = default;

  [[nodiscard]] const std::string& root() const { return root_; }
  [[nodiscard]] const std::vector<TreeFile>& files() const { return files_; }
  [[nodiscard]] const TreeFile& operator[](FileId id) const { return files_[id]; }
  [[nodiscard]] const IncludeGraph& graph() const { return graph_; }
  [[nodiscard]] const Reaches& reaches() const { return reaches_; }
  [[nodiscard]] std::span<const Site> macroSites(std::string_view name) const { return lookUp(macros_, name); }
  [[nodiscard]] std::span<const Site> declarationSites(std::string_view name) const {
    return lookUp(declarations_, name);
  }
  [[nodiscard]] std::span<const Site> aliasSites(std::string_view name) const { return lookUp(aliases_, name); }
  [[nodiscard]] std::span<const Site> usedNamespaceSites() const { return usedNamespaces_; }
  [[nodiscard]] const ParsePlan& parsePlan() const { return parsePlan_; }

  // The files themselves first, then all that they include.
  [[nodiscard]] std::vector<FileId> withIncludes(std::vector<FileId> files) const;
  // The file itself first, then all that include it.
  [[nodiscard]] std::vector<FileId> withIncluders(std::vector<FileId> files) const;
  [[nodiscard]] std::vector<FileId> withIncluders(FileId file) const { return withIncluders(std::vector{file}); }
  // The files that share a unit with one of these.
  [[nodiscard]] std::set<FileId> meeting(const std::set<FileId>& files) const;
  // Whether expanding a macro of this name can paste tokens.
  [[nodiscard]] bool mayPaste(std::string_view macro) const { return !pasting_.empty() && pasting_.contains(macro); }
  [[nodiscard]] bool hasNativeProgram() const { return hasNativeProgram_; }

 private:
  using SiteIndex = std::unordered_map<std::string_view, std::vector<Site>>;
  static std::span<const Site> lookUp(const SiteIndex& index, std::string_view name);
  void findIncluders();
  void indexNames();
  void findPastingMacros(const MacroUsers& users);
  void markReached();
  void findNativeReasons();
  void chooseDialects(const Options& options);

  std::string root_;
  std::vector<TreeFile> files_;
  IncludeGraph graph_;
  ParsePlan parsePlan_;
  Reaches reaches_;
  SiteIndex macros_;
  SiteIndex declarations_;
  SiteIndex aliases_;
  std::vector<Site> usedNamespaces_;
  std::unordered_set<std::string_view> pasting_;
  bool hasNativeProgram_ = false;
};

}  // namespace hipshift
