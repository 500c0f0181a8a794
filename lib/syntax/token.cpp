#include "syntax/token.h"

namespace hipshift {
namespace {

// Template argument lists are short, and a bound keeps a file full of comparisons linear.
constexpr int kLongestTemplateArguments = 400;

int anglesClosedBy(const Token& token) {
  return token.isOneOf(">", ">>", ">>>") ? static_cast<int>(token.text.size()) : 0;
}

bool cannotStandInTemplateArguments(const Token& token) {
  return token.isEnd() || token.isOneOf(";", "{", "}", "(", ")", "[", "]", "<<<", "return", "+=", "-=");
}

}  // namespace

TokenSpan between(const Token& before, const Token& after) {
  return before.next >= &after || before.next->isEnd() ? TokenSpan{} : TokenSpan{before.next, after.previous};
}

TokenSpan inside(const Token& open) { return open.opensPair() ? between(open, *open.partner) : TokenSpan{}; }

const Token* bodyAfter(const Token& name) {
  if (!name.isIdentifier() || !name.next->is("(") || !name.next->opensPair()) return nullptr;
  const Token* after = name.next->partner->next;
  return after->is("{") && !name.isOneOf("if", "constexpr", "for", "while", "switch", "catch") ? after : nullptr;
}

const Token* closingAngle(const Token& less) {
  int depth = 1;
  const Token* token = less.next;
  for (int steps = 0; steps < kLongestTemplateArguments; ++steps, token = token->next) {
    if (token->opensPair()) {
      token = token->partner;
    } else if (cannotStandInTemplateArguments(*token)) {
      return nullptr;
    } else if (token->is("<") && token->previous->isIdentifier()) {
      ++depth;
    } else {
      depth -= anglesClosedBy(*token);
      if (depth <= 0) return token;
    }
  }
  return nullptr;
}

const Token* openingAngle(const Token& greater) {
  int depth = anglesClosedBy(greater);
  const Token* token = greater.previous;
  for (int steps = 0; steps < kLongestTemplateArguments; ++steps, token = token->previous) {
    if (token->closesPair() && !token->is("}")) {
      token = token->partner;
    } else if (cannotStandInTemplateArguments(*token)) {
      return nullptr;
    } else if (token->is("<") && --depth == 0) {
      return token;
    } else {
      depth += anglesClosedBy(*token);
    }
  }
  return nullptr;
}

std::vector<TokenSpan> splitAtCommas(TokenSpan list) {
  std::vector<TokenSpan> parts;
  if (list.empty()) return parts;
  TokenSpan part;
  for (const Token* token = list.first; !token->isEnd() && token <= list.last; token = token->next) {
    if (token->is(",")) {
      parts.push_back(part);
      part = {};
      continue;
    }
    if (part.empty()) part.first = token;
    if (token->opensPair()) {
      token = token->partner;
    } else if (token->is("<") && token->previous->isIdentifier()) {
      // In `a < b, c > 1` an operand follows the angle; after template arguments none does.
      const Token* close = closingAngle(*token);
      if (close != nullptr && close <= list.last && close->next->kind != TokenKind::Number) token = close;
    }
    part.last = token;
  }
  parts.push_back(part);
  return parts;
}

}  // namespace hipshift
