// Where a program shares an enumeration with code for ROCm, every member has ROCm's number, also in an integer. That
// is right until such a number is printed or meets one that CUDA code wrote. Each unit tells how numbers flow through
// it, and the flows of all units show where that happens.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "ast/facts.h"

namespace hipshift {

// Where a value comes from. Neither the order of statements nor the objects of a class are told apart.
struct NumberSource {
  enum class Kind : uint8_t {
    Member,    // of the enumeration that ROCm calls `name`
    Zero,      // which is success in every status
    Own,       // any other number of CUDA code's
    Holder,    // such as a function's result, which the port's code may give
    Variable,  // or a field, with all its elements; if the program gives it nothing, it holds CUDA's numbers
  };

  Kind kind = Kind::Own;
  std::string name;
  bool isComputedWith = false;

  auto operator<=>(const NumberSource&) const = default;
};
using NumberSources = std::set<NumberSource>;

struct NumberUse {
  // Call: of a function that the unit does not define. `other` is its body, which is stored if another unit does.
  enum class Kind : uint8_t { Comparison, MakingMember, Index, Order, Narrowing, Output, Call };

  struct Text {
    FileId file = 0;
    ByteRange range;

    auto operator<=>(const Text&) const = default;
  };

  Kind kind = Kind::Comparison;
  FileId file = 0;
  uint32_t offset = 0;
  NumberSources value;
  NumberSources other;
  // Of an output: its text, if that can be edited, and whether it has the enumeration's own type.
  std::optional<Text> text;
  bool hasMembersType = false;
  std::string callee;  // of a call

  auto operator<=>(const NumberUse&) const = default;
};

struct NumberFlow {
  std::map<std::string, NumberSources> stores;  // by holder
  std::set<NumberUse> uses;

  void merge(const NumberFlow& other);
  // The edits that print CUDA's numbers, and the errors. Hand-written HIP is not parsed, so a function that it names
  // counts as the port's.
  [[nodiscard]] std::map<FileId, FileFacts> judge(const std::set<std::string>& hipFunctions) const;
};

// `deed` goes before the enumeration's name, as in "zeroes a".
Report sharedNumberError(std::string_view enumeration, std::string_view deed);

}  // namespace hipshift
