#include "program/conditionals.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include "program/macro_sources.h"
#include "program/predefined_macros.h"
#include "program/twin_blocks.h"

namespace hipshift {
namespace {

constexpr int kDeepestConditional = 200;
constexpr int kMostMacroSteps = 1000;  // for one condition
constexpr size_t kMostMacroChanges = 64;

// What a file has included so far, and under which conditions.
class VisibleFiles {
 public:
  void add(Rank rank, const VisibleFiles& itsOwn, const Branch& branch) {
    const auto addTo = [&](RankSet& set, const RankSet& reached) {
      set.add(rank);
      set.add(reached);
    };
    addTo(all_, itsOwn.all_);
    for (size_t build = 0; build < kBuilds.size(); ++build) {
      if (branch.compiled[build] != Truth::No) addTo(possible_[build], itsOwn.possible_[build]);
      if (branch.compiled[build] == Truth::Yes) addTo(certain_[build], itsOwn.certain_[build]);
    }
  }

  [[nodiscard]] const RankSet& all() const { return all_; }
  [[nodiscard]] Truth isIncluded(Rank rank, Build build) const {
    if (certain_[static_cast<size_t>(build)].contains(rank)) return Truth::Yes;
    return possible_[static_cast<size_t>(build)].contains(rank) ? Truth::Maybe : Truth::No;
  }

 private:
  RankSet all_;
  std::array<RankSet, kBuilds.size()> possible_;
  std::array<RankSet, kBuilds.size()> certain_;
};

struct Walk {
  VisibleFiles visible;
  bool usesTorch = false;
};

Truth truthOf(MaybeInteger value) {
  if (!value) return Truth::Maybe;
  return *value != 0 ? Truth::Yes : Truth::No;
}

// One condition of one file, in one build.
class Condition {
 public:
  Condition(const SourceTree& tree, FileId file, const VisibleFiles& visible, ConditionSetting setting,
            const Options& options)
      : tree_(tree), file_(file), visible_(visible), setting_(setting), options_(options) {}

  MaybeInteger value(TokenSpan tokens) {
    if (++steps_ > kMostMacroSteps) return std::nullopt;
    return evaluate(tokens, {.value = [&](const Token& name) { return state(name.text, /*withValue=*/true).value; },
                             .defined = [&](std::string_view name) -> MaybeInteger {
                               const Truth defined = state(name, /*withValue=*/false).defined;
                               return defined == Truth::Maybe ? std::nullopt : MaybeInteger(defined == Truth::Yes);
                             },
                             .hasInclude = [&](std::string_view header) { return hasInclude(header); }});
  }

 private:
  struct Change {
    Site site;
    Truth happens = Truth::Maybe;
  };

  // An AMD build lacks a header that only NVIDIA has. The file that tests for one goes on to include it.
  [[nodiscard]] MaybeInteger hasInclude(std::string_view header) const {
    for (const auto& [include, edge] : llvm::zip(tree_[file_].summary.includes, tree_[file_].includes)) {
      if (include.path == header && edge.isOnlyNvidias && setting_.build != Build::Nvidia) return 0;
    }
    return std::nullopt;
  }

  // Each #define and #undef that can have been read, last first. Nothing before a certain one matters. Nothing if
  // there are too many, which leaves the macro unknown.
  [[nodiscard]] std::optional<std::vector<Change>> changesOf(std::string_view name) const {
    std::vector<Change> changes;
    const auto isComplete = [&] { return !changes.empty() && changes.back().happens == Truth::Yes; };
    const auto wantsMore = [&] { return !isComplete() && changes.size() < kMostMacroChanges; };
    const auto add = [&](const Site& site, Truth included) {
      changes.push_back({site, std::min(included, tree_[site.file].directives[site.index].after.in(setting_.build))});
    };
    const auto sites = tree_.macroSites(name);
    const auto own = std::ranges::equal_range(sites, tree_.graph().rankOf(file_), {}, &Site::rank);
    auto end = std::ranges::partition_point(own, [&](const Site& site) { return hasBeenRead(site); });
    while (end != own.begin() && wantsMore()) add(*--end, Truth::Yes);
    visible_.all().visitBackwards(sites, [&](const Site& site) {
      if (!wantsMore()) return false;
      if (site.file != file_ && hasBeenRead(site)) add(site, visible_.isIncluded(site.rank, setting_.build));
      return true;
    });
    return isComplete() || wantsMore() ? std::optional(std::move(changes)) : std::nullopt;
  }

  MacroState state(std::string_view name, bool withValue) {
    const auto changes = changesOf(name);
    if (!changes) return {Truth::Maybe, std::nullopt};
    MacroState state = predefinedMacro(name, setting_, options_);
    bool first = true;
    for (const auto& [site, happens] : llvm::reverse(*changes)) {
      const TreeFile& file = tree_[site.file];
      const DirectiveSummary& directive = file.summary.directives[site.index];
      // A macro that the tree itself defines is not expected on the command line as well.
      const bool treeDecides = std::exchange(first, false) && directive.kind == DirectiveKind::Define;
      if (treeDecides && state.defined == Truth::Maybe && setting_.build != Build::AnyAmd) state = {Truth::No, 0};
      if (happens == Truth::No) continue;
      MacroState next{Truth::No, 0};
      if (directive.kind == DirectiveKind::Define) {
        next = {Truth::Yes, std::nullopt};
        if (withValue) next.value = value(SourceFile({}, file.summary.macros[directive.item].body).code());
      }
      if (happens == Truth::Maybe && next.defined != state.defined) next.defined = Truth::Maybe;
      if (happens == Truth::Maybe && next.value != state.value) next.value = std::nullopt;
      state = next;
    }
    return state;
  }

  [[nodiscard]] bool hasBeenRead(const Site& site) const { return site.index < tree_[site.file].directives.size(); }

  const SourceTree& tree_;
  FileId file_;
  const VisibleFiles& visible_;
  ConditionSetting setting_;
  const Options& options_;
  int steps_ = 0;
};

// The X of `#ifdef X` or `#if X` where that branch starts by including HIP, whatever X is called.
std::set<std::string, std::less<>> flagsThatIncludeHip(const SourceTree& tree) {
  std::set<std::string, std::less<>> flags;
  for (const TreeFile& file : tree.files()) {
    const Summary& summary = file.summary;
    for (size_t index = 1; index < summary.directives.size(); ++index) {
      const DirectiveSummary& test = summary.directives[index - 1];
      const DirectiveSummary& include = summary.directives[index];
      if (include.kind != DirectiveKind::Include || !summary.includes[include.item].path.starts_with("hip/")) continue;
      if (!hasCondition(test.kind)) continue;
      llvm::StringRef flag = summary.conditions[test.item];
      flag.consume_front("defined");
      flag = flag.trim(" ()");
      if (flag.find_first_of(" !&|<>=(") == llvm::StringRef::npos && !flag.starts_with("__") &&
          tree.macroSites(flag).empty())
        flags.insert(flag.str());
    }
  }
  return flags;
}

class Evaluation {
 public:
  Evaluation(const SourceTree& tree, std::vector<TreeFile>& files, const Options& options)
      : tree_(tree),
        files_(files),
        options_(options),
        walks_(files.size()),
        ownPortFlags_(flagsThatIncludeHip(tree)),
        writesTwins_(writesTwins(tree)) {}

  void walk(FileId id) {
    TreeFile& file = files_[id];
    struct Chain {
      Branch outside;
      Branch taken;  // by an earlier branch
      size_t portBranch = 0;
    };
    std::vector<Chain> chains;
    Branch current;
    bool guardIsNext = file.summary.hasIncludeGuard;
    for (const auto& [index, directive] : llvm::enumerate(file.summary.directives)) {
      bool yields = false;
      Branch own = current;
      if (opensConditional(directive.kind))
        chains.push_back({current, Branch::never(), hasTwinForHip(id, index) ? index + 1 : portBranchAfter(id, index)});
      if (startsBranch(directive.kind) && !chains.empty()) {
        Chain& chain = chains.back();
        yields = index < chain.portBranch;
        own = chain.outside & !chain.taken;
        Branch holds;
        if (hasCondition(directive.kind) && !std::exchange(guardIsNext, false)) {
          holds = condition(id, directive, !yields && !own.isAmdOnly());
        }
        current = own & holds;
        chain.taken = chain.taken | holds;
      } else if (directive.kind == DirectiveKind::Endif && !chains.empty()) {
        current = chains.back().outside;
        chains.pop_back();
      } else if (directive.kind == DirectiveKind::Include) {
        include(id, directive.item, current);
      }
      file.directives.push_back({own, current, yields});
    }
  }

 private:
  Branch condition(FileId id, const DirectiveSummary& directive, bool presentsVirtualDevice) {
    TreeFile& file = files_[id];
    const SourceFile text({}, file.summary.conditions[directive.item]);
    for (const Token& token : text.tokens()) {
      if (options_.ports == PortChoice::Ignore) break;
      if (token.isIdentifier() && (isPortFlag(token.text) || ownPortFlags_.contains(token.text)) &&
          tree_.macroSites(token.text).empty() && !llvm::is_contained(file.portFlags, token.text)) {
        file.portFlags.emplace_back(token.text);
      }
    }
    Branch holds;
    for (const Build build : kBuilds) {
      const ConditionSetting setting{build, presentsVirtualDevice, walks_[id].usesTorch, &ownPortFlags_,
                                     file.cudaVersion.at(directive.offset) != Truth::No};
      holds.in(build) = truthOf(Condition(tree_, id, walks_[id].visible, setting, options_).value(text.code()));
    }
    return holds;
  }

  bool hasTwinForHip(FileId id, size_t opening) {
    const auto twin = writesTwins_ ? twinForHip(files_[id].summary, opening) : std::nullopt;
    return twin && condition(id, files_[id].summary.directives[*twin], /*presentsVirtualDevice=*/false).isAmdOnly();
  }

  // The index of the chain's first #elif that only AMD builds take, or 0.
  size_t portBranchAfter(FileId id, size_t opening) {
    const auto& directives = files_[id].summary.directives;
    int depth = 0;
    for (size_t index = opening + 1; index < directives.size() && depth >= 0 && depth < kDeepestConditional; ++index) {
      const DirectiveKind kind = directives[index].kind;
      if (opensConditional(kind)) ++depth;
      if (kind == DirectiveKind::Endif) --depth;
      if (depth != 0 || !continuesConditional(kind) || !hasCondition(kind)) continue;
      const Branch holds = condition(id, directives[index], /*presentsVirtualDevice=*/false);
      if (holds.isAmdOnly() && holds.in(Build::AmdDevice) == Truth::Yes) return index;
    }
    return 0;
  }

  void include(FileId id, uint32_t item, const Branch& branch) {
    IncludeEdge& edge = files_[id].includes[item];
    edge.branch = branch;
    Walk& own = walks_[id];
    const bool certain = branch.in(Build::AnyAmd) == Truth::Yes;
    if (!edge.file) {
      own.usesTorch |= certain && files_[id].summary.includes[item].isFromTorch();
      return;
    }
    if (*edge.file == id) return;
    const Walk& included = walks_[*edge.file];
    own.usesTorch |= certain && included.usesTorch;
    own.visible.add(tree_.graph().rankOf(*edge.file), included.visible, branch);
  }

  const SourceTree& tree_;
  std::vector<TreeFile>& files_;
  const Options& options_;
  std::vector<Walk> walks_;
  std::set<std::string, std::less<>> ownPortFlags_;
  bool writesTwins_;
};

}  // namespace

void evaluateConditionals(const SourceTree& tree, std::vector<TreeFile>& files, const Options& options) {
  findCudaVersion(tree, files);
  Evaluation evaluation(tree, files, options);
  for (const FileId id : tree.graph().filesByRank()) evaluation.walk(id);
  findCudaVersion(tree, files);
}

}  // namespace hipshift
