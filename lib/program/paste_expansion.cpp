#include "program/paste_expansion.h"

#include <llvm/ADT/STLExtras.h>

namespace hipshift {
namespace {

constexpr size_t kMostTokens = 1'000'000;
constexpr size_t kDeepestExpansion = 200;
constexpr size_t kMostDefinitions = 4;

struct Piece {
  std::string text;
  const Token* origin = nullptr;
  bool pasted = false;
};
using Pieces = std::vector<Piece>;

class Expander {
 public:
  Expander(const Program& program, size_t choice, PasteResult& result)
      : program_(program), choice_(choice), result_(result) {}

  [[nodiscard]] bool hasOtherChoices() const { return hasOtherChoices_; }

  Pieces expand(Pieces input) {
    result_.exceededLimit |= (tokens_ += input.size()) > kMostTokens || depth_ > kDeepestExpansion;
    if (result_.exceededLimit) return {};
    ++depth_;
    Pieces output;
    for (size_t at = 0; at < input.size() && !result_.exceededLimit; ++at) {
      const Macro* macro = definitionOf(input[at].text);
      std::vector<Pieces> arguments;
      if (macro == nullptr || (macro->parameters && !readArguments(*macro, input, at, arguments))) {
        output.push_back(std::move(input[at]));
        continue;
      }
      Pieces body = substitute(*macro, arguments);
      active_.push_back(macro->name);
      body = expand(std::move(body));
      active_.pop_back();
      // An expansion may end in the name of a macro whose arguments follow it.
      if (!body.empty() && body.back().text != macro->name && at + 1 < input.size() && input[at + 1].text == "(") {
        input[at--] = std::move(body.back());
        body.pop_back();
      }
      llvm::append_range(output, body);
    }
    --depth_;
    return output;
  }

 private:
  const Macro* definitionOf(const std::string& name) {
    if (program_.tree().macroSites(name).empty() || llvm::is_contained(active_, name)) return nullptr;
    auto definitions = program_.macros(name);
    std::erase_if(definitions, [](const MacroDefinition& definition) { return definition.branch.isNvidiaOnly(); });
    if (definitions.empty()) return nullptr;
    hasOtherChoices_ |= definitions.size() > choice_ + 1;
    return definitions[std::min(choice_, definitions.size() - 1)].macro;
  }

  // On success, `at` is left on the closing parenthesis.
  bool readArguments(const Macro& macro, const Pieces& input, size_t& at, std::vector<Pieces>& arguments) {
    if (at + 1 >= input.size() || input[at + 1].text != "(") return false;
    arguments.emplace_back();
    int depth = 0;
    for (size_t index = at + 2; index < input.size() && ++tokens_ < kMostTokens; ++index) {
      const std::string& text = input[index].text;
      if (text == ")" && depth-- == 0) {
        at = index;
        arguments.resize(macro.parameters->size());
        return true;
      }
      depth += static_cast<int>(text == "(");
      const bool takesTheRest = macro.isVariadic && arguments.size() == macro.parameters->size();
      if (text == "," && depth == 0 && !takesTheRest) {
        arguments.emplace_back();
      } else {
        arguments.back().push_back(input[index]);
      }
    }
    return false;
  }

  Pieces substitute(const Macro& macro, const std::vector<Pieces>& arguments) {
    const SourceFile body({}, "; " + macro.body);  // a leading # must not start a directive
    Pieces output;
    bool leftIsEmpty = false;
    for (const Token& token : body.tokens().subspan(1)) {
      if (token.isOneOf("##", "#")) continue;
      Pieces pieces{{std::string(token.text)}};
      if (macro.parameters) {
        const auto parameter = std::ranges::find(*macro.parameters, token.text);
        if (parameter != macro.parameters->end()) {
          const Pieces& argument = arguments[parameter - macro.parameters->begin()];
          if (token.previous->is("#")) {
            pieces = {{"\"\""}};
          } else {
            pieces = token.previous->is("##") || token.next->is("##") ? argument : expand(argument);
          }
        }
      }
      const bool pastes = token.previous->is("##") && !leftIsEmpty && !output.empty() && output.back().text != ",";
      leftIsEmpty = pieces.empty() && !pastes;
      if (pastes && !pieces.empty()) {
        result_.operands.insert({output.back().origin, pieces.front().origin});
        output.back() = {output.back().text + pieces.front().text, nullptr, true};
        pieces.erase(pieces.begin());
        tokens_ += output.back().text.size();
      }
      tokens_ += pieces.size();
      if (tokens_ > kMostTokens) break;
      llvm::append_range(output, pieces);
    }
    return output;
  }

  const Program& program_;
  size_t choice_;
  PasteResult& result_;
  std::vector<std::string_view> active_;
  size_t tokens_ = 0;
  size_t depth_ = 0;
  bool hasOtherChoices_ = false;
};

}  // namespace

PasteResult expandPastes(TokenSpan use, const Program& program) {
  Pieces input;
  for (const Token& token : use) input.push_back({std::string(token.text), &token});
  PasteResult result;
  for (size_t choice = 0; choice < kMostDefinitions; ++choice) {
    Expander expander(program, choice, result);
    for (const Piece& piece : expander.expand(input)) {
      if (piece.pasted) result.madeNames.insert(piece.text);
      result.survivors.insert(piece.origin);
    }
    if (!expander.hasOtherChoices()) break;
  }
  result.operands.erase(nullptr);
  return result;
}

}  // namespace hipshift
