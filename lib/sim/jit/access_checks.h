// The checks that stop a kernel before an access out of bounds.
//
// An access to a local or shared array that the code names is held against that array. Other shared accesses are held
// against the block's memory, and all the rest against the table of allocations (machine/memory.h). Where
// the states of memory are kept too, loads and stores reach that table through a window (machine/window.h).
#pragma once

#include "sim/jit/lowering.h"

namespace hipshift::sim {

struct Access {
  llvm::Instruction* instruction;  // for the source line
  llvm::Value* pointer;
  llvm::Value* bytes;
  const char* verb;
};

void checkAccess(Lowering& lowering, const Access& access, llvm::Instruction& before);
// Loads a field of the table's entry for a flat or global pointer.
llvm::Value* granuleField(Builder& builder, llvm::Value* pointer, std::size_t offset);
void checkStackIfRecursive(Lowering& lowering, llvm::Function& function);

}  // namespace hipshift::sim
