// The host code of a CUDA unit goes from g++ to Clang. Where C++ leaves the order of evaluation open, or g++ has one of
// its own, the two differ. If that shows, a macro keeps g++'s order.
#pragma once

#include "rules/meaning/side_effects.h"

namespace hipshift {

class EvaluationOrder {
 public:
  explicit EvaluationOrder(Unit& unit) : unit_(unit), finder_(unit) {}

  void run();

 private:
  using Arguments = llvm::ArrayRef<const clang::Expr*>;

  // The arguments from the first whose turn matters to the last.
  struct Ordered {
    Arguments arguments;
    std::vector<bool> matters;
    Dependence dependence = Dependence::None;
  };

  static constexpr const char* kHeader = "hipshift/language/argument_order.h";

  void read(const clang::Stmt& statement);
  // False if an earlier translation or another instantiation has dealt with the expression that holds `token`.
  bool isNew(clang::SourceLocation token, const clang::Expr& operand);
  void reportUnkept(clang::SourceLocation token, Dependence dependence);
  // Nothing unless the operands stand side by side in one text, with no directive among them.
  [[nodiscard]] std::vector<Extent> textsOf(Arguments operands, clang::SourceLocation beside) const;
  static Extent spanOf(const Extent& first, const Extent& last) {
    return {first.file, {first.range.begin, last.range.end}};
  }

  // In argument_order.cpp.
  void readArguments(Arguments arguments, clang::SourceLocation closing, bool mayEdit = true);
  Ordered findOrdered(Arguments arguments);
  bool convertsWithEffect(const clang::Expr& argument);
  bool canBeHeld(const clang::Expr& argument, const Extent& text, bool isFirst);
  bool prepare(const Ordered& ordered, const std::vector<Extent>& texts);

  // In operand_order.cpp.
  void readOperation(const clang::Stmt& statement, const BinaryOperation& operation);
  void readAssignment(const BinaryOperation& operation);
  void putRightFirst(const BinaryOperation& operation, const char* macro);

  Unit& unit_;
  EffectFinder finder_;
  // Of the function that is being read.
  bool mayEdit_ = true;
  bool inTemplate_ = false;
  llvm::DenseSet<clang::SourceLocation> seen_;
};

}  // namespace hipshift
