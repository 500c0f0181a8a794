#include "tree/request.h"

#include <fnmatch.h>

#include <algorithm>

#include "support/paths.h"

namespace hipshift {
namespace {

bool matches(const std::string& path, const std::string& pattern) {
  if (::fnmatch(pattern.c_str(), path.c_str(), FNM_LEADING_DIR) == 0) return true;
  // As in .gitignore, a leading **/ also stands for no folder at all.
  return pattern.starts_with("**/") && matches(path, pattern.substr(3));
}

}  // namespace

bool Request::seesWholeTree() const { return std::ranges::find(sources, root) != sources.end(); }

bool matchesPattern(const std::string& path, const std::string& pattern, const Request& request) {
  std::string cleaned = joinPaths("", pattern);
  if (cleaned.starts_with('/')) return matches(joinPaths(request.root, path), cleaned);
  if (!cleaned.starts_with("../")) return matches(path, cleaned);
  std::string start = request.root;
  for (; cleaned.starts_with("../"); cleaned.erase(0, 3)) start = joinPaths(start, "..");
  return matches(relativePath(joinPaths(request.root, path), start), cleaned);
}

std::vector<std::string> targetsFor(const std::string& path, const Request& request) {
  const auto excludes = [&](const std::string& pattern) { return matchesPattern(path, pattern, request); };
  if (std::ranges::any_of(request.excluded, excludes)) return {};
  std::vector<std::string> targets = request.options.targets;
  for (const auto& [pattern, allowed] : request.targetLimits) {
    if (!matchesPattern(path, pattern, request)) continue;
    std::erase_if(targets, [&](const std::string& target) {
      return std::ranges::find(allowed, target.substr(0, target.find(':'))) == allowed.end();
    });
  }
  return targets;
}

}  // namespace hipshift
