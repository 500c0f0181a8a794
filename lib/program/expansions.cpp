#include "program/expansions.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <algorithm>
#include <utility>

#include "syntax/macro_expander.h"

namespace hipshift {
namespace {

using Definitions = std::vector<const Directive*>;

// Without those for another virtual device, unless there are no others.
Definitions liveDefinitions(const Program& program, std::string_view name) {
  Definitions live;
  for (const MacroDefinition& definition : program.macros(name)) {
    if (!definition.branch.isDead()) live.push_back(&program.lexed(*definition.macro));
  }
  return live.empty() ? program.definitions(name) : live;
}

// False if the expansion is too large.
bool forEachExpansion(TokenSpan use, llvm::function_ref<Definitions(std::string_view)> definitionsOf,
                      llvm::function_ref<void(const MacroTokens&, const MacroExpander&)> visit) {
  constexpr ExpansionLimits kLimits{.tokens = 1'000'000, .depth = 200};
  constexpr size_t kMostDefinitions = 4;
  bool hasOtherChoices = true;
  for (size_t choice = 0; choice < kMostDefinitions && std::exchange(hasOtherChoices, false); ++choice) {
    const auto definitionOf = [&](std::string_view name) {
      const Definitions all = definitionsOf(name);
      hasOtherChoices |= all.size() > choice + 1;
      return all.empty() ? nullptr : all[std::min(choice, all.size() - 1)];
    };
    MacroExpander expander(definitionOf, kLimits);
    try {
      visit(expander.expand(macroTokens(use)), expander);
    } catch (const ExpansionTooLarge&) {
      return false;
    } catch (const Refusal&) {
      continue;  // Its arguments go on after the use, and are looked at there.
    }
  }
  return true;
}

}  // namespace

PasteResult expandPastes(TokenSpan use, const Program& program, const MappingTable& mappings) {
  PasteResult result;
  const auto definitionsOf = [&](std::string_view name) {
    return mappings.libraryByPrefix(name) != nullptr && mappings.has(name) ? Definitions() : program.definitions(name);
  };
  const bool fits = forEachExpansion(use, definitionsOf, [&](const MacroTokens& tokens, const MacroExpander& expander) {
    for (const MacroToken& token : tokens) {
      const bool isCalled = &token != &tokens.back() ? std::next(&token)->text == "(" : use.last->next->is("(");
      if (token.isPasted) result.madeNames.emplace(token.text, token.start);
      if (token.isPasted && !isCalled) result.uncalled.insert(token.text);
      result.survivors.insert(token.written);
    }
    result.operands.insert(expander.pastedOperands().begin(), expander.pastedOperands().end());
  });
  return fits ? result : PasteResult{.exceededLimit = true};
}

std::vector<Include> expandInclude(TokenSpan operands, const Program& program,
                                   const std::vector<std::string>& defines) {
  std::set<std::string> texts;
  forEachExpansion(
      operands, [&](std::string_view name) { return liveDefinitions(program, name); },
      [&](const MacroTokens& expanded, const MacroExpander& /*expander*/) {
        const std::string text = spell(expanded);
        const auto given =
            std::ranges::find_if(defines, [&](const std::string& each) { return each.starts_with(text + '='); });
        texts.insert(given != defines.end() ? given->substr(text.size() + 1) : text);
      });
  std::vector<Include> includes;
  for (const std::string& text : texts) {
    const SourceFile line({}, "#include " + text);
    const Token* name = line.directives().front().operands.first;
    if (auto include = name != nullptr ? includeNamedBy(*name) : std::nullopt) includes.push_back(std::move(*include));
  }
  return includes;
}

}  // namespace hipshift
