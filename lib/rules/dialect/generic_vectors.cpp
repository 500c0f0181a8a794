// Where a vector type is not spelt out, as in `T sum{x}` and `auto [x, y] = point`, the compiler must decide whether
// the code treats one of HIP's classes as an aggregate. Only programs that name a vector type get this help.
#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>

#include "program/expression.h"
#include "program/vector_aliases.h"
#include "rules/rules.h"
#include "syntax/declarators.h"

namespace hipshift {
namespace {

constexpr std::string_view kHeader = "hipshift/types/vector_templates.h";

bool opensBinding(const Token& token) {
  return token.is("[") && (token.previous->is("auto") ||
                           (token.previous->isOneOf("&", "&&") && token.previous->previous->isOneOf("auto", "const")));
}

// Whether the tokens, once their macros are expanded, can be a function's only argument.
bool isOneValue(TokenSpan value, const Program& program, int depth = 0) {
  constexpr int kDeepestMacro = 4;
  if (value.empty() || value.first->isOneOf("{", ".", "hipshift", "NULL") || value.last->isOneOf("...", ";"))
    return false;
  if (splitAtCommas(value).size() != 1) return false;
  for (const Token* token = value.first; token < value.last;) {
    if (token->is(";") || (token->next != token + 1 && !token->opensPair()))
      return false;  // a block, or a directive within
    token = token->opensPair() ? token->partner : token->next;
  }
  if (depth == kDeepestMacro) return true;
  return std::ranges::all_of(program.macros(value.first->text), [&](const MacroDefinition& definition) {
    const SourceFile body({}, "; " + definition.macro->body);  // a leading # must not start a directive
    return !definition.macro->body.empty() &&
           isOneValue({body.code().first->next, body.code().last}, program, depth + 1);
  });
}

class GenericVectors {
 public:
  explicit GenericVectors(RuleContext& context) : context_(context), summary_(context.program().file().summary) {}

  void run() {
    for (const Token& token : context_.file().code()) {
      if (summary_.namesVector && opensBinding(token) && context_.isCudaCode(token)) context_.need(token, kHeader);
      if (token.next->isIdentifier() || token.next->isOneOf("{", "*", "&") || token.next->next->is("{"))
        visitType(token);
    }
    visitMemberInitializers();
  }

 private:
  void visitType(const Token& last) {
    const TokenSpan type = typeEndingAt(last);
    // The rule for spelt-out vectors has judged those.
    if (type.empty() || type.first->previous->isOneOf(".", "->") || isVectorType(last)) return;
    if (const Token* open = bracesOfTemporary(type); open != nullptr && namesTemporary(type)) visitBraces(*open, type);
    for (const Declarator& object : objectsDeclaredWith(type)) {
      if (object.braces != nullptr) visitBraces(*object.braces, type);
    }
  }

  void visitBraces(const Token& open, TokenSpan type) {
    if (needsHelp(vectornessOf(type, context_.outline(), context_.program()), open))
      leaveToCompiler(open, asArgument(type));
  }

  // nvcc forgives a missing `typename`, and any qualified name may have one.
  [[nodiscard]] std::string asArgument(TokenSpan type) const {
    const bool mayLackKeyword = type.last->previous->is("::") && !type.first->is("typename");
    return (mayLackKeyword ? "typename " : "") + context_.rewritten(type);
  }

  // A file without device code may be built by a plain C++ compiler, so its templates stay as they are.
  [[nodiscard]] bool needsHelp(Vectorness vectorness, const Token& open) const {
    if (vectorness != Vectorness::IfInstantiatedSo) return vectorness == Vectorness::ByAlias;
    return summary_.hasDeviceCode || context_.outline().around(open).onDevice;
  }

  // In `name{`, the name may also be a variable, a member or a base that shares it with an alias.
  [[nodiscard]] bool namesTemporary(TokenSpan type) const {
    if (namesTemplateParameter(*type.last, context_.outline())) return true;
    const Scope& scope = context_.outline().around(*type.last);
    if (scope.kind <= ScopeKind::Class && type.first->previous->isOneOf(":", ",")) return false;
    return !type.last->isIdentifier() || !declarationAt(*type.last, context_.outline());
  }

  // Type() : member{x}
  void visitMemberInitializers() {
    const Scope* function = nullptr;  // the next in the file: outside its class, a constructor's body gives the name
    for (const Scope& braces : llvm::reverse(context_.outline().scopes())) {
      if (braces.kind == ScopeKind::Function) function = &braces;
      const Token& name = *braces.open->previous;
      if (braces.parent->kind > ScopeKind::Class || !name.previous->isOneOf(":", ",")) continue;
      const bool isInHead = function != nullptr && function->head.first < &name;
      const Scope* owner = braces.parent->kind == ScopeKind::Class ? braces.parent : function;
      if ((owner == function && !isInHead) || owner->name == nullptr) continue;
      if (needsHelp(vectornessOfMember(*owner->name, name, context_.program()), *braces.open))
        leaveToCompiler(*braces.open, fmt::format("decltype(this->{})", context_.rewritten({&name, &name})));
    }
  }

  void leaveToCompiler(const Token& open, const std::string& type) {
    const Scope& braces = context_.outline().openedBy(open);
    if (!open.opensPair() || braces.kind < ScopeKind::Block || context_.isKept(open) || !context_.isCudaCode(open))
      return;
    const Token& end = open.partner->previous->is(",") ? *open.partner->previous : *open.partner;
    const bool isPack = end.previous->is("...");
    const TokenSpan value = between(open, isPack ? *end.previous : end);
    if (!isOneValue(value, context_.program())) return;
    // Zeros come out alike, and a call would keep 0 from being a null pointer. Only `= {0}` needs help, to compile.
    if (value.first == value.last && value.first->is("0") && (open.previous->isIdentifier() || !braces.onDevice))
      return;
    const std::string target =
        isPack ? fmt::format("hipshift::IfAlone<{}, decltype({})...>", type, context_.rewritten(value)) : type;
    context_.insertAfter(open, fmt::format("hipshift::firstOf<{}>(", target));
    context_.insertAfter(*value.last, ")");
    context_.keep(open);
    context_.need(open, kHeader);
  }

  RuleContext& context_;
  const Summary& summary_;
};

}  // namespace

void supportGenericVectors(RuleContext& context) {
  const Program& program = context.program();
  if (std::ranges::any_of(program.related(), [&](FileId id) { return program.tree()[id].summary.namesVector; }))
    GenericVectors(context).run();
}

}  // namespace hipshift
