// What is asked of a parsing process, and what it answers.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ast/facts.h"
#include "ast/number_flow.h"

namespace hipshift {

struct UnitFacts {
  std::map<FileId, FileFacts> files;
  std::set<OwnName> ownNames;  // of the whole unit
  NumberFlow numberFlow;

  void merge(const UnitFacts& other);
};

// Units often open with the same includes. Those are parsed once, and the rest of each unit in a fork of that parse.
// An opening may have several steps, each forked from the one before.
enum class Part : uint8_t { Whole, Opening, Rest };
constexpr size_t kMostOpeningSteps = 3;

struct ParseRequest {
  Part part = Part::Whole;
  std::string definitions;  // the directives that stand for a build's flags
  bool hasWholeWaves = false;
  std::vector<FileId> roots;
  // In each of these files, the directives whose branches are taken whatever their conditions say, as some build's
  // flags would have it.
  std::map<FileId, std::set<uint32_t>> forcedBranches;
  // If there are any, the function bodies of all other files are skipped.
  std::set<FileId> subjects;
};

// For the way to the parsing process, and back.
std::string serialize(const ParseRequest& request);
std::string serialize(const UnitFacts& facts);
ParseRequest deserializeRequest(std::string_view bytes);
UnitFacts deserializeFacts(std::string_view bytes);

}  // namespace hipshift
