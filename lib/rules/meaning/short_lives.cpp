// nvcc keeps a temporary and a block's variable until their function ends. Clang reuses their memory unless a flag
// says no, so a file asks for that where a pointer or a view outlives one.
#include "rules/meaning/device_code.h"
#include "rules/meaning/local_addresses.h"
#include "rules/meaning/places.h"
#include "rules/unit_rules.h"
#include "support/flags_file.h"

namespace hipshift {
namespace {

// Whether the value may lead to a temporary that ends with its statement. One that holds addresses itself is taken
// for a view, whose addresses are only copied.
bool leadsToTemporary(const clang::Stmt* part) {
  const auto* value = llvm::dyn_cast_or_null<clang::Expr>(part);
  if (value == nullptr || (!value->isGLValue() && !holdsAddress(value->getType()))) return false;
  const auto* temporary = llvm::dyn_cast<clang::MaterializeTemporaryExpr>(value);
  if (temporary != nullptr && !holdsAddress(temporary->getType())) return temporary->getExtendingDecl() == nullptr;
  const auto* read = llvm::dyn_cast<clang::CastExpr>(value);
  if (read != nullptr && read->getCastKind() == clang::CK_LValueToRValue) return false;
  // What indexes or sizes a view is no part of it, unless the result is a reference to such a number.
  return llvm::any_of(value->children(), [&](const clang::Stmt* child) {
    const auto* operand = llvm::dyn_cast_or_null<clang::Expr>(child);
    const bool isNumber = operand != nullptr && !operand->getType().isNull() && operand->getType()->isArithmeticType();
    return (!isNumber || (value->isGLValue() && value->getType()->isArithmeticType())) && leadsToTemporary(child);
  });
}

// An assignment that takes the address of a block's variable out of that block.
bool leavesItsBlock(const Unit& unit, const Function& function, const BinaryOperation& write) {
  if (write.kind != clang::BO_Assign || !holdsAddress(write.left->getType())) return false;
  const clang::VarDecl* local = Addresses(*function.declaration).in(write.right);
  const clang::VarDecl* holder = rootOf(write.left).variable;
  return local != nullptr && holder != nullptr &&
         llvm::any_of(llvm::drop_begin(function.all<clang::CompoundStmt>()), [&](const clang::CompoundStmt* block) {
           const auto declares = [&](const clang::VarDecl* variable) {
             return unit.sources().isPointWithin(variable->getLocation(), block->getBeginLoc(), block->getEndLoc());
           };
           return declares(local) && !declares(holder);
         });
}

}  // namespace

void findShortLives(Unit& unit) {
  const auto outlivesTemporary = [](const clang::Decl* declaration) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
    return variable != nullptr && holdsAddress(variable->getType()) && leadsToTemporary(variable->getInit());
  };
  for (const Function* function : curableFunctions(unit)) {
    for (const clang::Stmt* part : function->statements) {
      const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(part);
      const auto write = asBinaryOperation(part);
      if ((declarations != nullptr && llvm::any_of(declarations->decls(), outlivesTemporary)) ||
          (write && leavesItsBlock(unit, *function, *write)))
        needHeader(unit, part->getBeginLoc(), kNeedsFlagsHeader);
    }
  }
}

}  // namespace hipshift
