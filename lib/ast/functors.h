// Thrust and CUB call a functor from kernels that the parse does not have, so nothing would instantiate its operator.
#pragma once

namespace clang {
class Decl;
class Sema;
}  // namespace clang

namespace hipshift {

// Asks for the call operator of each object that code in the declaration gives to a function without a body.
void useFunctorsIn(clang::Decl& declaration, clang::Sema& sema);

}  // namespace hipshift
