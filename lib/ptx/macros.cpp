#include "ptx/macros.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "ptx/string_literal.h"
#include "ptx/syntax.h"
#include "ptx/text.h"

namespace hipshift::ptx {
namespace {

constexpr std::size_t kMostTokens = 50000;
constexpr std::size_t kBytesPerToken = 16;  // a long string counts as several tokens
constexpr int kMostDepth = 64;

MacroTokens macroTokens(TokenSpan span) {
  MacroTokens tokens;
  for (const Token& token : span) {
    tokens.push_back(macroToken(token));
    tokens.back().written = nullptr;
    if (tokens.size() > kMostTokens) throw Refusal("a macro is too long");
  }
  return tokens;
}

std::vector<MacroTokens> splitArguments(const MacroTokens& list, const Macro& macro) {
  std::vector<MacroTokens> arguments(1);
  int depth = 0;
  for (const MacroToken& token : list) {
    depth += static_cast<int>(token.text == "(") - static_cast<int>(token.text == ")");
    if (token.text == "," && depth == 0 && (!macro.isVariadic || arguments.size() != macro.parameters.size())) {
      arguments.emplace_back();
    } else {
      arguments.back().push_back(token);
    }
  }
  arguments.resize(macro.parameters.size());
  return arguments;
}

void paste(MacroToken& left, const MacroToken& right) {
  if (left.text.empty()) left.kind = right.kind;
  left.text += right.text;
  left.written = nullptr;
}

class DepthGuard {
 public:
  explicit DepthGuard(int& depth) : depth_(&depth) {
    if (++depth > kMostDepth) throw Refusal("its macros are nested too deeply");
  }
  DepthGuard(const DepthGuard&) = delete;
  DepthGuard& operator=(const DepthGuard&) = delete;
  ~DepthGuard() { --*depth_; }

 private:
  int* depth_;
};

}  // namespace

MacroToken macroToken(const Token& token) {
  return {std::string(token.text), token.kind, token.previous->end != token.begin, &token};
}

std::string spell(std::span<const MacroToken> tokens) {
  std::string text;
  for (const MacroToken& token : tokens) text += (token.afterSpace && !text.empty() ? " " : "") + token.text;
  return text;
}

Macro::Macro(const Directive& definition) {
  if (definition.operands.empty()) return;
  const Token* last = definition.operands.first;
  name = last->text;
  takesArguments = last->next->is("(") && last->next->begin == last->end;
  while (takesArguments && !last->is(")") && !last->next->isEnd()) {
    last = last->next;
    if (last->isIdentifier()) parameters.push_back(last->text);
    if (last->is("...") && !last->previous->isIdentifier()) parameters.emplace_back("__VA_ARGS__");
    isVariadic = isVariadic || last->is("...");
  }
  if (!last->next->isEnd()) body = {last->next, definition.operands.last};
}

std::optional<std::size_t> Macro::parameter(std::string_view wanted) const {
  const auto found = std::ranges::find(parameters, wanted);
  if (found == parameters.end()) return std::nullopt;
  return static_cast<std::size_t>(found - parameters.begin());
}

std::size_t closingBracket(std::span<const MacroToken> tokens, std::size_t open) {
  int depth = 0;
  for (std::size_t at = open; at < tokens.size(); ++at) {
    if (tokens[at].kind != TokenKind::Punctuation) continue;
    if (isListed(tokens[at].text, "( [ {")) ++depth;
    if (isListed(tokens[at].text, ") ] }") && --depth == 0) return at;
  }
  return tokens.size();
}

std::vector<const Directive*> distinctDefinitions(const Surroundings& surroundings, std::string_view name) {
  std::vector<const Directive*> definitions = surroundings.definitions(name);
  std::set<std::string> seen;
  std::erase_if(definitions, [&](const Directive* one) { return !seen.insert(spelling(one->operands)).second; });
  return definitions;
}

std::vector<MacroTokens> argumentsAt(const Token& use, const Macro& macro) {
  return splitArguments(macroTokens(inside(*use.next)), macro);
}

void Expander::spend(std::size_t tokens) {
  spent_ += tokens;
  if (spent_ > kMostTokens) throw Refusal("its macros expand to too much text");
}

// `pending` holds the input backwards. A token of kind End marks where a macro's expansion ends.
bool Expander::expandNext(MacroTokens& pending) {
  const MacroToken name = pending.back();
  if (name.kind != TokenKind::Identifier || std::ranges::find(active_, name.text) != active_.end()) return false;
  const std::vector<const Directive*> definitions = distinctDefinitions(*surroundings_, name.text);
  if (definitions.empty()) return false;
  const Macro macro(*definitions[chooser_->choose(definitions.front()->hash, definitions.size())]);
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
    depth += static_cast<int>(list.back().text == "(") - static_cast<int>(list.back().text == ")");
  }
  if (macro.takesArguments) list = MacroTokens(list.begin() + 1, list.end() - 1);
  spend(list.size() + 1);
  const std::vector<MacroTokens> arguments = splitArguments(list, macro);
  MacroTokens body = substitute(macro, macroTokens(macro.body), [&](std::size_t index) { return arguments[index]; });
  if (!body.empty()) body.front().afterSpace = name.afterSpace;
  if (std::cmp_greater(active_.size(), kMostDepth)) throw Refusal("its macros are nested too deeply");
  active_.push_back(name.text);
  pending.push_back({"", TokenKind::End});
  std::move(body.rbegin(), body.rend(), std::back_inserter(pending));
  return true;
}

MacroTokens Expander::expand(MacroTokens tokens) {
  const DepthGuard guard(depth_);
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
  return expanded;
}

MacroTokens Expander::substitute(const Macro& macro, const MacroTokens& tokens, const ArgumentFor& argumentFor) {
  MacroTokens result;
  const auto isPaste = [&](std::size_t at) { return at < tokens.size() && tokens[at].text == "##"; };
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (isPaste(at)) continue;
    const bool pasted = at > 0 && isPaste(at - 1) && !result.empty();
    const bool afterSpace = tokens[at].afterSpace;
    MacroTokens added = {tokens[at]};
    const auto next = at + 1 < tokens.size() ? macro.parameter(tokens[at + 1].text) : std::nullopt;
    if (tokens[at].text == "#" && next) {
      added = {{stringLiteral(spell(argumentFor(*next))), TokenKind::String}};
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

std::optional<MacroTokens> Expander::chooseArgument(const Directive& definition, std::size_t parameter) {
  const DepthGuard guard(depth_);
  const Macro macro(definition);
  const std::vector<const Token*> uses = surroundings_->uses(macro.name);
  if (uses.empty()) return std::nullopt;
  const Token& use = *uses[chooser_->choose(&definition, uses.size())];
  MacroTokens argument = argumentsAt(use, macro)[parameter];
  if (use.directive == nullptr || use.directive->kind != DirectiveKind::Define) return argument;
  // The use stands in another macro, and may pass that macro's parameters on.
  bool known = true;
  MacroTokens passed = substitute(Macro(*use.directive), argument, [&](std::size_t outer) {
    std::optional<MacroTokens> value = chooseArgument(*use.directive, outer);
    known = known && value;
    return value.value_or(MacroTokens());
  });
  return known ? std::optional(std::move(passed)) : std::nullopt;
}

}  // namespace hipshift::ptx
