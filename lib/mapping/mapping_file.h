// Reads and validates the mapping format. Faults throw an Error that names the file and the entry.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string_view>
#include <vector>

#include "mapping/entry.h"

namespace hipshift {

constexpr int kMappingFormatVersion = 1;

struct MappingFile {
  std::unique_ptr<Library> library;
  std::vector<Entry> entries;
};

// Also rejects two entries for one name that can apply at once.
MappingFile readMappingFile(const nlohmann::json& content, const std::string& file);
MappingFile parseMappingFile(std::string_view text, const std::string& file);

Entry parseEntry(std::string_view text, const Library& library);

// Whether some situation selects both.
bool overlap(const Entry& first, const Entry& second);

std::string_view kindName(EntryKind kind);

}  // namespace hipshift
