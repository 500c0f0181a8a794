// What happens to a value where it is used as a member of an enumeration that ROCm numbers differently.
//
// A number is converted. Memory that was zeroed or copied as bytes has CUDA's number too. Where the two ranges are
// apart, such a value is converted when it is compared, passed, returned or given to a variable.
#pragma once

#include <functional>

#include "rules/meaning/enums/edits.h"

namespace hipshift {

class EnumFlows {
 public:
  EnumFlows(Unit& unit, const EnumValues& values, EnumEdits& edits) : unit_(unit), values_(values), edits_(edits) {}

  void initialize(const clang::VarDecl& variable);
  // What a reference is bound to must stay a place.
  void give(const clang::Expr* value, clang::QualType type);
  // The value is used as a member of this type.
  void give(const clang::Expr* given, const RenumberedEnum* type);
  // Only C takes a number for a member without a cast.
  void giveIfNumber(const clang::Expr* value, clang::QualType type);
  void giveArguments(const clang::FunctionDecl& callee, llvm::ArrayRef<const clang::Expr*> arguments);
  void giveToToolkit(llvm::StringRef callee, llvm::ArrayRef<const clang::Expr*> arguments);
  void castToMember(const clang::ExplicitCastExpr& cast, const RenumberedEnum& type);
  // After the whole unit has been seen.
  void finish();

 private:
  [[nodiscard]] bool mayBeNumberInC(const clang::Expr& value) const;
  // A constant is named instead.
  void convertNumber(const clang::Expr& number, const RenumberedEnum& type, clang::SourceLocation beside,
                     std::function<void()> convert);
  // Where ROCm lacks only a few members, the conversion stops the program if it meets one.
  [[nodiscard]] bool isLargelyLacking(const RenumberedEnum& type) const;

  Unit& unit_;
  const EnumValues& values_;
  EnumEdits& edits_;
  llvm::DenseSet<const clang::Expr*> given_;
  std::vector<std::tuple<const RenumberedEnum*, clang::SourceLocation, std::function<void()>>> fromAnyNumber_;
};

}  // namespace hipshift
