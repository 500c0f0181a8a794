#include "tree/source_rewrite.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringRef.h>
#include <unistd.h>

#include <filesystem>

#include "support/error.h"
#include "support/files.h"

namespace hipshift {
namespace {

void require(int status, const std::string& path) {
  if (status != 0) throw Error(fmt::format("cannot write {}: {}", path, std::generic_category().message(status)));
}

// This is not one step, so the old bytes are kept in PATH.HASH.hipshift-backup, with the hash of the new ones.
void overwrite(const std::string& path, std::string_view bytes) {
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
  require(descriptor < 0 ? errno : 0, path);
  const llvm::scope_exit closer([&] { ::close(descriptor); });
  const std::string backup = fmt::format("{}.{}{}", path, contentHash(bytes), kBackupSuffix);
  replaceFileDurably(backup, readFile(path));
  const auto size = static_cast<off_t>(bytes.size());
  // A full disk must show before the first byte changes.
  if (size > 0) require(::posix_fallocate(descriptor, 0, size), path);
  writeAll(descriptor, bytes, path);
  require(::ftruncate(descriptor, size) != 0 || ::fsync(descriptor) != 0 ? errno : 0, path);
  ::unlink(backup.c_str());
}

}  // namespace

void rewriteSource(const std::string& path, std::string_view bytes) {
  if (std::filesystem::hard_link_count(path) > 1 || !replaceFileDurably(path, bytes)) overwrite(path, bytes);
}

void settleBackup(const std::string& backup) {
  const auto [source, newHash] = llvm::StringRef(backup).drop_back(kBackupSuffix.size()).rsplit('.');
  const std::string current = stampOf(source.str()) ? contentHash(readFile(source.str())) : "none";
  if (current != newHash && current != contentHash(readFile(backup))) {
    throw Error(fmt::format("a run was stopped while it wrote {}; restore that from {}, or remove the backup",
                            source.str(), backup));
  }
  ::unlink(backup.c_str());
}

}  // namespace hipshift
