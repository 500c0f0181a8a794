#pragma once

#include <charconv>
#include <compare>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace hipshift {

// Of PyTorch, ROCm or CUDA. Patch levels never change a convention, so they are dropped.
struct Version {
  int major = 0;
  int minor = 0;

  auto operator<=>(const Version&) const = default;
  [[nodiscard]] std::string text() const { return std::to_string(major) + '.' + std::to_string(minor); }
};

// Reads "7", "2.11" and "2.11.0+cu130".
inline std::optional<Version> parseVersion(std::string_view text) {
  Version version;
  const char* const end = std::to_address(text.end());
  auto read = std::from_chars(std::to_address(text.begin()), end, version.major);
  if (read.ec != std::errc() || version.major < 0) return std::nullopt;
  if (read.ptr == end) return version;
  if (*read.ptr != '.') return std::nullopt;
  read = std::from_chars(read.ptr + 1, end, version.minor);
  return read.ec == std::errc() && version.minor >= 0 ? std::optional(version) : std::nullopt;
}

struct VersionRange {
  std::optional<Version> from;
  std::optional<Version> before;

  [[nodiscard]] bool contains(Version version) const {
    return (!from || version >= *from) && (!before || version < *before);
  }
};

}  // namespace hipshift
