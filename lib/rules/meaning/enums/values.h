// Which expressions hold a member of an enumeration that ROCm numbers differently. In C++ the parse gives them
// their types. In C, and beside an error, this goes by the names of types, members and functions.
#pragma once

#include "ast/unit.h"
#include "mapping/renumbered_enums.h"
#include "rules/meaning/enums/written.h"

namespace hipshift {

const RenumberedEnum* renumberedEnumOf(const Unit& unit, clang::QualType type);

// Null unless HIP has a name for it.
const Entry* mappedEntry(const Unit& unit, std::string_view name);

// Made a member by an earlier translation.
bool isConverted(const clang::Expr& value);

// One of the prelude's functions that stand for the output's conversions.
bool isConversion(llvm::StringRef function);

// The prelude declares many functions and macros with `...` in place of their parameters, and others not at all.
bool takesArgumentsAsNumbers(llvm::StringRef function, size_t index);

// Of all functions, and of initialisers outside them. Outer ones come first.
void forEachStatement(const Unit& unit, llvm::function_ref<void(const clang::Stmt&, const Function*)> visit);

class EnumValues {
 public:
  explicit EnumValues(const Unit& unit);

  // Null for any other value, and for a member whose number is the same.
  [[nodiscard]] const RenumberedEnum* of(const clang::Expr& value) const;
  [[nodiscard]] const RenumberedEnum* ofName(const clang::ValueDecl& name) const;
  // Notes what a template's parameter is given. False if it is known already.
  bool bind(const clang::ParmVarDecl& parameter, const RenumberedEnum& type);
  [[nodiscard]] llvm::ArrayRef<const clang::FunctionDecl*> boundTemplates() const { return templates_; }

  [[nodiscard]] bool isNumber(clang::QualType type) const;
  [[nodiscard]] bool holdsNumber(const clang::Expr& value) const;
  // Whether the value comes from the toolkit's own names.
  [[nodiscard]] bool comesFromMember(const clang::Expr* value, int depth = 0) const;
  // Whether the memory may have been filled as bytes or with zeros, and so has CUDA's number.
  [[nodiscard]] bool mayHoldCudasBytes(const clang::Expr& value, const RenumberedEnum& type) const;
  // A field, an element or a global that can change, and has no initialiser of its own.
  [[nodiscard]] bool mayBeLeftZeroed(const clang::Expr& value) const;
  [[nodiscard]] bool isToolkits(const clang::CallExpr& call) const;
  // Whether the user has an operator<< for it.
  [[nodiscard]] bool hasOwnInserter(const RenumberedEnum* type) const;

 private:
  [[nodiscard]] bool isGivenMember(const clang::ParmVarDecl& parameter, int depth) const;
  [[nodiscard]] bool isOnlyGivenValues(const clang::VarDecl& variable) const;

  const Unit& unit_;
  llvm::DenseMap<const clang::ValueDecl*, const RenumberedEnum*> parameters_;
  std::vector<const clang::FunctionDecl*> templates_;
  llvm::DenseSet<const clang::ValueDecl*> addressed_;
  mutable llvm::DenseSet<const clang::ValueDecl*> beingFollowed_;
};

}  // namespace hipshift
