// An asm statement as C++ writes it:
//
//   asm volatile("text" MORE_TEXT : "=r"(output) : "r"(input) : "memory")
//
// Directives may stand inside it and macros may supply its text, so one statement can be read in several ways. Each
// Reading comes with a C++ condition that holds when the compiler reads the statement that way.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ptx/registers.h"
#include "ptx/surroundings.h"

namespace hipshift::ptx {

// The constant in which each taken branch of an #if inside the statement sets its bit.
constexpr std::string_view kBranchesName = "ptx_branches";

struct AsmStatement {
  // Tokens that no directive interrupts.
  struct Run {
    TokenSpan tokens;
    // The branches around it, as the directive that opens the group and the number of the branch.
    std::vector<std::pair<const Directive*, std::size_t>> branches;
    unsigned bit = 0;  // 0 outside all branches
  };

  const Token* keyword = nullptr;
  const Token* open = nullptr;
  std::vector<Run> runs;  // empty if the directives inside do not nest within the parentheses
  std::map<const Directive*, std::size_t> branchCounts;

  // For the caller to set.
  bool inKernel = false;  // in its own body, not in a lambda's
  bool seenByHostCompiler = false;

  [[nodiscard]] TokenSpan tokens() const { return {keyword, open->partner}; }
};

bool isAsmKeyword(std::string_view word);

// `keyword` is `asm`, or a macro that stands for it. Nothing if no parenthesised text follows.
std::optional<AsmStatement> asmStatementAt(const Token& keyword);

struct Reading {
  std::string condition;  // empty if it always holds
  std::string text;
  std::vector<Argument> arguments;
  bool clobbersMemory = false;
  // Why the statement could not be read. The text is then what there was of it.
  std::optional<std::string> problem;
};

// A number that a surrounding macro stringifies can stay a C++ constant, which spares a reading for each of its values.
enum class Stringified : uint8_t { AsConstants, AsText };

std::vector<Reading> readStatement(const AsmStatement& statement, const Surroundings& surroundings,
                                   Stringified stringified);

}  // namespace hipshift::ptx
