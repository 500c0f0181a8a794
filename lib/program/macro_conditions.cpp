#include "program/macro_conditions.h"

#include <llvm/ADT/STLExtras.h>

#include "mapping/cuda_macros.h"
#include "program/expression.h"

namespace hipshift {
namespace {

// `#ifndef __host__` with nothing but empty qualifiers under it does the same for HIP as for CUDA.
bool onlyDefinesQualifiers(const Summary& summary, size_t condition) {
  const size_t end = summary.branchEnd(condition);
  if (end == condition + 1 || end == summary.directives.size() || summary.directives[end].kind != DirectiveKind::Endif)
    return false;
  const auto branch = std::span(summary.directives).subspan(condition, end - condition);
  return std::ranges::none_of(branch, &DirectiveSummary::precedesCode) &&
         std::ranges::all_of(branch.subspan(1), [&](const DirectiveSummary& directive) {
           return directive.kind == DirectiveKind::Define && isQualifier(summary.macros[directive.item].name);
         });
}

class ConditionFinder {
 public:
  explicit ConditionFinder(const SourceTree& tree) : tree_(tree) {}

  std::map<std::string, MacroConditions> run(const MacroUsers& users) && {
    for (const FileId id : tree_.graph().filesByRank()) {
      const TreeFile& file = tree_[id];
      if (file.isExternal || file.reached.isAmdOnly()) continue;
      for (uint32_t index = 0; index < file.directives.size(); ++index) {
        const Branch& branch = file.directives[index].own;
        if (!branch.isAmdOnly() && !branch.isNvidiaOnly()) read({tree_.graph().rankOf(id), id, index});
      }
    }
    for (const auto& [macro, bodies] : bodies_) {
      for (const auto& [user, sites] : bodies) followBody(macro, users.leadingTo({user}), sites);
    }
    return std::move(found_);
  }

 private:
  void read(const Site& site) {
    const Summary& summary = tree_[site.file].summary;
    const DirectiveSummary& directive = summary.directives[site.index];
    if (hasCondition(directive.kind)) {
      forEachName(summary.conditions[directive.item],
                  [&](llvm::StringRef name, bool followsDefined) { readTested(site, name, followsDefined); });
    } else if (directive.kind == DirectiveKind::Define) {
      const Macro& macro = summary.macros[directive.item];
      forEachName(macro.body, [&](llvm::StringRef name, bool followsDefined) {
        const bool isOfMark = name.consume_front(kIncludedMark);
        if (macroGroupOf(name) == nullptr || (isQualifier(name) && !followsDefined)) return;
        (isOfMark ? found_[name.str()].ofMark : bodies_[name][macro.name]).push_back(site);
      });
    }
  }

  void readTested(const Site& site, llvm::StringRef name, bool followsDefined) {
    const bool isOfMark = name.consume_front(kIncludedMark);
    if (macroGroupOf(name) == nullptr) {
      if (!followsDefined) expanding_[name].push_back(site);
    } else if (isOfMark) {
      found_[name.str()].ofMark.push_back(site);
    } else if (!isQualifier(name) || !onlyDefinesQualifiers(tree_[site.file].summary, site.index)) {
      found_[name.str()].direct.push_back(site);
    }
  }

  void followBody(std::string_view macro, const std::unordered_set<std::string_view>& users,
                  const std::vector<Site>& bodies) {
    std::vector<Site> conditions;
    for (const std::string_view user : users) {
      if (const auto sites = expanding_.find(user); sites != expanding_.end())
        llvm::append_range(conditions, sites->second);
    }
    if (conditions.empty()) return;
    llvm::append_range(found_[std::string(macro)].indirect, conditions);
    llvm::append_range(found_[std::string(macro)].bodies, bodies);
  }

  const SourceTree& tree_;
  std::map<std::string, MacroConditions> found_;
  llvm::DenseMap<llvm::StringRef, std::vector<Site>> expanding_;  // the conditions that expand a name
  std::map<std::string_view, std::map<std::string_view, std::vector<Site>>> bodies_;  // by the macro, then its user
};

}  // namespace

std::map<std::string, MacroConditions> findMacroConditions(const SourceTree& tree, const MacroUsers& users) {
  return ConditionFinder(tree).run(users);
}

std::optional<ByteRange> branchWithout(std::string_view macro, const Summary& summary, size_t condition) {
  const auto zeroIfTested = [&](llvm::StringRef name) {
    name.consume_front(kIncludedMark);
    return name == llvm::StringRef(macro) ? MaybeInteger(0) : std::nullopt;
  };
  const SourceFile text({}, summary.conditions[summary.directives[condition].item]);
  const MaybeInteger holds = evaluate(
      text.code(), {.value = [&](const Token& name) { return zeroIfTested(name.text); }, .defined = zeroIfTested});
  if (!holds) return std::nullopt;
  const size_t start = *holds != 0 ? condition : summary.branchEnd(condition);
  if (*holds == 0 && (start == summary.directives.size() || summary.directives[start].kind != DirectiveKind::Else))
    return std::nullopt;
  return ByteRange{summary.offsetOf(start), summary.offsetOf(summary.branchEnd(start))};
}

}  // namespace hipshift
