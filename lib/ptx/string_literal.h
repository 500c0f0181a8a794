#pragma once

#include <string>
#include <string_view>

namespace hipshift::ptx {

// The bytes that a C++ string literal, raw or not, stands for.
std::string stringValue(std::string_view literal);

// The reverse.
std::string stringLiteral(std::string_view value);

}  // namespace hipshift::ptx
