#include "program/summary.h"

#include <algorithm>

#include "mapping/mapping_table.h"
#include "program/leniencies.h"
#include "program/vector_names.h"
#include "program/wave_evidence.h"

namespace hipshift {
namespace {

Macro readMacro(TokenSpan operands) {
  Macro macro{.name = std::string(operands.first->text)};
  const Token* beforeBody = operands.first;
  if (const Token* open = macroParameters(*operands.first)) {
    macro.parameters.emplace();
    for (const Token& token : inside(*open)) {
      macro.isVariadic |= token.is("...");
      if (token.isIdentifier()) macro.parameters->emplace_back(token.text);
      if (token.is("...") && !token.previous->isIdentifier()) macro.parameters->emplace_back("__VA_ARGS__");
    }
    beforeBody = open->partner;
  }
  if (beforeBody != operands.last) macro.body = spelling({beforeBody->next, operands.last});
  return macro;
}

std::string conditionOf(const Directive& directive) {
  std::string text = spelling(directive.operands);
  switch (directive.kind) {
    case DirectiveKind::Ifdef:
    case DirectiveKind::Elifdef: return "defined " + text;
    case DirectiveKind::Ifndef:
    case DirectiveKind::Elifndef: return "!defined " + text;
    default: return text;
  }
}

bool hasIncludeGuard(const SourceFile& file) {
  const auto directives = file.directives();
  const auto opening = std::ranges::find_if(directives, &Directive::opensConditional);
  if (directives.end() - opening < 3 || directives.back().kind != DirectiveKind::Endif) return false;
  if (!file.code().empty() && (file.code().first < opening->hash || file.code().last > directives.back().hash))
    return false;
  const Directive& define = *std::next(opening);
  if (define.kind != DirectiveKind::Define || define.operands.empty() || opening->operands.empty()) return false;
  const bool negated = opening->kind == DirectiveKind::Ifndef || opening->operands.first->is("!");
  return negated && opening->operands.mentions(define.operands.first->text);
}

// By a member's initialiser, or a default constructor that is not empty.
bool initializesItself(const Scope& type) {
  if (!type.open->opensPair()) return false;
  for (const Token* token = type.open->next; token < type.open->partner && !token->isEnd(); token = token->next) {
    if (token->is(type.name->text) && !token->previous->is("~") && token->next->is("(") && token->next->next->is(")")) {
      const Token& after = *token->next->next->next;
      if (after.is(":") || (after.is("{") && !after.next->is("}"))) return true;
    }
    if (token->is("=") && !token->previous->isOneOf(")", "operator", "const", "noexcept") &&
        !TokenSpan{&statementStart(*token), token}.mentions("static", "using", "template")) {
      return true;
    }
    if (token->opensPair()) token = token->partner;
  }
  return false;
}

class Summarizer {
 public:
  Summarizer(const SourceFile& file, const MappingTable& mappings) : file_(file), outline_(file), mappings_(mappings) {}

  Summary run() {
    const Token* lastCode = nullptr;
    for (const Token& token : file_.tokens()) {
      if (token.directive == nullptr) lastCode = &token;
      if (token.directive != nullptr && token.directive->hash == &token) addDirective(*token.directive, lastCode);
      if (token.directive != nullptr && macroAround(token) == nullptr) continue;
      if (token.isIdentifier()) readIdentifier(token);
      for (size_t row = 0; row < kLeniencies.size(); ++row) {
        const unsigned bit = 1U << row;
        if ((summary_.leniencies & bit) == 0 && kLeniencies[row].mayBeNeededAt(token, outline_))
          summary_.leniencies |= bit;
      }
    }
    for (const Scope& scope : outline_.scopes()) {
      if (scope.kind == ScopeKind::Class && scope.name != nullptr && initializesItself(scope))
        add(*scope.name, NameRole::InitializingClass);
    }
    summary_.hasIncludeGuard = hasIncludeGuard(file_);
    summary_.origin = readAnnotations(file_).origin;
    return std::move(summary_);
  }

 private:
  [[nodiscard]] bool switchesPortOn(const Directive& define) const {
    return file_.lineText(file_.position(define.hash->begin).line).ends_with(kPortSwitchComment);
  }

  void addDirective(const Directive& directive, const Token* lastCode) {
    DirectiveSummary& added = summary_.directives.emplace_back(directive.kind, directive.hash->begin);
    const auto addItem = [&](auto& items, auto item) {
      added.item = static_cast<uint32_t>(items.size());
      items.push_back(std::move(item));
    };
    if (directive.hasCondition() || directive.kind == DirectiveKind::Undef) {
      addItem(summary_.conditions, conditionOf(directive));
    } else if (directive.kind == DirectiveKind::Define && switchesPortOn(directive)) {
      added.kind = DirectiveKind::Other;
    } else if (directive.kind == DirectiveKind::Define && !directive.operands.empty()) {
      addItem(summary_.macros, readMacro(directive.operands));
    } else if (directive.kind == DirectiveKind::Define || directive.kind == DirectiveKind::Include) {
      if (auto include = directive.operands.empty() ? std::nullopt : includeNamedBy(*directive.operands.first)) {
        include->isNested = lastCode != nullptr && (lastCode->enclosing != nullptr || lastCode->is("{"));
        addItem(summary_.includes, std::move(*include));
      } else {
        added.kind = DirectiveKind::Other;
      }
    }
  }

  void add(const Token& name, NameRole role, std::string detail = {}) {
    summary_.names.push_back({std::string(name.text), role, name.begin, std::move(detail)});
  }

  static std::string textUpToSemicolon(const Token& first) {
    constexpr int kLongest = 64;
    const Token* last = &first;
    for (int steps = 0; !last->next->isOneOf(";", ",", "}"); ++steps, last = last->next) {
      if (steps == kLongest || last->isEnd()) return {};
    }
    return spelling({&first, last});
  }

  void readIdentifier(const Token& token) {
    summary_.hasDeviceCode |=
        token.isOneOf("__global__", "__device__", "threadIdx", "__shared__") || token.next->is("<<<");
    if (showsWholeWaves(token)) summary_.waveEvidence.push_back({token.begin, std::string(token.text)});
    if (token.is("namespace")) readNamespace(token);
    if (token.is("using")) readUsing(token);
    if (token.is("__device__")) readDeviceFunction(token);
    if (token.is("template") && token.next->is("<")) readTemplate(token);
    if (token.isOneOf("const", "constexpr")) readConstant(token);
    summary_.namesVector = summary_.namesVector || mayNameVector(token);
    summary_.definesVector = summary_.definesVector || definesVectorName(token);

    const bool mayBeCudas = mappings_.mentions(token.text) || mappings_.libraryByPrefix(token.text) != nullptr;
    const bool mayBeMember = token.enclosing != nullptr && token.enclosing->is("{") &&
                             token.next->isOneOf("=", ";", "(", "{", ":", ",", "}") && isTypeBody(*token.enclosing);
    summary_.namesCuda |= mayBeCudas && mappings_.libraryByPrefix(token.text) != nullptr && mappings_.has(token.text);
    if (!mayBeCudas && !mayBeMember) return;
    const auto declaration = declarationAt(token, outline_);
    if (!declaration) return;
    if (mayBeCudas) {
      const bool repeats = declaration->home == Home::Global && declaration->mayRepeat;
      add(token, repeats ? NameRole::Redeclared : static_cast<NameRole>(declaration->home),
          declaration->home == Home::Namespace ? namespaceAround(outline_.around(token)) : "");
    }
    if (declaration->home != Home::Member) return;
    if (declaration->kind == DeclarationKind::Type) {
      add(token, NameRole::MemberType);
    } else if (outline_.around(token).kind == ScopeKind::Enum ||
               TokenSpan{&statementStart(token), &token}.mentions("static")) {
      add(token, NameRole::MemberValue);
    }
  }

  bool isTypeBody(const Token& brace) {
    if (&brace != lastBrace_) {
      lastBrace_ = &brace;
      const ScopeKind kind = outline_.openedBy(brace).kind;
      lastBraceIsTypeBody_ = kind == ScopeKind::Class || kind == ScopeKind::Enum;
    }
    return lastBraceIsTypeBody_;
  }

  static std::string path(const Token& first) {
    std::string text = textUpToSemicolon(first.is("::") ? *first.next : first);
    std::erase(text, ' ');
    return text;
  }

  void readDeviceFunction(const Token& keyword) {
    for (const Token* name = keyword.next; !name->isEnd() && !name->isOneOf(";", "{", "="); name = name->next) {
      const auto head = name->isIdentifier() && name->next->is("(") ? functionHeadAt(*name, outline_) : std::nullopt;
      if (!head) continue;
      const std::string spaces = head->specifiers.mentions("__host__") ? "__host__ __device__ " : "__device__ ";
      if (!head->hasBody || name->previous->is("::"))
        add(*name, NameRole::DeviceFunction, deviceFunctionKey(*head, false) + spaces);
      if (head->isTemplate) add(*name, NameRole::DeviceFunction, deviceFunctionKey(*head, true) + spaces);
      return;
    }
  }

  void readUsing(const Token& keyword) {
    const Token* name = keyword.next->is("::") ? keyword.next->next : keyword.next;
    if (!name->next->is("::")) return;
    while (name->next->is("::")) name = name->next->next;
    if (name->next->is(";")) add(*name, NameRole::Alias, path(*keyword.next));
  }

  void readNamespace(const Token& keyword) {
    if (keyword.previous->is("using")) {
      summary_.names.push_back(
          {std::string(kUsedNamespaces), NameRole::UsedNamespace, keyword.begin, path(*keyword.next)});
    } else if (keyword.next->next->is("=")) {
      add(*keyword.next, NameRole::Alias, path(*keyword.next->next->next));
    }
  }

  void readTemplate(const Token& keyword) {
    const Scope& scope = outline_.around(keyword);
    const Token* close = scope.kind <= ScopeKind::Class ? closingAngle(*keyword.next) : nullptr;
    if (close == nullptr) return;
    for (const Token* token = close->next; !token->isEnd() && !token->isOneOf(";", "{"); token = token->next) {
      if (!token->isIdentifier() || !token->next->isOneOf("(", "=", "{", ":", ";") || !declarationAt(*token, outline_))
        continue;
      if (scope.kind == ScopeKind::Class) return add(*token, NameRole::Template);
      const auto head = functionHeadAt(*token, outline_);
      if (!head) continue;
      if (head->isTemplate && !head->hasBody && !head->specifiers.mentions("static"))
        add(*token, NameRole::ExternalTemplate, deviceFunctionKey(*head, false));
      return;
    }
  }

  void readConstant(const Token& keyword) {
    const Token* name = &keyword;
    while (name->next->isIdentifier()) name = name->next;
    if (!name->next->is("=") || keyword.directive != nullptr || !outline_.around(keyword).isNamespaceLevel()) return;
    if (std::string value = textUpToSemicolon(*name->next->next); !value.empty())
      add(*name, NameRole::Constant, std::move(value));
  }

  const SourceFile& file_;
  const Outline outline_;
  const MappingTable& mappings_;
  Summary summary_;
  const Token* lastBrace_ = nullptr;
  bool lastBraceIsTypeBody_ = false;
};

}  // namespace

std::optional<Include> includeNamedBy(const Token& name) {
  const bool angled = name.kind == TokenKind::HeaderName;
  if ((!angled && !name.text.starts_with('"')) || name.text.size() < 3) return std::nullopt;
  std::string path(name.text.substr(1, name.text.size() - 2));
  std::ranges::replace(path, '\\', '/');
  const auto repeated = std::ranges::unique(path, [](char left, char right) { return left == '/' && right == '/'; });
  path.erase(repeated.begin(), repeated.end());
  return Include{.path = std::move(path), .isAngled = angled};
}

std::string deviceFunctionKey(const FunctionHead& head, bool asTemplate) {
  const size_t count = splitAtCommas(inside(*head.parameters)).size();
  const bool isConst = head.parameters->partner->next->is("const");
  return std::string(head.owner) + '(' + (asTemplate ? std::to_string(count) : parameterTypes(*head.parameters)) +
         (isConst ? ") const:" : "):");
}

Summary summarize(const SourceFile& file, const MappingTable& mappings) { return Summarizer(file, mappings).run(); }

}  // namespace hipshift
