#include "tree/output_folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <llvm/Support/FileSystem.h>
#include <sys/file.h>
#include <unistd.h>

#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"

namespace hipshift {
namespace {

namespace fs = llvm::sys::fs;

[[noreturn]] void cannotWrite(const std::string& path, std::error_code error = {errno, std::generic_category()}) {
  throw Error(fmt::format("cannot write {}: {}", path, error.message()));
}

void createFolder(const std::string& path) {
  if (const auto error = fs::create_directories(path, /*IgnoreExisting=*/true, fs::all_all)) cannotWrite(path, error);
}

// Holds the folder's lock until the returned descriptor is closed.
int lockFolder(const std::string& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) cannotWrite(path);
  ::flock(descriptor, LOCK_EX);  // a file system without locks is no reason to refuse
  return descriptor;
}

}  // namespace

Occupant occupantOf(const std::string& name, const std::string& folder, const Manifest& manifest) {
  const std::string path = joinPaths(folder, name);
  if (fs::file_status status; fs::status(path, status, /*follow=*/false)) return Occupant::None;
  const auto entry = manifest.outputs.find(name);
  if (entry == manifest.outputs.end() || entry->second.isShared) return Occupant::Foreign;
  return holdsOutput(path, entry->second.hash) ? Occupant::Own : Occupant::Edited;
}

OutputFolder::OutputFolder(std::string path) : path_(std::move(path)) {
  createFolder(path_);
  lock_ = lockFolder(path_);
  previous_ = readManifest(path_);
  if (previous_.state == Manifest::State::Interrupted) sweepTemporaryFiles();
}

OutputFolder::~OutputFolder() {
  if (journal_ >= 0) ::close(journal_);
  ::close(lock_);
}

void OutputFolder::sweepTemporaryFiles() const {
  std::set<std::string> folders{path_};
  for (const auto& [name, entry] : previous_.outputs) folders.insert(parentOf(joinPaths(path_, name)));
  for (const std::string& folder : folders) {
    if (isWithin(realPath(folder), path_)) removeTemporaryFiles(folder);
  }
}

void OutputFolder::appendToJournal(std::string_view record) {
  const std::string journal = joinPaths(path_, kJournalName);
  const std::lock_guard lock(mutex_);
  if (journal_ < 0)
    journal_ = ::open(journal.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666);
  if (journal_ < 0) cannotWrite(journal);
  writeAll(journal_, record, journal);
}

bool OutputFolder::holdsExactly(const std::string& name, const std::string& hash) const {
  const std::string path = joinPaths(path_, name);
  return fs::get_file_type(path, /*Follow=*/false) == fs::file_type::regular_file &&
         contentHash(readFile(path)) == hash;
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

bool OutputFolder::write(const std::string& name, std::string_view bytes, const ManifestEntry& entry,
                         Audience audience) {
  const std::string path = joinPaths(path_, name);
  if (holdsExactly(name, entry.hash) && audienceOf(path).isWithin(audience)) return false;
  prepareFolderOf(name);
  appendToJournal(journalRecord(name, entry));
  writeFileAtomically(path, bytes, audience);
  return true;
}

bool OutputFolder::remove(const std::string& name) {
  const std::string path = joinPaths(path_, name);
  if (!isWithin(realPath(parentOf(path)), path_)) return false;
  const bool isOwn = occupant(name) == Occupant::Own;
  if (isOwn && ::unlink(path.c_str()) != 0) cannotWrite(path);
  for (std::string folder = parentOf(path); folder != path_ && ::rmdir(folder.c_str()) == 0;) folder = parentOf(folder);
  return isOwn;
}

void OutputFolder::commit(const Manifest& manifest, Audience audience) {
  const std::string name(kManifestName);
  const std::string text = manifestText(manifest);
  if (!holdsExactly(name, contentHash(text))) {
    appendToJournal({});  // so that a temporary file left by a kill is swept
    writeFileAtomically(joinPaths(path_, name), text, audience);
  }
  ::unlink(joinPaths(path_, kJournalName).c_str());
}

}  // namespace hipshift
