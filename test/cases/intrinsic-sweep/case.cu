// Every device function outside the warp-level ones, on edge and random operands. See probe.h and approximate.h.
#include "approximate.h"
#include "floats.h"
#include "host_parts.h"
#include "integers.h"
#include "memory_access.h"
#include "sweep.h"

void sweepApproximate(const std::vector<Operands>& operands) {
  Results& results = resultsOf<Approximate>(operands);
  for (int sample = 0; sample < kSamples; ++sample) {
    Recorder out = {&results, sample, 0};
    Approximate::run(out, operands[sample]);
  }
  for (int probe = 0; probe < results.count; ++probe) {
    if (worstError[probe] <= 1) {
      printf("approximate %s: within its error\n", results.names[probe]);
    } else {
      printf("approximate %s: %.3Lg times its error in sample %d, %a\n", results.names[probe], worstError[probe],
             worstSample[probe], as<double>(results.values[probe][worstSample[probe]]));
    }
  }
}

int main() {
  const std::vector<Operands> operands = makeOperands();
  sweepDevice<Integers>("integer", operands);
  sweepDevice<Simd>("simd", operands);
  sweepDevice<MinMax>("min-max", operands);
  sweepDevice<Rounded>("rounded", operands);
  sweepDevice<Conversions>("conversion", operands);
  sweepDevice<ExactMath>("math", operands);
  sweepDevice<Constants>("constant", operands);
  sweepDevice<HalfAnywhere>("half", operands);
  sweepDevice<HalfOnDevice>("half", operands);
  sweepDevice<BfloatAnywhere>("bfloat16", operands);
  sweepDevice<BfloatOnDevice>("bfloat16", operands);
  sweepDevice<Fp8Functions>("fp8", operands);
  sweepDevice<E4M3Types>("e4m3", operands);
  sweepDevice<E5M2Types>("e5m2", operands);
  sweepDevice<E8M0Types>("e8m0", operands);
  sweepDevice<Memory>("memory", operands);
  sweepApproximate(operands);
  sweepHost<MinMax>("host min-max", operands);
  sweepHostFloats(operands);
  return 0;
}
