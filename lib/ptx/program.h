// Lowering the whole PTX text of one statement.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ptx/needs.h"
#include "ptx/registers.h"

namespace hipshift::ptx {

struct Failure {
  std::string instruction;  // opcode and modifiers
  std::string reason;
};

struct LoweredProgram {
  std::optional<Failure> failure;
  // Declarations that the lines need; if there are any, or several lines, the whole has to become a block.
  std::vector<std::string> prologue;
  // C++ statements, one for each instruction or label, with its PTX in a comment before it.
  std::vector<std::string> lines;
  Needs needs;

  // What later statements inherit. These registers are not declared in the prologue.
  std::vector<Register> stillOpen;
  int leastDepth = 0;
  int depth = 0;
};

struct ProgramOptions {
  // The code may end up in a macro's argument, where a comma outside parentheses would split it.
  bool shieldCommas = false;
  // Variables can be declared before the statement, for registers that outlive it.
  bool mayLeaveRegistersOpen = false;
  bool clobbersMemory = false;
  // The statement stands in a kernel's own body, where `exit` is `return`.
  bool inKernel = false;
};

// Never throws Refusal: what cannot be lowered gives a failure, and a line that stops the build if it is compiled.
LoweredProgram lowerProgram(std::string_view text, const std::vector<Argument>& arguments, const OpenRegisters& open,
                            ProgramOptions options);

LoweredProgram notLowered(Failure failure, std::string_view text, const std::vector<Argument>& arguments);

// `/* text */` on one line, whatever the text holds.
std::string comment(std::string_view text);

}  // namespace hipshift::ptx
