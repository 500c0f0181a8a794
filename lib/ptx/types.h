// PTX's types, and the C++ types that stand for them in <hipshift/ptx/*.h>.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace hipshift::ptx {

bool isType(std::string_view modifier);

// These throw Refusal for a type that has no C++ counterpart.
std::string cppType(std::string_view type);
unsigned bitWidth(std::string_view type);

std::string vectorType(std::string_view elementType, std::size_t count);

}  // namespace hipshift::ptx
