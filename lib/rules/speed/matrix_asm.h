// An asm statement that is one mma or one ldmatrix.
#pragma once

#include <optional>
#include <vector>

#include "ast/unit.h"

namespace hipshift {

struct MatrixAsm {
  enum class Kind : uint8_t { Load, Product, SparseProduct };

  Kind kind = Kind::Product;
  FilePlace place;  // of its keyword
  // The operands, if the form can be held. `fragments` are what a load writes, or a product's A and then B.
  std::vector<const clang::Expr*> fragments;
  std::vector<const clang::Expr*> results;
  std::vector<const clang::Expr*> addends;
};

// Whether its text has either instruction, whatever else it has.
bool mentionsMatrices(const clang::GCCAsmStmt& statement);

std::optional<MatrixAsm> readMatrixAsm(const Unit& unit, const clang::GCCAsmStmt& statement);

}  // namespace hipshift
