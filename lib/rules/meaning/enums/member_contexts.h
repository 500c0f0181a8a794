// What the tokens around a member show of whether a member or a number is wanted there.
#pragma once

#include "rules/meaning/enums/spelt_members.h"
#include "rules/meaning/enums/unread.h"

namespace hipshift {

// A place is what is written, bound to a reference, or not read at all.
enum class Wanted : uint8_t { Place, Member, Number, Unknown };

struct TokenPlaces {
  size_t first = 0;
  size_t last = 0;
};

class MemberContexts {
 public:
  MemberContexts(const Unit& unit, const EnumValues& values, const SpeltMembers& spelt)
      : unit_(unit), values_(values), spelt_(spelt) {}

  [[nodiscard]] size_t endOfOperand(size_t at) const;
  [[nodiscard]] TokenPlaces withParentheses(TokenPlaces span) const;
  [[nodiscard]] TokenPlaces bare(TokenPlaces span) const;
  // The whole of `a ? b : c`, if the span is one of its sides.
  [[nodiscard]] TokenPlaces withChoice(TokenPlaces side) const;
  [[nodiscard]] Wanted wantedOf(TokenPlaces value, const SpeltMember& member);
  // The arguments after this name whose parameters are members.
  [[nodiscard]] std::vector<std::pair<TokenPlaces, const RenumberedEnum*>> memberArgumentsOf(size_t callee) const;
  // Those that wantedOf has met.
  [[nodiscard]] const std::vector<UnreadArgument>& argumentsOfTemplates() const { return arguments_; }

 private:
  // After the token, or after the bracket that it opens.
  [[nodiscard]] size_t afterGroup(size_t at) const;
  [[nodiscard]] bool pointsToTakerOf(size_t callee, unsigned index, const RenumberedEnum& type) const;
  [[nodiscard]] bool isInParentheses(TokenPlaces span) const;
  [[nodiscard]] bool isArithmetic(size_t at) const;
  [[nodiscard]] bool isDiscarded(TokenPlaces value) const;
  [[nodiscard]] bool isCaptured(TokenPlaces value) const;
  [[nodiscard]] Wanted wantedByCast(size_t type, const SpeltMember& member) const;
  [[nodiscard]] TokenPlaces operandBefore(size_t sign) const;
  [[nodiscard]] Wanted wantedBeside(TokenPlaces other, const SpeltMember& member) const;
  [[nodiscard]] Wanted wantedByCall(size_t open, TokenPlaces value, const SpeltMember& member);
  [[nodiscard]] bool isToolkits(llvm::StringRef function) const;
  [[nodiscard]] bool bindsReferences(size_t callee) const;

  const Unit& unit_;
  const EnumValues& values_;
  const SpeltMembers& spelt_;
  std::vector<UnreadArgument> arguments_;
};

}  // namespace hipshift
