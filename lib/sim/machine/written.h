// Which bytes have been written.
//
// Each byte of device and shared memory has a byte of state. Reading an unwritten byte is no fault, since correct code
// reads padding and lets idle lanes compute. The value only gets an origin, the number of the read within its kernel,
// which passes to what is computed from it (jit/origins.h). Shared memory keeps such a value with its origin
// as the state. The report comes when the value is used.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/machine/memory.h"

namespace hipshift::sim {

struct Lane;
struct Site;

inline constexpr std::uint8_t kNeverWritten = 0;
inline constexpr std::uint8_t kWritten = 0x80;
// Origins lie between those two. This one stands for all the reads that got no number.
inline constexpr std::uint8_t kUnknownOrigin = kWritten - 1;

// Each of these takes null for memory that has no states.
void markWritten(std::uint8_t* states, std::size_t bytes);
void copyStates(std::uint8_t* to, const std::uint8_t* from, std::size_t bytes);

// Compiled kernels call these two. The site of a use says what is done with the value.
void copyStatesInKernel(const Lane* lane, const Site* site, std::uint8_t* to, const std::uint8_t* from,
                        std::size_t bytes);
void reportUnwrittenValue(const Lane* lane, const Site* use, std::uint32_t origin);

// What kernels read and write for memory that has no states, which saves them a branch. It stays written, and each core
// has its own. Accesses that are checked together lie within a granule of each other.
class StandInStates {
 public:
  std::uint8_t* data() {
    states_.resize(std::size_t{1} << kGranuleBits, kWritten);
    return states_.data();
  }

 private:
  std::vector<std::uint8_t> states_;
};

}  // namespace hipshift::sim
