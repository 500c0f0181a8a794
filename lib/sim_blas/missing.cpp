// A weak definition of every function of hipBLAS and hipBLASLt, so that a program links and stops only if it makes a
// call that is not simulated.
#include <string>

#include "sim/embedding.h"

namespace {

int missing(const char* name) {
  constexpr int kNotSupported = 7;  // hipBLAS's header would clash with the definitions below
  hipshiftSimFault((std::string(name) + " is not simulated").c_str());
  return kNotSupported;
}

}  // namespace

#define BLAS_FUNCTION(name) \
  extern "C" [[gnu::weak]] int name() { return missing(#name); }
#include "blas_functions.inc"
