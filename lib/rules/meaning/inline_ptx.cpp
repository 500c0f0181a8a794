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
#include "ptx/translate.h"
#include "rules/meaning/matrix_cores.h"
#include "rules/rules.h"
#include "rules/unused_code.h"

namespace hipshift {
namespace {

using Outcome = ptx::Translation::Outcome;

// The uses of the program's macros. The other files are read only when a statement asks.
class MacroUses {
 public:
  explicit MacroUses(const RuleContext& context) : context_(context) {}

  const std::vector<const Token*>& of(std::string_view name) {
    if (!uses_) findUses();
    return (*uses_)[name];
  }

 private:
  void findUses() {
    uses_.emplace();
    addUses(context_.file());
    const Program& program = context_.program();
    for (const FileId id : program.related()) {
      if (id != program.id()) addUses(lexed_.emplace_back(program.tree()[id].path, context_.read(id)));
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
  std::optional<std::map<std::string_view, std::vector<const Token*>>> uses_;
};

// `#define ASM asm volatile` or `#define ASM(...) asm volatile(__VA_ARGS__)`.
bool definesAsmAlias(const Directive* directive) {
  if (directive == nullptr || directive->kind != DirectiveKind::Define) return false;
  const Define macro(*directive);
  if (macro.body.empty() || !ptx::isAsmKeyword(macro.body.first->text)) return false;
  const Token* rest = macro.body.first->next;
  if (rest->isIdentifier()) rest = rest->next;
  if (!macro.takesArguments) return rest->isEnd();
  return macro.parameters.size() == 1 && macro.isVariadic && rest->is("(") &&
         rest->next->is(macro.parameters.front()) && rest->next->next->is(")") && rest->next->next->next->isEnd();
}

bool startsAsm(const Token& token, const Program& program) {
  if (!token.isIdentifier() || (token.directive != nullptr && token.directive->kind != DirectiveKind::Define)) {
    return false;
  }
  if (ptx::isAsmKeyword(token.text)) return !definesAsmAlias(token.directive);
  const Token* const open = token.next->isOneOf("volatile", "__volatile__") ? token.next->next : token.next;
  if (!open->is("(") || open->next->kind != TokenKind::String) return false;
  const std::vector<const Directive*>& definitions = program.definitions(token.text);
  return !definitions.empty() && std::ranges::all_of(definitions, definesAsmAlias);
}

// Host code has asm statements too, and empty ones look like those of device code.
bool mayRunOnDevice(RuleContext& context, const Token& token) {
  const FileFacts& facts = context.facts();
  if (facts.deviceFunctionAt(token.begin) != nullptr) return true;
  const bool isUnknown = token.directive != nullptr || facts.isSkipped(token.begin) || !facts.lostDefinitions.empty();
  return isUnknown && context.program().file().isCuda;
}

bool isIncludedByHostFile(const Program& program) {
  return std::ranges::any_of(program.tree().withIncluders(program.id()), [&](FileId id) {
    return sourceKindOf(program.tree()[id].path) == SourceKind::HostUnit && id != program.id();
  });
}

void reportFailures(RuleContext& context, const Token& at, const ptx::Translation& translation) {
  if (translation.failures.empty() || isUnused(context, at)) return;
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

// What an earlier translation could not lower stands as `hipshift::ptx::notLowered("instruction", ...)`, alone or in
// an `if constexpr` for each of the statement's forms.
void repeatEarlierFailure(RuleContext& context, const Token& name) {
  const Token& instruction = *name.next->next;
  if (!name.previous->previous->is("ptx") || instruction.kind != TokenKind::String) return;
  const Token* test = name.enclosing != nullptr ? name.enclosing->previous : nullptr;
  if (test != nullptr && test->is("else") && instruction.text.find(' ') != std::string_view::npos) return;
  const Token* block = test != nullptr ? test->enclosing : nullptr;
  const bool isOneForm = block != nullptr && block->previous->is("do") && test->closesPair() &&
                         test->partner->previous->is("constexpr") && !test->previous->is("true");
  ptx::Translation earlier;
  earlier.outcome = isOneForm ? Outcome::PartlyLowered : Outcome::NotLowered;
  earlier.failures.push_back(
      {std::string(instruction.text.substr(1, instruction.text.size() - 2)), "an earlier translation could not"});
  reportFailures(context, name, earlier);
}

// The form that lib/rules/speed has chosen. Its other edits count on it.
void tune(RuleContext& context, const Token& at, ptx::Translation& translation) {
  const auto form = context.facts().tunedForms.find(at.begin);
  if (form == context.facts().tunedForms.end()) return;
  const llvm::StringRef tuned = form->second;
  const std::string plain = tuned.contains("Sparse")     ? "ptx::mmaSparse<"
                            : tuned.contains("Ldmatrix") ? "ptx::ldmatrix<"
                                                         : "ptx::mma<";
  int calls = 0;
  bool hasOthers = false;
  for (auto& [tokens, text] : translation.edits) {
    // There is a call for each meaning of a macro in the text.
    for (size_t call = text.find(plain); call != std::string::npos; call = text.find(plain, call), ++calls)
      text.replace(call, plain.size(), "ptx::" + form->second);
    hasOthers |= llvm::StringRef(text).contains("ptx::mma");
  }
  translation.needs.headers.insert("hipshift/ptx/held.h");
  if ((calls > 0 && !hasOthers) || !translation.failures.empty()) return;
  context.report(at, {"edit-conflict", Severity::Error, "this instruction could not be given its faster form",
                      "write it as one asm statement with nothing else in it"});
}

void apply(RuleContext& context, const Token& at, ptx::Translation translation) {
  tune(context, at, translation);
  for (const auto& [tokens, text] : translation.edits) context.replaceWhole(tokens, text);
  for (const std::string& header : translation.needs.headers) context.need(at, header);
  reportFailures(context, at, translation);
  for (const char* product : {"hipshift/ptx/mma.h", "hipshift/ptx/wmma.h"}) {
    if (translation.needs.headers.contains(product)) notePortableProduct(context, at);
  }
  for (const std::string& difference : translation.needs.differences) {
    if (isUnused(context, at)) break;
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
  MacroUses uses(context);
  ptx::Translator translator({.file = &context.file(),
                              .definitions = [&](std::string_view name) { return context.program().definitions(name); },
                              .uses = [&](std::string_view name) { return uses.of(name); },
                              .rewritten = [&](TokenSpan tokens) { return context.rewritten(tokens); }});
  std::optional<bool> seenByHost;
  uint32_t doneUntil = 0;
  for (const Token& token : context.file().tokens()) {
    if (token.is("notLowered")) repeatEarlierFailure(context, token);
    if (token.begin < doneUntil || !startsAsm(token, context.program()) || !context.isCudaCode(token)) continue;
    std::optional<ptx::AsmStatement> statement = ptx::asmStatementAt(token);
    if (!statement) continue;
    for (const Token& inner : inside(*statement->open)) {
      if (!inner.isIdentifier() || !ptx::isAsmKeyword(inner.text) || !mayRunOnDevice(context, token)) continue;
      context.report(inner, {"inline-ptx", Severity::Error, "this asm statement stands in an operand of another",
                             "compute the operand in a statement of its own", "asm"});
    }
    const DeviceFunction* function = context.facts().deviceFunctionAt(token.begin);
    statement->inKernel = function != nullptr && function->isKernel && token.directive == nullptr;
    if (!seenByHost) seenByHost = isIncludedByHostFile(context.program());
    statement->seenByHostCompiler = *seenByHost && mayRunOnDevice(context, token);
    doneUntil = statement->open->partner->end;
    ptx::Translation translation = translator.translate(*statement);
    if (!translation.isBarrier || mayRunOnDevice(context, token)) apply(context, token, std::move(translation));
  }
}

}  // namespace hipshift
