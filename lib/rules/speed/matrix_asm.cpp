#include "rules/speed/matrix_asm.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift {
namespace {

using Operands = std::vector<const clang::Expr*>;

// `{%0, %1}`, with what follows left in the text. Empty if it is anything else.
Operands takeVector(llvm::StringRef& text, const clang::GCCAsmStmt& statement) {
  Operands operands;
  text = text.ltrim(", \t\r\n");
  if (!text.consume_front("{")) return {};
  do {
    unsigned index = 0;
    text = text.ltrim();
    if (!text.consume_front("%") || text.consumeInteger(10, index) ||
        index >= statement.getNumOutputs() + statement.getNumInputs())
      return {};
    const bool isOutput = index < statement.getNumOutputs();
    operands.push_back(isOutput ? statement.getOutputExpr(index)
                                : statement.getInputExpr(index - statement.getNumOutputs()));
    text = text.ltrim();
  } while (text.consume_front(","));
  return text.consume_front("}") ? operands : Operands();
}

bool canBeHeld(llvm::StringRef instruction) {
  return llvm::is_contained(
      {"mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32", "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32",
       "mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32"},
      instruction);
}

}  // namespace

bool mentionsMatrices(const clang::GCCAsmStmt& statement) {
  const std::string text = statement.getAsmString();
  return llvm::StringRef(text).contains("mma.s") || llvm::StringRef(text).contains("ldmatrix.");
}

std::optional<MatrixAsm> readMatrixAsm(const Unit& unit, const clang::GCCAsmStmt& statement) {
  const std::string whole = statement.getAsmString();
  auto [instruction, rest] = llvm::getToken(llvm::StringRef(whole).trim().rtrim(';'), " \t\r\n{");
  const auto extent = unit.extentOf(statement.getSourceRange(), statement.getAsmLoc());
  if (rest.contains(';') || !extent || instruction.contains(".m8n8k4")) return std::nullopt;
  // Where macros put the text together, each use or each build may have another instruction. One form serves all sparse
  // ones.
  const bool isSparse = instruction.starts_with("mma.sp");
  if (!llvm::StringRef(unit.textOf(*extent)).contains(instruction) && (!isSparse || statement.getAsmLoc().isMacroID()))
    return std::nullopt;

  MatrixAsm matrix{.place = {extent->file, extent->range.begin}};
  if (instruction.starts_with("ldmatrix.")) {
    matrix.kind = MatrixAsm::Kind::Load;
    matrix.fragments = takeVector(rest, statement);
    return matrix;
  }
  if (!instruction.starts_with("mma.s")) return std::nullopt;
  if (isSparse) {
    matrix.kind = MatrixAsm::Kind::SparseProduct;
    const Operands results = takeVector(rest, statement);
    const bool hasFragments = !takeVector(rest, statement).empty() && !takeVector(rest, statement).empty();
    const Operands addends = takeVector(rest, statement);
    if (!hasFragments || results.size() != 4 || addends.size() != 4) return matrix;
    matrix.results = results;
    matrix.addends = addends;
    return matrix;
  }
  if (!canBeHeld(instruction)) return matrix;
  matrix.results = takeVector(rest, statement);
  matrix.fragments = takeVector(rest, statement);
  llvm::append_range(matrix.fragments, takeVector(rest, statement));
  matrix.addends = takeVector(rest, statement);
  if (matrix.results.size() != 4 || matrix.fragments.size() != 6 || matrix.addends.size() != 4)
    return MatrixAsm{.place = matrix.place};
  return matrix;
}

}  // namespace hipshift
