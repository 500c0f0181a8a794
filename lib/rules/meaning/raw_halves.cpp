// `__half_raw{0x3c00}` holds those bits in CUDA. ROCm's structure starts with a _Float16, which would take the integer
// for its value. So the list names its field.
#include "rules/meaning/device_code.h"
#include "rules/meaning/host_statements.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

void nameField(Unit& unit, const clang::Stmt& part) {
  const auto* list = llvm::dyn_cast<clang::InitListExpr>(&part);
  const clang::CXXRecordDecl* record =
      list != nullptr && !list->getType().isNull() ? list->getType()->getAsCXXRecordDecl() : nullptr;
  if (record == nullptr || record->getName() != "__half_raw" || unit.isUsers(*record) || list->getNumInits() != 1)
    return;
  const clang::Expr& bits = *list->getInit(0)->IgnoreImpCasts();
  const clang::InitListExpr* written = list->getSyntacticForm();
  // No braces stand around an element of `__half_raw table[] = {a, b}`.
  const bool hasBraces = list->getLBraceLoc().isValid() && list->getLBraceLoc() != bits.getBeginLoc();
  if (llvm::isa<clang::ImplicitValueInitExpr>(bits) || bits.getType()->getAsCXXRecordDecl() == record ||
      (written != nullptr && written->hasDesignatedInit()))
    return;
  const auto extent = extentAround(unit, bits, hasBraces ? list->getLBraceLoc() : bits.getExprLoc());
  // The macro leaves a parameter of the name x alone, and a type beside the braces keeps the level of an element.
  const bool isInMacro = extent && list->getLBraceLoc().isMacroID();
  const std::string field = isInMacro ? "HIPSHIFT_RAW_BITS = " : ".x = ";
  if (!unit.wrap(extent, hasBraces ? field : "__half_raw{" + field, hasBraces ? "" : "}", "hipshift/half.h")) {
    unit.report(bits.getBeginLoc(), {"behaviour-differs", Severity::Error,
                                     "ROCm's __half_raw would take this for its value, and not for its bits",
                                     "assign the field x by name", "__half_raw"});
  }
}

}  // namespace

void keepBitsOfRawHalves(Unit& unit) {
  for (const Function& function : unit.functions()) {
    if (llvm::none_of(function.statements, llvm::IsaPred<clang::InitListExpr>)) continue;
    for (const clang::Stmt* part : partsOf(*function.declaration)) nameField(unit, *part);
  }
  forEachPartOfInitializers(unit, [&](const clang::Stmt& part) { nameField(unit, part); });
}

}  // namespace hipshift
