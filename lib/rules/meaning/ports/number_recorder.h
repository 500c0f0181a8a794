// Notes in a unit's NumberFlow where numbers are stored and used; see ast/number_flow.h.
#pragma once

#include "rules/meaning/ports/number_sources.h"

namespace hipshift {

using Arguments = llvm::ArrayRef<const clang::Expr*>;

// A pointer or a reference through which the other side may be written.
bool isHandle(clang::QualType type);

class NumberRecorder {
 public:
  using Use = NumberUse::Kind;

  static inline const NumberSources kOwn{{NumberSource::Kind::Own}};
  static inline const NumberSources kOperations{{NumberSource::Kind::Member, "hipblasOperation_t"}};

  explicit NumberRecorder(Unit& unit) : unit_(unit) {}

 protected:
  [[nodiscard]] Unit& unit() const { return unit_; }
  [[nodiscard]] NumberSources of(const clang::Expr* value) const;
  [[nodiscard]] bool isPorts(clang::SourceLocation token) const;
  // Those that a map has been asked for.
  [[nodiscard]] NumberSources keysOf(const clang::Expr& map) const;

  void note(NumberUse use, clang::SourceLocation token);
  void use(Use kind, NumberSources value, NumberSources other, clang::SourceLocation token);
  // To store into a member is to make one.
  void store(const NumberSources& places, const NumberSources& value, clang::SourceLocation token);
  void initialize(const clang::ValueDecl& holder, const clang::Expr* value);
  void pass(const clang::FunctionDecl& callee, Arguments arguments);
  void print(const clang::Expr* written, clang::SourceLocation beside);
  void index(const clang::Expr& table, const clang::Expr& place);
  void checkWidth(const clang::ValueDecl* holder, const clang::Expr& value);
  // As scanf does, with numbers of its own.
  void fill(Arguments arguments);

 private:
  Unit& unit_;
};

// For a call of anything but a function of the user's, whose code is not read.
void describeLibraryCall(Unit& unit, const clang::CallExpr& call);

}  // namespace hipshift
