#include "ast/absent_macros.h"

#include <fmt/core.h>

#include "program/program.h"
#include "syntax/defines.h"

namespace hipshift {
namespace {

bool isOutsideFunctions(const Token& token) {
  if (token.enclosing == nullptr) return true;
  const Token* before = token.enclosing->previous;
  while (before->previous->is("::")) before = before->previous->previous;
  return token.enclosing->is("{") && (before->is("namespace") || before->previous->is("namespace"));
}

// The macro itself if nothing defines it, or else the one with which its body starts.
void addAbsent(const Program& program, std::string_view name, std::set<std::string_view>& absent, int depth = 0) {
  constexpr int kDeepest = 4;
  const std::vector<const Directive*>& definitions = program.definitions(name);
  if (definitions.empty()) absent.insert(name);
  for (const Directive* definition : definitions) {
    const TokenSpan body = Define(*definition).body;
    if (depth < kDeepest && !body.empty() && body.first->isIdentifier() && body.first->next->is("(") &&
        !isMacroParameter(*body.first) && !body.first->text.starts_with('_'))
      addAbsent(program, body.first->text, absent, depth + 1);
  }
}

}  // namespace

std::string absentHeadMacros(const SourceTree& tree, FileId unit, std::string text) {
  const SourceFile file({}, std::move(text));
  const Program program(tree, unit);
  std::set<std::string_view> absent;
  for (const Token& name : file.code()) {
    const Token& open = *name.next;
    const bool startsDeclaration =
        name.previous->isOneOf(";", "{", "}") || name.previous->isEnd() || name.previous->is(")");
    if (!name.isIdentifier() || !open.is("(") || !open.opensPair() || !startsDeclaration || name.is("main") ||
        name.isOneOf("noexcept", "throw", "requires") || name.text.starts_with('_') || !isOutsideFunctions(name))
      continue;
    const bool endsWithBody = open.partner->previous->is("}") && !program.definitions(name.text).empty();
    if ((open.partner->next->is("{") && !name.previous->is(")")) || endsWithBody) addAbsent(program, name.text, absent);
  }
  std::string definitions;
  for (const std::string_view name : absent)
    definitions += fmt::format("#ifndef {0}\n#define {0}(...) static void __HEAD(__COUNTER__)()\n#endif\n", name);
  return definitions;
}

}  // namespace hipshift
