#pragma once

#include <string>
#include <string_view>

namespace hipshift::rtc {

// The exported symbol whose address a variable of a linked code object holds. Empty if there is none.
std::string symbolPointedToBy(std::string_view variable, std::string_view codeObject);

}  // namespace hipshift::rtc
