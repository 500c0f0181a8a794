#include "rules/names/tested_macros.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>

#include "mapping/cuda_declarations.h"
#include "mapping/cuda_macros.h"
#include "program/predefined_macros.h"
#include "rules/names/call_forms.h"
#include "rules/names/macro_marks.h"

namespace hipshift {
namespace {

bool followsDefined(const Token& name) {
  const DirectiveKind kind = name.directive->kind;
  const bool hasExpression = kind == DirectiveKind::If || kind == DirectiveKind::Elif || kind == DirectiveKind::Define;
  return !hasExpression || (name.previous->is("(") ? name.previous : &name)->previous->is("defined");
}

// CUDA makes macros of other functions, types and constants than HIP does.
bool mayBeMacroInOnlyOne(const Entry* entry) {
  return entry != nullptr &&
         llvm::is_contained({EntryKind::Function, EntryKind::Type, EntryKind::Constant}, entry->kind);
}

// As `struct half` under `#ifndef __CUDA_FP16_H__`.
bool declaresCudaType(const RuleContext& context, ByteRange branch) {
  // `half` is another name for `__half`, and has no entry.
  for (const Token* token = &context.tokenAt(branch.begin);
       token->begin < branch.end && token != &context.file().tokens().back(); ++token) {
    const bool isDeclared = token->previous->isOneOf("struct", "class", "using") || token->next->is(";");
    if (isDeclared && token->isIdentifier() && token->enclosing == nullptr &&
        context.mappings().has(fmt::format("__{}", token->text)))
      return true;
  }
  return llvm::any_of(context.program().file().summary.declarations, [&](const PossibleDeclaration& declared) {
    return declared.isOutermost && branch.contains(declared.offset) && context.mappings().has(declared.name);
  });
}

}  // namespace

TestedMacros::TestedMacros(RuleContext& context) : context_(context), tests_(context.program().file().macroTests) {
  for (const FollowedMacro& macro : llvm::make_second_range(tests_.macros)) {
    for (const Entry* entry : keptStandIns(context, macro.standIns)) standIns_.emplace(entry->cuda, &macro);
  }
}

const FollowedMacro* TestedMacros::followed(const Token& name) const {
  const auto found = tests_.macros.find(name.text);
  return found != tests_.macros.end() ? &found->second : nullptr;
}

std::optional<MacroAnswer> TestedMacros::answerAt(const Token& name) const {
  const FollowedMacro* macro = followed(name);
  if (macro == nullptr || name.directive == nullptr || macroAround(name) == &name) return std::nullopt;
  const auto found = macro->answers.find(context_.indexOf(*name.directive));
  return found != macro->answers.end() ? std::optional(found->second) : std::nullopt;
}

// A stand-in that has the name of a type of HIP's must give way wherever ROCm's header is included.
bool TestedMacros::isAskedOfRocm(const Token& name) const {
  const FollowedMacro& macro = *followed(name);
  const auto branch = macro.branchesWithout.find(context_.indexOf(*name.directive));
  return branch != macro.branchesWithout.end() && keptStandIns(context_, macro.standIns).empty() &&
         !macro.isChanged() && !macroGroupOf(name.text)->hipGuard.empty() && declaresCudaType(context_, branch->second);
}

bool TestedMacros::askRocm(const Token& name) {
  const std::string& guard = macroGroupOf(name.text)->hipGuard;
  if (followsDefined(name)) {
    context_.replace(name, guard);
    return true;
  }
  context_.insertBefore(name, fmt::format("(defined({}) * ", guard));
  context_.insertAfter(name, ")");
  return false;
}

bool TestedMacros::keepStandIn(const Token& name) {
  const auto [first, last] = standIns_.equal_range(name.text);
  const auto found = std::find_if(first, last, [&](const auto& own) { return !own.second->isToolkitsAt(name.begin); });
  if (found == last || !context_.translates(name)) return false;
  const Entry* entry = context_.mappings().find(name.text, context_.situationAt(name));
  if (entry == nullptr) return false;
  const FollowedMacro& macro = *found->second;
  const auto holdsName = [&](const auto& branch) { return branch.second.contains(name.begin); };
  // In other units the name is an alias of HIP's.
  if (macro.scope.at(name.begin) != Truth::No && llvm::none_of(macro.branchesWithout, holdsName)) {
    if (!entry->hip) return false;
    reportUneditedCall(context_, name, *entry);
  }
  return true;
}

bool TestedMacros::followMark(const Token& name) {
  if (const Token* defined = macroAround(name); defined != nullptr && defined->text.starts_with(kIncludedMark))
    return true;
  if (tests_.macros.empty() || isMacroParameter(name)) return false;
  if (keepStandIn(name)) return true;
  const FollowedMacro* macro = followed(name);
  if (macro == nullptr || !context_.translates(name)) return false;
  const Entry* entry = context_.mappings().find(name.text, context_.situationAt(name));
  if (entry != nullptr && !entry->hip) return false;
  if (isItsOwnMark(*macro, entry)) return !macro->isToolkitsAt(name.begin);
  if (!context_.isCudaCode(name)) return false;
  // The mark is undefined in its place, since other headers need what it stands for.
  if (name.directive != nullptr && name.directive->kind == DirectiveKind::Undef)
    return !macro->isRedefined && !mayBeMacroInOnlyOne(entry);
  if (answerAt(name) != MacroAnswer::ByMark || fromCommandLine(name.text, context_.options())) return false;
  if (isAskedOfRocm(name)) return askRocm(name);
  context_.replace(name, markOf(name.text));
  return true;
}

bool TestedMacros::answer(const Token& name, const Entry* entry) {
  if (name.directive == nullptr || name.next->is("(") || (entry != nullptr && !entry->hip)) return false;
  if (!context_.isCudaCode(name) || fromCommandLine(name.text, context_.options())) return false;
  std::optional<MacroAnswer> answer = answerAt(name);
  const bool isTest = name.directive->hasCondition() || (macroAround(name) != nullptr && followsDefined(name));
  const bool isNoMacro = isTest && mayBeMacroInOnlyOne(entry) && macroGroupOf(name.text) == nullptr &&
                         hasCudaDeclarations(entry->library->file) && context_.program().macros(name.text).empty();
  if (isNoMacro) answer = MacroAnswer::No;
  if (!answer || answer == MacroAnswer::ByMark) return false;
  if (answer == MacroAnswer::No) {
    if (!isNoMacro && isAskedOfRocm(name)) return askRocm(name);
    context_.replace(name, fmt::format("HIPSHIFT_NO_MACRO_{}", name.text));
    return true;
  }
  const bool lacksMacro =
      entry == nullptr ? answer == MacroAnswer::Yes && !isQualifier(name.text) : mayBeMacroInOnlyOne(entry);
  if (!lacksMacro || !followsDefined(name)) return false;
  if (answer == MacroAnswer::Assumed && !macroGroupOf(name.text)->hipGuard.empty()) return askRocm(name);
  const std::string standIn = fmt::format("HIPSHIFT_MACRO_{}", name.text);
  context_.define(name, standIn, "1");
  context_.replace(name, standIn);
  return true;
}

}  // namespace hipshift
