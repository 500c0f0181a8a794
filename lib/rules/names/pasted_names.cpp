// With `#define GPU(name) cuda##name`, the name in `GPU(Malloc)` is nowhere to be edited, and turning the prefix into
// `hip` would be wrong for every name that maps irregularly. The file defines each such name as its target instead.
#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>

#include "program/expansions.h"
#include "rules/names/call_forms.h"
#include "rules/names/entry_findings.h"
#include "rules/names/numbered.h"
#include "rules/names/ownership.h"
#include "rules/rules.h"

namespace hipshift {
namespace {

void alias(RuleContext& context, const Token& use, const std::string& name, bool isCalled = false) {
  const Program& program = context.program();
  const Entry* entry = context.mappings().find(name, context.situationAt(use));
  if (entry == nullptr || entry->kind == EntryKind::Namespace || (entry->builtin && !program.file().isCuda)) return;
  if (Ownership(context).macroHides(name, *entry) || (!entry->hip && program.mayDeclare(name))) return;
  const std::optional<Entry> numbered = keepingNumbers(context, use, *entry);
  if (numbered) entry = &*numbered;
  noteEntryUse(context, use, *entry, name);
  if (!entry->hip) return;
  if (!entry->calls.empty() && isCalled) return defineCallForms(context, use, *entry);
  if (*entry->hip != name) context.define(use, name, *entry->hip);
  if (entry->calls.empty()) return;
  context.report(
      use, {"behaviour-differs", Severity::Error,
            fmt::format("some calls of {} need other arguments in HIP, and this pasted name is not called here", name),
            "write the name out", name});
}

// Not if ROCm's headers use the name too, or if its calls need other arguments.
bool canBeMacro(std::string_view name, const MappingTable& mappings) {
  const bool isNvidias = mappings.libraryByPrefix(name) != nullptr || name.starts_with("cu") ||
                         name.starts_with("nv_") || name.starts_with("__nv_");
  return isNvidias && mappings.entriesFor(name).front()->calls.empty();
}

bool isCudasName(const RuleContext& context, const Token& name) {
  return context.mappings().has(name.text) && !isMacroParameter(name) && !context.program().mayDeclare(name.text);
}

// The text of a type may be a key, as in a table of kernels or a Python module. That of a call is only a message.
void keepTypeNames(RuleContext& context, TokenSpan argument) {
  if (argument.mentions("(")) return;
  for (const Token& name : argument) {
    if (!isCudasName(context, name) || !canBeMacro(name.text, context.mappings()) || name.previous->is("::") ||
        context.mappings().entriesFor(name.text).front()->kind != EntryKind::Type)
      continue;
    context.keep(name);
    alias(context, name, std::string(name.text));
  }
}

// In `#define NAME(error) case error: return #error;` the name is also a string, and strings stay.
void keepStringifiedArguments(RuleContext& context, const Token& use) {
  for (const auto& [index, argument] : llvm::enumerate(splitAtCommas(inside(*use.next)))) {
    if (argument.empty()) continue;
    const Token& name = *argument.first;
    for (const Directive* definition : context.program().definitions(use.text)) {
      const Define macro(*definition);
      if (index >= macro.parameters.size() && !macro.isVariadic) continue;
      const std::string_view parameter = macro.parameters[std::min(index, macro.parameters.size() - 1)];
      const auto isUsed = [&](bool asString) {
        return std::ranges::any_of(
            macro.body, [&](const Token& token) { return token.is(parameter) && token.previous->is("#") == asString; });
      };
      if (!isUsed(/*asString=*/true)) continue;
      if (argument.first != argument.last) keepTypeNames(context, argument);
      if (argument.first != argument.last || !isCudasName(context, name)) continue;
      const bool isCodeToo = isUsed(/*asString=*/false);
      if (isCodeToo && !canBeMacro(name.text, context.mappings())) continue;
      context.keep(name);
      if (isCodeToo) alias(context, name, std::string(name.text));
    }
  }
}

// With `#define SHOW(field) print(device.field)`, the name in `SHOW(warpSize)` is not the built-in variable.
void keepMemberArguments(RuleContext& context, const Token& use) {
  for (const auto& [index, argument] : llvm::enumerate(splitAtCommas(inside(*use.next)))) {
    if (argument.empty() || argument.first != argument.last) continue;
    const Entry* entry = context.mappings().find(argument.first->text, context.situationAt(use));
    if (entry == nullptr || entry->kind != EntryKind::Variable) continue;
    const auto takesMember = [&, index = index](const Directive* definition) {
      const Define macro(*definition);
      return index < macro.parameters.size() &&
             std::ranges::any_of(
                 macro.body,
                 [&](const Token& token) {
                   const Token& before = *token.previous;
                   return token.is(macro.parameters[index]) &&
                          (before.isOneOf(".", "->") || (before.is("::") && before.previous->isIdentifier()));
                 });
    };
    if (std::ranges::any_of(context.program().definitions(use.text), takesMember)) context.keep(*argument.first);
  }
}

// Also a list such as `TYPES(DECLARE)`, which is given the macro that pastes.
bool mayPaste(const SourceTree& tree, const Token& use) {
  if (tree.mayPaste(use.text)) return true;
  if (!use.next->is("(") || !use.next->opensPair() || tree.macroSites(use.text).empty()) return false;
  return std::ranges::any_of(inside(*use.next),
                             [&](const Token& name) { return tree.mayPaste(name.text) && !name.next->is("("); });
}

// In a macro's `__shfl_##kind##_sync`, the start itself is renamed. A macro of the whole name would reach into ROCm's
// headers, which overload and call these functions.
std::optional<Entry> entryForStart(const RuleContext& context, const Token& start, const Token& use) {
  const llvm::StringRef text = start.text;
  const bool isOfWarp = text.starts_with("__shfl") || text.starts_with("__match") || text.starts_with("__reduce");
  if (!isOfWarp || !start.next->is("##") || start.previous->is("##")) return std::nullopt;
  const Token* last = &start;
  while (last->next->is("##")) last = last->next->next;
  const bool hasMask = last->text.ends_with("_sync") || !text.starts_with("__shfl");
  const Entry* model = context.mappings().find(hasMask ? "__shfl_sync" : "__shfl", context.situationAt(use));
  if (model == nullptr || !model->hip || model->hip == model->cuda) return std::nullopt;
  Entry entry = *model;
  entry.hip = model->hip->substr(0, model->hip->rfind("shfl")) + text.drop_front(2).str();
  return entry;
}

// `cub::BLOCK_LOAD_##how` moves with its namespace, unless some member that starts so goes elsewhere.
void renameNamespaceOfPaste(RuleContext& context, const Token& space) {
  const Token& start = *space.next->next;
  const Entry* entry = context.mappings().find(space.text, context.situationAt(space));
  if (entry == nullptr || entry->kind != EntryKind::Namespace || !entry->hip || entry->hip == entry->cuda) return;
  const std::string prefix = fmt::format("{}::{}", space.text, isMacroParameter(start) ? "" : start.text);
  const auto goesElsewhere = [&](const Entry* member) {
    return member->cuda.starts_with(prefix) && member->hip != *entry->hip + member->cuda.substr(space.text.size());
  };
  if (llvm::none_of(context.mappings().allEntries(), goesElsewhere)) return context.replace(space, *entry->hip);
  context.report(space,
                 {"unmapped-name", Severity::Error,
                  fmt::format("this pastes a name in {}::, whose members go to different places in HIP", space.text),
                  "write the names out", std::string(space.text)});
}

void renameStarts(RuleContext& context) {
  for (const Token& token : context.file().tokens()) {
    if (token.isIdentifier() && token.next->is("::") && token.next->next->next->is("##") && context.translates(token))
      renameNamespaceOfPaste(context, token);
    const std::optional<Entry> entry = token.directive != nullptr ? entryForStart(context, token, token) : std::nullopt;
    if (!entry || !entry->hip || !context.translates(token)) continue;
    context.replace(token, *entry->hip);
    context.need(token, entry->include);
  }
}

void aliasPastedNames(RuleContext& context) {
  const SourceTree& tree = context.program().tree();
  const Token* done = nullptr;
  for (const Token& token : context.file().tokens()) {
    if (!token.isIdentifier() || &token <= done || !mayPaste(tree, token)) continue;
    if ((token.directive != nullptr && macroAround(token) == nullptr) || macroAround(token) == &token) continue;
    done = token.next->is("(") && token.next->opensPair() ? token.next->partner : &token;
    const PasteResult result = expandPastes({&token, done}, context.program(), context.mappings());
    if (result.exceededLimit) {
      context.report(
          token, {"limit-exceeded", Severity::Error,
                  fmt::format("{} expands too far to follow, so names that it pastes are not translated", token.text),
                  "write any CUDA names in it out", std::string(token.text)});
      return;
    }
    for (const auto& [name, start] : result.madeNames) {
      if (start == nullptr || !entryForStart(context, *start, token))
        alias(context, token, name, !result.uncalled.contains(name));
    }
    for (const Token* operand : result.operands) {
      context.keep(*operand);
      if (result.survivors.contains(operand) && !isMacroParameter(*operand))
        alias(context, *operand, std::string(operand->text));
    }
  }
}

}  // namespace

void translatePastedNames(RuleContext& context) {
  renameStarts(context);
  aliasPastedNames(context);
  for (const Token& token : context.file().tokens()) {
    if (!token.is("(") || !token.previous->isIdentifier() || macroAround(token) == token.previous) continue;
    // A list such as `#define TYPES(X) X(float) X(__nv_bfloat16)` may be given any macro.
    if (isMacroParameter(*token.previous) && token.opensPair()) {
      for (const TokenSpan argument : splitAtCommas(inside(token))) {
        if (argument.first == argument.last && !argument.empty()) keepTypeNames(context, argument);
      }
    } else if (!context.program().tree().macroSites(token.previous->text).empty()) {
      keepStringifiedArguments(context, *token.previous);
      keepMemberArguments(context, *token.previous);
    }
  }
}

}  // namespace hipshift
