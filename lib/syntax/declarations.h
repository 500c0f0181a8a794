// Recognises from tokens that a name is being declared. It raises the question for the AST, and answers it where the
// AST is blind.
#pragma once

#include <optional>

#include "syntax/outline.h"

namespace hipshift {

// Where a declared name lives.
enum class Home : uint8_t { Local, Member, Namespace, Global };

enum class DeclarationKind : uint8_t { Value, Function, Type };

struct Declaration {
  const Token* name = nullptr;
  DeclarationKind kind = DeclarationKind::Value;
  Home home = Home::Local;
  bool mayRepeat = false;  // a prototype, typedef or forward declaration: it may restate the toolkit's own
  ByteRange visibleIn;     // without qualification, within this file
};

std::optional<Declaration> declarationAt(const Token& name, const Outline& outline);

// The brace of `T{`, `T name{` or `T name[4] = {`, or null.
const Token* initializerAfter(const Token& type);

// The name of the macro whose #define holds the token, or null.
const Token* macroAround(const Token& token);

// The opening parenthesis of that macro's parameters, or null if it has none.
const Token* macroParameters(const Token& macroName);

bool isMacroParameter(const Token& token);

}  // namespace hipshift
