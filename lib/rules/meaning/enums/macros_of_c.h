#pragma once

#include "rules/meaning/enums/edits.h"

namespace hipshift {

// In C a member is a constant int, so a conversion in a macro cannot tell it from other constants. Nor can one that
// makes a member tell what the number is for. This refuses the unit's own uses that such a conversion would spoil, and
// leaves facts by which those of other units are found.
void checkMacrosOfC(Unit& unit, const EnumValues& values, EnumEdits& edits);

}  // namespace hipshift
