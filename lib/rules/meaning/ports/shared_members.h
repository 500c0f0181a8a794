// The parse gives each enumeration that the program shares with code for ROCm a type of its own, with ROCm's name.
#pragma once

#include "ast/unit.h"
#include "mapping/numbered_names.h"

namespace hipshift {

inline bool sharesEnumerations(const Unit& unit) { return unit.tree()[unit.roots().front()].numbering.shared != 0; }

// Of a member or a reference to one. Null for other types.
inline const NumberedName* sharedEnumerationOf(const Unit& unit, clang::QualType type) {
  const clang::EnumDecl* enumeration = type.isNull() ? nullptr : type.getNonReferenceType()->getAsEnumDecl();
  if (enumeration == nullptr || enumeration->getIdentifier() == nullptr || unit.isUsers(*enumeration)) return nullptr;
  return numberedName(enumeration->getName());
}

}  // namespace hipshift
