// Paths as text, with forward slashes. Only realPath looks at the disk.
#pragma once

#include <string>
#include <string_view>

namespace hipshift {

// Without . and .. parts. An absolute `path` ignores the folder.
std::string joinPaths(std::string_view folder, std::string_view path);
std::string absolutePath(std::string_view path);
// Absolute, with the links resolved in as much of it as exists.
std::string realPath(std::string_view path);
std::string parentOf(std::string_view path);

// These take absolute paths. A folder is within itself.
bool isWithin(std::string_view path, std::string_view folder);
std::string relativePath(std::string_view path, std::string_view folder);
std::string commonFolder(std::string_view first, std::string_view second);

}  // namespace hipshift
