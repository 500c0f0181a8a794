// The tokens around a member often show whether a member or a number is wanted. Where they do not, the output leaves
// that to the real compiler, which has the absent header.
#include "rules/meaning/enums/unread.h"

#include <fmt/core.h>

#include "rules/meaning/enums/member_contexts.h"

namespace hipshift {
namespace {

namespace tok = clang::tok;

class UnreadMembers {
 public:
  UnreadMembers(Unit& unit, const EnumValues& values, EnumEdits& edits, const std::vector<ParsedToken>& tokens)
      : unit_(unit),
        values_(values),
        edits_(edits),
        tokens_(tokens),
        spelt_(unit, values, tokens),
        contexts_(unit, values, spelt_) {}

  std::vector<UnreadArgument> convertAll() {
    for (const clang::Stmt* statement : unit_.statementsOutsideFunctions()) noteRead(*statement);
    for (const Function& function : unit_.functions()) {
      for (const clang::Stmt* statement : function.statements) noteRead(*statement);
    }
    for (const SpeltMember& member : spelt_.all()) {
      if (member.keepsNumber || !isUnread(member)) continue;
      member.isMany ? checkWhole(member) : convert(member);
    }
    // Of an earlier part, only what an instantiation adds is wanted.
    if (&tokens_ != &unit_.log().tokens) return contexts_.argumentsOfTemplates();
    for (size_t at = 0; at < tokens_.size(); ++at) {
      if (spelt_.is(at, tok::identifier) && spelt_.is(at + 1, tok::l_paren)) convertArguments(at);
    }
    for (const auto& [name, type] : spelt_.types()) {
      if (!hasWholeText(name)) continue;
      checkTemplateArgument(name, *type);
      if (!casts_.contains(tokens_[name].location)) convertCast(name, *type);
    }
    return contexts_.argumentsOfTemplates();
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
    if (llvm::isa<clang::MemberExpr, clang::DeclRefExpr>(statement))
      names_.insert(llvm::cast<clang::Expr>(statement).getExprLoc());
    read_.insert({statement.getBeginLoc(), statement.getEndLoc()});
    if (const auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(&statement))
      casts_.insert(cast->getTypeInfoAsWritten()->getTypeLoc().getEndLoc());
    const auto* choice = llvm::dyn_cast<clang::SwitchStmt>(&statement);
    if (choice != nullptr && switchesOnMember(*choice)) {
      conditions_.insert(choice->getCond()->IgnoreImplicit());
    } else if (choice != nullptr && isUnknown(choice->getCond())) {
      for (const clang::CaseStmt* label : labelsOf(*choice)) noteGivenAway(*label->getLHS());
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
        conditions_.contains(&statement) || !sidesOf(llvm::cast<clang::Expr>(statement)).empty())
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
    const clang::Expr& value = conditionOf(choice);
    return &value != choice.getCond() && (values_.of(value) != nullptr || isConverted(value));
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
    const TokenPlaces own{member.first, member.last};
    const TokenPlaces value = contexts_.withChoice(contexts_.withParentheses(own));
    if (spelt_.is(value.first - 1, tok::kw_case)) return convertLabel(value, *member.type);
    const Wanted wanted = contexts_.wantedOf(contexts_.withParentheses(value), member);
    if (wanted == Wanted::Member && member.isStored && member.type->isApart) wrap(own, "HIPSHIFT_MEMBER", *member.type);
    if (wanted == Wanted::Member || wanted == Wanted::Place) return;
    // One side of a choice may be a number already.
    const bool isBesideNumber =
        spelt_.is(value.last, tok::numeric_constant) ||
        (spelt_.is(own.first - 1, tok::colon) && spelt_.is(own.first - 2, tok::numeric_constant));
    if (wanted == Wanted::Number || isBesideNumber)
      return wrap(isBesideNumber ? own : contexts_.bare(value), "HIPSHIFT_CUDA_NUMBER", *member.type);
    // Only a macro takes arguments where a declaration ends, and it may want the name of a field.
    const size_t afterCall = spelt_.partnerOf(spelt_.bracketAround(own.first)) + 1;
    const bool isNameInMacro = spelt_.is(afterCall - 1, tok::r_paren) &&
                               !spelt_.is(spelt_.bracketAround(afterCall - 1), tok::l_paren, tok::l_brace) &&
                               !spelt_.is(afterCall, tok::semi, tok::comma, tok::l_brace, tok::period);
    if (unit_.isC() || isNameInMacro) return refuse(own.first, *member.type);
    wrap(contexts_.bare(value), "HIPSHIFT_MEMBER_OR_NUMBER", *member.type);
  }

  // Neither the user's nor a library whose ways with members are known.
  [[nodiscard]] bool isForeign(size_t name) const {
    size_t first = name;
    while (spelt_.is(first - 1, tok::coloncolon) && spelt_.is(first - 2, tok::identifier)) first -= 2;
    const llvm::StringRef outermost = spelt_.nameAt(first);
    return first != name && spelt_.declarationsOf(name).empty() &&
           !llvm::is_contained({"std", "cuda", "thrust", "hipshift", "c10", "at", "torch", "pybind11"}, outermost) &&
           llvm::none_of(spelt_.declarationsOf(first), llvm::IsaPred<clang::NamespaceAliasDecl>);
  }

  // No conversion reaches the elements that a foreign function or an algorithm reads, nor their order.
  void checkWhole(const SpeltMember& many) {
    const size_t open = spelt_.bracketAround(many.first);
    const bool isArgument = spelt_.is(many.first - 1, tok::l_paren, tok::comma) &&
                            spelt_.is(many.last + 1, tok::r_paren, tok::comma) && spelt_.is(open, tok::l_paren);
    const llvm::StringRef callee = isArgument ? spelt_.nameAt(open - 1) : "";
    const bool showsOrder =
        callee == "sort" ||
        (many.isSorted && (spelt_.is(many.first - 1, tok::colon) || spelt_.is(many.last, tok::r_paren)));
    if ((isArgument && isForeign(open - 1)) || (showsOrder && !many.type->keepsOrder) ||
        llvm::is_contained({"copy", "copy_n", "equal", "mismatch", "accumulate"}, callee))
      refuse(many.first, *many.type);
  }

  // C takes any number for a member, and in C++ a class may convert itself to one.
  void convertArguments(size_t callee) {
    const clang::SourceLocation name = tokens_[callee].location;
    if (names_.contains(name) || read_.contains({name, name}) ||
        spelt_.is(callee - 1, tok::identifier, tok::kw_void, tok::kw_int) || !hasWholeText(callee))
      return;
    for (const auto& [argument, type] : contexts_.memberArgumentsOf(callee)) {
      if (spelt_.hasAnyIn(argument.first, argument.last)) continue;
      if (unit_.isC() || type->isApart)
        wrap(argument, unit_.isC() ? "HIPSHIFT_ROCM_NUMBER" : "HIPSHIFT_MEMBER_OF", *type);
    }
  }

  // No conversion reaches the values inside a foreign template.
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
  void convertLabel(TokenPlaces label, const RenumberedEnum& type) {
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
    TokenPlaces number{name + 2, name + 2};
    if (spelt_.is(name - 1, tok::l_paren) && spelt_.is(name + 1, tok::r_paren)) {
      if (spelt_.is(name - 2, tok::identifier, tok::kw_sizeof, tok::kw_alignof, tok::kw_typeid, tok::greater) ||
          !spelt_.is(number.first, tok::identifier, tok::numeric_constant, tok::l_paren, tok::star, tok::minus,
                     tok::kw_this, tok::coloncolon))
        return;
      number.last = contexts_.endOfOperand(number.first);
    } else {
      const size_t open = spelt_.is(name - 2, tok::kw_static_cast) ? name + 2 : name + 1;
      // Else it is a function's type, or a pointer's.
      const bool isCast =
          open == name + 2 || (spelt_.is(name - 1, tok::equal, tok::kw_return, tok::l_paren, tok::comma) &&
                               !spelt_.is(open + 1, tok::star, tok::amp) && !spelt_.is(name - 3, tok::kw_using));
      if (!isCast || !spelt_.is(open, tok::l_paren) || spelt_.is(open + 1, tok::r_paren)) return;
      number = {open + 1, spelt_.partnerOf(open) - 1};
    }
    if (number.last + 1 >= tokens_.size() || spelt_.nameAt(number.first + 3) == "__rocmNumber") return;
    if (spelt_.startingAt(number.first) == &type && spelt_.endingAt(number.last) == &type) return;
    wrap(number, "HIPSHIFT_ROCM_NUMBER", type);
  }

  void wrap(TokenPlaces span, std::string_view macro, const RenumberedEnum& type) {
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
  MemberContexts contexts_;
  llvm::DenseSet<const clang::Stmt*> conditions_;  // of switches whose labels stay members
  llvm::DenseSet<Range> read_;
  llvm::DenseSet<clang::SourceLocation> names_;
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
