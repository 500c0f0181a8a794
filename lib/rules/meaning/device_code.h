// What the rules about undefined behaviour share: which code they read, and how they ask for a header.
#pragma once

#include <vector>

#include "ast/unit.h"

namespace hipshift {

// The device functions, less those with PTX that an earlier translation has lowered. These have had their cures, and
// the calls that stand for the PTX hide what it reads and writes.
std::vector<const Function*> curableFunctions(const Unit& unit);

// Whether device code of other units can call it, under -rdc.
bool isExported(const Function& function);
// The same, and a header declares it or its unit has nothing that could call it.
bool isMeantForOtherUnits(const Unit& unit, const Function& function);

// The qualified name of the device function that a call leaves the unit for. Else empty.
std::string importedBy(const Unit& unit, const clang::CallExpr& call);

// What an earlier translation has put into a wrapper of these rules, as in `hipshift::clampedShift(x)`, or null.
const clang::Expr* wrappedIn(const clang::Stmt* expression);

// The statement and all in it, outer ones first, without what is in types and in the bodies of lambdas.
void appendParts(const clang::Stmt* statement, std::vector<const clang::Stmt*>& parts);
// The same for a function's body and its member initializers.
std::vector<const clang::Stmt*> partsOf(const clang::FunctionDecl& function);

// The text of an operand. In `#define APPLY(op) a op b`, it is in the macro's body and its operator is not.
std::optional<Extent> extentAround(const Unit& unit, const clang::Expr& operand, clang::SourceLocation operation);

// The file in which the token is used will include the header.
void needHeader(Unit& unit, clang::SourceLocation token, const char* header);

}  // namespace hipshift
