#include "tree/unused_settings.h"

#include <fmt/core.h>
#include <llvm/Support/FileSystem.h>

#include <map>

#include "support/paths.h"

namespace hipshift {

std::vector<Finding> findUnmatchedPatterns(const Request& request, const Listing& listing) {
  std::map<std::string, std::string_view> unmatched;  // with the setting that each is from
  for (const std::string& pattern : request.excluded) unmatched.emplace(pattern, "exclude");
  for (const auto& [pattern, targets] : request.targetLimits) unmatched.emplace(pattern, "only-for");
  // Those of a hipshift.json further up are about a larger tree than this run sees.
  std::erase_if(unmatched, [](const auto& each) { return each.first.starts_with("../"); });
  const auto tick = [&](const std::string& path) {
    std::erase_if(unmatched, [&](const auto& each) {
      return matchesPattern(relativePath(path, request.root), each.first, request);
    });
  };
  for (const std::string& path : listing.passedOver) tick(path);
  for (const std::string& path : listing.files) tick(path);

  // The listing may be of a few files only, and has nothing from inside the folders that it passes over.
  std::error_code error;
  for (llvm::sys::fs::recursive_directory_iterator entry(request.root, error, /*follow_symlinks=*/false), end;
       !unmatched.empty() && entry != end; entry.increment(error)) {
    if (entry->path().ends_with("/.git") || entry->path() == request.skippedFolder) entry.no_push();
    tick(entry->path());
  }

  std::vector<Finding> findings;
  findings.reserve(unmatched.size());
  for (const auto& [pattern, setting] : unmatched) {
    findings.push_back({.code = "unused-setting",
                        .severity = Severity::Warning,
                        .file = request.configFile.empty() ? "." : relativePath(request.configFile, request.root),
                        .message = fmt::format("the pattern \"{}\" of {} matches no file", pattern, setting),
                        .nextStep = "correct or remove it; a pattern starts from the root of the sources",
                        .subject = pattern});
  }
  return findings;
}

}  // namespace hipshift
