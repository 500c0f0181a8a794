// What the environment of a simulated program asks for. docs/simulator.md lists the variables.
#pragma once

#include <string>

namespace hipshift::sim {

struct Settings {
  std::string arch;  // empty: the first target that the program was built for
  unsigned threads;
  unsigned multiprocessors;  // 0: as many as the target has
  unsigned timeoutSeconds;
  bool lockstep;
  bool checkBarriers;
};

const Settings& settings();

}  // namespace hipshift::sim
