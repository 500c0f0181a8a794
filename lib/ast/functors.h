// Thrust and CUB call a functor from kernels that the parse does not have, so nothing would instantiate its operator.
#pragma once

#include <vector>

namespace clang {
class CXXRecordDecl;
class FunctionTemplateDecl;
class Sema;
}  // namespace clang

namespace hipshift {

class Functors {
 public:
  // The call that is given the functor is lost too. What remains is that host code has asked for its class.
  void noteClass(clang::Sema& sema, const clang::CXXRecordDecl& type);
  // An operator that is itself a template is instantiated for its own parameters, since the library's are not known.
  // What depends on its class alone, such as a lock, is then resolved.
  void useGenericOperators(clang::Sema& sema);

 private:
  std::vector<clang::FunctionTemplateDecl*> genericOperators_;
};

}  // namespace hipshift
