#include "ptx/translate.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "ptx/dialect.h"
#include "ptx/layout.h"
#include "ptx/text.h"

namespace hipshift::ptx {
namespace {

using Outcome = Translation::Outcome;

bool mayBeMacroArgument(const Token& keyword) {
  constexpr int kMostBrackets = 64;
  const Token* bracket = keyword.enclosing;
  for (int count = 0; bracket != nullptr && bracket->is("{") && count < kMostBrackets; ++count) {
    bracket = bracket->enclosing;
  }
  return keyword.directive != nullptr || bracket != nullptr;
}

bool standsAloneInBlock(const Token& keyword) {
  return keyword.directive == nullptr && keyword.previous->isOneOf(";", "{", "}") && keyword.enclosing != nullptr &&
         keyword.enclosing->is("{") && keyword.enclosing->partner != nullptr;
}

// An empty statement compiles as it is unless it asks for one of NVIDIA's kinds of register. AMD's "r" is a scalar
// register, shared by the wave, so it has to go too.
bool isNvidiaBarrier(const Reading& reading) {
  return !std::ranges::all_of(reading.arguments, &Argument::isConstant) &&
         std::ranges::all_of(reading.arguments, [](const Argument& argument) {
           return isListed(argument.constraint, "r f l h d n 0 1 2 3 4 5 6 7 8 9");
         });
}

// Tells PTX whose instruction has no modifier that we know.
bool hasNvidiaOperand(const Reading& reading) {
  return reading.text.find(';') != std::string::npos &&
         std::ranges::any_of(reading.arguments, [](const Argument& one) { return isListed(one.constraint, "l h"); });
}

// Nothing if the statement is to be lowered.
std::optional<Outcome> reasonToLeave(const std::vector<Reading>& readings) {
  bool isPtx = false;
  for (const Reading& reading : readings) {
    Dialect dialect = dialectOf(reading.text);
    if (dialect == Dialect::Other && hasNvidiaOperand(reading)) dialect = Dialect::Ptx;
    if (reading.problem) {
      isPtx = isPtx || dialect == Dialect::Ptx;
    } else if (dialect == Dialect::Other) {
      return Outcome::NotPtx;
    } else {
      isPtx = isPtx || dialect == Dialect::Ptx || isNvidiaBarrier(reading);
    }
  }
  if (isPtx) return std::nullopt;
  return readings.front().problem ? Outcome::Unknown : Outcome::NotPtx;
}

bool hasFailed(const LoweredProgram& program) { return program.failure.has_value(); }

// A reading that broke off has no full condition to go by. The last `else` covers it.
void dropIncomplete(std::vector<Reading>& readings, std::vector<LoweredProgram>& programs) {
  for (std::size_t index = readings.size(); index-- > 0;) {
    if (!readings[index].problem) continue;
    readings.erase(readings.begin() + static_cast<std::ptrdiff_t>(index));
    programs.erase(programs.begin() + static_cast<std::ptrdiff_t>(index));
  }
}

// Whether the compiler can tell the readings apart.
bool areDistinct(const std::vector<Reading>& readings) {
  std::set<std::string> conditions;
  for (const Reading& reading : readings) conditions.insert(reading.condition);
  return conditions.size() == readings.size() && (readings.size() == 1 || !conditions.contains(""));
}

void addBlock(std::string opening, const LoweredProgram& program, std::vector<std::string>& parts) {
  for (const std::string& declaration : program.prologue) opening += " " + declaration;
  parts.push_back(std::move(opening));
  for (const std::string& line : program.lines) parts.push_back("  " + line);
}

// The C++ statement without its semicolon, in parts that each deserve a line.
std::vector<std::string> statementParts(const std::vector<Reading>& readings,
                                        const std::vector<LoweredProgram>& programs, bool inBlockAlready) {
  std::vector<std::string> parts;
  const LoweredProgram& first = programs.front();
  if (readings.front().condition.empty()) {
    if (first.prologue.empty() && first.lines.empty()) return {"(void)0"};
    if (first.prologue.empty() && first.lines.size() == 1 && first.lines.front().ends_with(';')) {
      return {first.lines.front().substr(0, first.lines.front().size() - 1)};
    }
    addBlock("do {", first, parts);
    parts.emplace_back("} while (0)");
    return parts;
  }
  for (std::size_t index = 0; index < readings.size(); ++index) {
    const std::string before = index > 0 ? "} else" : inBlockAlready ? ";" : "do {";
    addBlock(before + " if constexpr (" + readings[index].condition + ") {", programs[index], parts);
  }
  parts.push_back("} else { " + qualified("notLowered(\"text that was not seen in translation\", {}); } } while (0)"));
  return parts;
}

}  // namespace

std::vector<LoweredProgram> Translator::lower(const AsmStatement& statement,
                                              const std::vector<Reading>& readings) const {
  std::vector<LoweredProgram> programs;
  for (const Reading& reading : readings) {
    const ProgramOptions options = {
        .shieldCommas = mayBeMacroArgument(*statement.keyword),
        .mayLeaveRegistersOpen = reading.condition.empty() && standsAloneInBlock(*statement.keyword),
        .clobbersMemory = reading.clobbersMemory,
        .inKernel = statement.inKernel};
    programs.push_back(
        reading.problem ? notLowered({firstMnemonic(reading.text), *reading.problem}, reading.text, reading.arguments)
                        : lowerProgram(reading.text, reading.arguments, open_, options));
  }
  return programs;
}

// Returns the declarations to put before the statement.
std::string Translator::leaveRegistersOpen(const AsmStatement& statement, const LoweredProgram& program) {
  open_.closeBlocksDeeperThan(program.leastDepth);
  open_.setDepth(program.depth);
  std::string declarations;
  for (const Register& left : program.stillOpen) {
    open_.add(left, statement.keyword->enclosing->partner->begin);
    // With an initialiser, a later `case` or label could not be jumped to.
    declarations += left.declarator() + "; " + qualified("clear(") + left.cppName + "); ";
  }
  return declarations;
}

std::vector<Replacement> Translator::edits(const AsmStatement& statement, std::vector<std::string> parts) const {
  const SourceFile& file = *surroundings_.file;
  std::vector<Replacement> edits;
  for (const AsmStatement::Run& run : statement.runs) {
    TokenSpan old = run.tokens;
    std::vector<std::string> code;
    if (&run == &statement.runs.back()) {
      code = std::exchange(parts, {});
      // Otherwise the semicolon would be left alone below any spare lines.
      if (old.last->next->is(";") && old.last->next == old.last + 1) {
        old.last = old.last->next;
        code.back() += ';';
      }
    } else if (&run == &statement.runs.front()) {
      code = {"do { constexpr int " + std::string(kBranchesName) + " = 0"};
    } else if (run.bit != 0) {
      code = {"| " + std::to_string(run.bit)};
    }
    edits.push_back({old, layOut(file, old, code)});
  }
  return edits;
}

Translation Translator::translate(const AsmStatement& statement) {
  open_.advanceTo(statement.keyword->begin);
  Translation result;
  std::vector<Reading> readings = readStatement(statement, surroundings_, Stringified::AsConstants);
  std::vector<LoweredProgram> programs = lower(statement, readings);
  if (statement.keyword->directive != nullptr && (std::ranges::any_of(programs, hasFailed) || !areDistinct(readings))) {
    readings = readStatement(statement, surroundings_, Stringified::AsText);
    programs = lower(statement, readings);
  }
  if (const auto reason = reasonToLeave(readings)) {
    result.outcome = *reason;
    if (readings.front().problem) result.failures = {{"asm", *readings.front().problem}};
    return result;
  }
  for (const LoweredProgram& program : programs) {
    if (program.failure) result.failures.push_back(*program.failure);
    result.needs.add(program.needs);
  }
  result.outcome = result.failures.empty() ? Outcome::Lowered : Outcome::PartlyLowered;
  if (result.failures.size() < programs.size()) dropIncomplete(readings, programs);
  if (!areDistinct(readings) && result.failures.empty()) {
    result.failures.push_back({firstMnemonic(readings.front().text), "its macros are defined in ways that differ"});
  }
  if (!areDistinct(readings) || std::ranges::all_of(programs, hasFailed)) {
    result.outcome = Outcome::NotLowered;
    result.needs = {};
    readings.resize(1);
    readings.front().condition = statement.runs.size() > 1 ? "true" : "";
    programs = {notLowered(result.failures.front(), readings.front().text, readings.front().arguments)};
  }

  std::vector<std::string> parts = statementParts(readings, programs, statement.runs.size() > 1);
  if (result.outcome == Outcome::Lowered && readings.front().condition.empty()) {
    parts.front().insert(0, leaveRegistersOpen(statement, programs.front()));
  }
  result.isBarrier = programs.size() == 1 && dialectOf(readings.front().text) == Dialect::Empty;
  if (statement.seenByHostCompiler && !result.isBarrier && statement.runs.size() == 1) {
    parts.front().insert(0, "HIPSHIFT_PTX(");
    parts.back() += ')';
  }
  result.edits = edits(statement, std::move(parts));
  if (result.needs.headers.empty() && !result.edits.empty()) result.needs.headers.insert("hipshift/ptx/core.h");
  return result;
}

}  // namespace hipshift::ptx
