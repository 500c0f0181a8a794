#pragma once

#include <string>

#include "ptx/lowering.h"

namespace hipshift::ptx {

// The C++ expression for %laneid, %tid.x and their kin. Throws Refusal for any other name.
std::string readSpecialRegister(const Operand& operand, Lowering& lowering);

}  // namespace hipshift::ptx
