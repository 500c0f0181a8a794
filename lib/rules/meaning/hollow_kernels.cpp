// A kernel that still does something, but has lost a part of its work to a guard: it reaches the trap that stands in
// for another device's code, or a function whose instruction is gone. empty_kernels.cpp has those that do nothing.
#include <fmt/core.h>

#include "ast/unit.h"
#include "rules/meaning/uses.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

bool stopsKernel(const Unit& unit, const clang::Stmt& statement) {
  if (const auto* assembly = llvm::dyn_cast<clang::GCCAsmStmt>(&statement)) {
    const std::string text = assembly->getAsmString();
    return text.starts_with("trap") || text.starts_with("brkpt");
  }
  return llvm::is_contained({"__assert_fail", "__trap", "__brkpt", "__builtin_trap"}, toolkitCallee(unit, statement));
}

// The branches of one #if, as the indices of the directives that start them, and then that of the #endif.
using Chain = std::vector<size_t>;

std::vector<Chain> chainsIn(const Summary& summary, ByteRange range) {
  std::vector<Chain> open;
  std::vector<Chain> closed;
  const auto first = std::ranges::lower_bound(summary.directives, range.begin, {}, &DirectiveSummary::offset);
  for (auto directive = first; directive != summary.directives.end() && directive->offset < range.end; ++directive) {
    if (opensConditional(directive->kind)) open.emplace_back();
    if (open.empty() || (!startsBranch(directive->kind) && directive->kind != DirectiveKind::Endif)) continue;
    open.back().push_back(directive - summary.directives.begin());
    if (directive->kind != DirectiveKind::Endif) continue;
    closed.push_back(std::move(open.back()));
    open.pop_back();
  }
  return closed;
}

// Code that an NVIDIA device compiles and the virtual one does not, with the #if that it is part of.
struct LostBranch {
  Extent text;
  ByteRange chain;
};

std::vector<LostBranch> lostBranchesOf(const Unit& unit, const Function& function) {
  const clang::Stmt& statements = *function.declaration->getBody();
  const auto body = unit.extentOf(statements.getSourceRange(), statements.getBeginLoc());
  if (!body) return {};
  const TreeFile& file = unit.tree()[body->file];
  const auto& directives = file.summary.directives;
  std::vector<LostBranch> lost;
  for (const Chain& chain : chainsIn(file.summary, body->range)) {
    // `#ifdef __CUDA_ARCH__` only tells the device from the host.
    const llvm::StringRef test = file.summary.conditions[directives[chain.front()].item];
    if (chain.size() <= 3 && test.contains("_CUDA_ARCH") && test.find_first_of("<=>") == llvm::StringRef::npos)
      continue;
    for (size_t index = 0; index + 1 < chain.size(); ++index) {
      const Branch branch = file.directives[chain[index]].after;
      const bool isLost = function.onHost ? branch.isDead() : branch.in(Build::AmdDevice) == Truth::No;
      if (!isLost || branch.in(Build::Nvidia) == Truth::No) continue;
      lost.push_back({{body->file, {directives[chain[index]].offset, directives[chain[index + 1]].offset}},
                      {directives[chain.front()].offset, directives[chain.back()].offset}});
    }
  }
  return lost;
}

// `asm("..." : "=f"(sums[0]))`, unlike a prefetch or a wait.
bool computesInAsm(const Unit& unit, const LostBranch& lost) {
  const SourceFile file({}, std::string(unit.textOf(lost.text)));
  return llvm::any_of(file.tokens(), [](const Token& token) {
    return token.previous->is(":") && (token.text.starts_with("\"=") || token.text.starts_with("\"+"));
  });
}

class Losses {
 public:
  explicit Losses(const Unit& unit) : unit_(unit) {}

  // The function that has lost its work: this one, one that it reaches, or null.
  const Function* in(const Function& function) {
    if (const auto [known, isNew] = known_.try_emplace(&function); !isNew) return known->second;
    const std::vector<LostBranch> lost = lostBranchesOf(unit_, function);
    const bool isEmptied = !function.isKernel && function.problem.empty() &&
                           function.declaration->getBody()->children().empty() &&
                           llvm::any_of(lost, [&](const LostBranch& branch) { return computesInAsm(unit_, branch); });
    const Function* found = isEmptied ? &function : in(function.declaration->getBody(), function, lost);
    return known_[&function] = found;
  }

 private:
  // `lost` is empty inside a branch that depends on data, where a trap is an ordinary check.
  const Function* in(const clang::Stmt* statement, const Function& function, std::span<const LostBranch> lost) {
    if (statement == nullptr) return nullptr;
    if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(statement);
        choice != nullptr && choice->getCond() != nullptr)
      return inEither(*choice->getCond(), choice->getThen(), choice->getElse(), function, lost);
    if (const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(statement))
      return inEither(*choice->getCond(), choice->getTrueExpr(), choice->getFalseExpr(), function, lost);
    if (llvm::isa<clang::SwitchStmt>(statement)) lost = {};
    if (!lost.empty() && stopsKernel(unit_, *statement)) {
      const auto place = unit_.placeOfUse(statement->getBeginLoc());
      const auto standsIn = [&](const LostBranch& branch) { return branch.chain.contains(place->offset); };
      if (place && llvm::any_of(lost, standsIn)) return &function;
    }
    if (const auto* call = llvm::dyn_cast<clang::CallExpr>(statement)) {
      // In a template, any one of the candidates may be meant.
      const std::vector<const Function*> targets = unit_.targetsOf(*call);
      if (!targets.empty() && llvm::all_of(targets, [&](const Function* target) { return in(*target) != nullptr; }))
        return in(*targets.front());
    }
    for (const clang::Stmt* part : statement->children()) {
      if (const Function* found = in(part, function, lost)) return found;
    }
    return nullptr;
  }

  const Function* inEither(const clang::Expr& condition, const clang::Stmt* yes, const clang::Stmt* no,
                           const Function& function, std::span<const LostBranch> lost) {
    bool holds = false;
    if (condition.isInstantiationDependent()) {
      const Function* found = in(yes, function, lost);
      return in(no, function, lost) != nullptr ? found : nullptr;
    }
    if (condition.EvaluateAsBooleanCondition(holds, unit_.context())) return in(holds ? yes : no, function, lost);
    for (const clang::Stmt* part : {static_cast<const clang::Stmt*>(&condition), yes, no}) {
      if (const Function* found = in(part, function, {})) return found;
    }
    return nullptr;
  }

  const Unit& unit_;
  llvm::DenseMap<const Function*, const Function*> known_;
};

}  // namespace

void findHollowKernels(Unit& unit) {
  if (unit.isRepeatedParse()) return;
  Losses losses(unit);
  std::optional<llvm::MapVector<const Function*, Use>> uses;
  for (const Function* kernel : unit.deviceFunctions()) {
    const Function* hollow = kernel->isKernel ? losses.in(*kernel) : nullptr;
    if (hollow == nullptr) continue;
    const std::string name = kernel->declaration->getNameAsString();
    // A library's kernel may be right with other arguments, so the fault is where the unit asks for these.
    clang::SourceLocation at = kernel->declaration->getLocation();
    const auto place = unit.placeOfUse(at);
    if (kernel->isInstantiation && place && !llvm::is_contained(unit.roots(), place->file)) {
      if (!uses) uses = usedFunctions(unit);
      if (const clang::SourceLocation origin = uses->lookup(kernel).origin; origin.isValid()) at = origin;
    }
    unit.report(
        at, {"empty-kernel", Severity::Error,
             fmt::format("{} loses work in translation: {} has it in a branch that the virtual device does not take",
                         name, hollow == kernel ? "it" : hollow->declaration->getNameAsString()),
             "choose another virtual device with --cuda-arch and --cuda-version, or give that code a branch for AMD",
             name});
  }
}

}  // namespace hipshift
