#include "tree/output_folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <sys/file.h>
#include <unistd.h>

#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"

namespace hipshift {
namespace {

namespace fs = llvm::sys::fs;

constexpr std::string_view kJournalName = ".hipshift-journal";

[[noreturn]] void cannotWrite(const std::string& path, std::error_code error = {errno, std::generic_category()}) {
  throw Error(fmt::format("cannot write {}: {}", path, error.message()));
}

void createFolder(const std::string& path) {
  if (const auto error = fs::create_directories(path, /*IgnoreExisting=*/true, fs::all_all)) cannotWrite(path, error);
}

}  // namespace

int lockFolder(const std::string& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) cannotWrite(path);
  ::flock(descriptor, LOCK_EX);  // a file system without locks is no reason to refuse
  return descriptor;
}

OutputFolder::OutputFolder(std::string path, bool overwritesAnything)
    : path_(std::move(path)), overwritesAnything_(overwritesAnything) {
  createFolder(path_);
  lock_ = lockFolder(path_);
  previous_ = readManifest(path_);
  readJournal();
}

OutputFolder::~OutputFolder() {
  if (journal_ >= 0) ::close(journal_);
  ::close(lock_);
}

void OutputFolder::readJournal() {
  const std::string journal = joinPaths(path_, kJournalName);
  wasInterrupted_ = stampOf(journal).has_value();
  if (!wasInterrupted_) return;
  const std::string text = readFile(journal);
  std::set<std::string> folders{path_};
  for (const llvm::StringRef line : llvm::split(text, '\0')) {
    const auto [hash, name] = line.split(' ');
    if (!staysInside(name)) continue;
    journalled_.emplace(name, hash);
    folders.insert(parentOf(joinPaths(path_, name)));
  }
  for (const std::string& folder : folders) {
    if (isWithin(realPath(folder), path_)) removeTemporaryFiles(folder);
  }
}

std::set<std::string> OutputFolder::journalled() const {
  std::set<std::string> names;
  for (const auto& [name, hash] : journalled_) names.insert(name);
  return names;
}

void OutputFolder::record(const std::string& name, const std::string& hash) {
  const std::string journal = joinPaths(path_, kJournalName);
  // The leading separator also ends a line that a kill cut short.
  const std::string line = '\0' + hash + ' ' + name;
  const std::lock_guard lock(mutex_);
  if (journal_ < 0)
    journal_ = ::open(journal.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666);
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t count = journal_ < 0 ? -1 : ::write(journal_, rest.data(), rest.size());
    if (count < 0) cannotWrite(journal);
    rest.remove_prefix(count);
  }
}

bool OutputFolder::isOurs(const std::string& name, const std::string& hash) const {
  const auto entry = previous_.outputs.find(name);
  return (entry != previous_.outputs.end() && entry->second.hash == hash) || journalled_.contains({name, hash});
}

std::optional<std::string> OutputFolder::hashOnDisk(const std::string& name) const {
  const std::string path = joinPaths(path_, name);
  fs::file_status status;
  if (fs::status(path, status, /*follow=*/false)) return std::nullopt;
  return fs::is_regular_file(status) ? contentHash(readFile(path)) : "not a plain file";
}

void OutputFolder::prepareFolderOf(const std::string& name) {
  const std::string folder = parentOf(joinPaths(path_, name));
  const std::lock_guard lock(mutex_);
  if (preparedFolders_.contains(folder)) return;
  if (!staysInside(name) || !isWithin(realPath(folder), path_))
    throw Error(fmt::format("cannot write {}: it leads out of {}", name, path_));
  createFolder(folder);
  preparedFolders_.insert(folder);
}

WriteResult OutputFolder::write(const std::string& name, std::string_view bytes) {
  const std::string hash = contentHash(bytes);
  const auto existing = hashOnDisk(name);
  if (existing == hash) return WriteResult::Unchanged;
  if (existing && !overwritesAnything_ && !isOurs(name, *existing)) {
    return previous_.outputs.contains(name) ? WriteResult::Edited : WriteResult::Foreign;
  }
  prepareFolderOf(name);
  record(name, hash);
  writeFileAtomically(joinPaths(path_, name), bytes);
  return WriteResult::Written;
}

bool OutputFolder::remove(const std::string& name) {
  const std::string path = joinPaths(path_, name);
  const auto existing = hashOnDisk(name);
  if (!existing || !isWithin(realPath(parentOf(path)), path_)) return true;
  if (!isOurs(name, *existing)) return false;
  if (::unlink(path.c_str()) != 0) cannotWrite(path);
  for (std::string folder = parentOf(path); folder != path_ && ::rmdir(folder.c_str()) == 0;) folder = parentOf(folder);
  return true;
}

void OutputFolder::commit(const Manifest& manifest) {
  const std::string name(kManifestName);
  const std::string text = manifestText(manifest);
  if (hashOnDisk(name) != contentHash(text)) {
    record(name, {});  // so that a temporary file left by a kill is swept
    writeFileAtomically(joinPaths(path_, name), text);
  }
  ::unlink(joinPaths(path_, kJournalName).c_str());
}

}  // namespace hipshift
