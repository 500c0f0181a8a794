// Small liberties that nvcc takes with the grammar, each respelled as C++ has it.
#include "rules/rules.h"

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

// nvcc lets a template be declared without `static` and then defined with it.
void dropLateStatic(RuleContext& context, const Token& keyword) {
  if (!context.outline().around(keyword).isNamespaceLevel() || !statementStart(keyword).is("template")) return;
  for (const Token* name = keyword.next; !name->isEnd() && !name->isOneOf(";", "{", "="); name = name->next) {
    const auto head = name->isIdentifier() ? functionHeadAt(*name, context.outline()) : std::nullopt;
    if (!head) continue;
    const std::string key = deviceFunctionKey(*head, /*asTemplate=*/false);
    for (const VisibleFact& earlier : context.program().facts(name->text, NameRole::ExternalTemplate)) {
      if (earlier.fact->detail == key) return context.replace(keyword, "/* static */");
    }
    return;
  }
}

bool isUnrollPragma(const Directive* directive) {
  return directive != nullptr && directive->kind == DirectiveKind::Pragma && !directive->operands.empty() &&
         directive->operands.first->isOneOf("unroll", "nounroll");
}

// nvcc ignores a `#pragma unroll` that no loop follows.
void dropStrayUnroll(RuleContext& context, const Directive& pragma) {
  const auto tokens = context.file().tokens();
  const Token* next = pragma.operands.last + 1;
  if (next == tokens.data() + tokens.size() || (next->directive != nullptr && !isUnrollPragma(next->directive))) return;
  const bool mayBeLoop =
      next->isOneOf("for", "while", "do") || next->looksLikeMacro() || !context.program().macros(next->text).empty();
  if (!mayBeLoop) context.insertBefore(*pragma.hash, "// ");
}

}  // namespace

void tightenSyntax(RuleContext& context) {
  for (const Token& token : context.file().tokens()) {
    if (!token.isIdentifier()) continue;
    if (token.is("alignas")) moveAlignas(context, token);
    if (token.is("static")) dropLateStatic(context, token);
  }
  for (const Directive& directive : context.file().directives()) {
    if (isUnrollPragma(&directive)) dropStrayUnroll(context, directive);
  }
}

}  // namespace hipshift
