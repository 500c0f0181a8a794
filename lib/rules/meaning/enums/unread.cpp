// The tokens around a member often show whether a member or a number is wanted. Where they do not, the output leaves
// that to the real compiler, which has the absent header.
#include "rules/meaning/enums/unread.h"

#include <fmt/core.h>

#include "ast/toolkit_names.h"
#include "rules/meaning/enums/spelt_members.h"

namespace hipshift {
namespace {

namespace tok = clang::tok;

enum class Wanted : uint8_t { Member, Number, Unknown };

struct Span {
  size_t first = 0;
  size_t last = 0;
};

class UnreadMembers {
 public:
  UnreadMembers(Unit& unit, const EnumValues& values, EnumEdits& edits, const std::vector<ParsedToken>& tokens)
      : unit_(unit), values_(values), edits_(edits), tokens_(tokens), spelt_(unit, values, tokens) {}

  std::vector<UnreadArgument> convertAll() {
    if (spelt_.all().empty() && spelt_.types().empty()) return {};
    for (const clang::Stmt* statement : unit_.statementsOutsideFunctions()) noteRead(*statement);
    for (const Function& function : unit_.functions()) {
      for (const clang::Stmt* statement : function.statements) noteRead(*statement);
    }
    for (const SpeltMember& member : spelt_.all()) {
      if (member.keepsNumber || !isUnread(member)) continue;
      member.isMany ? checkWhole(member) : convert(member);
    }
    for (const auto& [name, type] : spelt_.types()) {
      if (&tokens_ != &unit_.log().tokens || !hasWholeText(name)) continue;
      checkTemplateArgument(name, *type);
      if (!casts_.contains(tokens_[name].location)) convertCast(name, *type);
    }
    return arguments_;
  }

 private:
  using Range = std::pair<clang::SourceLocation, clang::SourceLocation>;

  [[nodiscard]] bool isUnknown(const clang::Stmt* part) const {
    const auto* value = llvm::dyn_cast_or_null<clang::Expr>(part);
    const auto* lookup = llvm::dyn_cast_or_null<clang::UnresolvedLookupExpr>(part);
    if (lookup != nullptr) return lookup->getNumDecls() == 0;
    return value != nullptr && value->containsErrors() && values_.of(*value) == nullptr;
  }

  void noteRead(const clang::Stmt& statement) {
    // What names a declaration that could not be read has no parts.
    if (llvm::isa<clang::RecoveryExpr>(statement) && statement.children().empty()) return;
    read_.insert({statement.getBeginLoc(), statement.getEndLoc()});
    if (const auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(&statement))
      casts_.insert(cast->getTypeInfoAsWritten()->getTypeLoc().getEndLoc());
    const auto* choice = llvm::dyn_cast<clang::SwitchStmt>(&statement);
    if (choice != nullptr && isUnknown(choice->getCond()) && !switchesOnMember(*choice)) {
      for (const auto* label = choice->getSwitchCaseList(); label != nullptr; label = label->getNextSwitchCase()) {
        if (const auto* one = llvm::dyn_cast<clang::CaseStmt>(label)) noteGivenAway(*one->getLHS());
      }
    }
    if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement)) {
      for (const auto* variable : llvm::map_range(declarations->decls(), llvm::DynCastTo<clang::VarDecl>)) {
        if (variable != nullptr && variable->isInvalidDecl() && variable->hasInit())
          noteGivenAway(*variable->getInit());
      }
    }
    // An instantiation drops this if the class has a base that could not be read.
    if (const auto* made = llvm::dyn_cast<clang::CXXUnresolvedConstructExpr>(&statement);
        made != nullptr && made->getNumArgs() > 1)
      notePartsGivenAway(*made);
    if (!llvm::isa<clang::CallExpr, clang::RecoveryExpr, clang::BinaryOperator>(statement) ||
        !sidesOf(llvm::cast<clang::Expr>(statement)).empty())
      return;
    // Much that is valid C is an error to the parse, and is understood all the same.
    const bool isLost = llvm::isa<clang::RecoveryExpr>(statement) && !unit_.isC();
    if (isLost || llvm::any_of(statement.children(), [&](const clang::Stmt* part) { return isUnknown(part); }))
      notePartsGivenAway(statement);
  }

  void notePartsGivenAway(const clang::Stmt& whole) {
    for (const auto* part : llvm::map_range(whole.children(), llvm::DynCastIfPresentTo<clang::Expr>)) {
      if (part != nullptr) noteGivenAway(*part);
    }
  }

  // Clang cannot switch on the stand-in that C's enumerations have.
  [[nodiscard]] bool switchesOnMember(const clang::SwitchStmt& choice) const {
    const auto* lost = llvm::dyn_cast<clang::RecoveryExpr>(choice.getCond()->IgnoreImplicit());
    return lost != nullptr && lost->subExpressions().size() == 1 &&
           values_.of(*lost->subExpressions().front()) != nullptr;
  }

  void noteGivenAway(const clang::Expr& value) {
    if (llvm::isa<clang::InitListExpr, clang::ParenListExpr>(value) && !unit_.isC()) return notePartsGivenAway(value);
    if (edits_.isMadeNumber(value) || (unit_.isC() && values_.of(value) == nullptr)) return;
    for (const clang::Expr* side : sidesOf(value)) noteGivenAway(*side);
    givenAway_.insert({plainOf(value).getBeginLoc(), plainOf(value).getEndLoc()});
  }

  // Not in a file whose functions the parse skips, nor in the prelude's macros.
  [[nodiscard]] bool hasWholeText(size_t at) const {
    const clang::SourceLocation token = tokens_[at].location;
    const auto place = unit_.placeOfUse(token);
    return place && unit_.placeOf(token) && unit_.readsAllOf(place->file) && unit_.speaksFor(token);
  }

  [[nodiscard]] bool isUnread(const SpeltMember& member) const {
    const Range range{tokens_[member.first].location, tokens_[member.last].location};
    return (!read_.contains(range) || givenAway_.contains(range)) && (member.isOfTemplate || hasWholeText(member.last));
  }

  void convert(const SpeltMember& member) {
    const Span own{member.first, member.last};
    const Span value = withChoice(withParentheses(own));
    if (spelt_.is(value.first - 1, tok::kw_case)) return convertLabel(value, *member.type);
    const Wanted wanted = wantedOf(withParentheses(value), member);
    if (wanted == Wanted::Member) return;
    // One side of a choice may be a number already.
    const bool isBesideNumber =
        spelt_.is(value.last, tok::numeric_constant) ||
        (spelt_.is(own.first - 1, tok::colon) && spelt_.is(own.first - 2, tok::numeric_constant));
    if (wanted == Wanted::Number || isBesideNumber)
      return wrap(isBesideNumber ? own : bare(value), "HIPSHIFT_CUDA_NUMBER", *member.type);
    // Only a macro takes arguments where a declaration ends, and it may want the name of a field.
    const size_t afterCall = spelt_.partnerOf(spelt_.bracketAround(own.first)) + 1;
    const bool isNameInMacro = spelt_.is(afterCall - 1, tok::r_paren) &&
                               !spelt_.is(spelt_.bracketAround(afterCall - 1), tok::l_paren, tok::l_brace) &&
                               !spelt_.is(afterCall, tok::semi, tok::comma, tok::l_brace, tok::period);
    if (unit_.isC() || isNameInMacro) return refuse(own.first, *member.type);
    wrap(bare(value), "HIPSHIFT_MEMBER_OR_NUMBER", *member.type);
  }

  // Neither the user's nor a library whose ways with members are known.
  [[nodiscard]] bool isForeign(size_t name) const {
    const llvm::StringRef outermost = spelt_.nameAt(spelt_.startOfPostfix(name));
    return spelt_.is(name - 1, tok::coloncolon) && spelt_.declarationsOf(name).empty() && !outermost.empty() &&
           !llvm::is_contained({"std", "cuda", "thrust", "hipshift", "c10", "at", "torch", "pybind11"}, outermost) &&
           llvm::none_of(spelt_.declarationsOf(spelt_.startOfPostfix(name)), llvm::IsaPred<clang::NamespaceAliasDecl>);
  }

  // No conversion reaches the elements that such a function reads.
  void checkWhole(const SpeltMember& many) {
    const size_t open = spelt_.bracketAround(many.first);
    if (spelt_.is(many.first - 1, tok::l_paren, tok::comma) && spelt_.is(many.last + 1, tok::r_paren, tok::comma) &&
        spelt_.is(open, tok::l_paren) && isForeign(open - 1))
      refuse(many.first, *many.type);
  }

  // Nor the values inside such a template.
  void checkTemplateArgument(size_t name, const RenumberedEnum& type) {
    if (!spelt_.is(name - 1, tok::less, tok::comma) ||
        !spelt_.is(name + 1, tok::greater, tok::greatergreater, tok::comma))
      return;
    size_t open = name - 1;
    for (int depth = 0; depth > 0 || !spelt_.is(open, tok::less); --open) {
      if (open == 0 || open == spelt_.bracketAround(name) || spelt_.is(open, tok::semi)) return;
      depth += static_cast<int>(spelt_.is(open, tok::greater)) - static_cast<int>(spelt_.is(open, tok::less));
    }
    if (isForeign(open - 1)) refuse(name, type);
  }

  // Both become numbers, which is right whatever type the condition has.
  void convertLabel(Span label, const RenumberedEnum& type) {
    for (size_t brace = spelt_.bracketAround(label.first); spelt_.is(brace, tok::l_brace);
         brace = spelt_.bracketAround(brace)) {
      const size_t open = spelt_.partnerOf(brace - 1);
      if (!spelt_.is(open - 1, tok::kw_switch)) continue;
      wrap(label, "HIPSHIFT_CUDA_NUMBER", type);
      return wrap({open + 1, brace - 2}, "HIPSHIFT_CUDA_NUMBER", type);
    }
    refuse(label.first, type);
  }

  // `(Enum)number`, `static_cast<Enum>(number)` and `Enum(number)`.
  void convertCast(size_t name, const RenumberedEnum& type) {
    Span number{name + 2, name + 2};
    if (spelt_.is(name - 1, tok::l_paren) && spelt_.is(name + 1, tok::r_paren)) {
      if (spelt_.is(name - 2, tok::identifier, tok::kw_sizeof, tok::kw_alignof, tok::kw_typeid, tok::greater) ||
          !spelt_.is(number.first, tok::identifier, tok::numeric_constant, tok::l_paren, tok::star, tok::minus,
                     tok::kw_this, tok::coloncolon))
        return;
      number.last = endOfOperand(number.first);
    } else {
      const size_t open = spelt_.is(name - 2, tok::kw_static_cast) ? name + 2 : name + 1;
      // Else it is a function's type, or a pointer's.
      const bool isCast =
          open == name + 2 || (spelt_.is(name - 1, tok::equal, tok::kw_return, tok::l_paren, tok::comma) &&
                               !spelt_.is(open + 1, tok::star, tok::amp));
      if (!isCast || !spelt_.is(open, tok::l_paren) || spelt_.is(open + 1, tok::r_paren)) return;
      number = {open + 1, spelt_.partnerOf(open) - 1};
    }
    if (number.last + 1 >= tokens_.size() || spelt_.nameAt(number.first + 3) == "__rocmNumber") return;
    if (spelt_.startingAt(number.first) == &type && spelt_.endingAt(number.last) == &type) return;
    wrap(number, "HIPSHIFT_ROCM_NUMBER", type);
  }

  [[nodiscard]] size_t endOfOperand(size_t at) const {
    while (spelt_.is(at, tok::star, tok::minus, tok::coloncolon)) ++at;
    if (spelt_.is(at, tok::l_paren)) at = spelt_.partnerOf(at);
    while (spelt_.is(at + 1, tok::l_paren, tok::l_square, tok::period, tok::arrow, tok::coloncolon)) {
      at = spelt_.is(at + 1, tok::l_paren, tok::l_square) ? spelt_.partnerOf(at + 1) : at + 2;
      // Of `get<int>()`.
      if (spelt_.is(at + 1, tok::less) && spelt_.is(at + 3, tok::greater) && spelt_.is(at + 4, tok::l_paren)) at += 3;
    }
    return at;
  }

  [[nodiscard]] bool isInParentheses(Span span) const {
    return spelt_.is(span.first - 1, tok::l_paren) && spelt_.partnerOf(span.first - 1) == span.last + 1;
  }

  [[nodiscard]] Span withParentheses(Span span) const {
    while (isInParentheses(span) &&
           !spelt_.is(span.first - 2, tok::identifier, tok::greater, tok::r_square, tok::kw_if, tok::kw_while,
                      tok::kw_switch, tok::kw_sizeof, tok::kw_decltype, tok::kw_typeof, tok::kw_int))
      span = {span.first - 1, span.last + 1};
    return span;
  }

  [[nodiscard]] Span bare(Span span) const {
    while (isInParentheses({span.first + 1, span.last - 1})) span = {span.first + 1, span.last - 1};
    return span;
  }

  // The whole of `a ? b : c`, if the span is one of its sides.
  [[nodiscard]] Span withChoice(Span side) const {
    const auto isBoundary = [&](size_t at) {
      return at >= tokens_.size() ||
             spelt_.is(at, tok::comma, tok::semi, tok::equal, tok::kw_return, tok::kw_case, tok::l_brace, tok::r_brace);
    };
    const auto endsAt = [&](size_t at) { return isBoundary(at) || spelt_.is(at, tok::r_paren, tok::r_square); };
    if (!spelt_.is(side.first - 1, tok::question, tok::colon) ||
        !(endsAt(side.last + 1) || spelt_.is(side.last + 1, tok::colon)))
      return side;
    Span whole = side;
    bool hasQuestion = false;
    while (!isBoundary(whole.first - 1) && whole.first - 1 != spelt_.bracketAround(side.first)) {
      hasQuestion |= spelt_.is(--whole.first, tok::question);
      if (spelt_.is(whole.first, tok::r_paren, tok::r_square))
        whole.first = std::min(spelt_.partnerOf(whole.first), whole.first);
    }
    while (!endsAt(whole.last + 1)) {
      if (spelt_.is(++whole.last, tok::l_paren, tok::l_square)) whole.last = spelt_.partnerOf(whole.last);
    }
    return hasQuestion && whole.last < tokens_.size() ? withChoice(withParentheses(whole)) : side;
  }

  [[nodiscard]] bool isArithmetic(size_t at) const {
    return spelt_.is(at, tok::plus, tok::minus, tok::star, tok::slash, tok::percent, tok::pipe, tok::caret, tok::tilde,
                     tok::exclaim, tok::plusequal, tok::minusequal);
  }

  [[nodiscard]] Wanted wantedOf(Span value, const SpeltMember& member) {
    const size_t before = value.first - 1, after = value.last + 1;
    const bool isPlace = spelt_.is(after, tok::equal, tok::plusplus, tok::minusminus, tok::pipeequal) ||
                         (spelt_.is(before, tok::amp) && !spelt_.endsOperand(before - 1));
    if (isPlace || isDiscarded(value) || isCaptured(value)) return Wanted::Member;
    if (isArithmetic(before) || isArithmetic(after) || spelt_.is(after, tok::amp)) return Wanted::Number;
    if (spelt_.is(before, tok::lessless)) return values_.hasOwnInserter(member.type) ? Wanted::Member : Wanted::Number;
    if (spelt_.is(before, tok::r_paren)) return wantedByCast(before - 1, member);
    if (spelt_.is(before, tok::equalequal, tok::exclaimequal)) return wantedBeside(operandBefore(before), member);
    if (spelt_.is(after, tok::equalequal, tok::exclaimequal))
      return wantedBeside({after + 1, endOfOperand(after + 1)}, member);
    if (spelt_.is(before, tok::equal) && spelt_.is(after, tok::semi, tok::comma, tok::r_paren))
      return wantedBeside(operandBefore(before), member);
    const size_t open = spelt_.bracketAround(value.first);
    if (spelt_.is(open, tok::l_paren) && spelt_.is(before, tok::l_paren, tok::comma) &&
        spelt_.is(after, tok::r_paren, tok::comma))
      return wantedByCall(open, value, member);
    return Wanted::Unknown;
  }

  [[nodiscard]] bool isDiscarded(Span value) const {
    const size_t before = value.first - 1;
    return spelt_.is(value.last + 1, tok::semi) &&
           (spelt_.is(before, tok::semi, tok::l_brace, tok::r_brace, tok::kw_else, tok::colon) ||
            (spelt_.is(before, tok::r_paren) &&
             spelt_.is(spelt_.partnerOf(before) - 1, tok::kw_if, tok::kw_for, tok::kw_while)));
  }

  [[nodiscard]] bool isCaptured(Span value) const {
    const size_t open = spelt_.bracketAround(value.first);
    return spelt_.is(open, tok::l_square) && !spelt_.endsOperand(open - 1);
  }

  [[nodiscard]] Wanted wantedByCast(size_t type, const SpeltMember& member) const {
    if (spelt_.is(type, tok::kw_void) || spelt_.types().lookup(type) == member.type) return Wanted::Member;
    return Wanted::Number;
  }

  [[nodiscard]] Span operandBefore(size_t sign) const { return {spelt_.startOfPostfix(sign - 1), sign - 1}; }

  [[nodiscard]] Wanted wantedBeside(Span other, const SpeltMember& member) const {
    const bool isField = spelt_.is(other.last - 1, tok::period, tok::arrow);
    if (spelt_.endingAt(other.last) == member.type || (isField && spelt_.isToolkitsObject(other.first, other.last - 1)))
      return Wanted::Member;
    return spelt_.is(other.last, tok::numeric_constant) ? Wanted::Number : Wanted::Unknown;
  }

  [[nodiscard]] Wanted wantedByCall(size_t open, Span value, const SpeltMember& member) {
    const size_t callee = open - 1;
    if (spelt_.is(callee, tok::kw_if, tok::kw_while, tok::kw_switch, tok::kw_int)) return Wanted::Number;
    if (spelt_.is(callee - 3, tok::kw_static_cast)) return wantedByCast(callee - 1, member);
    const llvm::StringRef name = spelt_.nameAt(callee);
    unsigned place = 0;
    for (size_t at = open + 1; at < value.first; ++at)
      place += static_cast<unsigned>(spelt_.is(at, tok::comma) && spelt_.bracketAround(at) == open);
    if (takesArgumentsAsNumbers(name, place)) return Wanted::Number;
    if (spelt_.is(callee, tok::kw_sizeof, tok::ellipsis, tok::kw_decltype, tok::kw_typeof,
                  tok::kw___builtin_offsetof) ||
        member.isUnset || isToolkits(name) || spelt_.types().contains(callee) ||
        spelt_.endingAt(callee) == member.type || bindsReferences(callee) || spelt_.isToolkitsObject(callee, callee))
      return Wanted::Member;
    bool isToTemplate = false;
    for (const clang::FunctionDecl* function : spelt_.calleesAt(callee)) {
      const bool hasPack = !function->param_empty() && function->parameters().back()->isParameterPack();
      const unsigned index = hasPack ? std::min(place, function->getNumParams() - 1) : place;
      if (index >= function->getNumParams()) continue;
      const clang::QualType type = function->getParamDecl(index)->getType();
      if (type->isLValueReferenceType() && !type.getNonReferenceType().isConstQualified()) return Wanted::Member;
      if (renumberedEnumOf(unit_, type) == member.type) return Wanted::Member;
      // It may ask what type it was given.
      if (const Function* body = unit_.definitionOf(function); body != nullptr && type->isDependentType()) {
        arguments_.push_back({body, index, member.type});
        isToTemplate = true;
      }
      if (unit_.isC() && values_.isNumber(type)) return Wanted::Number;
    }
    // What is given only the status of a call checks it, and so knows the library.
    return isToTemplate || (member.isToolkitsCall && isInParentheses(value)) ? Wanted::Member : Wanted::Unknown;
  }

  [[nodiscard]] bool isToolkits(llvm::StringRef function) const {
    return function.starts_with("hipshift") || isConversion(function) ||
           llvm::any_of(cudaSpellingsOf(function), [&](const std::string& name) {
             return unit_.mappings().libraryByPrefix(name) != nullptr && unit_.mappings().has(name);
           });
  }

  [[nodiscard]] bool bindsReferences(size_t callee) const {
    return llvm::is_contained({"swap", "exchange", "tie", "ref", "cref", "addressof", "forward_as_tuple"},
                              spelt_.nameAt(callee)) &&
           spelt_.declarationsOf(callee).empty();
  }

  void wrap(Span span, std::string_view macro, const RenumberedEnum& type) {
    const clang::SourceRange range(tokens_[span.first].location, tokens_[span.last].location);
    // In the body of a macro rather than in its argument, which may stand in other places too.
    const clang::SourceLocation beside = span.first > 0 ? tokens_[span.first - 1].location : range.getBegin();
    if (!edits_.wrap(range, beside, macro, type)) refuse(span.first, type);
  }

  void refuse(size_t at, const RenumberedEnum& type) {
    unit_.report(
        tokens_[at].location,
        {"unparsed-code", Severity::Error,
         fmt::format("ROCm numbers the members of {} differently, and Clang could not read what becomes of this one",
                     type.name),
         "if a header or a definition is missing, give it with -I or -D; if a number is meant, cast it to int",
         type.name});
  }

  Unit& unit_;
  const EnumValues& values_;
  EnumEdits& edits_;
  const std::vector<ParsedToken>& tokens_;
  SpeltMembers spelt_;
  std::vector<UnreadArgument> arguments_;
  llvm::DenseSet<Range> read_;
  llvm::DenseSet<Range> givenAway_;
  llvm::DenseSet<clang::SourceLocation> casts_;  // the names of their types
};

// The template, or the one that its lambda is written in, if this is an instantiation that is given a member.
const clang::FunctionDecl* templateGivenMember(const Unit& unit, const Function& function) {
  const auto takesMember = [&](const clang::ParmVarDecl* parameter) {
    return renumberedEnumOf(unit, parameter->getType()) != nullptr;
  };
  if (!function.isInstantiation || llvm::none_of(function.declaration->parameters(), takesMember)) return nullptr;
  const clang::FunctionDecl* outermost = function.declaration;
  while (const auto* outer = llvm::dyn_cast_or_null<clang::FunctionDecl>(outermost->getParentFunctionOrMethod()))
    outermost = outer;
  return outermost->getTemplateInstantiationPattern();
}

}  // namespace

std::vector<UnreadArgument> convertUnreadMembers(Unit& unit, const EnumValues& values, EnumEdits& edits) {
  if (llvm::none_of(unit.tree().files(), [](const TreeFile& file) { return file.summary.namesMovedMember; })) return {};
  std::vector<UnreadArgument> arguments = UnreadMembers(unit, values, edits, unit.log().tokens).convertAll();
  llvm::SetVector<const clang::FunctionDecl*> templates;
  for (const Function& function : unit.functions()) templates.insert(templateGivenMember(unit, function));
  for (const clang::FunctionDecl* given : values.boundTemplates()) templates.insert(given);
  std::vector<ParsedToken> earlier;
  for (const clang::FunctionDecl* each : templates)
    llvm::append_range(earlier, unit.earlier().tokensOfUnreadTemplates.lookup(each));
  if (!earlier.empty()) llvm::append_range(arguments, UnreadMembers(unit, values, edits, earlier).convertAll());
  return arguments;
}

}  // namespace hipshift
