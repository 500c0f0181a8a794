// One core's fiber stacks, one for each thread of a block.
//
// All the blocks that are resident on the core use the same stacks: a wave's frames are copied aside when another
// block's wave needs their place. A cooperative launch has some 600,000 fibers, and a page for each would cost more
// than running them.
#pragma once

#include <vector>

#include "sim/machine/lane.h"

namespace hipshift::sim {

class Stacks {
 public:
  Stacks() = default;
  ~Stacks();
  Stacks(const Stacks&) = delete;
  Stacks& operator=(const Stacks&) = delete;

  // Forgets the waves of the last launch.
  void prepare(const Launch& launch);
  [[nodiscard]] std::byte* bottom(std::size_t thread) const { return memory_ + thread * stride_; }
  // Before the wave with this index in its block runs.
  void occupy(std::size_t index, Wave& wave);

 private:
  std::byte* memory_ = nullptr;
  std::size_t capacity_ = 0;
  std::size_t stride_ = 0;
  std::vector<Wave*> occupants_;
};

}  // namespace hipshift::sim
