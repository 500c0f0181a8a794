// The parts that a plain host compiler can build too.
#pragma once
#include "float16.h"
#include "fp8.h"

inline void sweepHostFloats(const std::vector<Operands>& operands) {
  sweepHost<HalfAnywhere>("host half", operands);
  sweepHost<BfloatAnywhere>("host bfloat16", operands);
  sweepHost<Fp8Functions>("host fp8", operands);
  sweepHost<E4M3Types>("host e4m3", operands);
  sweepHost<E5M2Types>("host e5m2", operands);
  sweepHost<E8M0Types>("host e8m0", operands);
}
