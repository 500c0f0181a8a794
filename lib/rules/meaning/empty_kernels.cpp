// Reports functions whose work stands only in branches that the translation does not take.
#include <fmt/core.h>

#include <algorithm>

#include "rules/rules.h"

namespace hipshift {
namespace {

bool onlyComplains(const Token& name) {
  return name.isOneOf("assert", "static_assert", "printf", "__trap", "__brkpt", "__builtin_trap", "__syncthreads") ||
         (name.looksLikeMacro() &&
          std::ranges::any_of(std::array{"ASSERT", "UNUSED", "NOT_IMPL", "NO_DEVICE", "UNSUPPORTED"},
                              [&](const char* word) { return name.text.find(word) != std::string_view::npos; }));
}

// Whether the token is part of a store, a call or a returned value, rather than of a declaration or a complaint.
bool doesWork(const Token& token, const Outline& outline) {
  if (token.isOneOf("asm", "__asm__", "<<<")) return !token.next->next->next->text.starts_with("\"trap");
  if (token.is("return"))
    return !token.next->is(";") && (token.next->kind != TokenKind::Number || !token.next->next->is(";"));
  if (token.kind == TokenKind::Punctuation && token.text.ends_with('=') && !token.isOneOf("==", "!=", "<=", ">=")) {
    return token.enclosing->is("{") && !(token.previous->isIdentifier() && declarationAt(*token.previous, outline));
  }
  const bool isCall =
      token.isIdentifier() && (token.next->is("(") || (token.next->is("<") && closingAngle(*token.next) != nullptr));
  if (!isCall || token.isOneOf("if", "for", "while", "switch") || onlyComplains(token) || !token.enclosing->is("{"))
    return false;
  return token.previous->isOneOf(";", "{", "}", ")", "else", ".", "->", "::") &&
         !TokenSpan{&statementStart(token), &token}.mentions("=");
}

struct Work {
  bool kept = false;
  bool lost = false;
};

// A macro that only NVIDIA builds give a body.
bool isEmptiedMacro(const Token& name, const Program& program) {
  bool isLost = false;
  for (const auto& [macro, branch, file, offset] : program.macros(name.text)) {
    if (macro->body.empty() || macro->body == "((void)0)" || macro->body == "(void)0") continue;
    if (!branch.isDead()) return false;
    isLost |= branch.in(Build::Nvidia) != Truth::No;
  }
  return isLost;
}

// `#if __CUDA_ARCH__ < 900` around a bare `return;`
bool leavesEarly(const Token& token, const Scope& function, const RuleContext& context) {
  if (!token.is("return") || token.enclosing != function.open || !token.next->is(";")) return false;
  const bool isGuarded = (&token - 1)->directive != nullptr && token.previous->isOneOf(";", "{", "}");
  return isGuarded && context.branchAt(token).in(Build::AmdDevice) == Truth::Yes;
}

Work workOf(const Scope& function, const RuleContext& context) {
  Work work;
  bool hasLeft = false;
  for (const Token& token : inside(*function.open)) {
    hasLeft |= leavesEarly(token, function, context);
    if (token.previous->isOneOf(";", "{", "}", ")") && isEmptiedMacro(token, context.program())) {
      work.lost = true;
      continue;
    }
    if (token.enclosing == nullptr || !doesWork(token, context.outline())) continue;
    if (hasLeft) return {.lost = true};
    const Branch branch = context.branchAt(token);
    work.kept = branch.in(Build::AmdDevice) != Truth::No;
    if (work.kept) break;
    work.lost |= branch.isDead() && branch.in(Build::Nvidia) != Truth::No;
  }
  return work;
}

}  // namespace

void findEmptyKernels(RuleContext& context) {
  std::set<std::string_view> lostDefinitions;
  std::vector<std::pair<const Scope*, bool>> idle;
  for (const Scope& scope : context.outline().scopes()) {
    if (scope.kind != ScopeKind::Function || !scope.onDevice || scope.name == nullptr) continue;
    const Work work = workOf(scope, context);
    if (work.kept) continue;
    if (!context.branchAt(*scope.open).isDead()) {
      idle.emplace_back(&scope, work.lost);
    } else if (work.lost && scope.isKernel) {
      lostDefinitions.insert(scope.name->text);
    }
  }
  for (const auto& [function, lostInside] : idle) {
    if (!lostInside && !(function->isKernel && lostDefinitions.contains(function->name->text))) continue;
    context.report(*function->name, {"empty-kernel", function->isKernel ? Severity::Error : Severity::Warning,
                                     fmt::format("{} does nothing after translation: its work is in a branch that an "
                                                 "AMD build presenting sm_{} does not take",
                                                 function->name->text, context.options().cudaArch),
                                     "choose another virtual device with --cuda-arch, or give it a branch for AMD",
                                     std::string(function->name->text)});
  }
}

}  // namespace hipshift
