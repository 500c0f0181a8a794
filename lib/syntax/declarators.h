// The objects that one declaration makes, and the braces that initialise them.
#pragma once

#include <vector>

#include "syntax/token.h"

namespace hipshift {

struct Declarator {
  const Token* name = nullptr;
  const Token* braces = nullptr;  // the { of `name{` or `name = {`
  size_t rank = 0;                // of an array
};

// Both arrays and plain objects of `T const a{1}, *p, b[2];`. Pointers, references and whatever is followed by
// parentheses are left out.
std::vector<Declarator> objectsDeclaredWith(TokenSpan type);

// The brace of `T{` or `(T){`, or null.
const Token* bracesOfTemporary(TokenSpan type);

// The token that closes the brackets or template arguments that this one opens, or the token itself.
const Token& endOfGroup(const Token& token);

}  // namespace hipshift
