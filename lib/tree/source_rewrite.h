// Gives a source new bytes, while it stays the same file to its owner and to its other names.
#pragma once

#include <string>
#include <string_view>

namespace hipshift {

// Of the copy that stands beside a file while its bytes are overwritten.
constexpr std::string_view kBackupSuffix = ".hipshift-backup";

void rewriteSource(const std::string& path, std::string_view bytes);

// Removes a backup that a kill left, if its source is whole. If not, that is an Error.
void settleBackup(const std::string& backup);

}  // namespace hipshift
