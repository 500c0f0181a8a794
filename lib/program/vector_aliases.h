// Whether a type that is not spelt as a vector may be one, through aliases in any file or a template's parameter.
#pragma once

#include <optional>

#include "program/summary.h"

namespace hipshift {

class Program;

enum class Vectorness : uint8_t { Never, IfInstantiatedSo, ByAlias };

// The type whose spelling ends at `last`, as in `typename a::B<C>::D`; empty if none can.
TokenSpan typeEndingAt(const Token& last);

// The fact for a `typedef`, a `using` or a macro's name, if the alias that it makes may be of a vector.
std::optional<NameFact> vectorAliasAt(const Token& token, const Outline& outline);

Vectorness vectornessOf(TokenSpan type, const Outline& outline, const Program& program);

}  // namespace hipshift
