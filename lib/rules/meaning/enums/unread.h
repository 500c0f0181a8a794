#pragma once

#include "rules/meaning/enums/edits.h"

namespace hipshift {

// Converts the members that the AST lacks, or gives to something of which it knows nothing, as when a header is absent.
// It comes after the edits that go by the AST.
void convertUnreadMembers(Unit& unit, const EnumValues& values, EnumEdits& edits);

}  // namespace hipshift
