// What the environment of a simulated program asks for. docs/simulator.md lists the variables.
#pragma once

#include <cstdint>
#include <string>

namespace hipshift::sim {

// What a use of unwritten memory or a race leads to. Off also lets the host reach device memory.
enum class Hazards : std::uint8_t { Off, Warn, Stop };

struct Settings {
  std::string arch;  // empty: the first target that the program was built for
  unsigned threads;
  unsigned multiprocessors;  // 0: as many as the target has
  unsigned timeoutSeconds;
  bool lockstep;
  bool checkBarriers;
  Hazards hazards;
  bool lateStreams;
  std::string cacheFolder;  // empty: kernels are not kept
};

const Settings& settings();

inline bool checksHazards() { return settings().hazards != Hazards::Off; }

}  // namespace hipshift::sim
