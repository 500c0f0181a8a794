// Tells PTX from the other things that asm statements hold: AMD, x86 and Arm assembly, and symbol names.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hipshift::ptx {

enum class Dialect : uint8_t { Empty, Ptx, Other };

// The text need not be well formed, or complete.
Dialect dialectOf(std::string_view text);

// The opcode and modifiers of the first instruction, for text that does not parse.
std::string firstMnemonic(std::string_view text);

}  // namespace hipshift::ptx
