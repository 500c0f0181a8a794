// The headers of lib/compat, as they ship with an output. They are named as they are included: "hipshift/warp.h".
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "support/options.h"

namespace hipshift {

constexpr std::string_view kCompatFolder = "hipshift/";

bool isCompatHeader(std::string_view name);

// Where a header is now that version 1 kept directly in hipshift/, as sources rewritten in place still say. Else empty.
std::string movedCompatHeader(std::string_view name);

// Adds the header, if it is a compat header, and every one that it includes.
void addWithIncludes(std::string_view name, std::set<std::string>& headers);

// With the virtual device that the options choose.
std::string compatHeaderText(std::string_view name, const Options& options);

}  // namespace hipshift
