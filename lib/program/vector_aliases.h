// Whether a type that is not spelt as a vector may be one, through aliases in any file or a template's parameter.
#pragma once

#include <vector>

#include "program/summary.h"

namespace hipshift {

class Program;

enum class Vectorness : uint8_t { Never, IfInstantiatedSo, ByAlias };

// The type whose spelling ends at `last`, as in `typename a::B<C>::D`; empty if none can.
TokenSpan typeEndingAt(const Token& last);

// The facts for a `typedef`, a `using` or a macro's name, of the aliases that may be of a vector.
std::vector<NameFact> vectorAliasesAt(const Token& token, const Outline& outline);

// The same for the data members of a class, each an alias named `Class::member`.
std::vector<NameFact> vectorMembersOf(const Scope& type, const Outline& outline);

Vectorness vectornessOf(TokenSpan type, const Outline& outline, const Program& program);

Vectorness vectornessOfMember(const Token& owner, const Token& member, const Program& program);

}  // namespace hipshift
