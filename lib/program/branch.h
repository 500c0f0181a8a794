// Who compiles a stretch of code, given the conditionals around it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace hipshift {

enum class Truth : uint8_t { No, Maybe, Yes };

// Each condition is evaluated in four builds.
enum class Build : uint8_t {
  Nvidia,     // the original, with any NVIDIA toolkit and GPU
  AmdDevice,  // the translation's device pass, on the virtual device and with the tree's own port switched on
  AmdHost,    // its host pass, or the host compiler
  AnyAmd,     // any build of the translation, whatever its flags
};
constexpr std::array kBuilds = {Build::Nvidia, Build::AmdDevice, Build::AmdHost, Build::AnyAmd};

struct Branch {
  std::array<Truth, kBuilds.size()> compiled{Truth::Yes, Truth::Yes, Truth::Yes, Truth::Yes};

  [[nodiscard]] Truth in(Build build) const { return compiled.at(static_cast<size_t>(build)); }
  Truth& in(Build build) { return compiled.at(static_cast<size_t>(build)); }

  // No AMD build is expected to compile it, so it raises no findings.
  [[nodiscard]] bool isDead() const { return in(Build::AmdDevice) == Truth::No && in(Build::AmdHost) == Truth::No; }
  // Part of an existing port: names are mapped, but the warp, guard and asm rules do not apply.
  [[nodiscard]] bool isAmdOnly() const { return in(Build::Nvidia) == Truth::No && !isDead(); }
  // No AMD build can compile it, so it stays as it is.
  [[nodiscard]] bool isNvidiaOnly() const { return in(Build::AnyAmd) == Truth::No && in(Build::Nvidia) != Truth::No; }

  static Branch never() { return {{Truth::No, Truth::No, Truth::No, Truth::No}}; }
  friend Branch operator&(Branch left, const Branch& right) {
    for (const Build build : kBuilds) left.in(build) = std::min(left.in(build), right.in(build));
    return left;
  }
  friend Branch operator|(Branch left, const Branch& right) {
    for (const Build build : kBuilds) left.in(build) = std::max(left.in(build), right.in(build));
    return left;
  }
  Branch operator!() const {
    Branch opposite;
    for (const Build build : kBuilds) opposite.in(build) = static_cast<Truth>(2 - static_cast<int>(in(build)));
    return opposite;
  }
  bool operator==(const Branch&) const = default;
};

}  // namespace hipshift
