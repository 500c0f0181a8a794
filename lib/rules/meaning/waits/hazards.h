// Pairs of threads in one wave of which one waits for the other, in one instantiation of a kernel and one shape of
// block.
#pragma once

#include <string>
#include <vector>

#include "rules/meaning/waits/spin_loops.h"
#include "rules/meaning/waits/thread_values.h"

namespace hipshift {

// How near to each other two threads are that hold each other up.
enum class Distance : uint8_t { None, OneWave, OneWarp };

struct Hazard {
  clang::SourceLocation location;
  std::string code;
  std::string what;
  Distance distance = Distance::None;
  bool isCertain = true;
  // The `if` and `switch` statements that may part the two threads, though the translation cannot tell.
  std::vector<const clang::Stmt*> openChoices;
};

struct BlockHazards {
  std::vector<Hazard> hazards;
  std::vector<clang::SourceLocation> skippedBarriers;  // that only some threads of a wave reach
};

// Locks, and warp functions in two branches, are cured on the way where they can be, and are then no hazards.
BlockHazards findHazards(Unit& unit, Frames& frames, const Events& events, const std::vector<SpinLoop>& loops,
                         BlockShape shape);

}  // namespace hipshift
