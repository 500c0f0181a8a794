#include "syntax/macro_expander.h"

#include <algorithm>
#include <iterator>

namespace hipshift {
namespace {

constexpr size_t kBytesPerToken = 16;  // a long string counts as several tokens

int depthChange(const MacroToken& token) {
  return static_cast<int>(token.text == "(") - static_cast<int>(token.text == ")");
}

}  // namespace

std::string quotedLiteral(std::string_view text) {
  std::string literal = "\"";
  for (const char character : text) {
    if (character == '"' || character == '\\') literal += '\\';
    literal += character;
  }
  return literal + '"';
}

MacroToken macroToken(const Token& token) {
  return {std::string(token.text), token.kind, token.previous->end != token.begin, &token};
}

MacroTokens macroTokens(TokenSpan span) {
  MacroTokens tokens;
  std::ranges::transform(span, std::back_inserter(tokens), macroToken);
  return tokens;
}

std::string spell(std::span<const MacroToken> tokens) {
  std::string text;
  for (const MacroToken& token : tokens) text += (token.afterSpace && !text.empty() ? " " : "") + token.text;
  return text;
}

std::vector<MacroTokens> splitArguments(const MacroTokens& list, const Define& macro) {
  std::vector<MacroTokens> arguments(1);
  int depth = 0;
  for (const MacroToken& token : list) {
    depth += depthChange(token);
    if (token.text == "," && depth == 0 && (!macro.isVariadic || arguments.size() != macro.parameters.size())) {
      arguments.emplace_back();
    } else {
      arguments.back().push_back(token);
    }
  }
  arguments.resize(macro.parameters.size());
  return arguments;
}

void MacroExpander::spend(size_t tokens) {
  spent_ += tokens;
  if (spent_ > limits_.tokens) throw ExpansionTooLarge("its macros expand to too much text");
}

// An empty argument is a token without text, which leaves the other operand as it is.
void MacroExpander::paste(MacroToken& left, const MacroToken& right) {
  for (const Token* operand : {left.written, right.written}) {
    if (operand != nullptr) pastedOperands_.insert(operand);
  }
  if (left.text.empty()) {
    left = {right.text, right.kind, left.afterSpace, right.written, right.isPasted, right.start};
  } else if (!right.text.empty()) {
    left = {left.text + right.text, left.kind, left.afterSpace, nullptr, /*isPasted=*/true, left.start};
  }
}

// `pending` holds the input backwards. A token of kind End marks where a macro's expansion ends.
bool MacroExpander::expandNext(MacroTokens& pending) {
  const MacroToken name = pending.back();
  if (name.kind != TokenKind::Identifier || std::ranges::find(active_, name.text) != active_.end()) return false;
  const Directive* definition = definitionOf_(name.text);
  if (definition == nullptr) return false;
  const Define macro(*definition);
  const auto following = std::find_if(pending.rbegin() + 1, pending.rend(),
                                      [](const MacroToken& token) { return token.kind != TokenKind::End; });
  if (macro.takesArguments && (following == pending.rend() || following->text != "(")) return false;
  pending.pop_back();
  MacroTokens list;
  for (int depth = 0; macro.takesArguments && (depth > 0 || list.empty()); pending.pop_back()) {
    if (pending.empty()) throw Refusal("the arguments of `" + name.text + "` do not end");
    if (pending.back().kind == TokenKind::End) {
      active_.pop_back();
      continue;
    }
    list.push_back(pending.back());
    depth += depthChange(list.back());
  }
  if (macro.takesArguments) list = MacroTokens(list.begin() + 1, list.end() - 1);
  spend(list.size() + 1);
  const std::vector<MacroTokens> arguments = splitArguments(list, macro);
  MacroTokens body = macroTokens(macro.body);
  for (MacroToken& token : body) token.written = nullptr;
  body = substitute(macro, body, [&](size_t index) { return arguments[index]; });
  if (!body.empty()) body.front().afterSpace = name.afterSpace;
  if (active_.size() > limits_.depth) throw ExpansionTooLarge("its macros are nested too deeply");
  active_.push_back(name.text);
  pending.push_back({"", TokenKind::End});
  std::move(body.rbegin(), body.rend(), std::back_inserter(pending));
  return true;
}

MacroTokens MacroExpander::expand(MacroTokens tokens) {
  if (++depth_ > limits_.depth) throw ExpansionTooLarge("its macros are nested too deeply");
  std::ranges::reverse(tokens);
  MacroTokens expanded;
  while (!tokens.empty()) {
    if (expandNext(tokens)) continue;
    if (tokens.back().kind == TokenKind::End) {
      active_.pop_back();
    } else {
      expanded.push_back(std::move(tokens.back()));
    }
    tokens.pop_back();
  }
  --depth_;
  return expanded;
}

MacroTokens MacroExpander::substitute(const Define& macro, const MacroTokens& tokens, const ArgumentFor& argumentFor) {
  MacroTokens result;
  const auto isPaste = [&](size_t at) { return at < tokens.size() && tokens[at].text == "##"; };
  for (size_t at = 0; at < tokens.size(); ++at) {
    if (isPaste(at)) continue;
    // In `, ## __VA_ARGS__`, nothing is joined.
    const bool pasted = at > 0 && isPaste(at - 1) && !result.empty() && result.back().text != ",";
    const bool afterSpace = tokens[at].afterSpace;
    MacroTokens added = {tokens[at]};
    const auto next = at + 1 < tokens.size() ? macro.parameter(tokens[at + 1].text) : std::nullopt;
    if (tokens[at].text == "#" && next) {
      added = {{quotedLiteral(spell(argumentFor(*next))), TokenKind::String}};
      ++at;
    } else if (const auto parameter = macro.parameter(tokens[at].text)) {
      added = pasted || isPaste(at + 1) ? argumentFor(*parameter) : expand(argumentFor(*parameter));
      if (added.empty()) added.emplace_back();
    }
    added.front().afterSpace = afterSpace;
    if (pasted) paste(result.back(), added.front());
    result.insert(result.end(), added.begin() + (pasted ? 1 : 0), added.end());
    spend(added.size() + (spell(added).size() / kBytesPerToken));
  }
  std::erase_if(result, [](const MacroToken& token) { return token.text.empty(); });
  return result;
}

}  // namespace hipshift
