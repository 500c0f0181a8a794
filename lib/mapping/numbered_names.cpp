#include "mapping/numbered_names.h"

#include <fmt/core.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include "support/resources.h"
#include "syntax/source_file.h"

namespace hipshift {
namespace {

using Role = NumberedName::Role;

NumberedName readLine(llvm::StringRef line) {
  llvm::SmallVector<llvm::StringRef> words;
  line.split(words, ' ');
  NumberedName name{.cuda = words[0],
                    .hip = words[1],
                    .declaredAs = words[6],
                    .libraryName = words[2],
                    .library = static_cast<NumberedLibraries>(1U << std::stoi(words[3].str())),
                    .family = static_cast<Families>(1U << std::stoi(words[4].str())),
                    .role = llvm::StringSwitch<Role>(words[5])
                                .Case("member", Role::Member)
                                .Case("status", Role::Status)
                                .Cases({"function", "closed"}, Role::Function)
                                .Case("header", Role::Header)
                                .Default(Role::Other),
                    .givesNoMember = words[5] == "closed",
                    .type = words[7]};
  for (const llvm::StringRef word : llvm::drop_begin(words, 8)) {
    const auto [place, type] = word.split(':');
    name.places.push_back(std::stoul(place.str()));
    name.typesAtPlaces.emplace_back(type);
  }
  return name;
}

struct Index {
  Index() {
    for (const llvm::StringRef line : llvm::split(llvm::StringRef(resourceText("mappings/numbered")).rtrim(), '\n'))
      names.push_back(readLine(line));
    for (const NumberedName& name : names) {
      for (const std::string_view spelling : {name.cuda, name.role == Role::Header ? name.declaredAs : name.hip})
        bySpelling[spelling].push_back(&name);
    }
  }

  std::vector<NumberedName> names;
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<const NumberedName*, 1>> bySpelling;
};

const Index& index() {
  static const Index kIndex;
  return kIndex;
}

llvm::ArrayRef<const NumberedName*> namesSpelt(llvm::StringRef spelling) {
  if (!spelling.starts_with_insensitive("cu") && !spelling.starts_with_insensitive("hip") &&
      !spelling.starts_with("miopen"))
    return {};
  const auto found = index().bySpelling.find(spelling);
  return found != index().bySpelling.end() ? llvm::ArrayRef(found->second) : llvm::ArrayRef<const NumberedName*>();
}

bool isMember(const Token& token) {
  const NumberedName* name = numberedName(token.text);
  return name != nullptr && name->role == Role::Member;
}

bool isClosedCall(const Token& callee) {
  const NumberedName* function = numberedName(callee.text);
  if (function == nullptr || !function->givesNoMember || function->places.empty() || !callee.next->is("(") ||
      !callee.next->opensPair())
    return false;
  const std::vector<TokenSpan> arguments = splitAtCommas(inside(*callee.next));
  return llvm::all_of(function->places, [&](size_t place) {
    return place < arguments.size() && !arguments[place].empty() && arguments[place].first == arguments[place].last &&
           isMember(*arguments[place].first);
  });
}

}  // namespace

const NumberedName* numberedName(std::string_view name) {
  const auto found = namesSpelt(name);
  return found.empty() ? nullptr : found.front();
}

NumberedLibraries librariesBroughtBy(std::string_view header) {
  NumberedLibraries libraries = 0;
  if (const NumberedName* name = numberedName(header); name != nullptr && name->role == Role::Header) {
    for (const size_t place : name->places) libraries |= 1U << place;
  }
  return libraries;
}

Families familiesOfRocmsNamesWith(std::string_view prefix) {
  Families families = 0;
  if (!llvm::StringRef(prefix).starts_with_insensitive("hip")) return families;
  for (const NumberedName& name : index().names) {
    if (name.hip.starts_with(prefix)) families |= name.family;
  }
  return families;
}

bool isInClosedCall(const Token& name) {
  if (!isMember(name)) return isClosedCall(name);
  return name.previous->isOneOf("(", ",") && name.next->isOneOf(",", ")") && name.enclosing != nullptr &&
         isClosedCall(*name.enclosing->previous);
}

std::optional<Entry> numberedEntry(const Entry& entry) {
  for (const NumberedName* name : namesSpelt(entry.cuda)) {
    // A status that ROCm never returns can still be compared with.
    if (name->cuda != entry.cuda || (entry.hip ? name->hip != *entry.hip : name->role != Role::Status)) continue;
    Entry kept = entry;
    if (!entry.hip) kept.because.clear();
    kept.hip = name->declaredAs;
    kept.include = name->role == Role::Header ? "" : fmt::format("hipshift/numbered/{}.h", name->libraryName);
    kept.calls.clear();
    return kept;
  }
  return std::nullopt;
}

}  // namespace hipshift
