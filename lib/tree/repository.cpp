#include "tree/repository.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include "support/paths.h"

namespace hipshift {

bool isRepository(const std::string& folder) { return llvm::sys::fs::exists(folder + "/.git"); }

std::optional<std::string> repositoryAbove(const std::string& folder) {
  for (std::string above = folder; !above.empty(); above = parentOf(above)) {
    if (isRepository(above)) return above;
  }
  return std::nullopt;
}

// Naming the .git keeps Git from adopting a bare repository that was committed into the tree. With no protocol
// allowed, a partial clone cannot start a fetch.
ProcessResult git(const std::string& repository, const CommandLine& arguments) {
  return runProcess(CommandLine{"env", "GIT_ALLOW_PROTOCOL=none", "git", "--no-pager", "-C", repository,
                                "--git-dir=" + repository + "/.git", "-c", "core.fsmonitor=false"} +
                        arguments,
                    Streams::Capture);
}

std::set<std::string> trackedFilesIn(const std::string& folder) {
  const auto repository = repositoryAbove(folder);
  if (!repository) return {};
  const ProcessResult listing =
      git(*repository, {"--literal-pathspecs", "ls-files", "-z", "--cached", "--", relativePath(folder, *repository)});
  std::set<std::string> files;
  if (listing.status != 0) return files;
  for (const llvm::StringRef name : llvm::split(listing.output, llvm::StringRef("\0", 1))) {
    if (!name.empty()) files.insert(joinPaths(*repository, name));
  }
  return files;
}

}  // namespace hipshift
