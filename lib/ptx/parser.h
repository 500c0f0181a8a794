#pragma once

#include <string_view>

#include "ptx/syntax.h"

namespace hipshift::ptx {

// Throws Refusal if the text is not PTX. Braces need not balance: some programs open a block in one asm statement and
// close it in another.
Program parse(std::string_view text);

}  // namespace hipshift::ptx
