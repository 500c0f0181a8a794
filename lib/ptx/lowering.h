// Lowering one PTX instruction to one C++ expression that calls a function in <hipshift/ptx/*.h>.
//
// Most instructions are a row in instruction_table.cpp. The others have a function that takes a Lowering, picks the
// modifiers that it understands, and returns the C++ text, without a semicolon:
//
//   hipshift::ptx::out(c[0], c[1]) = hipshift::ptx::name<2>({a, b}, hipshift::ptx::sharedAt(address, 16))
//
// A modifier that nobody picked refuses the instruction, so that no meaning is dropped in silence.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ptx/syntax.h"

namespace hipshift::ptx {

class Registers;
struct Needs;

class Lowering {
 public:
  Lowering(const Instruction& instruction, Registers& registers, Needs& needs);

  [[nodiscard]] const std::string& opcode() const { return instruction_->opcode; }

  // Modifiers may come in any order. Each call removes what it returns; takeOneOf takes the first in the instruction.
  bool take(std::string_view modifier);
  std::optional<std::string> takeOneOf(std::initializer_list<std::string_view> choices);
  // Every type (f32, bf16x2, e4m3, s4, ...), in the order written.
  std::vector<std::string> takeTypes();
  // `shared` (for shared::cta too), `global`, `local`, or `generic` if the instruction names no state space.
  std::string takeSpace();
  [[nodiscard]] const std::vector<std::string>& modifiersLeft() const { return modifiers_; }

  [[nodiscard]] const std::vector<Operand>& operands() const { return instruction_->operands; }
  // Refuses the instruction unless it has this many operands.
  [[nodiscard]] const std::vector<Operand>& operands(std::size_t count) const;

  // An argument for a parameter In<T>. The PTX type decides how a literal is spelled.
  std::string read(const Operand& operand, std::string_view type);
  // `{a, b}`, for a parameter In<Vector<T, count>>.
  std::string readVector(const Operand& operand, std::string_view type, std::size_t count);
  // A C++ constant expression: a literal, an "n" operand, or a stringified macro parameter.
  std::string constant(const Operand& operand);
  // A `char*` for `[base+offset]`.
  std::string address(const Operand& operand, std::string_view space);
  // `hipshift::ptx::out(...)` with `count` targets. It is assigned a value or a Vector<T, count>.
  std::string write(const Operand& operand, std::size_t count = 1);

  // `hipshift/ptx/NAME.h` is needed.
  void needHeader(std::string_view name);
  // The instruction counts on warps of 32 lanes.
  void needWarp();
  // The instruction is lowered, but does not always behave as on an NVIDIA GPU.
  void warn(std::string difference);

  Registers& registers() { return *registers_; }

 private:
  const Instruction* instruction_;
  Registers* registers_;
  Needs* needs_;
  std::vector<std::string> modifiers_;
};

// `hipshift::ptx::function<templateArguments...>(arguments...)`.
std::string call(std::string_view function, const std::vector<std::string>& templateArguments,
                 const std::vector<std::string>& arguments);

// `acq_rel` gives `hipshift::ptx::kAcqRel`, from <hipshift/ptx/modifiers.h>.
std::string modifierConstant(std::string_view modifier);

}  // namespace hipshift::ptx
