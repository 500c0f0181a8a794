// A weak definition of every function in hip_runtime_api.h, so that a program links and stops only if it makes a call
// that is not simulated.
#include <string>

#include "sim/machine/fault.h"

namespace {

[[noreturn]] void missing(const char* name) { hipshift::sim::stop(std::string(name) + " is not simulated"); }

}  // namespace

#define HIP_FUNCTION(name) \
  extern "C" [[gnu::weak, gnu::visibility("default")]] void name() { missing(#name); }
#include "hip_functions.inc"
