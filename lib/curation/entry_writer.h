// Writes entries as mapping files hold them, and puts one into a file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "mapping/entry.h"

namespace hipshift {

// The values of the field "in".
std::vector<std::string> dialectNames(const Entry& entry);

// One line of JSON, without the fields that have their default. `withLibrary` adds the field "library".
std::string entryJson(const Entry& entry, bool withLibrary = false);

std::string emptyMappingFile(std::string_view library);

// The file's text with the entry in its sorted place; all other bytes stay. An entry for the same name is replaced if
// it has no target or `replace` is set, and is an Error otherwise.
std::string withEntry(const std::string& text, const std::string& file, const Entry& entry, bool replace);

}  // namespace hipshift
