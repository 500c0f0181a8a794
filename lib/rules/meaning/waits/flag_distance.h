// With made-up numbers for blockIdx, tickets and parameters, a flag's address often lies in another block's part of the
// array. With the real ones it may not.
#pragma once

#include "rules/meaning/waits/events.h"
#include "rules/meaning/waits/thread_values.h"

namespace hipshift {

// Whether some launch may let these threads wait for a flag that their own block writes, as with `ready[row / 2]` or
// `ready[row - stride]` and `ready[row]`.
bool mayStayInBlock(ThreadValues& values, const Event& poll, const Event& write, const Threads& waiters);

}  // namespace hipshift
