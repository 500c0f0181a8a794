// The C++ spelling of what PTX operands name: the statement's arguments, its `.reg` registers and its labels.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "ptx/syntax.h"

namespace hipshift::ptx {

// One C++ operand of an asm statement, as in `"=r"(d)`.
struct Argument {
  std::string constraint;  // without = + &; empty if a macro hides it
  std::string expression;
  bool isOutput = false;
  bool isRepeatable = false;  // evaluating it twice cannot be told from evaluating it once

  [[nodiscard]] bool isConstant() const { return constraint == "n" || constraint == "i"; }
};

struct Register {
  std::string name;  // in PTX
  std::string cppName;
  std::string type;
  std::optional<unsigned> count;  // of t<4>
  unsigned width = 1;             // of .v2 and .v4
  int depth = 0;                  // how many PTX blocks are open around it

  [[nodiscard]] std::string declarator() const;
};

// PTX has no notion of asm statements: a register declared in one lives on in the next, until its block closes.
// Such a register becomes a C++ variable of the block that holds the statements.
class OpenRegisters {
 public:
  // Forgets the registers whose C++ block ends before this offset in the file.
  void advanceTo(uint32_t offset);
  void closeBlocksDeeperThan(int depth);
  void add(const Register& added, uint32_t blockEnd);
  void setDepth(int depth) { depth_ = depth; }

  [[nodiscard]] const Register* find(const std::string& name) const;
  [[nodiscard]] const std::set<std::string>& cppNames() const { return cppNames_; }
  [[nodiscard]] int depth() const { return depth_; }

 private:
  void dropLast();

  std::vector<std::pair<std::string, uint32_t>> blockEnds_;  // in the order of declaration
  std::map<std::string, std::vector<Register>> byName_;
  std::set<std::string> cppNames_;
  int depth_ = 0;
};

class Registers {
 public:
  // An argument that is `bound` is evaluated into a variable first. The others are spelled out where they are used.
  Registers(const std::vector<Argument>& arguments, std::vector<bool> bound, const OpenRegisters& open);

  void openBlock();
  void closeBlock();
  void declare(const Declaration& declaration);
  void declareLabel(const std::string& name);

  [[nodiscard]] const Argument& argument(const Operand& operand) const;
  [[nodiscard]] bool isRegister(const Operand& operand) const;
  [[nodiscard]] bool isPredicate(const Operand& operand) const;
  // The elements of `{a, b}` or of a vector register; anything else is its own only element.
  [[nodiscard]] std::vector<Operand> elements(const Operand& operand) const;
  std::string read(const Operand& operand);
  std::string write(const Operand& operand);
  std::string label(const std::string& name);

  // The arguments that were spelled out in a way that does not evaluate them exactly once, or that were overwritten.
  [[nodiscard]] std::vector<bool> argumentsToBind() const;
  // What has to come before the first instruction.
  [[nodiscard]] std::vector<std::string> prologue(bool withOpenRegisters) const;
  // The registers whose block the statement has not closed.
  [[nodiscard]] std::vector<Register> stillOpen() const;
  [[nodiscard]] int depth() const { return depth_; }
  [[nodiscard]] int leastDepth() const { return leastDepth_; }

 private:
  struct Found {
    const Register* declared = nullptr;
    std::string subscript;
  };
  [[nodiscard]] const Register* findExactly(const std::string& name) const;
  [[nodiscard]] Found find(const std::string& name) const;
  [[nodiscard]] std::size_t indexOf(const Operand& operand) const;
  [[nodiscard]] std::string argumentName(std::size_t index) const { return prefix_ + std::to_string(index); }
  void add(Register added);
  std::string spellArgument(std::size_t index);

  const std::vector<Argument>* arguments_;
  const OpenRegisters* open_;
  std::string prefix_;  // of the C++ variables
  std::vector<bool> bound_;
  std::vector<bool> overwritten_;
  std::vector<unsigned> uses_;
  std::vector<Register> declared_;  // labels too
  std::vector<std::size_t> inScope_;
  std::map<std::string, std::vector<std::size_t>> byName_;
  std::set<std::string> cppNames_;
  std::set<std::string> used_;
  int depth_;
  int leastDepth_;
};

}  // namespace hipshift::ptx
