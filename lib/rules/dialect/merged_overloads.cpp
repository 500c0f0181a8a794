// CUresult and cudaError_t are one type in HIP, like several other pairs, so two overloads can become one function.
// Making the second a template keeps both definitions legal; the first then takes all calls.
#include <fmt/core.h>

#include "rules/rules.h"
#include "syntax/functions.h"

namespace hipshift {
namespace {

bool inRivalBranches(const SourceFile& file, const Token& first, const Token& second) {
  int depth = 0;
  int lowest = 0;
  for (const Directive& directive : file.directives()) {
    if (directive.hash < &first || directive.hash > &second) continue;
    if (directive.opensConditional()) ++depth;
    if (directive.kind == DirectiveKind::Endif) lowest = std::min(lowest, --depth);
    if (directive.continuesConditional() && depth == lowest) return true;
  }
  return false;
}

}  // namespace

void separateMergedOverloads(RuleContext& context) {
  const auto mapped = [&](const Token& token) {
    const Entry* entry = context.mappings().mentions(token.text)
                             ? context.mappings().find(token.text, context.situationAt(token))
                             : nullptr;
    return entry != nullptr && entry->hip ? *entry->hip : std::string(token.text);
  };
  std::map<std::pair<const Scope*, std::string>, const Scope*> seen;
  for (const Scope& scope : context.outline().scopes()) {
    if (scope.kind != ScopeKind::Function || scope.name == nullptr || scope.head.mentions("template")) continue;
    const bool takesMappedType = std::ranges::any_of(
        inside(*scope.parameters), [&](const Token& token) { return context.mappings().mentions(token.text); });
    if (!takesMappedType || !context.isCudaCode(*scope.name) || scope.name->previous->is("::")) continue;
    const std::string name = spelling({scope.name, scope.parameters->previous});
    const auto [earlier, isNew] =
        seen.try_emplace({scope.parent, name + '(' + parameterTypes(*scope.parameters, mapped)}, &scope);
    if (isNew || parameterTypes(*earlier->second->parameters) == parameterTypes(*scope.parameters)) continue;
    if (inRivalBranches(context.file(), *earlier->second->open, *scope.open)) continue;
    context.insertBefore(*scope.head.first, "template <class = void> ");
    context.report(
        *scope.name,
        {"merged-overloads", Severity::Warning,
         fmt::format("in HIP this {} has the same parameter types as the one on line {}, which takes the calls of both",
                     name, context.file().position(earlier->second->name->begin).line),
         "if the two must act differently, give them different names", name});
  }
}

}  // namespace hipshift
