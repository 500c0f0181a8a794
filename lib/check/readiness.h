#pragma once

#include <vector>

#include "program/source_tree.h"
#include "report/assessment.h"

namespace hipshift {

// The .cu, .hip, .cpp and .c files that no other includes. A tree with none is judged by its outermost headers.
std::vector<FileId> unitsOf(const SourceTree& tree);

// The file first, then what an AMD build of it may include.
std::vector<FileId> compiledWith(const SourceTree& tree, FileId file);

inline bool isAlwaysReadOnAmd(const Branch& branch) {
  return branch.in(Build::AmdDevice) == Truth::Yes || branch.in(Build::AmdHost) == Truth::Yes;
}

// Fills in each file's readiness, and ranks the blockers.
void judgeReadiness(const SourceTree& tree, const std::vector<FileId>& units, Assessment& assessment);

}  // namespace hipshift
