#include "tree/discovery.h"

#include <fmt/core.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <set>

#include "support/compat_headers.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "tree/manifest.h"

namespace hipshift {
namespace {

namespace fs = llvm::sys::fs;

class Lister {
 public:
  explicit Lister(const Request& request) : request_(request) {}

  std::vector<std::string> run() {
    for (const std::string& source : request_.sources) {
      if (fs::is_directory(source)) {
        walk(source, /*wasNamed=*/true);
      } else {
        files_.push_back(source);
      }
    }
    std::ranges::sort(files_);
    files_.erase(std::ranges::unique(files_).begin(), files_.end());
    return std::move(files_);
  }

 private:
  void walk(const std::string& folder, bool wasNamed) {
    std::vector<fs::directory_entry> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error, /*follow_symlinks=*/false), end; !error && entry != end;
         entry.increment(error)) {
      entries.push_back(*entry);
    }
    if (error) throw Error(fmt::format("cannot list {}: {}", folder, error.message()));
    const auto holds = [&](llvm::StringRef name) {
      return std::ranges::any_of(entries,
                                 [&](const auto& entry) { return llvm::sys::path::filename(entry.path()) == name; });
    };
    // A folder with its own CMakeLists.txt is a source folder that was also built in.
    const bool isGenerated = (holds("CMakeCache.txt") && !holds("CMakeLists.txt")) || holds("pyvenv.cfg") ||
                             isOutputFolder(folder, holds(kManifestName));
    if (!wasNamed && isGenerated) return;
    std::ranges::sort(entries, {}, &fs::directory_entry::path);
    for (const fs::directory_entry& entry : entries) visit(entry);
  }

  // A single output written beside the sources leaves a manifest too, but makes no output folder of theirs.
  static bool isOutputFolder(const std::string& folder, bool hasManifest) {
    return hasManifest && std::ranges::none_of(readManifest(folder).outputs, [](const auto& output) {
             return !output.second.source.empty() && !output.second.source.starts_with("../");
           });
  }

  void visit(const fs::directory_entry& entry) {
    const std::string& path = entry.path();
    const llvm::StringRef name = llvm::sys::path::filename(path);
    const bool isLink = entry.type() == fs::file_type::symlink_file;
    if (entry.type() != fs::file_type::directory_file && !(isLink && fs::is_directory(path))) {
      if (!name.ends_with(kTemporarySuffix) && !isCompatHeader(relativePath(path, request_.root)))
        files_.push_back(path);
      return;
    }
    if (name == ".git" || name == ".hg" || name == ".svn" || name == "CMakeFiles" || path == request_.skippedFolder)
      return;
    if (targetsFor(relativePath(path, request_.root), request_).empty()) return;
    if (isLink) {
      const std::string target = realPath(path);
      const bool leadsBack = isWithin(realPath(parentOf(path)), target) || isWithin(request_.root, target);
      const bool leadsToOutput = !request_.skippedFolder.empty() && isWithin(target, request_.skippedFolder);
      // Following each link once ends every circle.
      if (leadsBack || leadsToOutput || !followed_.insert(joinPaths(realPath(parentOf(path)), name)).second) return;
    }
    walk(path, /*wasNamed=*/false);
  }

  const Request& request_;
  std::vector<std::string> files_;
  std::set<std::string> followed_;
};

}  // namespace

std::vector<std::string> listFiles(const Request& request) { return Lister(request).run(); }

}  // namespace hipshift
