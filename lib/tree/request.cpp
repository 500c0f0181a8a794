#include "tree/request.h"

#include <fnmatch.h>

#include <algorithm>

#include "support/paths.h"

namespace hipshift {

bool matchesPattern(const std::string& path, const std::string& pattern) {
  const std::string cleaned = joinPaths("", pattern);
  if (::fnmatch(cleaned.c_str(), path.c_str(), FNM_LEADING_DIR) == 0) return true;
  // As in .gitignore, a leading **/ also stands for no folder at all.
  return cleaned.starts_with("**/") && matchesPattern(path, cleaned.substr(3));
}

std::vector<std::string> targetsFor(const std::string& path, const Request& request) {
  if (std::ranges::any_of(request.excluded, [&](const std::string& pattern) { return matchesPattern(path, pattern); }))
    return {};
  std::vector<std::string> targets = request.options.targets;
  for (const auto& [pattern, allowed] : request.targetLimits) {
    if (!matchesPattern(path, pattern)) continue;
    std::erase_if(targets, [&](const std::string& target) {
      return std::ranges::find(allowed, target.substr(0, target.find(':'))) == allowed.end();
    });
  }
  return targets;
}

}  // namespace hipshift
