// CUDA's warps run independently. The two warps of a 64-lane wave do not: where they part, one waits until the other
// has run its whole branch. That breaks a barrier in such a branch, and a loop that waits for another thread.
#include <algorithm>
#include <ranges>

#include "rules/rules.h"
#include "syntax/statements.h"

namespace hipshift {
namespace {

struct Variable {
  ByteRange visibleIn;
  bool perThread = false;  // its value follows from threadIdx
  bool isShared = false;   // or points into shared memory
  bool isVolatile = false;
};

bool isBarrier(const Token& token) {
  const bool syncsBlock =
      token.is("sync") && token.previous->is(".") && token.previous->previous->isOneOf("block", "cta");
  return token.text.starts_with("__syncthreads") || syncsBlock;
}

bool isAtomic(const Token& token) { return token.text.starts_with("atomic") && token.next->is("("); }

// `slot = (slot + 1) % size`
bool stepsItself(const Token& name) {
  if (!name.next->is("=")) return false;
  const Token& operand = name.next->next->is("(") ? *name.next->next->next : *name.next->next;
  return operand.is(name.text) && operand.next->isOneOf("+", "-");
}

class Function {
 public:
  Function(RuleContext& context, const Scope& scope) : context_(context), body_(*scope.open) {
    readNames({scope.parameters, scope.open->partner});
  }

  void check() {
    body_.forEach([&](const Statement& statement) {
      if (!context_.isCudaCode(*statement.tokens.first)) return;
      if (statement.tokens.first->isOneOf("if", "switch") && mentions(statement.condition, &Variable::perThread))
        checkBranch(statement);
      if (statement.isLoop()) checkLoop(statement);
    });
  }

 private:
  // The latest declaration that is visible at the token.
  [[nodiscard]] const Variable* variableAt(const Token& token) const {
    const auto found = token.previous->isOneOf(".", "->") ? variables_.end() : variables_.find(token.text);
    if (found == variables_.end()) return nullptr;
    for (const Variable& variable : found->second | std::views::reverse) {
      if (variable.visibleIn.begin <= token.begin && token.begin < variable.visibleIn.end) return &variable;
    }
    return nullptr;
  }

  [[nodiscard]] bool mentions(TokenSpan tokens, bool Variable::* property) const {
    return std::ranges::any_of(tokens, [&](const Token& token) {
      const Variable* variable = token.isIdentifier() ? variableAt(token) : nullptr;
      return variable != nullptr && variable->*property;
    });
  }

  void readNames(TokenSpan function) {
    variables_["threadIdx"].push_back({.visibleIn = function.range(), .perThread = true});
    for (const Token& token : function) {
      if (!token.isIdentifier() || !token.next->isOneOf("=", "[", ";", ",", ")")) continue;
      const auto declaration = declarationAt(token, context_.outline());
      const Variable* assigned = !declaration && token.next->is("=") ? variableAt(token) : nullptr;
      if (!declaration && assigned == nullptr) continue;
      TokenSpan value{token.next, token.next};
      while (!value.last->isOneOf(";", ",", ")") && !value.last->next->isEnd() && value.last < function.last) {
        value.last = value.last->opensPair() ? value.last->partner->next : value.last->next;
      }
      const bool perThread = mentions(value, &Variable::perThread) && std::ranges::none_of(value, isBarrier);
      if (assigned != nullptr) {
        // All threads see the same value of a shared variable, whichever stored it.
        if (!perThread || assigned->isShared || assigned->perThread || token.previous->is("*")) continue;
        variables_[token.text].push_back({{token.begin, assigned->visibleIn.end}, true, false, assigned->isVolatile});
        continue;
      }
      const TokenSpan type{&statementStart(token), &token};
      const bool isShared =
          type.mentions("__shared__") || (type.mentions("*", "&") && mentions(value, &Variable::isShared));
      variables_[token.text].push_back({declaration->visibleIn, perThread, isShared, type.mentions("volatile")});
    }
  }

  void checkBranch(const Statement& branch) {
    const auto barrier = std::ranges::find_if(
        branch.tokens, [&](const Token& token) { return &token > branch.condition.last && isBarrier(token); });
    if (barrier == branch.tokens.end() || !reported_.insert(&*barrier).second) return;
    context_.report(*barrier,
                    {"divergent-barrier", Severity::Warning,
                     "this barrier is in a branch that depends on the thread; two warps that share a wave cannot wait "
                     "in different branches",
                     "move the barrier out of the branch, or make the condition the same for each 64 threads"});
  }

  // `if (threadIdx.x == 0)` around a loop on global memory is the usual wait for another block, which is safe.
  [[nodiscard]] bool runsInOneThread(const Statement& loop) const {
    for (const Statement* outer = loop.parent; outer != nullptr; outer = outer->parent) {
      if (!outer->is("if") || !mentions(outer->condition, &Variable::perThread)) continue;
      const bool inFirstBranch = loop.tokens.first <= outer->children.front().tokens.last;
      const std::string condition = spelling(outer->condition);
      if (inFirstBranch && outer->condition.mentions("==", "!") &&
          condition.find_first_of("%/&") == std::string::npos && condition.find("warp") == std::string::npos &&
          condition.find("lane") == std::string::npos) {
        return true;
      }
    }
    return false;
  }

  void checkLoop(const Statement& loop) {
    const TokenSpan all = loop.tokens;
    const bool polls =
        mentions(all, &Variable::isVolatile) || all.mentions("volatile") || std::ranges::any_of(all, isAtomic);
    const bool advances = all.mentions("++", "--", "+=", "-=", "*=", "/=", ">>=", "<<=", "for", "asm") ||
                          std::ranges::any_of(all, isBarrier) || std::ranges::any_of(all, stepsItself);
    if (!polls || advances || std::ranges::count_if(all, [](const Token& token) { return token.is(";"); }) > 3) return;
    const auto isVariable = [](const Token& token) { return token.isIdentifier() && !token.looksLikeMacro(); };
    for (const Token& token : all) {
      if (!token.is("atomicCAS")) continue;
      // Retrying with the value just read makes progress by itself; comparing with a constant takes a lock.
      const auto arguments = splitAtCommas(inside(*token.next));
      if (arguments.size() != 3 || arguments[1].empty()) continue;
      if (isVariable(*arguments[1].first) || isVariable(*arguments[1].last)) return;
    }
    if (!mentions(all, &Variable::isShared) && runsInOneThread(loop)) return;
    context_.report(
        *all.first,
        {"warp-wait", Severity::Warning,
         "this loop waits for another thread; if that thread is in the same wave, it never runs and the kernel hangs",
         "use __syncthreads(), or keep the waiting and the signalling threads 64 apart"});
  }

  RuleContext& context_;
  Body body_;
  std::map<std::string_view, std::vector<Variable>> variables_;
  std::set<const Token*> reported_;
};

}  // namespace

void findWarpHazards(RuleContext& context) {
  for (const Scope& scope : context.outline().scopes()) {
    if (scope.kind != ScopeKind::Function || !scope.onDevice || !scope.open->opensPair()) continue;
    const bool mayHaveHazard = std::ranges::any_of(
        inside(*scope.open), [](const Token& token) { return token.is("while") || isBarrier(token); });
    if (mayHaveHazard) Function(context, scope).check();
  }
}

}  // namespace hipshift
