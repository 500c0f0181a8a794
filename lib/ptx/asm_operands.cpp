#include "ptx/asm_operands.h"

#include <algorithm>
#include <optional>

#include "ptx/string_literal.h"
#include "ptx/text.h"

namespace hipshift::ptx {
namespace {

// The parts between the commas that stand outside brackets.
std::vector<std::span<const MacroToken>> splitAtCommas(std::span<const MacroToken> tokens) {
  std::vector<std::span<const MacroToken>> parts;
  std::size_t begin = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (isListed(tokens[at].text, "( [ {")) {
      at = closingBracket(tokens, at);
    } else if (tokens[at].text == ",") {
      parts.push_back(tokens.subspan(begin, at - begin));
      begin = at + 1;
    }
  }
  if (begin < tokens.size()) parts.push_back(tokens.subspan(begin));
  return parts;
}

// Where the parenthesis opens that ends the tokens.
std::optional<std::size_t> lastParenthesis(std::span<const MacroToken> tokens) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].text != "(") continue;
    const std::size_t close = closingBracket(tokens, at);
    if (close + 1 == tokens.size()) return at;
    at = close;
  }
  return std::nullopt;
}

// Tokens that a macro put side by side have to stay two.
bool wouldJoin(char left, char right) {
  constexpr std::string_view kOperators = "+-*/&|<>=:";
  return isNameCharacter(left)
             ? isNameCharacter(right)
             : kOperators.find(left) != std::string_view::npos && kOperators.find(right) != std::string_view::npos;
}

}  // namespace

void AsmOperands::read(std::span<const MacroToken> tokens, bool areOutputs, bool expanded) {
  for (const std::span<const MacroToken> operand : splitAtCommas(tokens)) readOne(operand, areOutputs, expanded);
}

void AsmOperands::readOne(std::span<const MacroToken> tokens, bool isOutput, bool expanded) {
  if (tokens.size() > 3 && tokens[0].text == "[" && tokens[2].text == "]") {
    names_[tokens[1].text] = arguments_.size();
    tokens = tokens.subspan(3);
  }
  if (tokens.empty()) throw Refusal("one of its operands is empty");
  // nvcc lets the comma between two operands be left out.
  while (tokens.size() > 1 && tokens[0].kind == TokenKind::String && tokens[1].text == "(") {
    const std::size_t next = closingBracket(tokens, 1) + 1;
    if (next >= tokens.size() || tokens[next].kind != TokenKind::String) break;
    readOne(tokens.first(next), isOutput, expanded);
    tokens = tokens.subspan(next);
  }
  const std::string& first = tokens.front().text;
  const bool isParameter = macro_ != nullptr && macro_->parameter(first);
  const std::vector<const Directive*> definitions =
      expanded || isParameter ? std::vector<const Directive*>() : surroundings_->definitions(first);
  const std::optional<std::size_t> open = lastParenthesis(tokens);
  // A macro gives either whole operands, or only a constraint.
  if (!definitions.empty() && (!open || (open == 1 && Define(*definitions.front()).takesArguments))) {
    Chooser chooser;
    const MacroTokens operands = Expander(*surroundings_, chooser).expand({tokens.begin(), tokens.end()});
    if (chooser.advance()) throw Refusal("`" + first + "` gives its operands, and is defined in several ways");
    read(operands, isOutput, true);
    return;
  }
  if (open.value_or(0) == 0 || *open + 2 == tokens.size()) {
    throw Refusal("its operands come from `" + first + "`, which cannot be expanded here");
  }
  Argument& added = arguments_.emplace_back();
  added.isOutput = isOutput;
  const std::span<const MacroToken> constraint = tokens.first(*open);
  if (std::ranges::all_of(constraint, [](const MacroToken& token) { return token.kind == TokenKind::String; })) {
    for (const MacroToken& token : constraint) added.constraint += stringValue(token.text);
    std::erase_if(added.constraint, [](char c) { return c == '=' || c == '+' || c == '&'; });
  }
  const std::span<const MacroToken> value = tokens.subspan(*open + 1, tokens.size() - *open - 2);
  added.expression = splitAtCommas(value).size() > 1 ? "(" + expression(value) + ")" : expression(value);
  added.isRepeatable = isRepeatable(value);
}

std::string AsmOperands::expression(std::span<const MacroToken> tokens) const {
  std::string text;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token* const first = tokens[at].written;
    if (!text.empty() && (tokens[at].afterSpace || wouldJoin(text.back(), tokens[at].text.front()))) text += ' ';
    if (first == nullptr) {
      text += tokens[at].text;
      continue;
    }
    // Neighbours in the file's list of tokens have no directive between them.
    while (at + 1 < tokens.size() && tokens[at + 1].written == tokens[at].written + 1) ++at;
    text += surroundings_->rewritten({first, tokens[at].written});
  }
  return text;
}

// As `c[i + 1].x` is. Any macro or parameter could hide a side effect.
bool AsmOperands::isRepeatable(std::span<const MacroToken> tokens) const {
  return std::ranges::all_of(tokens, [this](const MacroToken& token) {
    if (token.kind != TokenKind::Identifier)
      return token.kind == TokenKind::Number || isListed(token.text, "[ ] . + - *");
    return (macro_ == nullptr || !macro_->parameter(token.text)) && surroundings_->definitions(token.text).empty();
  });
}

std::string AsmOperands::numberNamedOperands(std::string_view text) const {
  std::string numbered;
  for (std::size_t open = text.find("%["); open != std::string_view::npos; open = text.find("%[")) {
    const std::size_t close = text.find(']', open);
    const auto found = names_.find(text.substr(open + 2, close - open - 2));
    if (close == std::string_view::npos || found == names_.end()) break;
    numbered += std::string(text.substr(0, open + 1)) + std::to_string(found->second);
    text.remove_prefix(close + 1);
  }
  return numbered + std::string(text);
}

}  // namespace hipshift::ptx
