// The response file that ships with the compat headers. With its flags, Clang takes none of the liberties with
// undefined behaviour that nvcc does not take.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hipshift {

constexpr std::string_view kFlagsFile = "hipshift/flags";
// Fails the build of a unit that is compiled without those flags.
constexpr const char* kNeedsFlagsHeader = "hipshift/language/needs_flags.h";

std::vector<std::string> wordsOfFlagsFile();

}  // namespace hipshift
