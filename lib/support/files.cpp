#include "support/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Threading.h>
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

// A file beside `path` that takes its place at the end, or else is removed.
class Replacement {
 public:
  Replacement(std::string path, mode_t mode)
      : path_(std::move(path)),
        temporary_(
            fmt::format("{}.{}{}", path_.substr(0, path_.rfind('/') + 1), llvm::get_threadid(), kTemporarySuffix)) {
    const auto create = [&] { return ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode); };
    descriptor_ = create();
    if (descriptor_ < 0 && errno == EEXIST && ::unlink(temporary_.c_str()) == 0) descriptor_ = create();
    if (descriptor_ < 0) fail("write", path_);
  }
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (!isDone_) ::unlink(temporary_.c_str());
  }

  [[nodiscard]] int descriptor() const { return descriptor_; }

  void finish() {
    if (::close(std::exchange(descriptor_, -1)) != 0 || ::rename(temporary_.c_str(), path_.c_str()) != 0)
      fail("write", path_);
    isDone_ = true;
  }

 private:
  std::string path_;
  std::string temporary_;
  int descriptor_ = -1;
  bool isDone_ = false;
};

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

Audience audienceOf(const std::string& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return {};
  return {.group = (status.st_mode & S_IRGRP) != 0, .others = (status.st_mode & S_IROTH) != 0};
}

void writeAll(int descriptor, std::string_view bytes, const std::string& path) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count < 0) fail("write", path);
    bytes.remove_prefix(count);
  }
}

void writeFileAtomically(const std::string& path, std::string_view bytes, Audience audience) {
  const mode_t allowed = S_IRWXU | (audience.group ? S_IRWXG : 0) | (audience.others ? S_IRWXO : 0);
  Replacement file(path, 0666 & allowed);
  if (struct stat old{}; ::stat(path.c_str(), &old) == 0) ::fchmod(file.descriptor(), old.st_mode & allowed);
  writeAll(file.descriptor(), bytes, path);
  file.finish();
}

bool replaceFileDurably(const std::string& path, std::string_view bytes) {
  Replacement file(path, 0600);
  if (struct stat old{}; ::stat(path.c_str(), &old) == 0) {
    if (::fchown(file.descriptor(), old.st_uid, old.st_gid) != 0) return false;
    ::fchmod(file.descriptor(), old.st_mode & 0777);
  }
  writeAll(file.descriptor(), bytes, path);
  if (::fsync(file.descriptor()) != 0) fail("write", path);
  file.finish();
  return true;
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
