// Where a vector type is not spelt out, as in `T sum{x}` and `auto [x, y] = point`, the compiler must decide whether
// the code treats one of HIP's classes as an aggregate. Only programs that name a vector type get this help.
#include <fmt/core.h>

#include <algorithm>

#include "program/expression.h"
#include "program/vector_aliases.h"
#include "rules/rules.h"

namespace hipshift {
namespace {

constexpr std::string_view kHeader = "hipshift/vector_templates.h";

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

// The comma before the next name of `T first{1}, second{2};`, or null.
const Token* nextDeclarator(const Token& name) {
  if (!name.isIdentifier() || name.next->is("(") || (name.enclosing != nullptr && !name.enclosing->is("{")))
    return nullptr;
  const Token* token = name.next;
  while (!token->isEnd() && !token->isOneOf(",", ";", "<", ">") && !token->closesPair())
    token = (token->opensPair() ? token->partner : token)->next;
  return token->is(",") ? token : nullptr;
}

class GenericVectors {
 public:
  explicit GenericVectors(RuleContext& context) : context_(context), summary_(context.program().file().summary) {}

  void run() {
    for (const Token& token : context_.file().code()) {
      if (summary_.namesVector && opensBinding(token) && context_.isCudaCode(token)) context_.need(token, kHeader);
      const bool mayDeclare = token.next->isIdentifier() && token.next->next->isOneOf("{", "=", "[", ",", ";");
      if (mayDeclare || token.next->is("{")) visitType(token);
    }
    for (const Scope& scope : context_.outline().scopes()) visitMemberInitializer(scope);
  }

 private:
  void visitType(const Token& last) {
    const TokenSpan type = typeEndingAt(last);
    if (type.empty() || type.first->previous->isOneOf(".", "->") || !mayBeVector(type)) return;
    const Scope& scope = context_.outline().around(last);
    if (last.next->is("{") && !namesTemporary(type, scope)) return;
    for (const Token* before = &last; before != nullptr; before = nextDeclarator(*before->next)) {
      if (scope.kind == ScopeKind::Class && before->next->isIdentifier()) members_.emplace(&scope, before->next->text);
      const Token* open = initializerAfter(*before);
      // The rule for spelt-out vectors has judged these.
      if (open != nullptr && !isVectorType(last)) leaveToCompiler(*open, asArgument(type));
    }
  }

  // nvcc forgives a missing `typename`, and any qualified name may have one.
  [[nodiscard]] std::string asArgument(TokenSpan type) const {
    const bool mayLackKeyword = type.last->previous->is("::") && !type.first->is("typename");
    return (mayLackKeyword ? "typename " : "") + context_.rewritten(type);
  }

  // A file without device code may be built by a plain C++ compiler, so its templates stay as they are.
  [[nodiscard]] bool mayBeVector(TokenSpan type) const {
    const Vectorness vectorness = vectornessOf(type, context_.outline(), context_.program());
    if (vectorness != Vectorness::IfInstantiatedSo) return vectorness == Vectorness::ByAlias;
    return summary_.hasDeviceCode || context_.outline().around(*type.last).onDevice;
  }

  // In `name{`, the name may also be a variable, a member or a base that shares it with an alias.
  [[nodiscard]] bool namesTemporary(TokenSpan type, const Scope& scope) const {
    if (scope.kind <= ScopeKind::Class && type.first->previous->isOneOf(":", ",")) return false;
    return !declarationAt(*type.last, context_.outline());
  }

  // Type() : member{x}
  void visitMemberInitializer(const Scope& braces) {
    const Token& name = *braces.open->previous;
    if (name.previous->isOneOf(":", ",") && members_.contains({braces.parent, name.text}))
      leaveToCompiler(*braces.open, fmt::format("decltype(this->{})", context_.rewritten({&name, &name})));
  }

  void leaveToCompiler(const Token& open, const std::string& type) {
    const Scope& braces = context_.outline().openedBy(open);
    if (!open.opensPair() || braces.kind < ScopeKind::Block || context_.isKept(open) || !context_.isCudaCode(open))
      return;
    const bool isPack = open.partner->previous->is("...");
    const TokenSpan value = isPack ? between(open, *open.partner->previous) : inside(open);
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
  std::set<std::pair<const Scope*, std::string_view>> members_;  // those that may be vectors
};

}  // namespace

void supportGenericVectors(RuleContext& context) {
  const Program& program = context.program();
  if (std::ranges::any_of(program.related(), [&](FileId id) { return program.tree()[id].summary.namesVector; }))
    GenericVectors(context).run();
}

}  // namespace hipshift
