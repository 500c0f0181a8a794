// Replaces inline PTX with calls into <hipshift/ptx/*.h>. lib/ptx does the lowering; this rule finds the statements,
// supplies the program's macros, and turns what could not be done into findings.
#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "program/suffixes.h"
#include "ptx/macros.h"
#include "ptx/text.h"
#include "ptx/translate.h"
#include "rules/meaning/matrix_cores.h"
#include "rules/rule_context.h"
#include "support/error.h"
#include "support/files.h"

namespace hipshift {
namespace {

using Outcome = ptx::Translation::Outcome;

// The program's macros as tokens. Each is lexed, and each other file read, only when a statement asks for it.
class MacroIndex {
 public:
  explicit MacroIndex(const RuleContext& context) : context_(context) {}

  const std::vector<const Directive*>& definitions(std::string_view name) {
    const auto [entry, isNew] = definitions_.try_emplace(std::string(name));
    if (!isNew) return entry->second;
    for (const MacroDefinition& definition : context_.program().macros(name)) {
      if (definition.branch.isNvidiaOnly()) continue;
      const auto directives = lexed_.emplace_back("", spellDefinition(*definition.macro)).directives();
      if (!directives.empty()) entry->second.push_back(&directives.front());
    }
    return entry->second;
  }

  const std::vector<const Token*>& uses(std::string_view name) {
    if (!uses_) findUses();
    return (*uses_)[name];
  }

 private:
  static std::string spellDefinition(const Macro& macro) {
    std::string text = "#define " + macro.name;
    if (macro.parameters) {
      std::vector<std::string> parameters = *macro.parameters;
      if (macro.isVariadic && !parameters.empty()) {
        parameters.back() = parameters.back() == "__VA_ARGS__" ? "..." : parameters.back() + "...";
      }
      text += "(" + ptx::join(parameters, ",") + ")";
    }
    return text + " " + macro.body + "\n";
  }

  void findUses() {
    uses_.emplace();
    addUses(context_.file());
    const Program& program = context_.program();
    for (const FileId id : program.related()) {
      if (id == program.id()) continue;
      const std::string& path = program.tree()[id].path;
      try {
        addUses(lexed_.emplace_back(path, readFile(program.tree().root() + "/" + path)));
      } catch (const Error&) {
        continue;  // That file's own translation reports it.
      }
    }
  }

  void addUses(const SourceFile& file) {
    for (const Token& token : file.tokens()) {
      const bool isBeingDefined = token.directive != nullptr && &token == token.directive->operands.first;
      if (token.isIdentifier() && token.next->is("(") && !isBeingDefined) (*uses_)[token.text].push_back(&token);
    }
  }

  const RuleContext& context_;
  std::deque<SourceFile> lexed_;
  std::map<std::string, std::vector<const Directive*>> definitions_;
  std::optional<std::map<std::string_view, std::vector<const Token*>>> uses_;
};

// `#define ASM asm volatile` or `#define ASM(...) asm volatile(__VA_ARGS__)`.
bool definesAsmAlias(const Directive* directive) {
  if (directive == nullptr || directive->kind != DirectiveKind::Define) return false;
  const ptx::Macro macro(*directive);
  if (macro.body.empty() || !ptx::isAsmKeyword(macro.body.first->text)) return false;
  const Token* rest = macro.body.first->next;
  if (rest->isIdentifier()) rest = rest->next;
  if (!macro.takesArguments) return rest->isEnd();
  return macro.parameters.size() == 1 && macro.isVariadic && rest->is("(") &&
         rest->next->is(macro.parameters.front()) && rest->next->next->is(")") && rest->next->next->next->isEnd();
}

bool startsAsm(const Token& token, MacroIndex& macros) {
  if (!token.isIdentifier() || (token.directive != nullptr && token.directive->kind != DirectiveKind::Define)) {
    return false;
  }
  if (ptx::isAsmKeyword(token.text)) return !definesAsmAlias(token.directive);
  const Token* const open = token.next->isOneOf("volatile", "__volatile__") ? token.next->next : token.next;
  if (!open->is("(") || open->next->kind != TokenKind::String) return false;
  const std::vector<const Directive*>& definitions = macros.definitions(token.text);
  return !definitions.empty() && std::ranges::all_of(definitions, definesAsmAlias);
}

// Host code has asm statements too, and empty ones look like those of device code.
bool mayRunOnDevice(const RuleContext& context, const Token& token) {
  const Scope& scope = context.outline().around(token);
  return scope.function == nullptr ? context.program().file().isCuda : scope.onDevice;
}

bool isIncludedByHostFile(const Program& program) {
  return std::ranges::any_of(program.tree().withIncluders(program.id()), [&](FileId id) {
    return sourceKindOf(program.tree()[id].path) == SourceKind::HostUnit && id != program.id();
  });
}

// A lambda is a block too, and only its head tells it from the block of an if or a loop.
bool isInKernelItself(const Scope& innermost) {
  const Scope* scope = &innermost;
  for (; scope->kind == ScopeKind::Block; scope = scope->parent) {
    const Token* before = scope->open->previous;
    if (before->is(")") && before->closesPair()) before = before->partner->previous;
    if (!before->isOneOf("if", "constexpr", "else", "for", "while", "do", "switch", ";", "{", "}", ":")) return false;
  }
  return scope->kind == ScopeKind::Function && scope->isKernel;
}

void reportFailures(RuleContext& context, const Token& at, const ptx::Translation& translation) {
  if (translation.failures.empty()) return;
  const auto& [instruction, reason] = translation.failures.front();
  if (translation.outcome == Outcome::Unknown) {
    if (!mayRunOnDevice(context, at)) return;
    context.report(at, {"inline-ptx", Severity::Warning, "this asm statement was left as it is: " + reason,
                        "if it is PTX, write its text as string literals or macros of this tree", instruction});
    return;
  }
  const bool always = translation.outcome == Outcome::NotLowered;
  context.report(at,
                 {"inline-ptx", always ? Severity::Error : Severity::Warning,
                  "cannot lower `" + instruction + (always ? "`: " : "`, one of this statement's forms: ") + reason,
                  "the build fails only if this statement is compiled; guard it, or give it a plain C++ alternative",
                  instruction});
}

void apply(RuleContext& context, const Token& at, const ptx::Translation& translation) {
  for (const auto& [tokens, text] : translation.edits) context.replaceWhole(tokens, text);
  for (const std::string& header : translation.needs.headers) context.need(at, header);
  reportFailures(context, at, translation);
  for (const char* product : {"hipshift/ptx/mma.h", "hipshift/ptx/wmma.h"}) {
    if (translation.needs.headers.contains(product)) notePortableProduct(context, at);
  }
  for (const std::string& difference : translation.needs.differences) {
    context.report(at, {"behaviour-differs", Severity::Warning, difference,
                        "check that the code does not depend on the difference", "asm"});
  }
  if (translation.needs.warp && context.dialectAt(at) == Dialect::Native) {
    context.report(
        at, {"wave-width", Severity::Warning, "this PTX works on warps of 32 lanes, in a program that uses whole waves",
             "give it an AMD branch, or translate with --warp=32", "asm"});
  }
}

}  // namespace

void translateInlinePtx(RuleContext& context) {
  MacroIndex macros(context);
  ptx::Translator translator({.file = &context.file(),
                              .definitions = [&](std::string_view name) { return macros.definitions(name); },
                              .uses = [&](std::string_view name) { return macros.uses(name); },
                              .rewritten = [&](TokenSpan tokens) { return context.rewritten(tokens); }});
  std::optional<bool> seenByHost;
  uint32_t doneUntil = 0;
  for (const Token& token : context.file().tokens()) {
    if (token.begin < doneUntil || !startsAsm(token, macros) || !context.isCudaCode(token)) continue;
    std::optional<ptx::AsmStatement> statement = ptx::asmStatementAt(token);
    if (!statement) continue;
    statement->inKernel = isInKernelItself(context.outline().around(token));
    if (!seenByHost) seenByHost = isIncludedByHostFile(context.program());
    statement->seenByHostCompiler = *seenByHost && mayRunOnDevice(context, token);
    doneUntil = statement->open->partner->end;
    const ptx::Translation translation = translator.translate(*statement);
    if (!translation.isBarrier || mayRunOnDevice(context, token)) apply(context, token, translation);
  }
}

}  // namespace hipshift
