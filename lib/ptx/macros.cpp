#include "ptx/macros.h"

#include "ptx/text.h"

namespace hipshift::ptx {
namespace {

constexpr ExpansionLimits kLimits{.tokens = 50000, .depth = 64};

}  // namespace

std::size_t closingBracket(std::span<const MacroToken> tokens, std::size_t open) {
  int depth = 0;
  for (std::size_t at = open; at < tokens.size(); ++at) {
    if (tokens[at].kind != TokenKind::Punctuation) continue;
    if (isListed(tokens[at].text, "( [ {")) ++depth;
    if (isListed(tokens[at].text, ") ] }") && --depth == 0) return at;
  }
  return tokens.size();
}

std::vector<MacroTokens> argumentsAt(const Token& use, const Define& macro) {
  MacroTokens list = macroTokens(inside(*use.next));
  if (list.size() > kLimits.tokens) throw Refusal("a macro is too long");
  for (MacroToken& token : list) token.written = nullptr;
  return splitArguments(list, macro);
}

Expander::Expander(const Surroundings& surroundings, Chooser& chooser)
    : MacroExpander(
          [&surroundings, &chooser](std::string_view name) {
            const std::vector<const Directive*> all = surroundings.definitions(name);
            return all.empty() ? nullptr : all[chooser.choose(all.front()->hash, all.size())];
          },
          kLimits),
      surroundings_(&surroundings),
      chooser_(&chooser) {}

std::optional<MacroTokens> Expander::chooseArgument(const Directive& definition, std::size_t parameter,
                                                    std::size_t depth) {
  if (depth > kLimits.depth) throw Refusal("its macros are nested too deeply");
  const Define macro(definition);
  const std::vector<const Token*> uses = surroundings_->uses(macro.name);
  if (uses.empty()) return std::nullopt;
  const Token& use = *uses[chooser_->choose(&definition, uses.size())];
  MacroTokens argument = argumentsAt(use, macro)[parameter];
  if (use.directive == nullptr || use.directive->kind != DirectiveKind::Define) return argument;
  // The use stands in another macro, and may pass that macro's parameters on.
  bool known = true;
  MacroTokens passed = substitute(Define(*use.directive), argument, [&](std::size_t outer) {
    std::optional<MacroTokens> value = chooseArgument(*use.directive, outer, depth + 1);
    known = known && value;
    return value.value_or(MacroTokens());
  });
  return known ? std::optional(std::move(passed)) : std::nullopt;
}

}  // namespace hipshift::ptx
