#include "rules/unused_code.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include "program/suffixes.h"

namespace hipshift {
namespace {

bool isFalseForDevice(llvm::StringRef condition, int device) {
  int number = 0;
  if (condition.consume_front("NV_PROVIDES_SM_")) return !condition.getAsInteger(10, number) && number > device;
  if (condition.consume_front("NV_IS_EXACTLY_SM_")) return !condition.getAsInteger(10, number) && number != device;
  return condition.starts_with("NV_HAS_FEATURE_SM_") || condition == "NV_NO_TARGET";
}

bool isInArmForOtherDevice(const Token& token, int device) {
  for (const Token* arm = token.enclosing; arm != nullptr; arm = arm->enclosing) {
    if (arm->is("(") && arm->previous->is(",") && arm->partner != nullptr && arm->partner->next->is(",") &&
        isFalseForDevice(arm->previous->previous->text, device))
      return true;
  }
  return false;
}

// A header that no unit includes is there for others, and so is one that a unit includes which Clang does not read.
bool areAllUsersKnown(const Program& program, bool onlyDeviceCode) {
  const SourceTree& tree = program.tree();
  if (isUnit(sourceKindOf(program.file().path))) return false;
  bool hasUser = false;
  for (const FileId id : tree.withIncluders(program.id())) {
    const SourceKind kind = sourceKindOf(tree[id].path);
    if (!isUnit(kind)) continue;
    if (!tree.parsePlan().isParsed[id] && (!onlyDeviceCode || kind != SourceKind::HostUnit)) return false;
    hasUser |= tree.parsePlan().isParsed[id];
  }
  return hasUser;
}

}  // namespace

bool isUnused(RuleContext& context, const Token& token) {
  if (isInArmForOtherDevice(token, context.options().cudaArch)) return true;
  const FileFacts& facts = context.facts();
  if (!facts.wasRead || !facts.failure.empty()) return false;
  ByteRange code;
  if (token.directive != nullptr && token.directive->kind == DirectiveKind::Define) {
    code = token.directive->operands.range();
  } else if (auto around = facts.optionalCode.upper_bound(token.begin); around != facts.optionalCode.begin()) {
    --around;
    code = {around->first, around->second};
  }
  const auto use = facts.usedPlaces.lower_bound(code.begin);
  if (!code.contains(token.begin) || (use != facts.usedPlaces.end() && *use < code.end)) return false;
  const DeviceFunction* function = facts.deviceFunctionAt(token.begin);
  return areAllUsersKnown(context.program(), function != nullptr && !function->runsOnHost);
}

}  // namespace hipshift
