// The statements of a function's body, read from tokens.
#pragma once

#include <functional>
#include <vector>

#include "syntax/token.h"

namespace hipshift {

struct Statement {
  TokenSpan tokens;
  const Statement* parent = nullptr;
  TokenSpan condition;              // of if, for, while, do and switch: all that is in the parentheses
  std::vector<Statement> children;  // a block's statements, a loop's body, or an if's one or two branches

  [[nodiscard]] bool is(std::string_view firstToken) const { return tokens.first->is(firstToken); }
  [[nodiscard]] bool isLoop() const { return tokens.first->isOneOf("for", "while", "do"); }
};

class Body {
 public:
  // `open` is a brace that has a partner.
  explicit Body(const Token& open);
  Body(const Body&) = delete;
  Body& operator=(const Body&) = delete;
  ~Body() = default;

  [[nodiscard]] const Statement& block() const { return block_; }
  // Outer statements first.
  void forEach(const std::function<void(const Statement&)>& visit) const;

 private:
  Statement block_;
};

}  // namespace hipshift
