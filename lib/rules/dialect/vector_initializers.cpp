// CUDA's vector types are aggregates and HIP's are classes. So `float4 sum = {0}` does not compile as HIP, and
// `float4 unit{1.f}` sets all four elements where CUDA sets the first. This rule spells out the missing elements.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "program/expression.h"
#include "program/vector_aliases.h"
#include "rules/rules.h"
#include "syntax/declarators.h"

namespace hipshift {
namespace {

constexpr std::string_view kElementNames = "xyzw";

bool isBraced(TokenSpan value) { return value.first->is("{") && value.first->partner == value.last; }

bool isLiteral(TokenSpan value) {
  const Token* number = value.first->isOneOf("-", "+") ? value.first->next : value.first;
  return number == value.last && number->kind == TokenKind::Number;
}

bool holdsOnlyZeros(const Token& open) {
  return std::ranges::all_of(inside(open), [](const Token& token) {
    return token.isOneOf("{", "}", ",") ||
           (token.kind == TokenKind::Number && token.text.find_first_not_of("0.fFuUlL") == std::string_view::npos);
  });
}

std::vector<TokenSpan> elementsOf(const Token& open) {
  std::vector<TokenSpan> elements = splitAtCommas(inside(open));
  std::erase_if(elements, [](TokenSpan element) { return element.empty(); });
  return elements;
}

std::string zeros(size_t count) {
  std::string text;
  for (size_t index = 0; index < count; ++index) text += ", 0";
  return text;
}

class VectorInitializers {
 public:
  explicit VectorInitializers(RuleContext& context) : context_(context) {}

  void run() {
    for (const Token& token : context_.file().tokens()) {
      if (!token.isIdentifier()) continue;
      noteName(token);
      const size_t lanes = lanesOf(token);
      if (lanes != 0 && context_.isCudaCode(token)) visitType({&token, lanes});
      if (lanes != 0 || holders_.contains(token.text)) noteHolder(token);
      if (holders_.contains(token.text) && context_.isCudaCode(token)) visitHolder(token);
    }
  }

 private:
  struct Vector {
    const Token* name;
    size_t lanes;
  };

  [[nodiscard]] size_t lanesOf(const Token& type) const {
    if (type.previous->isOneOf(".", "->", "struct", "public")) return 0;
    if (type.previous->is("::") && (!isVectorType(type) || typeEndingAt(type).first != type.previous)) return 0;
    if (const auto alias = aliases_.find(type.text); alias != aliases_.end()) return alias->second;
    if (isComplexType(type)) return context_.program().mayDeclare(type.text) ? 0 : 2;
    const int lanes = lanesOfType(type);
    if (lanes < 2) return 0;
    // The pairs of 16-bit floats need a header. They are classes in CUDA too.
    const Entry* entry = context_.mappings().find(type.text, context_.situationAt(type));
    return entry == nullptr || !entry->include.empty() || context_.program().mayDeclare(type.text) ? 0 : lanes;
  }

  // An alias holds until its name is given another meaning.
  void noteName(const Token& token) {
    if (token.is("using") && token.next->next->is("=")) {
      const Token& type = *token.next->next->next;
      aliases_[token.next->text] = type.next->is(";") ? lanesOf(type) : 0;
    } else if (token.next->is(";") && statementStart(token).is("typedef")) {
      aliases_[token.text] = token.previous->previous->is("typedef") ? lanesOf(*token.previous) : 0;
    } else if (token.previous->isOneOf("typename", "class", "struct") && aliases_.contains(token.text)) {
      aliases_[token.text] = 0;
    }
  }

  // An aggregate whose first member is a vector hands the 0 of `= {0}` on to it.
  void noteHolder(const Token& memberType) {
    const Token& open = *memberType.previous;
    if (!open.is("{") || !open.opensPair() || memberType.next->is("*")) return;
    const Scope& type = context_.outline().openedBy(open);
    if (type.kind != ScopeKind::Class) return;
    const Token& name = type.name != nullptr ? *type.name : *open.partner->next;
    const auto isConstructor = [&](const Token& token) { return token.is(name.text) && token.next->is("("); };
    if (std::ranges::none_of(inside(open), isConstructor)) holders_.insert(name.text);
  }

  void visitHolder(const Token& type) {
    const Token* open = initializerAfter(type);
    if (open == nullptr || type.previous->isOneOf("struct", "class", "union") || !holdsOnlyZeros(*open)) return;
    if (!type.next->next->is("[") || !type.next->next->next->is("]")) clear(*open);
  }

  void visitType(Vector vector) {
    const TokenSpan type{vector.name->previous->is("::") ? vector.name->previous : vector.name, vector.name};
    const Token* open = bracesOfTemporary(type);
    if (open != nullptr && context_.outline().openedBy(*open).kind != ScopeKind::Class) initialize(vector, *open, 0);
    for (const Declarator& object : objectsDeclaredWith(type)) {
      if (object.braces == nullptr) continue;
      const bool isSizedArray = object.rank > 0 && !object.name->next->next->is("]");
      if (isSizedArray && holdsOnlyZeros(*object.braces)) {
        clear(*object.braces);
      } else {
        initialize(vector, *object.braces, object.rank);
      }
    }
  }

  static bool isPlainList(const Token& open) {
    return open.opensPair() && std::ranges::none_of(TokenSpan{&open, open.partner->previous}, [](const Token& token) {
             return token.is(";") || token.next != &token + 1;  // a block, or a directive within
           });
  }

  void clear(const Token& open) {
    context_.keep(open);
    if (isPlainList(open) && !inside(open).empty()) context_.replace(inside(open), "");
  }

  void initialize(Vector vector, const Token& open, size_t rank) {
    if (!isPlainList(open)) return;
    context_.keep(open);
    const std::vector<TokenSpan> elements = elementsOf(open);
    if (elements.empty()) return;
    if (rank == 0) {
      initializeOne(vector, open, elements);
    } else if (rank == 1 && std::ranges::all_of(elements, isLiteral)) {
      addBraces(vector, elements);
    } else {
      for (const TokenSpan element : elements) {
        if (isBraced(element)) initialize(vector, *element.first, rank - 1);
      }
    }
  }

  void initializeOne(Vector vector, const Token& open, const std::vector<TokenSpan>& elements) {
    const Token& last = *elements.back().last;
    if (elements.front().first->is(".")) {
      removeDesignators(vector, elements);
    } else if (elements.size() >= vector.lanes || isBraced(elements.front()) || open.next->is("hipshift")) {
      return;
    } else if (std::ranges::all_of(elements, isLiteral)) {
      context_.insertAfter(last, zeros(vector.lanes - elements.size()));
    } else {
      // Only the compiler knows whether a name is a number, a whole vector or a macro for several numbers.
      context_.insertAfter(open,
                           fmt::format("hipshift::zeroFilled<{}>(", context_.rewritten({vector.name, vector.name})));
      context_.insertAfter(last, ")");
      context_.need(open, "hipshift/types/vector_types.h");
    }
  }

  // {.x = 1, .z = 3}
  void removeDesignators(Vector vector, const std::vector<TokenSpan>& elements) {
    size_t next = 0;
    for (const TokenSpan element : elements) {
      const Token& name = *element.first->next;
      const size_t lane = name.text.size() == 1 ? kElementNames.find(name.text, next) : vector.lanes;
      if (!element.first->is(".") || !name.next->is("=") || lane >= vector.lanes) return;
      context_.replace({element.first, name.next},
                       fmt::format("{}/*{}=*/", lane > next ? zeros(lane - next).substr(2) + ", " : "", name.text));
      next = lane + 1;
    }
    if (next < vector.lanes) context_.insertAfter(*elements.back().last, zeros(vector.lanes - next));
  }

  // float2 points[] = {1, 2, 3, 4}
  void addBraces(Vector vector, const std::vector<TokenSpan>& numbers) {
    for (size_t first = 0; first < numbers.size(); first += vector.lanes) {
      const size_t count = std::min(vector.lanes, numbers.size() - first);
      context_.insertBefore(*numbers[first].first, "{");
      context_.insertAfter(*numbers[first + count - 1].last, zeros(vector.lanes - count) + "}");
    }
  }

  RuleContext& context_;
  std::map<std::string_view, size_t> aliases_;
  std::set<std::string_view> holders_;
};

}  // namespace

void completeVectorInitializers(RuleContext& context) { VectorInitializers(context).run(); }

}  // namespace hipshift
