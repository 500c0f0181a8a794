// Standard functions for which HIP picks another overload than nvcc does, or gives another result out of range. The
// calls stay as they are; a header adds the overloads that win.
#include "rules/meaning/device_code.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

const char* headerFor(const clang::CallExpr& call, const clang::FunctionDecl& callee, llvm::StringRef name,
                      const clang::ASTContext& context) {
  constexpr const char* kStandardHeader = "hipshift/math/standard_corrections.h";
  if (llvm::is_contained({"lrint", "lrintf", "llrint", "llrintf", "lround", "lroundf", "llround", "llroundf"}, name))
    return kStandardHeader;
  if (llvm::is_contained({"expm1", "expm1f", "log1p", "j1", "j1f"}, name)) return kStandardHeader;
  if (call.getNumArgs() != 2) return nullptr;
  const auto typeOf = [&](unsigned index) {
    return call.getArg(index)->IgnoreImpCasts()->getType().getCanonicalType().getUnqualifiedType();
  };
  if (name == "pow" && typeOf(0) == context.FloatTy && typeOf(1) == context.IntTy) return kStandardHeader;
  if (name == "powf" || (name == "pow" && typeOf(0) == context.FloatTy && typeOf(1) == context.FloatTy))
    return "hipshift/math/fast_intrinsics.h";
  const bool isNarrow = typeOf(0) == typeOf(1) && context.isPromotableIntegerType(typeOf(0));
  const bool isGlobal = callee.getDeclContext()->isTranslationUnit();
  return (name == "min" || name == "max") && isNarrow && isGlobal ? "hipshift/math/narrow_min_max.h" : nullptr;
}

}  // namespace

void correctMathCalls(Unit& unit) {
  for (const Function* function : unit.deviceFunctions()) {
    for (const auto* call : function->all<clang::CallExpr>()) {
      const clang::FunctionDecl* callee = call->getDirectCallee();
      if (callee == nullptr || unit.isUsers(*callee)) continue;
      if (const char* header = headerFor(*call, *callee, calleeName(*call), unit.context()))
        needHeader(unit, call->getExprLoc(), header);
    }
  }
}

}  // namespace hipshift
