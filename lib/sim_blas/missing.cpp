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

#define MISSING(name) \
  extern "C" [[gnu::weak]] int name() { return missing(#name); }
// ROCm 6's header gives a suffix to the functions that take complex numbers or data types.
#define BLAS_FUNCTION(name) MISSING(name) MISSING(name##_v2) MISSING(name##_v2_64)
#include "blas_functions.inc"
