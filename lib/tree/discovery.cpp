#include "tree/discovery.h"

#include <fmt/core.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "program/suffixes.h"
#include "report/text_report.h"
#include "support/compat_headers.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "tree/manifest.h"
#include "tree/repository.h"

namespace hipshift {
namespace {

namespace fs = llvm::sys::fs;

constexpr std::string_view kSkipped = "skipped-source";

bool isSource(const std::string& path) { return sourceKindOf(path) != SourceKind::None; }

// What made this folder, if a tool did.
std::optional<std::string_view> generatorOf(const std::string& folder) {
  const auto holds = [&](std::string_view name) {
    return stampOf(joinPaths(folder, name)).value_or(FileStamp()).size > 0;
  };
  // A folder with its own CMakeLists.txt is a source folder that was also built in.
  if (folder.ends_with("/CMakeFiles") || (holds("CMakeCache.txt") && !stampOf(folder + "/CMakeLists.txt")))
    return "a build folder of CMake's";
  if (holds("pyvenv.cfg")) return "a Python environment";
  return std::nullopt;
}

// Emacs's locks and macOS's resource forks take the suffix of the file that they belong to.
bool isCompanionFile(llvm::StringRef name) { return name.starts_with(".#") || name.starts_with("._"); }

class Lister {
 public:
  explicit Lister(const Request& request) : request_(request) {}

  Listing run() {
    for (const std::string& source : request_.sources) {
      if (fs::is_directory(source)) {
        walk(source);
      } else {
        listing_.files.push_back(source);
      }
    }
    std::ranges::sort(listing_.files);
    listing_.files.erase(std::ranges::unique(listing_.files).begin(), listing_.files.end());
    return std::move(listing_);
  }

 private:
  void walk(const std::string& folder) {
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
    if (holds(kManifestName) || holds(kJournalName)) passOverEarlierOutputs(folder);
    std::ranges::sort(entries, {}, &fs::directory_entry::path);
    for (const fs::directory_entry& entry : entries) {
      const bool isLink = entry.type() == fs::file_type::symlink_file;
      if (entry.type() == fs::file_type::directory_file || (isLink && fs::is_directory(entry.path()))) {
        visitFolder(entry.path(), isLink);
      } else {
        visitFile(entry.path(), isLink);
      }
    }
  }

  void report(const std::string& path, Severity severity, std::string message, std::string nextStep) {
    const std::string file = relativePath(path, request_.root);
    listing_.findings.push_back({.code = std::string(kSkipped),
                                 .severity = severity,
                                 .file = file,
                                 .message = std::move(message),
                                 .nextStep = std::move(nextStep),
                                 .subject = file});
  }

  // Only a file that can be made again counts: one that was edited, or whose source is gone, is now a source itself.
  void passOverEarlierOutputs(const std::string& folder) {
    std::optional<std::set<std::string>> tracked;
    size_t count = 0;
    for (const auto& [name, entry] : readManifest(folder).outputs) {
      const std::string path = joinPaths(folder, name);
      const std::string source = joinPaths(folder, entry.source);
      const bool isCompat = entry.source.empty() && name.starts_with(kCompatFolder);
      const bool canBeMadeAgain = isCompat || (!entry.isShared && isWithin(source, request_.root) && stampOf(source));
      if (!canBeMadeAgain || !holdsOutput(path, entry.hash)) continue;
      if (isCompatHeader(name)) {
        listing_.passedOver.insert(path);
        continue;
      }
      // A pull request could forge the manifest.
      if (!tracked) tracked = trackedFilesIn(folder);
      if (tracked->contains(path) && (!isCompat || isUnit(sourceKindOf(path)))) continue;
      listing_.passedOver.insert(path);
      count += isCompat ? 0 : 1;
    }
    if (count == 0) return;
    report(folder, Severity::Note,
           fmt::format("{} in this folder {} left out, as earlier output of hipshift", counted(count, "file"),
                       count == 1 ? "was" : "were"),
           "nothing is needed");
  }

  void visitFile(const std::string& path, bool isLink) {
    const llvm::StringRef name = llvm::sys::path::filename(path);
    if (name.ends_with(kTemporarySuffix) || listing_.passedOver.contains(path)) return;
    if (isCompatHeader(relativePath(path, request_.root)) || isCompanionFile(name)) {
      listing_.passedOver.insert(path);
    } else if (isLink && leavesTree(path, request_)) {
      listing_.passedOver.insert(path);
      if (isSource(path) && !isExcluded(path)) reportLinkOut(path);
    } else {
      listing_.files.push_back(path);
    }
  }

  [[nodiscard]] bool isExcluded(const std::string& path) const {
    return targetsFor(relativePath(path, request_.root), request_).empty();
  }

  void reportLinkOut(const std::string& path) {
    report(path, Severity::Warning, "this link was not followed: it leads out of the tree",
           "follow it with --with-includes, or leave it out with --exclude");
  }

  bool follows(const std::string& link) {
    const std::string target = realPath(link);
    const std::string folder = realPath(parentOf(link));
    const bool leadsBack = isWithin(folder, target) || isWithin(request_.root, target);
    const bool leadsToOutput = !request_.skippedFolder.empty() && isWithin(target, request_.skippedFolder);
    if (leadsBack || leadsToOutput) return false;
    if (request_.reach != IncludeReach::Everywhere && !isWithin(target, request_.boundary)) {
      reportLinkOut(link);
      return false;
    }
    // Following each link once ends every circle.
    return followed_.insert(joinPaths(folder, llvm::sys::path::filename(link))).second;
  }

  bool isGenerated(const std::string& folder) {
    const auto generator = generatorOf(folder);
    if (!generator || std::ranges::any_of(trackedFilesIn(folder), isSource)) return false;
    report(folder, Severity::Note, fmt::format("this folder was left out, as {}", *generator),
           "if it holds sources of yours, name it on the command line too, or add them to Git");
    return true;
  }

  // No output is a .cu file, unless its name was chosen.
  void reportSourcesInOutput(const std::string& folder) {
    std::set<std::string> sources;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error, /*follow_symlinks=*/false), end; !error && entry != end;
         entry.increment(error)) {
      if (sourceKindOf(entry->path()) == SourceKind::CudaUnit && !isExcluded(entry->path()))
        sources.insert(entry->path());
    }
    for (const std::string& path : sources) {
      report(path, Severity::Error, "this source was left out: it stands in the output folder",
             "choose another output folder, or leave it out with --exclude");
    }
  }

  void visitFolder(const std::string& path, bool isLink) {
    if (path == request_.skippedFolder) {
      reportSourcesInOutput(path);
      return;
    }
    const llvm::StringRef name = llvm::sys::path::filename(path);
    if (llvm::is_contained(request_.sources, path)) return;  // it is walked in its own turn
    if (name == ".git" || name == ".hg" || name == ".svn" || isExcluded(path) || (isLink && !follows(path)) ||
        isGenerated(path)) {
      listing_.passedOver.insert(path);
    } else {
      walk(path);
    }
  }

  const Request& request_;
  Listing listing_;
  std::set<std::string> followed_;
};

}  // namespace

bool Listing::passesOver(std::string path) const {
  for (; !path.empty() && !passedOver.empty(); path = parentOf(path)) {
    if (passedOver.contains(path)) return true;
  }
  return false;
}

bool leavesTree(const std::string& path, const Request& request) {
  return request.reach != IncludeReach::Everywhere &&
         !isWithin(realPath(request.readsLinkedFiles ? parentOf(path) : path), request.boundary);
}

Listing listFiles(const Request& request) { return Lister(request).run(); }

}  // namespace hipshift
