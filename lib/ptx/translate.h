// The way from an asm statement to the C++ that replaces it:
//
//   tokens -> readings (asm_statement.h) -> PTX (parser.h) -> C++ lines (program.h) -> edits (layout.h)
//
// The replacement is one statement, stands on the same lines as the original, and holds no asm.
#pragma once

#include <cstdint>
#include <vector>

#include "ptx/asm_statement.h"
#include "ptx/program.h"

namespace hipshift::ptx {

struct Replacement {
  TokenSpan tokens;
  std::string text;
};

struct Translation {
  enum class Outcome : uint8_t {
    NotPtx,   // left as it is
    Unknown,  // left as it is, since too little of its text could be read to tell
    Lowered,
    PartlyLowered,  // some of its readings fail
    NotLowered,
  };
  Outcome outcome = Outcome::NotPtx;
  std::vector<Replacement> edits;
  std::vector<Failure> failures;
  Needs needs;
  bool isBarrier = false;  // it has no instruction, so it may as well be host code
};

// Takes the statements of one file, in order.
class Translator {
 public:
  explicit Translator(Surroundings surroundings) : surroundings_(std::move(surroundings)) {}

  Translation translate(const AsmStatement& statement);

 private:
  [[nodiscard]] std::vector<LoweredProgram> lower(const AsmStatement& statement,
                                                  const std::vector<Reading>& readings) const;
  std::string leaveRegistersOpen(const AsmStatement& statement, const LoweredProgram& program);
  [[nodiscard]] std::vector<Replacement> edits(const AsmStatement& statement, std::vector<std::string> parts) const;

  Surroundings surroundings_;
  OpenRegisters open_;
};

}  // namespace hipshift::ptx
