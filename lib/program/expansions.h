// Expands a use of the user's macros. Where branches define a macro differently, each definition is tried.
#pragma once

#include <set>
#include <string>

#include "mapping/mapping_table.h"
#include "program/program.h"

namespace hipshift {

struct PasteResult {
  std::set<std::pair<std::string, const Token*>>
      madeNames;                     // by pasting, and left in the expansion; each with its start
  std::set<std::string> uncalled;    // those of them that no parenthesis follows
  std::set<const Token*> operands;   // the file's tokens that are pasted to something
  std::set<const Token*> survivors;  // the file's tokens that reach the expansion whole
  bool exceededLimit = false;
};

// `use` is a macro's name with its arguments. CUDA's own names stay, even if some branch defines them.
PasteResult expandPastes(TokenSpan use, const Program& program, const MappingTable& mappings);

// The headers that `#include HEADER` or `#include STD(utility)` can name. `defines` are the command line's.
std::vector<Include> expandInclude(TokenSpan operands, const Program& program, const std::vector<std::string>& defines);

}  // namespace hipshift
