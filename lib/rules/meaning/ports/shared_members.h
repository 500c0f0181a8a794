// The parse gives each enumeration that the program shares with code for ROCm a type of its own, with ROCm's name.
#pragma once

#include "ast/unit.h"
#include "mapping/numbered_names.h"

namespace hipshift {

inline bool sharesEnumerations(const Unit& unit) { return unit.tree()[unit.roots().front()].numbering.shared != 0; }

// Null unless the name is the toolkit's, and of a family that the program shares.
inline const NumberedName* sharedNameOf(const Unit& unit, const clang::NamedDecl* declaration) {
  if (declaration == nullptr || declaration->getIdentifier() == nullptr || unit.isUsers(*declaration)) return nullptr;
  const NumberedName* name = numberedName(declaration->getName());
  return name != nullptr && unit.tree()[unit.roots().front()].numbering.shares(name->family) ? name : nullptr;
}

// Of a member or a reference to one. Null for other types.
inline const NumberedName* sharedEnumerationOf(const Unit& unit, clang::QualType type) {
  return type.isNull() ? nullptr : sharedNameOf(unit, type.getNonReferenceType()->getAsEnumDecl());
}

}  // namespace hipshift
