// Reports functions whose work stands only in branches that the translation does not take. The AST says that a
// function does nothing; the tokens say whether that is because of a branch.
#include <fmt/core.h>

#include <algorithm>

#include "rules/rules.h"
#include "rules/unused_code.h"

namespace hipshift {
namespace {

bool isLost(const Branch& branch) { return branch.isDead() && branch.in(Build::Nvidia) != Truth::No; }

// A macro that only NVIDIA builds give a body.
bool isEmptiedMacro(const Token& name, const Program& program) {
  bool hasLostBody = false;
  for (const auto& [macro, branch, file, offset] : program.macros(name.text)) {
    if (macro->body.empty() || macro->body == "((void)0)" || macro->body == "(void)0") continue;
    if (!branch.isDead()) return false;
    hasLostBody |= isLost(branch);
  }
  return hasLostBody;
}

// `#if __CUDA_ARCH__ < 900` around a bare `return;`
bool leavesEarly(const Token& token, const Token& open, const RuleContext& context) {
  if (!token.is("return") || token.enclosing != &open || !token.next->is(";")) return false;
  return (&token - 1)->directive != nullptr && token.next->next != open.partner &&
         context.branchAt(token).in(Build::AmdDevice) == Truth::Yes;
}

// A port may have a number of its own for `return 32;`.
bool isInReturnOfNumber(const Token& token) {
  const Token* first = token.is(";") ? token.previous->previous : token.is("return") ? &token : token.previous;
  return first->is("return") && first->next->kind == TokenKind::Number && first->next->next->is(";");
}

// Nothing if a build's flags may still give it work.
std::optional<bool> losesCode(const DeviceFunction& function, RuleContext& context) {
  const Token& open = context.tokenAt(function.body.begin);
  bool loses = false;
  for (const Token& token : inside(open)) {
    const Branch branch = context.branchAt(token);
    if (branch.in(Build::AmdDevice) == Truth::Maybe && context.facts().isSkipped(token.begin)) return std::nullopt;
    const bool startsStatement = token.previous->isOneOf(";", "{", "}", ")");
    loses = loses || (isLost(branch) && !isInReturnOfNumber(token)) || leavesEarly(token, open, context) ||
            (startsStatement && isEmptiedMacro(token, context.program()));
  }
  return loses;
}

std::set<std::string_view> lostDefinitions(const RuleContext& context) {
  std::set<std::string_view> names;
  for (const Token& token : context.file().code()) {
    const Token* body = bodyAfter(token);
    if (body != nullptr && !inside(*body).empty() && isLost(context.branchAt(token))) names.insert(token.text);
  }
  return names;
}

}  // namespace

void findEmptyKernels(RuleContext& context) {
  std::optional<std::set<std::string_view>> lost;
  for (const auto& [begin, function] : context.facts().deviceFunctions) {
    const Token& name = context.tokenAt(function.name);
    if (function.doesWork || function.isLambda || !context.isCudaCode(name)) continue;
    if (context.facts().reports.contains({function.name, "empty-kernel"}) || isUnused(context, name)) continue;
    const std::optional<bool> losesInside = losesCode(function, context);
    if (!lost) lost = lostDefinitions(context);
    if (!losesInside || !(*losesInside || (function.isKernel && lost->contains(name.text)))) continue;
    context.report(
        name, {"empty-kernel", function.isKernel ? Severity::Error : Severity::Warning,
               fmt::format("{} does nothing after translation: its work is in a branch that an AMD build "
                           "presenting sm_{} does not take",
                           name.text, context.options().cudaArch),
               "choose another virtual device with --cuda-arch, or give it a branch for AMD", std::string(name.text)});
  }
}

}  // namespace hipshift
