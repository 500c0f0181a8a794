// Reading and writing whole files. Failures throw an Error that names the file and the cause.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hipshift {

// What tells that a file is unchanged without reading it.
struct FileStamp {
  uint64_t size = 0;
  int64_t modified = 0;  // nanoseconds
  int64_t changed = 0;   // of the inode: tools can set `modified` back, but not this

  bool operator==(const FileStamp&) const = default;
};

// Nothing unless the path leads to a regular file.
std::optional<FileStamp> stampOf(const std::string& path);

std::string readFile(const std::string& path);

// Cached survives the death of the process; Synced, which is slower, also that of the machine.
enum class Durability : uint8_t { Cached, Synced };

// The suffix of the temporary files that writeFileAtomically leaves if it is killed.
constexpr std::string_view kTemporarySuffix = ".hipshift-tmp";

// The path holds the old bytes or the new ones at every moment. An existing file's permissions are kept.
void writeFileAtomically(const std::string& path, std::string_view bytes, Durability durability = Durability::Cached);

// Removes what a killed writeFileAtomically left in this folder.
void removeTemporaryFiles(const std::string& folder);

// 128 bits in hexadecimal; for noticing changes, not for security.
std::string contentHash(std::string_view bytes);

}  // namespace hipshift
