#pragma once

#include <string>
#include <string_view>

namespace hipshift {

std::string_view wholeHelp();

// The command's forms, the first `sharedSections` sections of flags, and the section "For COMMAND" if there is one.
std::string helpFor(std::string_view command, size_t sharedSections);

}  // namespace hipshift
