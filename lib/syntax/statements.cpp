#include "syntax/statements.h"

namespace hipshift {
namespace {

// Anything deeper is read as one plain statement.
constexpr int kDeepestStatement = 200;

Statement readStatement(const Token& first, const Token& limit, int depth) {
  Statement statement{.tokens = {&first, &first}};
  const auto available = [&](const Token* token) { return token < &limit && !token->isEnd(); };
  const auto readChild = [&](const Token* start) {
    if (!available(start)) return;
    statement.tokens.last = statement.children.emplace_back(readStatement(*start, limit, depth + 1)).tokens.last;
  };
  const auto readCondition = [&](const Token* open) {
    if (open->is("constexpr")) open = open->next;
    if (!open->is("(") || !open->opensPair()) return;
    statement.condition = inside(*open);
    statement.tokens.last = open->partner;
  };
  const Token*& last = statement.tokens.last;
  const bool mayNest = depth < kDeepestStatement;

  if (mayNest && first.is("{") && first.opensPair()) {
    for (const Token* next = first.next; next < first.partner && !next->isEnd(); next = last->next) {
      last = statement.children.emplace_back(readStatement(*next, *first.partner, depth + 1)).tokens.last;
    }
    last = first.partner;
  } else if (mayNest && first.isOneOf("if", "for", "while", "switch")) {
    readCondition(first.next);
    readChild(last->next);
    if (first.is("if") && last->next->is("else")) readChild(last->next->next);
  } else if (mayNest && first.is("do")) {
    readChild(first.next);
    if (last->next->is("while")) readCondition(last->next->next);
    if (last->next->is(";")) last = last->next;
  } else {
    const bool isLabel = first.isOneOf("case", "default");
    while (true) {
      if (last->opensPair()) last = last->partner;
      // A keyword ends a statement that is a macro without a semicolon.
      if (last->is(";") || (isLabel && last->is(":")) || !available(last->next)) break;
      if (last->next->isOneOf("if", "for", "while", "do", "switch", "return")) break;
      last = last->next;
    }
  }
  return statement;
}

void adopt(Statement& parent) {
  for (Statement& child : parent.children) {
    child.parent = &parent;
    adopt(child);
  }
}

void visitAll(const Statement& statement, const std::function<void(const Statement&)>& visit) {
  visit(statement);
  for (const Statement& child : statement.children) visitAll(child, visit);
}

}  // namespace

Body::Body(const Token& open) : block_(readStatement(open, *open.partner, 0)) { adopt(block_); }

void Body::forEach(const std::function<void(const Statement&)>& visit) const { visitAll(block_, visit); }

}  // namespace hipshift
