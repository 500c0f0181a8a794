// Clang, stopped at the end of the prelude. Each unit is parsed in a forked copy of it, so the prelude is read once for
// a whole run.
#pragma once

#include <chrono>
#include <memory>
#include <span>

#include "ast/messages.h"
#include "ast/unit_text.h"
#include "mapping/mapping_table.h"

namespace hipshift {

class Unit;

// Of a parse, and again after each large instantiation.
constexpr std::chrono::seconds kMostCpuTime{60};

// A rule on the AST; see unit.h.
using UnitRule = void (*)(Unit& unit);

struct ParseInputs {
  const SourceTree& tree;
  const MappingTable& mappings;
  const Options& options;
  TextReader read;
  std::span<const UnitRule> rules;
};

class Parser {
 public:
  explicit Parser(const ParseInputs& inputs);
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser();

  // Only once in each process, except that the rest of a unit follows its opening.
  [[nodiscard]] UnitFacts parse(const ParseRequest& request);
  // The errors in the prelude itself; there should be none.
  [[nodiscard]] std::string preludeErrors() const;

 private:
  class Compiler;
  std::unique_ptr<Compiler> compiler_;
};

}  // namespace hipshift
