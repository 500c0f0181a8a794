// Under NVRTC's -default-device, whatever names no execution space is the device's. Clang must be told.
#include <clang/AST/ASTLambda.h>

#include "ast/unit.h"
#include "program/run_time_units.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

// Clang lets these run anywhere.
bool needsNoMark(const clang::FunctionDecl& function) {
  return function.isConstexpr() || function.isDefaulted() || clang::isLambdaCallOperator(&function);
}

std::optional<Extent> placeForMark(const Unit& unit, const clang::Decl& declaration) {
  if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
    const Spaces spaces = spacesOf(*function);
    const bool isSettled = spaces.host || spaces.device || function->hasAttr<clang::CUDAGlobalAttr>() ||
                           function->isTemplateInstantiation() || needsNoMark(*function);
    return isSettled ? std::nullopt : unit.headOf(*function);
  }
  const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
  if (variable == nullptr || !variable->isFileVarDecl() || variable->isStaticDataMember() || variable->isConstexpr() ||
      variable->hasAttr<clang::AnnotateAttr>())
    return std::nullopt;
  return unit.extentOf(variable->getInnerLocStart());
}

}  // namespace

// Where a macro keeps the mark from being added, the compiler refuses the use.
void markDefaultSpace(Unit& unit) {
  if (!isDeviceByDefault(unit.tree())) return;
  for (const clang::Decl* declaration : unit.declarations()) {
    if (!declaration->isImplicit()) unit.insertBefore(placeForMark(unit, *declaration), "__device__ ");
  }
}

}  // namespace hipshift
