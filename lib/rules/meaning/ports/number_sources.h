// Where the numbers in an expression come from, and so where an assignment to it goes; see ast/number_flow.h.
#pragma once

#include "ast/number_flow.h"
#include "ast/unit.h"

namespace hipshift {

// All that is thrown, and all that goes into a std::error_code or its like.
inline const NumberSources kThrown{{NumberSource::Kind::Holder, "thrown"}};
inline const NumberSources kErrorCodes{{NumberSource::Kind::Holder, "error codes"}};

// A pointer and a container stand for their elements.
NumberSources sourcesOf(const Unit& unit, const clang::Expr* value);
// Of a variable, a field, a parameter, a function's result, or all values of one of the user's enumerations.
NumberSources holderOf(const Unit& unit, const clang::NamedDecl& declaration);
// Stands for the function's definition.
NumberSource bodyOf(const Unit& unit, const clang::FunctionDecl& function);
// Of a template's parameter, in all instantiations.
NumberSource templateParameterOf(const clang::NamedDecl& pattern, unsigned place);
// Of all functions and lambdas with these parameters that are called through a pointer or a std::function.
NumberSource indirectParameterOf(const clang::FunctionProtoType& signature, unsigned place);
// The members, if the type is a shared enumeration or leads to nothing but one.
NumberSources membersOf(const Unit& unit, clang::QualType type);

// The object whose method or operator is called, or null.
const clang::Expr* receiverOf(const clang::CallExpr& call);
// A call of a function that the parse does not know.
bool isOfAbsentFunction(const clang::Expr& call);
// Of a standard container or smart pointer, which makes its elements itself. Else null.
clang::QualType elementOf(clang::QualType container);
// One of the classes of <system_error>.
bool holdsErrorCode(const clang::CXXRecordDecl* record);
// A standard map or set.
bool isKeyed(clang::QualType type);

// C's way to zero a whole object.
bool isZeroAlone(const clang::InitListExpr& list);

}  // namespace hipshift
