// A weak definition of every function in hip_runtime_api.h, so that a program links and stops only if it makes a call
// that is not simulated.
#include <string>

#include "sim/machine/fault.h"

namespace {

int missing(const char* name) {
  constexpr int kNotSupported = 801;  // HIP's header would clash with the definitions below
  hipshift::sim::noteFault(std::string(name) + " is not simulated");
  return kNotSupported;
}

}  // namespace

#define HIP_FUNCTION(name) \
  extern "C" [[gnu::weak, gnu::visibility("default")]] int name() { return missing(#name); }
#include "hip_functions.inc"
