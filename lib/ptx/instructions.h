#pragma once

#include <string>

#include "ptx/lowering.h"

namespace hipshift::ptx {

// The C++ for one instruction, without its guard and semicolon. Throws Refusal.
std::string lowerInstruction(Lowering& lowering);

}  // namespace hipshift::ptx
