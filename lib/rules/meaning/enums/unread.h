#pragma once

#include "rules/meaning/enums/edits.h"

namespace hipshift {

// A template of the user's that is given a member in a call which the AST lacks.
struct UnreadArgument {
  const Function* callee;
  unsigned index;
  const RenumberedEnum* type;
};

// Converts the members that the AST lacks, or gives to something of which it knows nothing, as when a header is absent.
// It comes after the edits that go by the AST.
std::vector<UnreadArgument> convertUnreadMembers(Unit& unit, const EnumValues& values, EnumEdits& edits);

}  // namespace hipshift
