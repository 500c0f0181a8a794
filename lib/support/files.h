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

// Who besides its owner may read a file.
struct Audience {
  bool group = true;
  bool others = true;

  [[nodiscard]] bool isWithin(Audience wider) const { return (!group || wider.group) && (!others || wider.others); }
  [[nodiscard]] Audience sharedWith(Audience other) const { return {group && other.group, others && other.others}; }
};

// Everyone, if there is no such file.
Audience audienceOf(const std::string& path);

// The suffix of the temporary files that writeFileAtomically leaves if it is killed.
constexpr std::string_view kTemporarySuffix = ".hipshift-tmp";

// The path holds the old bytes or the new ones at every moment. An existing file's permissions are kept, as far as
// the audience allows.
void writeFileAtomically(const std::string& path, std::string_view bytes, Audience audience = {});

// The same for a file that is its user's only copy: the owner stays too, and the bytes are on the disk before the old
// ones go. Returns false, with nothing changed, if this process cannot give a file to that owner.
bool replaceFileDurably(const std::string& path, std::string_view bytes);

// `path` is for the message.
void writeAll(int descriptor, std::string_view bytes, const std::string& path);

// Removes what a killed writeFileAtomically left in this folder.
void removeTemporaryFiles(const std::string& folder);

// 128 bits in hexadecimal; for noticing changes, not for security.
std::string contentHash(std::string_view bytes);

}  // namespace hipshift
