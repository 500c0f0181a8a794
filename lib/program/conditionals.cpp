#include "program/conditionals.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include "program/predefined_macros.h"

namespace hipshift {
namespace {

constexpr int kDeepestInclude = 200;   // the compilers' own limit
constexpr int kMostMacroSteps = 1000;  // for one condition

using VisibleFiles = llvm::DenseMap<FileId, Branch>;

struct Walk {
  enum class State : uint8_t { Waiting, Running, Done } state = State::Waiting;
  VisibleFiles visible;  // what it has included so far, and under which conditions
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
                             }});
  }

 private:
  MacroState state(std::string_view name, bool withValue) {
    MacroState state = predefinedMacro(name, setting_, options_);
    bool first = true;
    const auto apply = [&](const Site& site, const Branch& included) {
      const TreeFile& file = tree_[site.file];
      if (!hasBeenRead(site)) return;
      const DirectiveSummary& directive = file.summary.directives[site.index];
      const Truth happens = (included & file.directives[site.index].after).in(setting_.build);
      // A macro that the tree itself defines is not expected on the command line as well.
      const bool treeDecides = std::exchange(first, false) && directive.kind == DirectiveKind::Define;
      if (treeDecides && state.defined == Truth::Maybe && setting_.build != Build::AnyAmd) state = {Truth::No, 0};
      if (happens == Truth::No) return;
      MacroState next{Truth::No, 0};
      if (directive.kind == DirectiveKind::Define) {
        next = {Truth::Yes, std::nullopt};
        if (withValue) next.value = value(SourceFile({}, file.summary.macros[directive.item].body).code());
      }
      if (happens == Truth::Maybe && next.defined != state.defined) next.defined = Truth::Maybe;
      if (happens == Truth::Maybe && next.value != state.value) next.value = std::nullopt;
      state = next;
    };
    const auto sites = tree_.macroSites(name);
    const auto own = std::ranges::equal_range(sites, file_, {}, &Site::file);
    // Nothing before the file's last certain #define or #undef matters.
    const auto end = std::ranges::partition_point(own, [&](const Site& site) { return hasBeenRead(site); });
    auto start = end;
    bool isCertain = false;
    while (start != own.begin() && !isCertain)
      isCertain = tree_[file_].directives[(--start)->index].after.in(setting_.build) == Truth::Yes;
    for (const Site& site : isCertain ? std::span<const Site>() : sites) {
      if (const auto found = visible_.find(site.file); found != visible_.end() && site.file != file_)
        apply(site, found->second);
    }
    for (const Site& site : std::span(start, end)) apply(site, Branch{});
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
      if (!Directive{.kind = test.kind}.hasCondition()) continue;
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
      : tree_(tree), files_(files), options_(options), walks_(files.size()), ownPortFlags_(flagsThatIncludeHip(tree)) {}

  void walk(FileId id, int depth) {
    if (walks_[id].state != Walk::State::Waiting || depth > kDeepestInclude) return;
    walks_[id].state = Walk::State::Running;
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
      const Directive shape{.kind = directive.kind};
      bool yields = false;
      Branch own = current;
      if (shape.opensConditional()) chains.push_back({current, Branch::never(), portBranchAfter(id, index)});
      if ((shape.opensConditional() || shape.continuesConditional()) && !chains.empty()) {
        Chain& chain = chains.back();
        yields = index < chain.portBranch;
        own = chain.outside & !chain.taken;
        Branch holds;
        if (shape.hasCondition() && !std::exchange(guardIsNext, false)) {
          holds = condition(id, directive, !yields && !own.isAmdOnly());
        }
        current = own & holds;
        chain.taken = chain.taken | holds;
      } else if (directive.kind == DirectiveKind::Endif && !chains.empty()) {
        current = chains.back().outside;
        chains.pop_back();
      } else if (directive.kind == DirectiveKind::Include) {
        include(id, directive.item, current, depth);
      }
      file.directives.push_back({own, current, yields});
    }
    walks_[id].state = Walk::State::Done;
  }

 private:
  Branch condition(FileId id, const DirectiveSummary& directive, bool presentsVirtualDevice) {
    TreeFile& file = files_[id];
    const SourceFile text({}, file.summary.conditions[directive.item]);
    for (const Token& token : text.tokens()) {
      if (token.isIdentifier() && (isPortFlag(token.text) || ownPortFlags_.contains(token.text)) &&
          tree_.macroSites(token.text).empty() && !llvm::is_contained(file.portFlags, token.text)) {
        file.portFlags.emplace_back(token.text);
      }
    }
    Branch holds;
    for (const Build build : kBuilds) {
      const ConditionSetting setting{build, presentsVirtualDevice, walks_[id].usesTorch, &ownPortFlags_};
      holds.in(build) = truthOf(Condition(tree_, id, walks_[id].visible, setting, options_).value(text.code()));
    }
    return holds;
  }

  // The index of the chain's first #elif that only AMD builds take, or 0.
  size_t portBranchAfter(FileId id, size_t opening) {
    const auto& directives = files_[id].summary.directives;
    int depth = 0;
    for (size_t index = opening + 1; index < directives.size() && depth >= 0 && depth < kDeepestInclude; ++index) {
      const Directive shape{.kind = directives[index].kind};
      if (shape.opensConditional()) ++depth;
      if (shape.kind == DirectiveKind::Endif) --depth;
      if (depth != 0 || !shape.continuesConditional() || !shape.hasCondition()) continue;
      const Branch holds = condition(id, directives[index], /*presentsVirtualDevice=*/false);
      if (holds.isAmdOnly() && holds.in(Build::AmdDevice) == Truth::Yes) return index;
    }
    return 0;
  }

  void include(FileId id, uint32_t item, const Branch& branch, int depth) {
    IncludeEdge& edge = files_[id].includes[item];
    edge.branch = branch;
    Walk& own = walks_[id];
    const bool certain = branch.in(Build::AnyAmd) == Truth::Yes;
    if (!edge.file) {
      own.usesTorch |= certain && files_[id].summary.includes[item].isFromTorch();
      return;
    }
    if (*edge.file == id) return;
    walk(*edge.file, depth + 1);
    const Walk& included = walks_[*edge.file];
    own.usesTorch |= certain && included.usesTorch;
    const auto see = [&](FileId file, const Branch& through) {
      Branch& seen = own.visible.try_emplace(file, Branch::never()).first->second;
      seen = seen | through;
    };
    see(*edge.file, branch);
    for (const auto& [file, through] : included.visible) see(file, branch & through);
  }

  const SourceTree& tree_;
  std::vector<TreeFile>& files_;
  const Options& options_;
  std::vector<Walk> walks_;
  std::set<std::string, std::less<>> ownPortFlags_;
};

}  // namespace

void evaluateConditionals(const SourceTree& tree, std::vector<TreeFile>& files, const Options& options) {
  Evaluation evaluation(tree, files, options);
  for (FileId id = 0; id < files.size(); ++id) evaluation.walk(id, 0);
}

}  // namespace hipshift
