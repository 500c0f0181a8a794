#include "check/changes.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SHA1.h>
#include <llvm/Support/SHA256.h>

#include <filesystem>
#include <set>

#include "report/text_report.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "tree/repository.h"

namespace hipshift {
namespace {

using Blobs = std::map<std::string, std::string>;  // an absolute path, and its object's name

// Warnings come before the answer.
std::string lastLine(llvm::StringRef text) {
  text = text.trim();
  return text.substr(text.rfind('\n') + 1).str();
}

std::string branchPoint(const std::string& repository, const std::string& ref) {
  if (!isRepository(repository)) throw Error("--since: the sources are not in a Git repository");
  if (ref.starts_with('-')) throw Error(fmt::format("--since: \"{}\" is not a commit", printable(ref)));
  const ProcessResult commit = git(repository, {"rev-parse", "--verify", "--end-of-options", ref + "^{commit}"});
  if (commit.status != 0) {
    throw Error(fmt::format("--since: \"{}\" is not a commit here; a shallow clone must fetch it ({})", printable(ref),
                            printable(lastLine(commit.output))));
  }
  // A shallow clone may lack the common ancestor. The commit itself then shows more changes, not fewer.
  const ProcessResult base = git(repository, {"merge-base", lastLine(commit.output), "HEAD"});
  return lastLine(base.status == 0 ? base.output : commit.output);
}

bool addBlobs(const std::string& repository, const std::string& commit, Blobs& blobs) {
  const ProcessResult listing = git(repository, {"ls-tree", "-r", "-z", "--full-tree", commit});
  if (listing.status != 0) return false;
  for (const llvm::StringRef record : llvm::split(listing.output, llvm::StringRef("\0", 1))) {
    const auto [description, name] = record.split('\t');
    const std::string path = joinPaths(repository, name);
    const std::string object = description.rsplit(' ').second.str();
    if (description.contains(" blob ")) blobs[path] = object;
    // The files of a submodule that cannot be listed count as new.
    if (description.contains(" commit ") && path.size() > repository.size() && isRepository(path))
      addBlobs(path, object, blobs);
  }
  return true;
}

bool isBlob(const std::string& bytes, const std::string& name) {
  const std::string object = fmt::format("blob {}{}", bytes.size(), '\0') + bytes;
  const auto data = llvm::arrayRefFromStringRef(object);
  const bool isSha1 = name.size() == 40;
  return name == (isSha1 ? llvm::toHex(llvm::SHA1::hash(data), true) : llvm::toHex(llvm::SHA256::hash(data), true));
}

bool differs(const std::string& path, const Blobs& blobs, const std::string& repository) {
  std::error_code error;
  const std::string target = std::filesystem::read_symlink(path, error);
  const auto link = blobs.find(path);
  if (!error && (link == blobs.end() || !isBlob(target, link->second))) return true;

  const std::string real = realPath(path);
  if (!isWithin(real, repository)) return false;
  const auto blob = blobs.find(real);
  if (blob == blobs.end() || !stampOf(real)) return blob != blobs.end() || stampOf(real);
  try {
    std::string bytes = readFile(real);
    if (isBlob(bytes, blob->second)) return false;
    std::erase(bytes, '\r');  // a checkout may have converted the line ends
    return !isBlob(bytes, blob->second);
  } catch (const Error&) {
    return true;
  }
}

}  // namespace

std::string repositoryOf(const std::string& folder) {
  const std::string current = realPath(".");
  return repositoryAbove(folder).value_or(isWithin(folder, current) ? current : folder);
}

std::vector<bool> affectedFiles(const TreeTranslator& translator, const std::string& ref) {
  const SourceTree& tree = translator.tree();
  const Request& request = translator.request();
  const std::string repository = repositoryOf(request.root);
  Blobs blobs;
  if (!addBlobs(repository, branchPoint(repository, ref), blobs))
    throw Error(fmt::format("--since: cannot list the files of \"{}\"", printable(ref)));
  const auto changed = [&](const std::string& path) { return differs(path, blobs, repository); };

  bool settingsChanged = std::ranges::any_of(request.mappingFiles, changed);
  // Also a nearer hipshift.json that the change removed.
  for (std::string folder = request.root; !folder.empty() && isWithin(folder, repository); folder = parentOf(folder)) {
    settingsChanged |= changed(joinPaths(folder, kConfigName));
    if (joinPaths(folder, kConfigName) == request.configFile) break;
  }
  std::vector<bool> affected(tree.files().size(), settingsChanged);
  std::set<llvm::StringRef> removedNames;
  for (const auto& [path, object] : blobs) {
    if (!llvm::sys::fs::exists(path)) removedNames.insert(llvm::sys::path::filename(path));
  }
  const auto wasRemoved = [&](const Include& include) {
    return removedNames.contains(llvm::sys::path::filename(include.path));
  };
  std::set<FileId> includers;
  for (FileId id = 0; id < tree.files().size(); ++id) {
    if (!changed(joinPaths(tree.root(), tree[id].path)) && std::ranges::none_of(tree[id].summary.includes, wasRemoved))
      continue;
    for (const FileId includer : tree.withIncluders(id)) includers.insert(includer);
  }
  // A header means what its includer's macros make it mean, so a change reaches down as well as up.
  for (const FileId id : tree.withIncludes({includers.begin(), includers.end()})) affected[id] = true;
  return affected;
}

}  // namespace hipshift
