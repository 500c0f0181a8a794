#include "rules/meaning/enums/member_contexts.h"

#include "ast/toolkit_names.h"

namespace hipshift {

namespace tok = clang::tok;

size_t MemberContexts::afterGroup(size_t at) const {
  const size_t partner = spelt_.partnerOf(at);
  return (partner > at && partner < spelt_.tokenCount() ? partner : at) + 1;
}

bool MemberContexts::pointsToTakerOf(size_t callee, unsigned index, const RenumberedEnum& type) const {
  return llvm::any_of(spelt_.declarationsOf(callee), [&](const clang::NamedDecl* declaration) {
    const auto* pointer = llvm::dyn_cast<clang::ValueDecl>(declaration);
    if (pointer == nullptr || !pointer->getType()->isFunctionPointerType()) return false;
    const auto* function = pointer->getType()->getPointeeType()->getAs<clang::FunctionProtoType>();
    return function != nullptr && index < function->getNumParams() &&
           renumberedEnumOf(unit_, function->getParamType(index)) == &type;
  });
}

size_t MemberContexts::endOfOperand(size_t at) const {
  while (spelt_.is(at, tok::star, tok::minus, tok::coloncolon)) ++at;
  if (spelt_.is(at, tok::l_paren)) at = spelt_.partnerOf(at);
  if (spelt_.is(at + 1, tok::less) && spelt_.is(spelt_.partnerOf(at + 1) + 1, tok::l_paren, tok::coloncolon))
    at = spelt_.partnerOf(at + 1);
  while (spelt_.is(at + 1, tok::l_paren, tok::l_square, tok::period, tok::arrow, tok::coloncolon)) {
    at = spelt_.is(at + 1, tok::l_paren, tok::l_square) ? spelt_.partnerOf(at + 1) : at + 2;
    // Of `get<int>()`.
    if (spelt_.is(at + 1, tok::less) && spelt_.is(spelt_.partnerOf(at + 1) + 1, tok::l_paren))
      at = spelt_.partnerOf(at + 1);
  }
  return at;
}

bool MemberContexts::isInParentheses(TokenPlaces span) const {
  return spelt_.is(span.first - 1, tok::l_paren) && spelt_.partnerOf(span.first - 1) == span.last + 1;
}

TokenPlaces MemberContexts::withParentheses(TokenPlaces span) const {
  while (isInParentheses(span) &&
         !spelt_.is(span.first - 2, tok::identifier, tok::greater, tok::r_square, tok::kw_if, tok::kw_while,
                    tok::kw_switch, tok::kw_sizeof, tok::kw_decltype, tok::kw_typeof, tok::kw_int))
    span = {span.first - 1, span.last + 1};
  return span;
}

TokenPlaces MemberContexts::bare(TokenPlaces span) const {
  while (isInParentheses({span.first + 1, span.last - 1})) span = {span.first + 1, span.last - 1};
  return span;
}

TokenPlaces MemberContexts::withChoice(TokenPlaces side) const {
  const auto isBoundary = [&](size_t at) {
    return at >= spelt_.tokenCount() ||
           spelt_.is(at, tok::comma, tok::semi, tok::equal, tok::kw_return, tok::kw_case, tok::l_brace, tok::r_brace);
  };
  const auto endsAt = [&](size_t at) { return isBoundary(at) || spelt_.is(at, tok::r_paren, tok::r_square); };
  if (!spelt_.is(side.first - 1, tok::question, tok::colon) ||
      !(endsAt(side.last + 1) || spelt_.is(side.last + 1, tok::colon)))
    return side;
  TokenPlaces whole = side;
  bool hasQuestion = false;
  while (!isBoundary(whole.first - 1) && whole.first - 1 != spelt_.bracketAround(side.first)) {
    hasQuestion |= spelt_.is(--whole.first, tok::question);
    whole.first = std::min(spelt_.partnerOf(whole.first), whole.first);
  }
  while (!endsAt(whole.last + 1)) {
    whole.last = afterGroup(whole.last + 1) - 1;
  }
  return hasQuestion && whole.last < spelt_.tokenCount() ? withChoice(withParentheses(whole)) : side;
}

bool MemberContexts::isArithmetic(size_t at) const {
  return spelt_.is(at, tok::plus, tok::minus, tok::star, tok::slash, tok::percent, tok::pipe, tok::caret, tok::tilde,
                   tok::exclaim, tok::plusequal, tok::minusequal);
}

Wanted MemberContexts::wantedOf(TokenPlaces value, const SpeltMember& member) {
  const size_t before = value.first - 1, after = value.last + 1;
  const bool isPlace = spelt_.is(after, tok::equal, tok::plusplus, tok::minusminus, tok::pipeequal) ||
                       (spelt_.is(before, tok::amp) && !spelt_.endsOperand(before - 1));
  if (isPlace || isDiscarded(value) || isCaptured(value)) return Wanted::Place;
  if (isArithmetic(before) || isArithmetic(after) || spelt_.is(after, tok::amp)) return Wanted::Number;
  if (spelt_.is(before, tok::lessless)) return values_.hasOwnInserter(member.type) ? Wanted::Member : Wanted::Number;
  if (spelt_.is(before, tok::r_paren)) {
    // As in `(*function)(member)`.
    const size_t open = spelt_.partnerOf(before);
    const bool isCall = spelt_.is(open + 1, tok::star) || spelt_.is(open - 1, tok::identifier, tok::greater);
    return isCall ? Wanted::Unknown : wantedByCast(before - 1, member);
  }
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

bool MemberContexts::isDiscarded(TokenPlaces value) const {
  const size_t before = value.first - 1;
  return spelt_.is(value.last + 1, tok::semi) &&
         (spelt_.is(before, tok::semi, tok::l_brace, tok::r_brace, tok::kw_else, tok::colon) ||
          (spelt_.is(before, tok::r_paren) &&
           spelt_.is(spelt_.partnerOf(before) - 1, tok::kw_if, tok::kw_for, tok::kw_while)));
}

bool MemberContexts::isCaptured(TokenPlaces value) const {
  const size_t open = spelt_.bracketAround(value.first);
  return spelt_.is(open, tok::l_square) && !spelt_.endsOperand(open - 1);
}

Wanted MemberContexts::wantedByCast(size_t type, const SpeltMember& member) const {
  if (spelt_.is(type, tok::kw_void) || spelt_.types().lookup(type) == member.type) return Wanted::Member;
  return Wanted::Number;
}

TokenPlaces MemberContexts::operandBefore(size_t sign) const {
  size_t name = sign - 1;
  while (spelt_.is(name, tok::r_paren, tok::r_square) && spelt_.endsOperand(spelt_.partnerOf(name) - 1))
    name = spelt_.partnerOf(name) - 1;
  size_t first = spelt_.startOfPostfix(name);
  while (spelt_.is(first - 1, tok::star) && !spelt_.endsOperand(first - 2)) --first;
  return {first, sign - 1};
}

Wanted MemberContexts::wantedBeside(TokenPlaces other, const SpeltMember& member) const {
  if (!spelt_.is(other.last + 1, tok::equal) && (isArithmetic(other.last + 1) || isArithmetic(other.first - 1)))
    return Wanted::Number;
  const bool isField = spelt_.is(other.last - 1, tok::period, tok::arrow);
  if (spelt_.endingAt(other.last) == member.type || (isField && spelt_.isToolkitsObject(other.first, other.last - 1)))
    return Wanted::Member;
  return spelt_.is(other.last, tok::numeric_constant) ? Wanted::Number : Wanted::Unknown;
}

Wanted MemberContexts::wantedByCall(size_t open, TokenPlaces value, const SpeltMember& member) {
  const size_t callee = open - 1;
  if (spelt_.is(callee, tok::kw_if, tok::kw_while, tok::kw_switch, tok::kw_int)) return Wanted::Number;
  if (spelt_.is(callee - 3, tok::kw_static_cast)) return wantedByCast(callee - 1, member);
  const llvm::StringRef name = spelt_.nameAt(callee);
  unsigned place = 0;
  for (size_t at = open + 1; at < value.first; at = afterGroup(at))
    place += static_cast<unsigned>(spelt_.is(at, tok::comma));
  if (takesArgumentsAsNumbers(name, place)) return Wanted::Number;
  if (spelt_.is(callee, tok::kw_sizeof, tok::ellipsis, tok::kw_decltype, tok::kw_typeof, tok::kw___builtin_offsetof) ||
      member.isUnset || isConversion(name) || bindsReferences(callee) || spelt_.endingAt(callee) == member.type)
    return Wanted::Place;
  if (isToolkits(name) || spelt_.types().contains(callee) || spelt_.isToolkitsObject(callee, callee) ||
      pointsToTakerOf(callee, place, *member.type))
    return Wanted::Member;
  bool isToTemplate = false;
  for (const clang::FunctionDecl* function : spelt_.calleesAt(callee)) {
    const bool hasPack = !function->param_empty() && function->parameters().back()->isParameterPack();
    const unsigned index = hasPack ? std::min(place, function->getNumParams() - 1) : place;
    if (index >= function->getNumParams()) continue;
    const clang::QualType type = function->getParamDecl(index)->getType();
    if (type->isLValueReferenceType() && !type.getNonReferenceType().isConstQualified()) return Wanted::Place;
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

std::vector<std::pair<TokenPlaces, const RenumberedEnum*>> MemberContexts::memberArgumentsOf(size_t callee) const {
  const size_t close = spelt_.partnerOf(callee + 1);
  if (close >= spelt_.tokenCount() || close == callee + 2) return {};
  std::vector<TokenPlaces> arguments{{callee + 2, close - 1}};
  for (size_t at = callee + 2; at < close; at = afterGroup(at)) {
    if (!spelt_.is(at, tok::comma)) continue;
    arguments.back().last = at - 1;
    arguments.push_back({at + 1, close - 1});
  }
  const auto callees = spelt_.calleesAt(callee);
  std::vector<std::pair<TokenPlaces, const RenumberedEnum*>> members;
  for (const auto [index, argument] : llvm::enumerate(arguments)) {
    const RenumberedEnum* type = renumberedParameter(spelt_.nameAt(callee), arguments.size(), index);
    if (callees.size() == 1 && index < callees.front()->getNumParams()) {
      const clang::QualType parameter = callees.front()->getParamDecl(index)->getType();
      type = parameter->isReferenceType() ? nullptr : renumberedEnumOf(unit_, parameter);
    }
    if (type != nullptr && type->needsConversion()) members.emplace_back(argument, type);
  }
  return members;
}

bool MemberContexts::isToolkits(llvm::StringRef function) const {
  return function.starts_with("hipshift") || llvm::any_of(cudaSpellingsOf(function), [&](const std::string& name) {
           return unit_.mappings().libraryByPrefix(name) != nullptr && unit_.mappings().has(name);
         });
}

bool MemberContexts::bindsReferences(size_t callee) const {
  return llvm::is_contained({"swap", "exchange", "tie", "ref", "cref", "addressof", "forward_as_tuple"},
                            spelt_.nameAt(callee)) &&
         spelt_.declarationsOf(callee).empty();
}

}  // namespace hipshift
