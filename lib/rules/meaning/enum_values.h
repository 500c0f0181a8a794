// Which expressions hold a member of an enumeration that ROCm numbers differently. The parse gives all of the toolkit's
// types one stand-in, so this goes by the names of types, members and functions.
#pragma once

#include "ast/unit.h"
#include "mapping/renumbered_enums.h"

namespace hipshift {

const RenumberedEnum* renumberedEnumOf(const Unit& unit, clang::QualType type);

class EnumValues {
 public:
  explicit EnumValues(const Unit& unit) : unit_(unit) {}

  // Null for any other value, and for a member whose number is the same.
  [[nodiscard]] const RenumberedEnum* of(const clang::Expr& value) const;
  // Notes what a template's parameter is given. False if it is known already.
  bool bind(const clang::ParmVarDecl& parameter, const RenumberedEnum& type);

 private:
  [[nodiscard]] const RenumberedEnum* ofName(const clang::ValueDecl& name) const;
  [[nodiscard]] const RenumberedEnum* ofResult(const clang::CallExpr& call) const;

  const Unit& unit_;
  llvm::DenseMap<const clang::ValueDecl*, const RenumberedEnum*> parameters_;
  mutable llvm::DenseSet<const clang::ValueDecl*> beingFollowed_;
};

}  // namespace hipshift
