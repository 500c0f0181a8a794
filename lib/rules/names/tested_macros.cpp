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
bool mayBeMacroInOnlyOne(const Entry* entry) {
  return entry != nullptr &&
         llvm::is_contained({EntryKind::Function, EntryKind::Type, EntryKind::Constant}, entry->kind);
}

std::optional<MacroAnswer> answerFor(const RuleContext& context, const Token& name, const Entry* entry) {
  const auto& answers = context.program().file().macroTests.answers;
  const auto found = answers.find({name.directive->hash->begin, std::string(name.text)});
  if (found != answers.end() && found->second != MacroAnswer::Assumed) return found->second;
  if (const CudaHeaders* headers = cudaHeadersDefining(name.text)) {
    const bool guardKnowsBetter = mayBeMacroInOnlyOne(entry) && followsDefined(name) && !headers->hipGuard.empty();
    return guardKnowsBetter ? MacroAnswer::ByGuard : MacroAnswer::Assumed;
  }
  if (mayBeMacroInOnlyOne(entry) && hasCudaDeclarations(entry->library->file)) return MacroAnswer::No;
  return std::nullopt;
}

// As `struct half` under `#ifndef __CUDA_FP16_H__`. It must yield wherever the output includes ROCm's header.
bool guardsStandIn(const RuleContext& context, const Directive& test) {
  const auto directives = context.file().directives();
  size_t end = &test - directives.data();
  for (int depth = 1; depth > 0 && ++end < directives.size();)
    depth += static_cast<int>(directives[end].opensConditional()) -
             static_cast<int>(directives[end].kind == DirectiveKind::Endif);
  const ByteRange range{test.hash->begin, end < directives.size() ? directives[end].hash->begin : UINT32_MAX};
  // `half` is another name for `__half`, and has no entry.
  for (const Token* token = test.hash; token->begin < range.end && token != &context.file().tokens().back(); ++token) {
    const bool isDeclared = token->previous->isOneOf("struct", "class", "using") || token->next->is(";");
    if (isDeclared && token->isIdentifier() && token->enclosing == nullptr &&
        context.mappings().has(fmt::format("__{}", token->text)))
      return true;
  }
  return llvm::any_of(context.program().file().summary.declarations, [&](const PossibleDeclaration& declared) {
    return declared.isOutermost && range.contains(declared.offset) && context.mappings().has(declared.name);
  });
}

bool isOnCommandLine(std::string_view name, const Options& options) {
  return llvm::any_of(options.defines,
                      [&](llvm::StringRef define) { return define.split('=').first == llvm::StringRef(name); });
}

}  // namespace

bool answerAsCuda(RuleContext& context, const Token& name, const Entry* entry) {
  if (entry != nullptr && !entry->hip) return false;
  if (context.program().file().macroTests.own.contains(name.text)) return true;
  if (name.directive == nullptr || !name.directive->hasCondition() || name.next->is("(")) return false;
  const std::optional<MacroAnswer> answer = answerFor(context, name, entry);
  if (!answer || !context.isCudaCode(name) || !context.program().macros(name.text).empty() ||
      isOnCommandLine(name.text, context.options()))
    return false;
  if (answer == MacroAnswer::Yes || answer == MacroAnswer::Assumed) {
    const bool lacksMacro = entry == nullptr ? answer == MacroAnswer::Yes : mayBeMacroInOnlyOne(entry);
    if (!lacksMacro || !followsDefined(name)) return false;
    const std::string standIn = fmt::format("HIPSHIFT_MACRO_{}", name.text);
    context.define(name, standIn, "1");
    context.replace(name, standIn);
    return true;
  }
  if (cudaHeadersDefining(name.text) != nullptr && guardsStandIn(context, *name.directive)) return false;
  const std::string decider =
      answer == MacroAnswer::ByGuard
          ? cudaHeadersDefining(name.text)->hipGuard
          : fmt::format("{}{}", answer == MacroAnswer::No ? "HIPSHIFT_NO_MACRO_" : kIncludedMark, name.text);
  if (decider.empty()) return false;
  if (answer == MacroAnswer::No || followsDefined(name)) {
    context.replace(name, decider);
    return true;
  }
  context.insertBefore(name, fmt::format("(defined({}) * ", decider));
  context.insertAfter(name, ")");
  return false;
}

void markIncludedMacros(RuleContext& context) {
  const MacroTests& tests = context.program().file().macroTests;
  if (context.file().tokens().empty()) return;
  const Token& first = context.file().tokens().front();
  for (const std::string& macro : tests.marked) {
    const std::string mark = fmt::format("{}{}", kIncludedMark, macro);
    // An earlier translation may have left it.
    if (!llvm::is_contained(llvm::map_range(context.program().file().summary.macros, std::mem_fn(&Macro::name)), mark))
      context.define(first, mark, "1");
  }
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
