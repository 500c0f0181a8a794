// ROCm has the members of some enumerations in another order. The user's own comparisons are converted, but those of
// the standard library cannot be, so code that would show its order gets an error.
#include <fmt/core.h>

#include "rules/meaning/enums/values.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

// The type that the statement has the library sort, or null.
clang::QualType sortedBy(const Unit& unit, const clang::Stmt& statement) {
  if (const auto* method = llvm::dyn_cast<clang::CXXMemberCallExpr>(&statement)) {
    const auto* container = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(method->getRecordDecl());
    if (container == nullptr || unit.isUsers(*container) || !llvm::is_contained({"map", "set"}, container->getName()) ||
        method->getMethodDecl() == nullptr || method->getMethodDecl()->getNameAsString() != "begin")
      return {};
    // A comparator follows the types of the elements.
    const llvm::ArrayRef<clang::TemplateArgument> arguments = container->getTemplateArgs().asArray();
    return arguments.back().pack_size() == 0 ? arguments.front().getAsType() : clang::QualType();
  }
  const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
  if (call == nullptr || call->getNumArgs() != 2 ||
      !llvm::is_contained({"sort", "stable_sort", "min_element", "max_element"}, toolkitCallee(unit, *call)))
    return {};
  return call->getArg(0)->getType()->getPointeeType();
}

}  // namespace

void refuseEnumOrder(Unit& unit) {
  const auto check = [&](const clang::Stmt& statement) {
    const clang::QualType sorted = sortedBy(unit, statement);
    const RenumberedEnum* type = sorted.isNull() ? nullptr : renumberedEnumOf(unit, sorted);
    if (type == nullptr || type->keepsOrder || !type->needsConversion()) return false;
    unit.report(
        statement.getBeginLoc(),
        {"behaviour-differs", Severity::Error,
         fmt::format("ROCm has the members of {} in another order, and the library sorts them here", type->name),
         "give it a comparator of your own, or keep the members in an int", type->name});
    return true;
  };
  forEachStatement(unit, [&](const clang::Stmt& statement, const Function* /*owner*/) {
    const auto* loop = llvm::dyn_cast<clang::CXXForRangeStmt>(&statement);
    if (loop != nullptr) anyIn(loop->getBeginStmt(), check);
    check(statement);
  });
}

}  // namespace hipshift
