// A list that fills one of the toolkit's structures whose fields HIP has in another order. The prelude declares those
// structures, and <hipshift/runtime/field_order.h> takes their lists in CUDA's order.
#include <fmt/core.h>

#include "ast/unit.h"
#include "rules/meaning/host_statements.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

const Entry* reorderedEntryOf(const Unit& unit, clang::QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (record == nullptr || record->getIdentifier() == nullptr || !isMarked(*record, "reordered")) return nullptr;
  const Entry* entry = unit.mappings().find(record->getName(), {});
  return entry != nullptr && entry->reordered && entry->hip ? entry : nullptr;
}

bool isZero(const clang::Expr* value) {
  if (value == nullptr || llvm::isa<clang::ImplicitValueInitExpr>(value)) return true;
  const auto* number = llvm::dyn_cast<clang::IntegerLiteral>(value->IgnoreUnlessSpelledInSource());
  return number != nullptr && number->getValue().isZero();
}

// `{}`, most often `{0}`, `{other}` and `{.dst = buffer}` mean the same in any order. Several designators must keep the
// order.
bool dependsOnOrder(const clang::InitListExpr& list, const clang::ASTContext& context, clang::QualType type, bool isC) {
  // A dim3 that no list names is one wide, so a zero must not land on one.
  const bool hasSizes = llvm::any_of(type->getAsCXXRecordDecl()->fields(), [](const clang::FieldDecl* field) {
    return field->getType().getAsString() == "dim3";
  });
  if (list.getNumInits() == 0 || (llvm::all_of(list.inits(), isZero) && (!hasSizes || isC))) return false;
  if (list.getNumInits() > 1) return true;
  const clang::Expr& only = *list.getInit(0);
  return !llvm::isa<clang::DesignatedInitExpr>(only) && !only.isTypeDependent() &&
         !context.hasSameUnqualifiedType(only.IgnoreUnlessSpelledInSource()->getType(), type) &&
         !context.hasSameUnqualifiedType(only.getType(), type);
}

void refuse(Unit& unit, const clang::InitListExpr& list, const Entry& entry) {
  unit.report(
      list.getBeginLoc(),
      {"behaviour-differs", Severity::Error,
       fmt::format("{} has its fields in another order in HIP, so this list would fill the wrong ones", entry.cuda),
       "start from {} and assign each field by name", entry.cuda});
}

void reorder(Unit& unit, const clang::InitListExpr& list, clang::QualType type) {
  const Entry* entry = reorderedEntryOf(unit, type);
  const clang::InitListExpr& written = list.getSyntacticForm() != nullptr ? *list.getSyntacticForm() : list;
  if (entry == nullptr) return;
  const auto extent = unit.extentOf(written.getSourceRange(), written.getLBraceLoc());
  const auto use = unit.placeOfUse(written.getLBraceLoc());
  // C takes designators in any order, and has no templates.
  const bool isC = use && unit.tree()[use->file].path.ends_with(".c");
  if (!dependsOnOrder(written, unit.context(), type, isC)) return;
  if (isC && llvm::all_of(written.inits(), llvm::IsaPred<clang::DesignatedInitExpr>)) return;
  if (isC || !unit.wrap(extent, fmt::format("{{hipshift::inHipOrder<{}>(", *entry->hip), ")}",
                        "hipshift/runtime/field_order.h"))
    refuse(unit, written, *entry);
}

// In `cudaMemsetParams two[] = {a, 0, 7, 4, 16, 1, b, ...}`, an element has no braces that could be wrapped.
void checkElidedBraces(Unit& unit, const clang::InitListExpr& list) {
  for (const clang::Expr* element : list.inits()) {
    const auto* inner = llvm::dyn_cast_or_null<clang::InitListExpr>(element);
    if (inner == nullptr || inner->getSyntacticForm() != nullptr) continue;
    const Entry* entry = reorderedEntryOf(unit, inner->getType());
    if (entry == nullptr) {
      checkElidedBraces(unit, *inner);
    } else if (inner->getNumInits() > 0 && !isZero(inner->getInit(0)) && inner->getBeginLoc() != inner->getEndLoc()) {
      refuse(unit, *inner, *entry);
    }
  }
}

}  // namespace

void restoreFieldOrder(Unit& unit) {
  forEachHostStatement(unit, [&](const clang::Stmt& statement) {
    const auto* list = llvm::dyn_cast<clang::InitListExpr>(&statement);
    if (list == nullptr) return;
    const clang::InitListExpr& meant = list->getSemanticForm() != nullptr ? *list->getSemanticForm() : *list;
    if (meant.getSyntacticForm() == nullptr) return;
    reorder(unit, meant, meant.getType());
    checkElidedBraces(unit, meant);
  });
  // A list has no type if Clang could not read one of its elements, or in a template.
  for (const clang::Decl* declaration : unit.declarations()) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
    const clang::Expr* value = variable != nullptr ? variable->getInit() : nullptr;
    if (const auto* lost = llvm::dyn_cast_or_null<clang::RecoveryExpr>(value);
        lost != nullptr && !lost->subExpressions().empty())
      value = lost->subExpressions().front();
    if (const auto* list = llvm::dyn_cast_or_null<clang::InitListExpr>(value))
      reorder(unit, *list, variable->getType());
  }
}

}  // namespace hipshift
