// Names the host code that touches device memory, whose addresses are closed to it (memory.h).
#pragma once

namespace hipshift::sim {

// Catches SIGSEGV from now on. One with any other cause goes where it would have gone.
void reportHostAccesses();

}  // namespace hipshift::sim
