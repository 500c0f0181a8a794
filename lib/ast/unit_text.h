// The text that Clang is given for a unit. A file keeps its length and every offset, but some of it is overwritten:
// each #include names the file that the tree chose for it, so that Clang searches nothing and reads no disk.
#pragma once

#include <optional>
#include <string>

#include "ast/messages.h"
#include "program/source_tree.h"

namespace hipshift {

struct FilePlace {
  FileId file = 0;
  uint32_t offset = 0;
};

// The name under which Clang knows a file, and the way back.
std::string nameInParse(FileId file);
std::optional<FileId> fileNamedInParse(std::string_view name);

std::string textForParse(const SourceTree& tree, FileId file, std::string text, const ParseRequest& request);

// For these roots as one unit, with the definitions that their build would pass.
ParseRequest requestFor(const SourceTree& tree, std::vector<FileId> roots, const Options& options);

// The indices of the includes by which a unit certainly reads files of the tree, before any code or macro of its own.
std::vector<uint32_t> openingIncludes(const TreeFile& unit);

}  // namespace hipshift
