// Where a piece of code changes its variables.
#pragma once

#include <map>
#include <vector>

#include "ast/unit.h"

namespace hipshift {

struct Assignment {
  enum class Kind : uint8_t {
    Set,     // `x = value`
    Step,    // `x += value`, `++x`, `x = x / 2`
    Hidden,  // through a reference, a pointer or a member function, or as the output of an asm statement
  };
  Kind kind = Kind::Set;
  const clang::Stmt* statement = nullptr;
  const clang::Expr* value = nullptr;          // null if there is none to see
  std::vector<const clang::Expr*> conditions;  // of the `if` statements around it
};

using Assignments = std::map<const clang::ValueDecl*, std::vector<Assignment>>;

// A store to a member or an element counts for the whole variable. One through a pointer does not count.
Assignments assignmentsIn(const clang::Stmt* code);

// The variable that holds what the expression denotes, as `a` does for `a.b[i]`, or null.
const clang::VarDecl* variableHolding(const clang::Expr* expression);

bool mentions(const clang::Stmt* code, const clang::ValueDecl& variable);

// What the statement itself assigns to, increments or decrements. Else null.
const clang::Expr* assignedBy(const clang::Stmt* statement);

}  // namespace hipshift
