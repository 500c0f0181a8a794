#include "rules/names/tested_macros.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>

#include "mapping/cuda_declarations.h"
#include "mapping/cuda_macros.h"

namespace hipshift {
namespace {

bool followsDefined(const Token& name) {
  const bool hasExpression = name.directive->kind == DirectiveKind::If || name.directive->kind == DirectiveKind::Elif;
  return !hasExpression || (name.previous->is("(") ? name.previous : &name)->previous->is("defined");
}

// CUDA makes macros of other functions, types and constants than HIP does.
bool mayBeMacroInOnlyOne(const Entry& entry) {
  return llvm::is_contained({EntryKind::Function, EntryKind::Type, EntryKind::Constant}, entry.kind);
}

std::optional<Truth> isDefinedAt(const RuleContext& context, const Token& name, const Entry& entry) {
  if (cudaHeadersDefining(name.text) == nullptr) {
    const bool isKnown = mayBeMacroInOnlyOne(entry) && hasCudaDeclarations(entry.library->file);
    return isKnown ? std::optional(Truth::No) : std::nullopt;
  }
  const auto& answers = context.program().file().macroTests.answers;
  const auto found = answers.find({name.directive->hash->begin, std::string(name.text)});
  return found == answers.end() ? Truth::Yes : found->second;
}

bool isOnCommandLine(std::string_view name, const Options& options) {
  return llvm::any_of(options.defines,
                      [&](llvm::StringRef define) { return define.split('=').first == llvm::StringRef(name); });
}

}  // namespace

bool answerAsCuda(RuleContext& context, const Token& name, const Entry& entry) {
  if (!entry.hip || !context.isCudaCode(name)) return false;
  if (context.program().file().macroTests.own.contains(name.text)) return true;
  if (name.directive == nullptr || !name.directive->hasCondition() || name.next->is("(") ||
      !context.program().macros(name.text).empty() || isOnCommandLine(name.text, context.options()))
    return false;
  const std::optional<Truth> isDefined = isDefinedAt(context, name, entry);
  const std::string mark = fmt::format("{}{}", kIncludedMark, name.text);
  if (!followsDefined(name) && isDefined != Truth::No) {
    if (isDefined != Truth::Maybe) return false;
    context.insertBefore(name, fmt::format("(defined({}) * ", mark));
    context.insertAfter(name, ")");
    return false;
  }
  if (isDefined == Truth::No) {
    context.replace(name, fmt::format("HIPSHIFT_NO_MACRO_{}", name.text));
  } else if (isDefined == Truth::Maybe) {
    context.replace(name, mark);
  } else if (isDefined && mayBeMacroInOnlyOne(entry)) {
    const std::string standIn = fmt::format("HIPSHIFT_MACRO_{}", name.text);
    context.define(name, standIn, "1");
    context.replace(name, standIn);
  } else {
    return false;
  }
  return true;
}

void markIncludedMacros(RuleContext& context) {
  const MacroTests& tests = context.program().file().macroTests;
  if (context.file().tokens().empty()) return;
  const Token& first = context.file().tokens().front();
  for (const std::string& macro : tests.marked) context.define(first, fmt::format("{}{}", kIncludedMark, macro), "1");
  for (const std::string& macro : tests.supplied) {
    const Entry* entry = context.mappings().find(macro, context.situationAt(first));
    if (entry == nullptr || !entry->hip) continue;
    context.need(first, entry->include);
    if (entry->hip != macro) context.define(first, macro, *entry->hip);
  }
  for (const auto& [offset, macro] : tests.unmarkable) {
    context.report(context.tokenAt(offset),
                   {"behaviour-differs", Severity::Error,
                    fmt::format("this header defines {}, which both an earlier and a later one test", macro),
                    "include it before both", macro});
  }
}

}  // namespace hipshift
