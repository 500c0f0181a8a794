// The matrix instructions that one kernel reaches, each with the calls that lead to it.
#pragma once

#include <memory>

#include "rules/meaning/waits/kernels.h"
#include "rules/speed/matrix_asm.h"
#include "rules/speed/uniformity.h"

namespace hipshift {

struct MatrixStep {
  const clang::GCCAsmStmt* statement = nullptr;
  const Frame* frame = nullptr;
  MatrixAsm matrix;
};

// One instantiation.
struct MatrixKernel {
  MatrixKernel(Unit& unit, const Kernel& kernel, const Function& instance);

  const Function& written;
  Frames frames;
  // Those on the way to an instruction, with their lambdas.
  llvm::SetVector<const Function*> functions;
  std::vector<MatrixStep> steps;
  // Absent if it is not known that its waves are whole, or that these are all of its ways. `obstacle` then says why.
  std::unique_ptr<Uniformity> uniformity;
  const char* obstacle = nullptr;
};

void addWithLambdas(const Function* function, llvm::SetVector<const Function*>& functions);

bool isNumber(const Macro& macro);

// Whether the instantiations that the parse made are all that the compiler makes.
bool hasAllInstances(Unit& unit, const Kernel& kernel);

// Whether PTX in it may end some threads early, or a rule has made the lanes of a wave take turns in it.
bool mayPartWaves(Unit& unit, const Function& function);

// The asm statements with a matrix instruction in this function and all that it calls.
std::vector<const clang::GCCAsmStmt*> matrixStatementsBelow(const Function& function);

}  // namespace hipshift
