#pragma once

#include <string>
#include <vector>

#include "edit/edit.h"

namespace hipshift {

// What `patch -p1` and `git apply` take. Empty if there are no edits.
std::string unifiedDiff(const std::string& path, std::string_view original, const std::vector<Edit>& sortedEdits);

// Replaces every line, for a file whose encoding changes.
std::string wholeFileDiff(const std::string& path, std::string_view original, std::string_view changed);

}  // namespace hipshift
