// Puts new code on exactly the lines that the old code took, so that no line of the user's file changes its number.
#pragma once

#include <string>
#include <vector>

#include "syntax/source_file.h"

namespace hipshift::ptx {

// The text that replaces `old`. Each part starts a line while there are lines enough, and long parts are broken over
// the spare ones. The comments between the old tokens stay on their lines, as do line ends and a macro's backslashes.
std::string layOut(const SourceFile& file, TokenSpan old, const std::vector<std::string>& parts);

}  // namespace hipshift::ptx
