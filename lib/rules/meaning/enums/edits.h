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
  // does not know. Also false if it `meetsOtherTypes`, in other uses of its macro or template.
  bool nameNumber(const clang::Expr& number, const RenumberedEnum& type, clang::SourceLocation beside,
                  bool meetsOtherTypes);
  void fillBraces(clang::SourceRange braces, const RenumberedEnum& type);
  // Spells out `++member`.
  void step(const clang::Expr& operation, const clang::Expr& place, bool goesUp, const RenumberedEnum& type);
  [[nodiscard]] clang::SourceLocation besideOf(const clang::Expr& written) const;
  // False if the text cannot be edited.
  bool wrap(clang::SourceRange value, clang::SourceLocation beside, std::string_view macro, const RenumberedEnum& type);
  [[nodiscard]] bool isMadeNumber(const clang::Expr& value) const { return numbers_.contains(asWritten(&value)); }
  [[nodiscard]] bool hasMadeNumbers(const RenumberedEnum& type) const { return madeNumbers_.contains(type.hip); }

  void refuse(const RenumberedEnum& type, clang::SourceLocation place);
  // Where zero is a member in CUDA and another in ROCm, so that no conversion can tell which is meant.
  void refuseZero(const RenumberedEnum& type, clang::SourceLocation place);

  struct Conversion {
    const clang::Expr* value;
    const RenumberedEnum* type;
    clang::SourceLocation beside;
    bool takesEveryType;
  };
  [[nodiscard]] const std::vector<Conversion>& conversions() const { return conversions_; }
  [[nodiscard]] auto operands() const { return llvm::make_first_range(parents_); }
  [[nodiscard]] std::optional<Extent> extentOf(clang::SourceRange value, clang::SourceLocation beside) const;

 private:
  void convert(const Conversion& conversion, std::string_view macro);

  Unit& unit_;
  const EnumValues& values_;
  llvm::DenseSet<const clang::Expr*> settled_;
  llvm::DenseSet<const clang::Expr*> numbers_;
  llvm::DenseMap<const clang::Expr*, const clang::Stmt*> parents_;
  std::vector<Conversion> conversions_;
  std::set<std::string> madeNumbers_;
};

}  // namespace hipshift
