// Masks made by a shift, `(1u << n) - 1` and `~0u >> (32 - n)`, rely on NVIDIA's result when the count reaches the
// width.
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "rules/rules.h"

namespace hipshift {
namespace {

constexpr int kLongestOperand = 16;
constexpr int kDeepestDefinition = 4;

bool bindsLooserThanShift(const Token& token) {
  return token.isOneOf("(", "[", "{", ",", "?", ":", "return", "&", "|", "^", "&&", "||") ||
         (token.kind == TokenKind::Punctuation && token.text.ends_with('='));
}

// Empty if it is too long to be a plain constant.
TokenSpan leftOperand(const Token& shift) {
  const Token* first = shift.previous;
  for (int steps = 0; steps < kLongestOperand && !first->isEnd(); ++steps, first = first->previous) {
    if (first->closesPair()) first = first->partner;
    if (bindsLooserThanShift(*first->previous)) return {first, shift.previous};
  }
  return {};
}

TokenSpan rightOperand(const Token& shift) {
  const Token* after = shift.next;
  for (int steps = 0; steps < kLongestOperand; ++steps, after = after->next) {
    if (after->opensPair()) {
      after = after->partner;
    } else if (after->isEnd() || after->closesPair() || after->is(";") || bindsLooserThanShift(*after)) {
      break;
    }
  }
  return between(shift, *after);
}

bool belongsToCast(const Token& token) {
  return token.isOneOf("(", ")", "{", "}", "<", ">", "::", "std", "static_cast", "unsigned", "int", "long", "uint") ||
         token.text.ends_with("_t");
}

// The constant without its casts and suffixes, as in "~0"; through a macro or a named constant too.
std::string bareConstant(TokenSpan operand, const RuleContext& context, int depth = 0) {
  std::string text;
  int steps = 0;
  for (const Token& token : operand) {
    if (++steps > kLongestOperand) return {};
    if (belongsToCast(token) || namesTemplateParameter(token, context.outline())) continue;
    if (token.isOneOf("UINT_MAX", "UINT32_MAX", "ULONG_MAX", "ULLONG_MAX", "UINT64_MAX")) {
      text += "~0";
    } else if (!token.isIdentifier()) {
      text += llvm::StringRef(token.text).rtrim("uUlL").lower();
    } else {
      if (!text.empty() || depth == kDeepestDefinition) return {};
      const auto macros = context.program().macros(token.text);
      const auto& constants = context.program().facts(token.text, NameRole::Constant);
      if (macros.empty() && constants.empty()) return {};
      const SourceFile definition({}, macros.empty() ? constants.back().fact->detail : macros.back().macro->body);
      text = bareConstant(definition.code(), context, depth + 1);
      if (text.empty()) return {};
    }
  }
  return text;
}

bool makesMask(TokenSpan operand, const Token& shift, const RuleContext& context) {
  const std::string constant = bareConstant(operand, context);
  if (constant != "1")
    return constant == "~0" || constant == "-1" || constant == "0xffffffff" || constant == "0xffffffffffffffff";
  const Token* close = operand.first->previous->partner;
  return shift.is("<<") && close != nullptr && close->is(")") && close->next->is("-") &&
         bareConstant({close->next->next, close->next->next}, context) == "1";
}

// A constant count gets the compiler's warning, and a lane's number is below 32.
bool mayReachWidth(TokenSpan count, const Outline& outline) {
  const bool isComputed = count.mentions("+", "-", "*");
  return std::ranges::any_of(count, [&](const Token& name) {
    if (!name.isIdentifier() || name.looksLikeMacro() || name.is("sizeof") || belongsToCast(name)) return false;
    if (name.text.size() > 1 && name.text[0] == 'k' && llvm::isUpper(name.text[1])) return false;
    const llvm::StringRef text(name.text);
    const bool isLane = text.contains_insensitive("lane") && !text.contains_insensitive("lanes");
    return (isComputed || !isLane) && !namesTemplateParameter(name, outline);
  });
}

}  // namespace

void clampMaskShifts(RuleContext& context) {
  for (const Token& shift : context.file().code()) {
    if (!shift.isOneOf("<<", ">>") || !context.outline().around(shift).onDevice || !context.isCudaCode(shift)) continue;
    const TokenSpan operand = leftOperand(shift);
    if (!makesMask(operand, shift, context) || !mayReachWidth(rightOperand(shift), context.outline())) continue;
    context.insertBefore(*operand.first, "hipshift::clampedShift(");
    context.insertAfter(*operand.last, ")");
    context.need(shift, "hipshift/math/shift.h");
  }
}

}  // namespace hipshift
