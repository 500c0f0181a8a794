// The C++ operands of an asm statement: `"=r"(d), [name] "r"(a + 1)`.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ptx/macros.h"
#include "ptx/registers.h"

namespace hipshift::ptx {

class AsmOperands {
 public:
  // `macro` is the one whose body holds the statement, if any.
  AsmOperands(const Surroundings& surroundings, const Define* macro) : surroundings_(&surroundings), macro_(macro) {}

  // Adds the operands between two colons. Throws Refusal.
  void read(std::span<const MacroToken> tokens, bool areOutputs, bool expanded = false);

  [[nodiscard]] const std::vector<Argument>& arguments() const { return arguments_; }

  // Replaces `%[name]` with `%2`.
  [[nodiscard]] std::string numberNamedOperands(std::string_view text) const;

 private:
  void readOne(std::span<const MacroToken> tokens, bool isOutput, bool expanded);
  [[nodiscard]] std::string expression(std::span<const MacroToken> tokens) const;
  [[nodiscard]] bool isRepeatable(std::span<const MacroToken> tokens) const;

  const Surroundings* surroundings_;
  const Define* macro_;
  std::vector<Argument> arguments_;
  std::map<std::string, std::size_t, std::less<>> names_;
};

}  // namespace hipshift::ptx
