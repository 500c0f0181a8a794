// What `hipshift check` concludes: an outcome, and what its findings mean for the build.
//
// A unit is a file that a compiler is given. A finding holds back each unit that is its file or includes it. A blocker
// is one cause, such as one unmapped name, at all its places. Findings that a baseline accepts leave the outcome, but
// still hold their units back.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "edit/edit.h"
#include "report/outcome.h"

namespace hipshift {

// Blocked: by an error. Unsure: it needs a header or a name that was not found.
enum class Readiness : uint8_t { Ready, Unsure, Blocked };

inline std::string_view readinessName(Readiness readiness) {
  if (readiness == Readiness::Ready) return "ready";
  return readiness == Readiness::Unsure ? "unsure" : "blocked";
}

struct CheckedFile {
  std::string text;
  std::vector<Edit> edits;
  bool isUnit = false;
  Readiness readiness = Readiness::Ready;  // with all that it includes
  std::vector<std::string> heldBackBy;     // the files that hold those findings
};

struct Blocker {
  Finding first;
  size_t places = 0;
  std::vector<std::string> units;
  size_t unitsFreed = 0;  // that nothing else holds back
};

struct Assessment {
  Outcome outcome;
  std::map<std::string, CheckedFile> files;  // one for each of the outcome's, by source
  std::vector<Blocker> blockers;             // those that hold back most come first
  std::vector<std::string> targets;
  std::string repository;  // absolute; code hosts want paths from here
  std::string since;
  bool compiled = false;
  size_t compilations = 0;
  size_t cachedCompilations = 0;
  std::vector<Finding> accepted;  // by the baseline
  size_t fixed = 0;               // entries of the baseline that match nothing

  [[nodiscard]] size_t units() const {
    return std::ranges::count_if(files, [](const auto& file) { return file.second.isUnit; });
  }
  [[nodiscard]] size_t units(Readiness readiness) const {
    return std::ranges::count_if(
        files, [&](const auto& file) { return file.second.isUnit && file.second.readiness == readiness; });
  }
  [[nodiscard]] bool isReady() const { return blockers.empty(); }
};

}  // namespace hipshift
