#include "ast/inactive_branches.h"

#include <algorithm>
#include <span>

namespace hipshift {
namespace {

// Whether a rule may need the AST of a directive or of the code up to the next one.
bool needsAst(const SourceTree& tree, FileId id, uint32_t index, const FileFacts& facts,
              llvm::function_ref<bool(FileId)> wasRead, bool answersForFile) {
  const TreeFile& file = tree[id];
  const Summary& summary = file.summary;
  const DirectiveSummary& directive = summary.directives[index];
  const Branch branch = file.directives[index].after;
  const ByteRange stretch{directive.offset,
                          index + 1 < summary.directives.size() ? summary.directives[index + 1].offset : UINT32_MAX};
  if (branch.isDead() || !facts.isSkipped(stretch.end - 1)) return false;

  const auto question = std::ranges::lower_bound(summary.questions, stretch.begin);
  if (directive.precedesCode && question != summary.questions.end() && stretch.contains(*question)) {
    if (answersForFile) return true;
    const auto declared = std::ranges::lower_bound(summary.declarations, *question, {}, &PossibleDeclaration::offset);
    return declared != summary.declarations.end() && declared->offset == *question && declared->isOutermost;
  }
  const std::vector<bool>& reachesDeviceCode = tree.parsePlan().reachesDeviceCode;
  if (!answersForFile || branch.isAmdOnly() || !reachesDeviceCode[id]) return false;
  if (directive.kind == DirectiveKind::Include) {
    const std::optional<FileId>& target = file.includes[directive.item].file;
    if (target && reachesDeviceCode[*target] && !wasRead(*target)) return true;
  }
  return directive.precedesDefinition ||
         (directive.precedesCode && facts.deviceFunctionAt(directive.offset) != nullptr);
}

}  // namespace

std::set<uint32_t> nextBranchesToRead(const SourceTree& tree, FileId file, const FileFacts& facts,
                                      llvm::function_ref<bool(FileId)> wasRead, bool answersForFile,
                                      std::set<uint32_t>& tried) {
  struct OpenBranch {
    uint32_t opening = 0;  // the #if of its chain
    uint32_t start = 0;
  };
  const Summary& summary = tree[file].summary;
  if (!answersForFile && summary.questions.empty()) return {};
  std::vector<OpenBranch> open;
  std::map<uint32_t, uint32_t> chosen;  // for each #if, the start of one of its branches
  for (uint32_t index = 0; index < summary.directives.size(); ++index) {
    const DirectiveKind kind = summary.directives[index].kind;
    if (opensConditional(kind)) open.push_back({index, index});
    if (continuesConditional(kind) && !open.empty()) open.back().start = index;
    if (kind == DirectiveKind::Endif && !open.empty()) open.pop_back();
    // An include guard keeps its condition.
    const auto around = std::span(open).subspan(summary.hasIncludeGuard && !open.empty() ? 1 : 0);
    if (around.empty() || tried.contains(index) || !needsAst(tree, file, index, facts, wasRead, answersForFile))
      continue;
    const auto isStillFree = [&](const OpenBranch& branch) {
      return !chosen.contains(branch.opening) || chosen[branch.opening] == branch.start;
    };
    if (!std::ranges::all_of(around, isStillFree)) continue;
    for (const OpenBranch& branch : around) chosen[branch.opening] = branch.start;
    tried.insert(index);
  }
  std::set<uint32_t> starts;
  for (const auto& [opening, start] : chosen) starts.insert(start);
  return starts;
}

}  // namespace hipshift
