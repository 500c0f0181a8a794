#include "support/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/xxhash.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>
#include <utility>

#include "support/error.h"

namespace hipshift {
namespace {

[[noreturn]] void fail(std::string_view action, const std::string& path) {
  throw Error(fmt::format("cannot {} {}: {}", action, path, std::generic_category().message(errno)));
}

int64_t nanoseconds(const timespec& time) { return (time.tv_sec * 1'000'000'000) + time.tv_nsec; }

}  // namespace

std::optional<FileStamp> stampOf(const std::string& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return FileStamp{static_cast<uint64_t>(status.st_size), nanoseconds(status.st_mtim), nanoseconds(status.st_ctim)};
}

std::string readFile(const std::string& path) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) fail("read", path);
  const llvm::scope_exit closer([&] { ::close(descriptor); });
  struct stat status{};
  if (::fstat(descriptor, &status) != 0) fail("read", path);
  if (!S_ISREG(status.st_mode)) throw Error(fmt::format("cannot read {}: it is not a regular file", path));
  std::string bytes(status.st_size, '\0');
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count = ::read(descriptor, bytes.data() + done, bytes.size() - done);
    if (count < 0) fail("read", path);
    if (count == 0) bytes.resize(done);
    done += count;
  }
  return bytes;
}

void writeFileAtomically(const std::string& path, std::string_view bytes, Durability durability) {
  const size_t nameStart = path.rfind('/') + 1;
  const std::string temporary = fmt::format("{}.{}{}", path.substr(0, nameStart), ::gettid(), kTemporarySuffix);
  const auto create = [&] { return ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666); };
  int descriptor = create();
  if (descriptor < 0 && errno == EEXIST && ::unlink(temporary.c_str()) == 0) descriptor = create();
  if (descriptor < 0) fail("write", path);
  llvm::scope_exit cleanUp([&] {
    if (descriptor >= 0) ::close(descriptor);
    ::unlink(temporary.c_str());
  });

  struct stat old{};
  if (::stat(path.c_str(), &old) == 0) ::fchmod(descriptor, old.st_mode & 0777);
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count < 0) fail("write", path);
    bytes.remove_prefix(count);
  }
  if (durability == Durability::Synced && ::fsync(descriptor) != 0) fail("write", path);
  if (::close(std::exchange(descriptor, -1)) != 0) fail("write", path);
  if (::rename(temporary.c_str(), path.c_str()) != 0) fail("write", path);
  cleanUp.release();
}

void removeTemporaryFiles(const std::string& folder) {
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    if (entry->path().ends_with(kTemporarySuffix)) ::unlink(entry->path().c_str());
  }
}

std::string contentHash(std::string_view bytes) {
  const auto hash = llvm::xxh3_128bits({reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()});
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace hipshift
