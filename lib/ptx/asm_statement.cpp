#include "ptx/asm_statement.h"

#include <algorithm>
#include <set>
#include <utility>

#include "ptx/asm_operands.h"
#include "ptx/macros.h"
#include "ptx/string_literal.h"
#include "ptx/text.h"

namespace hipshift::ptx {
namespace {

constexpr std::size_t kMostReadings = 256;
constexpr std::size_t kMostAttempts = 2048;
constexpr unsigned kLastBit = 1U << 30U;

class RunFinder {
 public:
  explicit RunFinder(AsmStatement& statement) : statement_(&statement) {}

  bool find() {
    start(*statement_->keyword);
    for (const Token* token = statement_->keyword; token != statement_->open->partner; token = token->next) {
      bool interrupted = false;
      for (const Token* skipped = token + 1; skipped < token->next; ++skipped) {
        if (skipped->directive == nullptr || skipped != skipped->directive->hash) continue;
        if (token < statement_->open || !follow(*skipped->directive)) return false;
        interrupted = true;
      }
      if (interrupted) start(*token->next);
      statement_->runs.back().tokens.last = token->next;
    }
    return branches_.empty() && nextBit_ <= kLastBit;
  }

 private:
  void start(const Token& first) {
    statement_->runs.push_back({{&first, &first}, branches_, branches_.empty() ? 0 : nextBit_});
    if (!branches_.empty() && nextBit_ <= kLastBit) nextBit_ *= 2;
  }

  bool follow(const Directive& directive) {
    constexpr std::size_t kMostNesting = 16;
    if (directive.opensConditional()) {
      branches_.emplace_back(&directive, 0);
      // Without an #else, taking no branch is a possibility too.
      statement_->branchCounts[&directive] = 2;
      return branches_.size() <= kMostNesting;
    }
    if (!directive.continuesConditional() && directive.kind != DirectiveKind::Endif) {
      return directive.kind != DirectiveKind::Include;
    }
    if (branches_.empty()) return false;
    if (directive.kind == DirectiveKind::Endif) {
      branches_.pop_back();
    } else {
      ++branches_.back().second;
      if (directive.kind != DirectiveKind::Else) ++statement_->branchCounts[branches_.back().first];
    }
    return true;
  }

  AsmStatement* statement_;
  std::vector<std::pair<const Directive*, std::size_t>> branches_;
  unsigned nextBit_ = 1;
};

// The text, the outputs, the inputs and the clobbers.
std::vector<MacroTokens> splitSections(const MacroTokens& tokens) {
  std::vector<MacroTokens> sections(1);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].text == ":" || tokens[at].text == "::") {
      sections.resize(sections.size() + tokens[at].text.size());
      continue;
    }
    const std::size_t last = tokens[at].text == "(" ? std::min(closingBracket(tokens, at), tokens.size() - 1) : at;
    for (; at < last; ++at) sections.back().push_back(tokens[at]);
    sections.back().push_back(tokens[at]);
  }
  sections.resize(std::max<std::size_t>(sections.size(), 4));
  return sections;
}

bool isInteger(const MacroTokens& tokens) {
  if (tokens.size() != (!tokens.empty() && tokens.front().text == "-" ? 2 : 1)) return false;
  const std::string& digits = tokens.back().text;
  return digits.starts_with("0x") || std::ranges::all_of(digits, isDigit);
}

// One way to read a statement, given by the Chooser's answers.
class Reader {
 public:
  Reader(const AsmStatement& statement, const Surroundings& surroundings, Chooser& chooser, Stringified stringified)
      : statement_(&statement),
        surroundings_(&surroundings),
        chooser_(&chooser),
        expander_(surroundings, chooser),
        stringified_(stringified) {
    const Directive* const directive = statement.keyword->directive;
    if (directive != nullptr && directive->kind == DirectiveKind::Define) macro_.emplace(*directive);
  }

  Reading read() {
    const std::vector<MacroTokens> sections = splitSections(chooseTokens());
    reading_.clobbersMemory = !sections[3].empty();
    AsmOperands operands(*surroundings_, macro_ ? &*macro_ : nullptr);
    try {
      operands.read(sections[1], true);
      operands.read(sections[2], false);
    } catch (const Refusal& refusal) {
      reading_.problem = refusal.what();
    }
    reading_.arguments = operands.arguments();
    readText(sections[0]);
    reading_.text = operands.numberNamedOperands(reading_.text);
    reading_.condition = join(conditions_, " && ");
    return std::move(reading_);
  }

 private:
  MacroTokens chooseTokens() {
    MacroTokens tokens;
    unsigned bits = 0;
    for (const AsmStatement::Run& run : statement_->runs) {
      if (!std::ranges::all_of(run.branches, [&](const auto& branch) {
            return chooser_->choose(branch.first, statement_->branchCounts.at(branch.first)) == branch.second;
          })) {
        continue;
      }
      bits |= run.bit;
      for (const Token& token : run.tokens) {
        if (&token > statement_->open && &token < statement_->open->partner) tokens.push_back(macroToken(token));
      }
    }
    if (statement_->runs.size() > 1) conditions_.push_back(std::string(kBranchesName) + " == " + std::to_string(bits));
    return tokens;
  }

  void readText(const MacroTokens& tokens) {
    for (std::size_t at = 0; at < tokens.size();) {
      MacroTokens piece;
      for (std::size_t end = at; at < tokens.size() && (at < end || tokens[at].kind != TokenKind::String); ++at) {
        if (at >= end && tokens[at].text == "(") end = closingBracket(tokens, at);
        piece.push_back(tokens[at]);
      }
      try {
        reading_.text += piece.empty() ? stringValue(tokens[at++].text) : expandPiece(piece);
      } catch (const Refusal& refusal) {
        reading_.problem = reading_.problem.value_or(refusal.what());
      }
    }
  }

  // The text that a run of macros and parameters gives.
  std::string expandPiece(const MacroTokens& piece) {
    const std::size_t arguments = reading_.arguments.size();
    const auto argumentFor = [this](std::size_t parameter) { return argument(parameter); };
    std::string text;
    for (const MacroToken& token :
         expander_.expand(macro_ ? expander_.substitute(*macro_, piece, argumentFor) : piece)) {
      if (token.kind != TokenKind::String) {
        throw Refusal("its text depends on `" + token.text + "`, which is neither a string nor a macro of this tree");
      }
      text += stringValue(token.text);
    }
    // The check also covers a macro that the compiler's command line defines differently.
    if (arguments == reading_.arguments.size()) {
      conditions_.push_back(qualified("sameText(\"\" ") + spell(piece) + ", " + stringLiteral(text) + ")");
    }
    return text;
  }

  MacroTokens argument(std::size_t parameter) {
    const Directive& definition = *statement_->keyword->directive;
    const Define macro(definition);
    const std::string name(macro.parameters[parameter]);
    if (stringified_ == Stringified::AsText) {
      if (auto chosen = expander_.chooseArgument(definition, parameter)) return std::move(*chosen);
      throw Refusal("its text depends on the parameter `" + name + "` of a macro that this program never uses");
    }
    if (!std::ranges::all_of(surroundings_->uses(macro.name),
                             [&](const Token* use) { return isInteger(argumentsAt(*use, macro)[parameter]); })) {
      throw Refusal("`" + name + "` is not always a number");
    }
    reading_.arguments.push_back({"n", name});
    return {{"%" + std::to_string(reading_.arguments.size() - 1) + " ", TokenKind::Number}};
  }

  const AsmStatement* statement_;
  const Surroundings* surroundings_;
  Chooser* chooser_;
  Expander expander_;
  Stringified stringified_;
  std::optional<Define> macro_;  // whose body holds the statement
  std::vector<std::string> conditions_;
  Reading reading_;
};

Reading unreadable(const AsmStatement& statement, std::string problem) {
  Reading reading;
  for (const Token& token : inside(*statement.open)) {
    if (token.kind == TokenKind::String) reading.text += stringValue(token.text);
  }
  reading.problem = std::move(problem);
  return reading;
}

}  // namespace

bool isAsmKeyword(std::string_view word) { return word == "asm" || word == "__asm__" || word == "__asm"; }

std::optional<AsmStatement> asmStatementAt(const Token& keyword) {
  AsmStatement statement;
  statement.keyword = &keyword;
  statement.open = keyword.next;
  // Qualifiers, and macros for them.
  constexpr int kMostQualifiers = 3;
  for (int count = 0; count < kMostQualifiers && statement.open->isIdentifier(); ++count) {
    statement.open = statement.open->next;
  }
  if (!statement.open->is("(") || !statement.open->opensPair()) return std::nullopt;
  if (!RunFinder(statement).find()) statement.runs.clear();
  return statement;
}

std::vector<Reading> readStatement(const AsmStatement& statement, const Surroundings& surroundings,
                                   Stringified stringified) {
  if (statement.runs.empty())
    return {unreadable(statement, "an #if begins inside it and ends outside, or the reverse")};
  std::vector<Reading> readings;
  std::set<std::string> seen;
  Chooser chooser;
  std::size_t attempts = 0;
  do {
    Reading reading = Reader(statement, surroundings, chooser, stringified).read();
    if (seen.insert(reading.condition + '\n' + reading.text).second) readings.push_back(std::move(reading));
    if (++attempts > kMostAttempts || readings.size() > kMostReadings) {
      readings.resize(1);
      readings.front().condition.clear();
      readings.front().problem = "macros can assemble its text in too many ways";
      break;
    }
  } while (chooser.advance());
  return readings;
}

}  // namespace hipshift::ptx
