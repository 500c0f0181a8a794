// The instructions that are one call of one compat function. Each row describes one form:
//
//   {"fma", "f32 f64", "rn|rz|rm|rp ftz? sat?", "d = 0 0 0", "float", "fmaFloat"}
//
// lowers `fma.rz.ftz.f32 d, a, b, c` to `out(d) = fmaFloat<float, kRz, kFtz>(a, b, c)`.
#pragma once

#include <span>
#include <string_view>

namespace hipshift::ptx {

struct Form {
  // One opcode, or several with the same forms.
  std::string_view opcode;
  // The choices for each of the instruction's types, separated by `/`. `ints`, `bits` and `halves` stand for the usual
  // sets. A type becomes a template argument unless there is no choice.
  std::string_view types;
  // Groups of alternatives. `?` after a group makes it optional. The one chosen becomes a template argument, unless
  // there was no choice or the group starts with `~`. `vN?` allows .v2, .v4 and .v8, which make type 0 a Vector.
  std::string_view modifiers;
  // `d =`, `d|p =` or no destination, then the sources: the number of a type, a type's name, `wide` (type 0 at twice
  // the width), `[]` (an address; it brings state spaces and cache hints along) or `hint` (ignored).
  std::string_view operands;
  std::string_view header;  // in hipshift/ptx/
  std::string_view function;
  // How it differs from the real instruction, if it does.
  std::string_view difference = {};
};

std::span<const Form> forms();

}  // namespace hipshift::ptx
