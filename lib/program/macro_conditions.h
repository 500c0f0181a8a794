// Finds the conditions that depend on a macro of the toolkit's.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "program/macro_users.h"
#include "program/source_tree.h"

namespace hipshift {

// Their sites index the directives.
struct MacroConditions {
  std::vector<Site> direct;
  std::vector<Site> ofMark;    // an earlier translation wrote them
  std::vector<Site> indirect;  // through a macro of the tree's
  std::vector<Site> bodies;    // the definitions by which those reach it
};

std::map<std::string, MacroConditions> findMacroConditions(const SourceTree& tree, const MacroUsers& users);

// The part of the file that a condition selects if the macro is undefined, whatever else holds.
std::optional<ByteRange> branchWithout(std::string_view macro, const Summary& summary, size_t condition);

}  // namespace hipshift
