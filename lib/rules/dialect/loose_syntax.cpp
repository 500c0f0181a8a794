// Small liberties that nvcc takes with the grammar, each respelled as C++ has it.
#include <algorithm>

#include "rules/rules.h"
#include "syntax/macro_expander.h"

namespace hipshift {
namespace {

// `__shared__ alignas(16) T x`: alignas must come before all specifiers.
void moveAlignas(RuleContext& context, const Token& keyword) {
  const auto isSpecifier = [](const Token& token) {
    return token.isOneOf("__shared__", "__device__", "__constant__", "__managed__", "extern", "static", "const",
                         "volatile");
  };
  if (!keyword.next->opensPair() || !isSpecifier(*keyword.previous)) return;
  const Token* first = keyword.previous;
  while (isSpecifier(*first->previous)) first = first->previous;
  const TokenSpan attribute{&keyword, keyword.next->partner};
  context.replaceWhole({first, attribute.last},
                       context.rewritten(attribute) + ' ' + spelling({first, keyword.previous}));
}

// `#define UNROLL #pragma unroll`
void quotePragma(RuleContext& context, const Define& macro) {
  if (macro.body.empty() || !macro.body.first->is("#") || !macro.body.first->next->is("pragma")) return;
  const Token& keyword = *macro.body.first->next;
  const std::string text = keyword.next->isEnd() ? "" : context.rewritten({keyword.next, macro.body.last});
  context.replaceWhole(macro.body, "_Pragma(" + quotedLiteral(text) + ')');
}

bool isUnrollPragma(const Directive* directive) {
  return directive != nullptr && directive->kind == DirectiveKind::Pragma && !directive->operands.empty() &&
         directive->operands.first->isOneOf("unroll", "nounroll");
}

bool mayStartLoop(const Token& first, const Program& program, int depth = 0) {
  constexpr int kDeepestMacro = 4;
  if (first.isOneOf("for", "while", "do", "_Pragma") || depth > kDeepestMacro) return true;
  const auto& definitions = program.definitions(first.text);
  // A macro of an absent header, as in `EACH(i) { ... }`.
  if (definitions.empty()) {
    return first.isIdentifier() && !first.isOneOf("if", "switch", "return") && first.next->is("(") &&
           first.next->opensPair() && (first.next->partner->next->is("{") || first.next->partner->next->isIdentifier());
  }
  return std::ranges::any_of(definitions, [&](const Directive* definition) {
    const TokenSpan body = Define(*definition).body;
    return body.empty() || isMacroParameter(*body.first) || mayStartLoop(*body.first, program, depth + 1);
  });
}

// nvcc ignores a `#pragma unroll` that no loop follows.
void dropStrayUnroll(RuleContext& context, const Directive& pragma) {
  const auto tokens = context.file().tokens();
  const Token* next = pragma.operands.last + 1;
  if (next == tokens.data() + tokens.size() || (next->directive != nullptr && !isUnrollPragma(next->directive))) return;
  if (!mayStartLoop(*next, context.program())) context.insertBefore(*pragma.hash, "// ");
}

// In `test.operator()<kMode>(x)`, Clang may read a comparison if the object's type is not known yet, and say nothing.
void markOperatorTemplate(RuleContext& context, const Token& keyword) {
  const Token& open = *keyword.next;
  if (!keyword.previous->isOneOf(".", "->") || !open.isOneOf("(", "[") || open.next != open.partner ||
      !open.next->next->is("<") || !context.isCudaCode(keyword) || !context.program().file().isCuda)
    return;
  const auto isMarked = [&](const Fix& fix) { return fix.range.begin == keyword.begin; };
  if (std::ranges::none_of(context.facts().fixes, isMarked)) context.insertBefore(keyword, "template ");
}

}  // namespace

void tightenSyntax(RuleContext& context) {
  for (const Token& token : context.file().tokens()) {
    if (token.is("alignas")) moveAlignas(context, token);
    if (token.is("operator")) markOperatorTemplate(context, token);
  }
  for (const Directive& directive : context.file().directives()) {
    if (isUnrollPragma(&directive)) dropStrayUnroll(context, directive);
    if (directive.kind == DirectiveKind::Define) quotePragma(context, Define(directive));
  }
}

}  // namespace hipshift
