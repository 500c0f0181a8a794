// Writes the conversions between members and numbers, each at most once for an expression.
#pragma once

#include "rules/meaning/enums/values.h"

namespace hipshift {

class EnumEdits {
 public:
  EnumEdits(Unit& unit, const EnumValues& values) : unit_(unit), values_(values) {}

  // Must be called for a statement before its operands are converted.
  void noteOperands(const clang::Stmt& statement);
  [[nodiscard]] const clang::Stmt* parentOf(const clang::Expr& value) const { return parents_.lookup(&value); }

  // The value will not be made a number.
  void settle(const clang::Expr& value);
  // Does nothing unless the value is a member.
  void makeNumber(const clang::Expr& value);
  void makeNumberIfMember(const clang::Expr& value, const RenumberedEnum& type);
  // For a number that is cast or stands after `case`.
  void makeRocmNumber(const clang::Expr& number, const RenumberedEnum& type, clang::SourceLocation beside);
  // The same for a cast in a template or a macro, whose other uses may cast to other types.
  void makeNumberOfAnyType(const clang::Expr& number, const RenumberedEnum& type, clang::TypeLoc target,
                           clang::SourceLocation beside);
  void makeMember(const clang::Expr& value, const RenumberedEnum& type);
  // Gives a constant its member's name. False if it is no constant, or is made of members, whose numbers the parse
  // does not know.
  bool nameNumber(const clang::Expr& number, const RenumberedEnum& type, clang::SourceLocation beside);
  void fillBraces(clang::SourceRange braces, const RenumberedEnum& type);
  // Spells out `++member`.
  void step(const clang::Expr& operation, const clang::Expr& place, bool goesUp, const RenumberedEnum& type);
  [[nodiscard]] clang::SourceLocation besideOf(const clang::Expr& written) const;
  [[nodiscard]] bool hasMadeNumbers(const RenumberedEnum& type) const { return madeNumbers_.contains(type.hip); }

  void refuse(const RenumberedEnum& type, clang::SourceLocation place);
  // In C a member is a constant int, so a conversion in a macro cannot tell it from other constants.
  void refuseMixedMacrosOfC();

 private:
  struct Conversion {
    const clang::Expr* value;
    const RenumberedEnum* type;
    clang::SourceLocation beside;
    bool takesEveryType;
  };

  [[nodiscard]] std::optional<Extent> extentOf(const clang::Expr& value, clang::SourceLocation beside) const;
  void convert(const Conversion& conversion, std::string_view macro);
  void wrap(const clang::Expr& value, const RenumberedEnum& type, clang::SourceLocation beside, std::string_view macro);

  Unit& unit_;
  const EnumValues& values_;
  llvm::DenseSet<const clang::Expr*> settled_;
  llvm::DenseMap<const clang::Expr*, const clang::Stmt*> parents_;
  std::vector<Conversion> conversions_;
  std::set<std::string> madeNumbers_;
};

}  // namespace hipshift
