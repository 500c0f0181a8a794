#include "check/compile_cache.h"

#include <fmt/core.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <vector>

#include "support/error.h"
#include "support/files.h"

namespace hipshift {
namespace {

constexpr std::string_view kScratchMark = "/<scratch>";

// The words after the target of a Make rule.
std::vector<std::string> prerequisitesOf(llvm::StringRef rule) {
  std::vector<std::string> paths(1);
  for (rule = rule.split(':').second; !rule.empty(); rule = rule.drop_front()) {
    const bool isEscaped = rule.starts_with("\\ ") || rule.starts_with("\\#") || rule.starts_with("$$");
    if (isEscaped || rule.starts_with("\\\n")) rule = rule.drop_front();
    if (isEscaped || !llvm::isSpace(rule.front())) {
      paths.back() += rule.front();
    } else {
      paths.emplace_back();
    }
  }
  std::erase(paths, "");
  return paths;
}

}  // namespace

std::string replaceAll(std::string text, std::string_view old, std::string_view replacement) {
  for (size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + replacement.size()))
    text.replace(at, old.size(), replacement);
  return text;
}

CompileCache::CompileCache(std::string folder, std::string scratch)
    : folder_(std::move(folder)), scratch_(std::move(scratch)) {
  llvm::SmallString<128> usual;
  if (folder_.empty()) folder_ = llvm::sys::path::cache_directory(usual) ? (usual + "/hipshift/check").str() : scratch_;
  if (!llvm::sys::fs::create_directories(folder_)) llvm::pruneCache(folder_, {});
}

// pruneCache removes the files with this prefix that have not been read for a week.
std::string CompileCache::entryPath(const std::string& key) const {
  return fmt::format("{}/llvmcache-{}", folder_, contentHash(replaceAll(key, scratch_, kScratchMark)));
}

// Empty if it is not a regular file.
std::string CompileCache::hashOf(const std::string& path) {
  const std::lock_guard lock(mutex_);
  const auto [known, isNew] = hashes_.try_emplace(path);
  if (isNew && stampOf(path)) known->second = contentHash(readFile(path));
  return known->second;
}

// An entry is the status, a line for each file, an empty line, and the output.
std::optional<PassResult> CompileCache::find(const std::string& key) {
  try {
    const std::string entry = replaceAll(readFile(entryPath(key)), kScratchMark, scratch_);
    const auto [head, output] = llvm::StringRef(entry).split("\n\n");
    const auto [status, files] = head.split('\n');
    PassResult result{.output = output.str()};
    if (status.getAsInteger(10, result.status) || files.empty()) return std::nullopt;
    for (const llvm::StringRef line : llvm::split(files, '\n')) {
      const auto [hash, path] = line.split(' ');
      if (hash.empty() || hash != hashOf(path.str())) return std::nullopt;
    }
    return result;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void CompileCache::store(const std::string& key, const PassResult& result, std::string_view rule,
                         const std::string& input) {
  // A crash may be the machine's fault, and a missing header may be installed by the next run.
  const llvm::StringRef output = result.output;
  if (result.status > 1 || output.contains("fatal error") || output.contains("command failed")) return;
  try {
    std::string entry = fmt::format("{}\n", result.status);
    for (const std::string& path : prerequisitesOf(rule)) {
      if (path != input) entry += fmt::format("{} {}\n", hashOf(path), path);
    }
    writeFileAtomically(entryPath(key), replaceAll(entry + '\n' + result.output, scratch_, kScratchMark));
  } catch (const Error&) {
    return;
  }
}

}  // namespace hipshift
