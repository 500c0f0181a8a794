// C's ways to give a member of an enumeration by number, which the parse does not see: `(enum cudaDeviceAttr)16`, and
// an argument without a cast. enum_numbers.cpp has the others.
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "mapping/cuda_declarations.h"
#include "rules/meaning/enum_members.h"
#include "rules/rules.h"

namespace hipshift {
namespace {

void nameNumber(RuleContext& context, const Token& token, std::string_view typeName) {
  const RenumberedEnum* type = renumberedEnum(typeName);
  int64_t number = 0;
  if (type == nullptr || llvm::StringRef(token.text).getAsInteger(0, number) || !context.isCudaCode(token)) return;
  const auto member = movedMember(*type, number, context.mappings());
  if (!member) return;
  if (member->entry == nullptr) {
    context.report(token, member->refusal);
    return;
  }
  context.replace(token, member->entry->hip.value_or(""));
  context.need(token, member->entry->include);
}

void nameArguments(RuleContext& context, const Token& callee) {
  const CudaDeclaration* declaration = cudaDeclaration(callee.text);
  if (declaration == nullptr || context.program().mayDeclare(callee.text)) return;
  const std::vector<TokenSpan> arguments = splitAtCommas(inside(*callee.next));
  const auto form = std::ranges::find(declaration->calls, arguments.size(),
                                      [](const CudaCall& call) { return call.parameters.size(); });
  for (size_t index = 0; form != declaration->calls.end() && index < arguments.size(); ++index) {
    const TokenSpan argument = arguments[index];
    if (!argument.empty() && argument.first == argument.last)
      nameNumber(context, *argument.first, form->parameters[index]);
  }
}

}  // namespace

void nameEnumNumbersOfC(RuleContext& context) {
  const bool isC = context.program().file().path.ends_with(".c");
  for (const Token& token : context.file().tokens()) {
    if (token.is("enum") && token.previous->is("(") && token.next->next->is(")"))
      nameNumber(context, *token.next->next->next, token.next->text);
    if (isC && token.next->is("(") && context.mappings().has(token.text)) nameArguments(context, token);
  }
}

}  // namespace hipshift
