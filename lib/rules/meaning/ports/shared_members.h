// Where a program shares an enumeration with code for ROCm, its members have ROCm's numbers. The parse gives each such
// enumeration a type of its own, and the rules in this folder find where a number could show.
#pragma once

#include "ast/unit.h"
#include "mapping/numbered_names.h"

namespace hipshift {

bool sharesEnumerations(const Unit& unit);

// Of a member or a reference to one. Null for other types.
const NumberedName* sharedEnumerationOf(const Unit& unit, clang::QualType type);

inline bool isStatus(const NumberedName& enumeration) { return enumeration.role == NumberedName::Role::Status; }

// The parts of each function and each initialiser outside functions, outer ones first.
std::vector<const clang::Stmt*> findAllParts(const Unit& unit);

// `deed` goes before the enumeration's name, as in "zeroes a".
void refuseSharedNumber(Unit& unit, clang::SourceLocation token, const NumberedName& enumeration,
                        std::string_view deed);

}  // namespace hipshift
