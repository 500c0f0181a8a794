// The PTX inside one asm statement, as the parser gives it.
//
// A program is a flat list of statements. In `@!p ld.global.v2.u32 {%0, t}, [%1+8];` the guard is `!p`, the opcode
// `ld`, the modifiers are `global`, `v2` and `u32`, and the operands are a vector and an address. `%0` and `%1` are
// arguments: they stand for the asm statement's C++ expressions.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "syntax/refusal.h"

namespace hipshift::ptx {

struct Operand {
  enum class Kind {
    Argument,    // %3
    Name,        // a register, a special register or a label
    Integer,     // text is a C++ literal
    FloatBits,   // 0f3F800000 or 0d...; text is the hexadecimal digits
    Decimal,     // 1.5
    Sink,        // _
    Vector,      // {elements...}
    Pair,        // elements[0]|elements[1]
    Address,     // [elements[0]]
    Expression,  // text is the operator, of one, two or three elements
  };
  Kind kind = Kind::Name;
  std::string text;
  std::size_t argument = 0;
  std::string selector;  // the `x` of %tid.x, the `b0` of %1.b0
  std::vector<Operand> elements;
};

struct Instruction {
  std::optional<Operand> guard;
  std::string opcode;
  std::vector<std::string> modifiers;  // without their dots, in the order written
  std::vector<Operand> operands;
};

// `.reg .v2 .b32 a, t<4>;`
struct Declaration {
  struct Register {
    std::string name;
    std::optional<unsigned> count;
  };
  std::vector<std::string> modifiers;
  std::vector<Register> registers;
};

struct Label {
  std::string name;
};
struct BlockStart {};
struct BlockEnd {};

struct Statement {
  std::variant<Instruction, Declaration, Label, BlockStart, BlockEnd> node;
  std::string text;  // as written, on one line and without comments
};

using Program = std::vector<Statement>;

}  // namespace hipshift::ptx
