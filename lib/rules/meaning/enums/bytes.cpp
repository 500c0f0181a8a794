// The bytes of a member that ROCm numbers differently hold ROCm's number, and no edit can reach them. So code that
// takes them for numbers, or writes them out, gets an error. Code that only copies or compares them does not.
#include <clang/AST/ASTLambda.h>
#include <clang/Basic/DiagnosticSema.h>
#include <fmt/core.h>

#include "rules/meaning/enums/values.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

// What a pointer or an array holds, before any cast.
clang::QualType pointeeOf(const clang::Expr& pointer) { return elementOf(pointer.IgnoreParenCasts()->getType()); }

bool isArithmetic(clang::QualType type) {
  return !type.isNull() && type->getBaseElementTypeUnsafe()->isArithmeticType();
}

// A container calls these, and shows only whether two keys are the same.
bool servesLookUp(const Function* function) {
  return function != nullptr && !clang::isLambdaCallOperator(function->declaration) &&
         (function->declaration->getOverloadedOperator() == clang::OO_Call ||
          function->declaration->getReturnType()->isBooleanType()) &&
         function->declaration->isOverloadedOperator();
}

class Bytes {
 public:
  explicit Bytes(Unit& unit) : unit_(unit) {}

  void checkAll() {
    for (const clang::Decl* declaration : unit_.declarations()) {
      const auto* field = llvm::dyn_cast<clang::FieldDecl>(declaration);
      const RenumberedEnum* held = field != nullptr ? heldIn(field->getType()) : nullptr;
      if (held != nullptr && isBitField(*field)) refuse(held, field->getLocation(), "may not fit into this bit-field");
    }
    forEachStatement(unit_, [&](const clang::Stmt& statement, const Function* owner) {
      if (!servesLookUp(owner)) visit(statement, owner);
    });
  }

 private:
  // Clang takes no width for the stand-in that C's enumerations have in the parse.
  [[nodiscard]] bool isBitField(const clang::FieldDecl& field) const {
    return field.isBitField() || llvm::any_of(unit_.log().errors, [&](const ParseError& error) {
             return error.id == clang::diag::err_not_integral_type_bitfield && error.location == field.getLocation();
           });
  }

  const RenumberedEnum* heldIn(clang::QualType type) {
    if (type.isNull()) return nullptr;
    while (const clang::ArrayType* array = type->getAsArrayTypeUnsafe()) type = array->getElementType();
    if (const RenumberedEnum* member = renumberedEnumOf(unit_, type))
      return member->needsConversion() && (member->isMostlyMoved() || member->isApart) ? member : nullptr;
    const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
    if (record == nullptr || !record->hasDefinition() || !unit_.isUsers(*record)) return nullptr;
    if (const auto [known, isNew] = records_.try_emplace(record); !isNew) return known->second;
    const RenumberedEnum* held = nullptr;
    for (const clang::FieldDecl* field : record->fields()) held = held != nullptr ? held : heldIn(field->getType());
    for (const clang::CXXBaseSpecifier& base : record->bases()) held = held != nullptr ? held : heldIn(base.getType());
    return records_[record] = held;
  }

  const RenumberedEnum* pointedAt(const clang::Expr& pointer) {
    const RenumberedEnum* held = heldIn(pointeeOf(pointer));
    return held != nullptr ? held : lent_.lookup(namedBy(pointer.IgnoreParenCasts()));
  }

  void visit(const clang::Stmt& statement, const Function* owner) {
    if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement)) {
      visitCall(*call, owner);
    } else if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement)) {
      for (const auto* variable : llvm::map_range(declarations->decls(), llvm::DynCastTo<clang::VarDecl>)) {
        if (variable != nullptr) visitConversionOfC(variable->getInit(), variable->getType());
      }
    } else if (const auto* lost = llvm::dyn_cast<clang::RecoveryExpr>(&statement);
               lost != nullptr && lost->subExpressions().size() == 2) {
      visitConversionOfC(lost->subExpressions().back(), lost->subExpressions().front()->getType());
    } else if (const auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(&statement)) {
      const clang::QualType target = cast->getTypeAsWritten();
      const bool takesBytes = target->isReferenceType() || llvm::isa<clang::BuiltinBitCastExpr>(cast);
      if (takesBytes && isArithmetic(target.getNonReferenceType()))
        refuseAsNumbers(heldIn(cast->getSubExprAsWritten()->getType()), *cast);
      if (target->isPointerType() && isArithmetic(target->getPointeeType()))
        refuseAsNumbers(pointedAt(*cast->getSubExprAsWritten()), *cast);
    } else if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&statement)) {
      visitMember(*member);
    }
  }

  // C makes any pointer of a void pointer, which is an error to the parse.
  void visitConversionOfC(const clang::Expr* pointer, clang::QualType target) {
    const auto* lost = llvm::dyn_cast_or_null<clang::RecoveryExpr>(pointer);
    if (lost != nullptr && lost->subExpressions().size() == 1) pointer = lost->subExpressions().front();
    if (pointer != nullptr && unit_.isC() && isArithmetic(target->getPointeeType()))
      refuseAsNumbers(pointedAt(*pointer), *pointer);
  }

  // A union that stands beside a tag holds one thing at a time.
  void visitMember(const clang::MemberExpr& member) {
    const auto* field = llvm::dyn_cast<clang::FieldDecl>(member.getMemberDecl());
    if (field == nullptr || !field->getParent()->isUnion() || heldIn(field->getType()) != nullptr) return;
    const auto* outer = llvm::dyn_cast<clang::RecordDecl>(field->getParent()->getDeclContext());
    if (outer != nullptr && std::distance(outer->field_begin(), outer->field_end()) > 1) return;
    for (const clang::FieldDecl* other : field->getParent()->fields())
      refuseAsNumbers(heldIn(other->getType()), member);
  }

  void visitCall(const clang::CallExpr& call, const Function* owner) {
    const llvm::StringRef name = toolkitCallee(unit_, call);
    if (name == "fwrite" && call.getNumArgs() > 0)
      refuse(pointedAt(*call.getArg(0)), call.getExprLoc(), "is written out here");
    if ((name.contains("emcpy") || name == "memmove") && call.getNumArgs() >= 2) {
      const clang::Expr &target = *call.getArg(0), &source = *call.getArg(1);
      if (isArithmetic(pointeeOf(target))) refuseAsNumbers(pointedAt(source), call);
      // Where the ranges are apart, CUDA's numbers are understood when they are read.
      const RenumberedEnum* filled = isArithmetic(pointeeOf(source)) ? pointedAt(target) : nullptr;
      if (filled != nullptr && !filled->isApart) refuseAsNumbers(filled, call);
    }
    for (const Function* target : unit_.targetsOf(call)) {
      if (target == owner || llvm::isa<clang::CXXOperatorCallExpr>(call)) continue;
      for (const auto [parameter, argument] : llvm::zip(target->declaration->parameters(), call.arguments())) {
        const RenumberedEnum* held = parameter->getType()->isVoidPointerType() ? pointedAt(*argument) : nullptr;
        if (held == nullptr || !lent_.try_emplace(parameter, held).second) continue;
        for (const clang::Stmt* statement : target->statements) visit(*statement, target);
      }
    }
  }

  void refuseAsNumbers(const RenumberedEnum* type, const clang::Expr& place) {
    refuse(type, place.getExprLoc(), "shares its bytes with numbers here");
  }

  void refuse(const RenumberedEnum* type, clang::SourceLocation place, std::string_view what) {
    if (type == nullptr) return;
    unit_.report(place, {"behaviour-differs", Severity::Error,
                         fmt::format("ROCm numbers the members of {} differently, and one {}", type->name, what),
                         "keep the member in an int there, which has CUDA's number, and cast it back where it is used",
                         type->name});
  }

  Unit& unit_;
  llvm::DenseMap<const clang::CXXRecordDecl*, const RenumberedEnum*> records_;
  llvm::DenseMap<const clang::ValueDecl*, const RenumberedEnum*> lent_;  // void pointers
};

}  // namespace

void refuseEnumBytes(Unit& unit) { Bytes(unit).checkAll(); }

}  // namespace hipshift
