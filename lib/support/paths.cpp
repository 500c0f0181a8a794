#include "support/paths.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace hipshift {

std::string joinPaths(std::string_view folder, std::string_view path) {
  llvm::SmallString<256> joined(path.starts_with('/') ? std::string_view() : folder);
  llvm::sys::path::append(joined, path);
  llvm::sys::path::remove_dots(joined, /*remove_dot_dot=*/true);
  return std::string(joined);
}

std::string absolutePath(std::string_view path) {
  llvm::SmallString<256> current;
  return llvm::sys::fs::current_path(current) ? std::string(path) : joinPaths(current.str(), path);
}

std::string realPath(std::string_view path) {
  llvm::SmallString<256> real;
  if (!llvm::sys::fs::real_path(path, real)) return std::string(real);
  std::string absolute = absolutePath(path);
  const std::string parent = parentOf(absolute);
  return parent.empty() ? absolute : joinPaths(realPath(parent), llvm::sys::path::filename(absolute));
}

std::string parentOf(std::string_view path) { return llvm::sys::path::parent_path(path).str(); }

bool isWithin(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/' || folder == "/");
}

std::string commonFolder(std::string_view first, std::string_view second) {
  std::string common(first);
  while (!common.empty() && !isWithin(second, common)) common = parentOf(common);
  return common;
}

std::string relativePath(std::string_view path, std::string_view folder) {
  std::string relative;
  std::string common(folder);
  for (; !common.empty() && !isWithin(path, common); common = parentOf(common)) relative += "../";
  path.remove_prefix(common.size());
  relative += path.substr(path.starts_with('/') ? 1 : 0);
  if (relative.ends_with('/')) relative.pop_back();
  return relative.empty() ? "." : relative;
}

}  // namespace hipshift
