#include "program/expression.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <limits>
#include <string>

namespace hipshift {
namespace {

constexpr int kDeepestExpression = 256;

MaybeInteger integerLiteral(std::string_view text) {
  std::string digits(llvm::StringRef(text).rtrim("uUlLzZ"));
  std::erase(digits, '\'');
  uint64_t value = 0;
  if (llvm::StringRef(digits).getAsInteger(0, value) || value > std::numeric_limits<int64_t>::max())
    return std::nullopt;
  return static_cast<int64_t>(value);
}

int precedenceOf(std::string_view operation) {
  return llvm::StringSwitch<int>(operation)
      .Cases({"||", "or"}, 1)
      .Cases({"&&", "and"}, 2)
      .Case("|", 3)
      .Case("^", 4)
      .Case("&", 5)
      .Cases({"==", "!="}, 6)
      .Cases({"<", ">", "<=", ">="}, 7)
      .Cases({"<<", ">>"}, 8)
      .Cases({"+", "-"}, 9)
      .Cases({"*", "/", "%"}, 10)
      .Default(0);
}

MaybeInteger arithmetic(std::string_view operation, int64_t left, int64_t right) {
  int64_t result = 0;
  const auto unlessOverflow = [&](bool overflow) { return overflow ? std::nullopt : MaybeInteger(result); };
  if (operation == "+") return unlessOverflow(__builtin_add_overflow(left, right, &result));
  if (operation == "-") return unlessOverflow(__builtin_sub_overflow(left, right, &result));
  if (operation == "*") return unlessOverflow(__builtin_mul_overflow(left, right, &result));
  if (operation == "/" || operation == "%") {
    if (right <= 0) return std::nullopt;
    return operation == "/" ? left / right : left % right;
  }
  if (operation == "<<" || operation == ">>") {
    if (right < 0 || right > 62) return std::nullopt;
    return operation == ">>" ? left >> right : arithmetic("*", left, int64_t{1} << right);
  }
  return llvm::StringSwitch<int64_t>(operation)
      .Case("|", left | right)
      .Case("^", left ^ right)
      .Case("&", left & right)
      .Case("==", left == right)
      .Case("!=", left != right)
      .Case("<", left < right)
      .Case(">", left > right)
      .Case("<=", left <= right)
      .Default(left >= right);
}

MaybeInteger combine(std::string_view operation, MaybeInteger left, MaybeInteger right) {
  const int precedence = precedenceOf(operation);
  if (precedence <= 2) {
    const bool deciding = precedence == 1;
    if ((left && (*left != 0) == deciding) || (right && (*right != 0) == deciding)) return deciding;
    return left && right ? MaybeInteger(!deciding) : std::nullopt;
  }
  return left && right ? arithmetic(operation, *left, *right) : std::nullopt;
}

class Evaluator {
 public:
  Evaluator(TokenSpan span, const NameValues& names, int depth)
      : at_(span.first), last_(span.last), names_(names), depth_(depth) {}

  MaybeInteger whole() {
    const MaybeInteger value = conditional();
    return malformed_ || peek() != nullptr ? std::nullopt : value;
  }

 private:
  [[nodiscard]] const Token* peek() const { return at_ == nullptr || at_->isEnd() || at_ > last_ ? nullptr : at_; }
  bool take(std::string_view text) {
    if (peek() == nullptr || !at_->is(text)) return false;
    at_ = at_->next;
    return true;
  }
  // Steps over a parenthesis and gives its contents.
  std::optional<TokenSpan> takeParentheses() {
    if (peek() == nullptr || !at_->is("(") || !at_->opensPair()) return std::nullopt;
    return inside(*std::exchange(at_, at_->partner->next));
  }
  MaybeInteger giveUp() {
    malformed_ = true;
    at_ = nullptr;
    return std::nullopt;
  }

  MaybeInteger conditional() {
    const MaybeInteger condition = binary(1);
    if (!take("?")) return condition;
    if (++depth_ > kDeepestExpression) return giveUp();
    const MaybeInteger first = conditional();
    if (!take(":")) return giveUp();
    const MaybeInteger second = conditional();
    if (!condition) return first == second ? first : std::nullopt;
    return *condition != 0 ? first : second;
  }

  MaybeInteger binary(int lowest) {
    MaybeInteger left = unary();
    while (peek() != nullptr && precedenceOf(at_->text) >= lowest) {
      const std::string_view operation = std::exchange(at_, at_->next)->text;
      left = combine(operation, left, binary(precedenceOf(operation) + 1));
    }
    return left;
  }

  MaybeInteger unary() {
    if (peek() == nullptr || depth_ > kDeepestExpression) return giveUp();
    if (const auto contents = takeParentheses()) return Evaluator(*contents, names_, depth_ + 1).whole();
    const Token& token = *std::exchange(at_, at_->next);
    if (token.isOneOf("!", "not")) return combine("==", nested(), 0);
    if (token.isOneOf("-", "+")) return combine(token.text, 0, nested());
    if (token.is("~")) return combine("^", nested(), -1);
    if (token.kind == TokenKind::Number) return integerLiteral(token.text);
    if (token.kind == TokenKind::Character) return std::nullopt;
    return token.isIdentifier() ? named(token) : giveUp();
  }

  MaybeInteger nested() {
    ++depth_;
    const MaybeInteger value = unary();
    --depth_;
    return value;
  }

  MaybeInteger named(const Token& name) {
    if (name.isOneOf("true", "false")) return name.is("true");
    const auto arguments = takeParentheses();
    if (name.is("defined")) {
      if (arguments) return arguments->empty() ? giveUp() : names_.defined(arguments->first->text);
      return peek() != nullptr ? names_.defined(std::exchange(at_, at_->next)->text) : giveUp();
    }
    if (name.is("__has_include") && arguments && !arguments->empty() && names_.hasInclude) {
      std::string header;
      for (const Token& part : *arguments) header += part.text;
      return header.size() > 2 ? names_.hasInclude(header.substr(1, header.size() - 2)) : std::nullopt;
    }
    return arguments ? std::nullopt : names_.value(name);
  }

  const Token* at_;
  const Token* last_;
  const NameValues& names_;
  int depth_;
  bool malformed_ = false;
};

}  // namespace

MaybeInteger evaluate(TokenSpan expression, const NameValues& names) { return Evaluator(expression, names, 0).whole(); }

}  // namespace hipshift
