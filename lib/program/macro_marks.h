// Where the output defines the marks of one group of the toolkit's macros.
#pragma once

#include <map>
#include <vector>

#include "program/macro_sources.h"
#include "program/macro_tests.h"

namespace hipshift {

class GroupScopes {
 public:
  GroupScopes(const SourceTree& tree, const MacroGroup& group);

  [[nodiscard]] const MacroScope& assumedIn(FileId id) const { return assumed_[id]; }
  [[nodiscard]] MacroAnswer answerAt(FileId id, uint32_t offset) const;
  // See MacroMarks::places.
  [[nodiscard]] std::map<uint32_t, MarkCondition> marksIn(FileId id) const;

 private:
  [[nodiscard]] Truth before(FileId id, Truth unknown) const;
  [[nodiscard]] Truth by(FileId id, MacroSource source) const;
  [[nodiscard]] std::optional<MarkCondition> markAfter(FileId id, size_t directive) const;
  [[nodiscard]] std::optional<MarkCondition> byGuard(MacroSource source) const;

  const SourceTree& tree_;
  const MacroGroup& group_;
  std::vector<uint8_t> isInHostUnit_;
  std::vector<MacroScope> sure_;  // Yes only after a mark
  std::vector<MacroScope> assumed_;
};

}  // namespace hipshift
