// nvcc merges __host__ and __device__ over all declarations of a function. To Clang, a declaration without them is
// another function, so each gets them.
#include <algorithm>

#include "rules/rules.h"
#include "syntax/functions.h"

namespace hipshift {

void repeatExecutionSpaces(RuleContext& context) {
  const Program& program = context.program();
  if (!program.file().isCuda) return;
  for (const Token& token : context.file().code()) {
    if (!token.isIdentifier() || !token.next->isOneOf("(", "<")) continue;
    if (context.outline().around(token).kind > ScopeKind::Class || !program.has(token.text, NameRole::DeviceFunction))
      continue;
    const auto head = functionHeadAt(token, context.outline());
    // In rival branches, the two declarations are meant for different compilers.
    if (!head || !context.isCudaCode(token) || context.branchAt(token).in(Build::AmdDevice) != Truth::Yes) continue;
    const auto mayMark = [&](const Token& word) {
      return word.isOneOf("__host__", "__device__", "__global__") || !program.macros(word.text).empty() ||
             word.looksLikeMacro();
    };
    if (std::ranges::any_of(head->specifiers, mayMark)) continue;

    const std::string key = deviceFunctionKey(*head, /*asTemplate=*/head->specializes);
    for (const auto& [fact, branch] : program.facts(token.text, NameRole::DeviceFunction)) {
      if (!fact->detail.starts_with(key) || branch.in(Build::AmdDevice) != Truth::Yes) continue;
      context.insertBefore(*head->specifiers.first, fact->detail.substr(key.size()));
      if (!program.file().isRoot) context.need(token, "hip/hip_runtime.h");
      break;
    }
  }
}

}  // namespace hipshift
