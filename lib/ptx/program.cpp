#include "ptx/program.h"

#include <algorithm>
#include <utility>

#include "ptx/dialect.h"
#include "ptx/instructions.h"
#include "ptx/lexer.h"
#include "ptx/lowering.h"
#include "ptx/parser.h"
#include "ptx/text.h"

namespace hipshift::ptx {
namespace {

// For each block, the labels that it defines, since a branch may come before its label. A block is known by the index
// of the statement after its opening brace; the statement's outermost level is 0.
std::map<std::size_t, std::vector<std::string>> labelsByBlock(const Program& program) {
  std::map<std::size_t, std::vector<std::string>> labels;
  std::vector<std::size_t> blocks = {0};
  for (std::size_t index = 0; index < program.size(); ++index) {
    const auto& node = program[index].node;
    if (const auto* label = std::get_if<Label>(&node)) labels[blocks.back()].push_back(label->name);
    if (std::holds_alternative<BlockStart>(node)) blocks.push_back(index + 1);
    if (std::holds_alternative<BlockEnd>(node)) {
      blocks.pop_back();
      if (blocks.empty()) blocks.push_back(index + 1);
    }
  }
  return labels;
}

class ProgramLowering {
 public:
  ProgramLowering(const std::vector<Argument>& arguments, const OpenRegisters& open, ProgramOptions options)
      : arguments_(&arguments), open_(&open), options_(options) {}

  LoweredProgram lower(const Program& program) {
    // A lone instruction reads all its sources before it writes, so its operands can stand in the call itself.
    const auto steps = std::ranges::count_if(program, [](const Statement& statement) {
      return std::holds_alternative<Instruction>(statement.node) || std::holds_alternative<Label>(statement.node);
    });
    const bool guarded = std::ranges::any_of(program, [](const Statement& statement) {
      const auto* instruction = std::get_if<Instruction>(&statement.node);
      return instruction != nullptr && instruction->guard;
    });
    std::vector<bool> bound(arguments_->size(), steps > 1 || guarded);
    while (true) {
      Registers registers(*arguments_, bound, *open_);
      LoweredProgram result = pass(program, registers);
      std::vector<bool> wanted = registers.argumentsToBind();
      if (wanted == bound) return result;
      bound = std::move(wanted);
    }
  }

  // The instruction at hand.
  [[nodiscard]] const std::string& mnemonic() const { return mnemonic_; }

 private:
  LoweredProgram pass(const Program& program, Registers& registers) {
    LoweredProgram result;
    auto labels = labelsByBlock(program);
    for (std::size_t index = 0; index < program.size(); ++index) {
      for (const std::string& label : labels[index]) registers.declareLabel(label);
      const auto& [node, text] = program[index];
      if (const auto* instruction = std::get_if<Instruction>(&node)) {
        result.lines.push_back(comment(text) + " " + line(*instruction, registers, result.needs));
      } else if (const auto* declaration = std::get_if<Declaration>(&node)) {
        mnemonic_ = ".reg";
        registers.declare(*declaration);
      } else if (const auto* label = std::get_if<Label>(&node)) {
        result.lines.push_back(registers.label(label->name) + ": __attribute__((unused));");
      } else if (std::holds_alternative<BlockStart>(node)) {
        registers.openBlock();
      } else {
        registers.closeBlock();
      }
    }
    result.prologue = registers.prologue(!options_.mayLeaveRegistersOpen);
    if (options_.mayLeaveRegistersOpen) result.stillOpen = registers.stillOpen();
    result.depth = registers.depth();
    result.leastDepth = registers.leastDepth();
    return result;
  }

  std::string line(const Instruction& instruction, Registers& registers, Needs& needs) {
    mnemonic_ = instruction.opcode;
    for (const std::string& modifier : instruction.modifiers) mnemonic_ += "." + modifier;
    Lowering lowering(instruction, registers, needs);
    std::string code = options_.inKernel && mnemonic_ == "exit" ? "return" : lowerInstruction(lowering);
    if (options_.shieldCommas && code.find(',') != std::string::npos) code = "(" + code + ")";
    if (!instruction.guard) return code + ";";
    if (!registers.isPredicate(*instruction.guard)) throw Refusal("its guard is not a declared predicate");
    return "if (" + lowering.read(*instruction.guard, "pred") + ") { " + code + "; }";
  }

  const std::vector<Argument>* arguments_;
  const OpenRegisters* open_;
  ProgramOptions options_;
  std::string mnemonic_;
};

// An empty statement only keeps the optimiser from seeing through its operands.
LoweredProgram lowerBarrier(const std::vector<Argument>& arguments, const OpenRegisters& open, bool clobbersMemory) {
  LoweredProgram result;
  result.depth = result.leastDepth = open.depth();
  result.needs.headers.insert("hipshift/ptx/keep.h");
  const bool tied = std::ranges::any_of(
      arguments, [](const Argument& given) { return !given.constraint.empty() && isDigit(given.constraint.front()); });
  Registers registers(arguments, std::vector<bool>(arguments.size(), tied), open);
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (arguments[index].isConstant()) continue;
    Operand operand;
    operand.kind = Operand::Kind::Argument;
    operand.argument = index;
    result.lines.push_back(call(arguments[index].isOutput ? "hide" : "keep", {}, {registers.read(operand)}) + ";");
  }
  if (clobbersMemory) result.lines.push_back(call("keepMemory", {}, {}) + ";");
  result.prologue = registers.prologue(true);
  return result;
}

}  // namespace

std::string comment(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    const char last = safe.empty() ? ' ' : safe.back();
    if ((last == '*' && c == '/') || (last == '/' && c == '*')) safe += ' ';
    if (!isSpace(c) && c != '\0') {
      safe += c;
    } else if (last != ' ') {
      safe += ' ';
    }
  }
  return "/* " + safe + (safe.ends_with(' ') ? "*/" : " */");
}

LoweredProgram notLowered(Failure failure, std::string_view text, const std::vector<Argument>& arguments) {
  std::vector<std::string> expressions;
  expressions.reserve(arguments.size());
  for (const Argument& argument : arguments) expressions.push_back(argument.expression);
  const std::vector<Lexeme> lexemes = lex(text);
  LoweredProgram result;
  result.lines.push_back(
      comment(spell(lexemes, 0, lexemes.size())) + " " +
      call("notLowered", {}, {'"' + failure.instruction + '"', "{" + join(expressions, ", ") + "}"}) + ";");
  result.failure = std::move(failure);
  return result;
}

LoweredProgram lowerProgram(std::string_view text, const std::vector<Argument>& arguments, const OpenRegisters& open,
                            ProgramOptions options) {
  ProgramLowering lowering(arguments, open, options);
  try {
    return dialectOf(text) == Dialect::Empty ? lowerBarrier(arguments, open, options.clobbersMemory)
                                             : lowering.lower(parse(text));
  } catch (const Refusal& refusal) {
    return notLowered({lowering.mnemonic().empty() ? firstMnemonic(text) : lowering.mnemonic(), refusal.what()}, text,
                      arguments);
  }
}

}  // namespace hipshift::ptx
