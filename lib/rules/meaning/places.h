// Where an access to memory leads, as far as its own text shows.
#pragma once

#include "ast/unit.h"

namespace hipshift {

// The variable from which an lvalue starts, and whether it goes through a pointer on the way.
struct Root {
  const clang::VarDecl* variable = nullptr;
  bool isIndirect = false;
  const clang::Expr* start = nullptr;  // which may also be `this` or a call
};

Root rootOf(const clang::Expr* place);

// Whether each thread has its own.
bool isPrivate(const clang::ValueDecl* declaration);

// As `out[base + threadIdx.x]` does, also through a variable.
bool differsInEachLane(const clang::Expr* place, int depth = 0);

// For a member function, without the object.
llvm::ArrayRef<const clang::Expr*> argumentsOf(const clang::CallExpr& call);

}  // namespace hipshift
