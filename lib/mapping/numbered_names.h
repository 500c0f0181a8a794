// The names that <hipshift/numbered/> declares: enumerations that ROCm numbers differently, their members, and the
// functions that take or return one. tool/build/numbered_headers.py writes those headers and the index of the names.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mapping/entry.h"
#include "syntax/token.h"

namespace hipshift {

// A bit for each group of libraries whose enumerations belong together.
using Families = uint8_t;
// A bit for each of those headers.
using NumberedLibraries = uint8_t;
constexpr NumberedLibraries kAllNumberedLibraries = 0xff;

struct NumberedName {
  enum class Role : uint8_t { Member, Status, Function, Header, Other };

  std::string_view cuda;
  std::string_view hip;
  std::string_view declaredAs;   // CUDA's name, except for a function's forms in other dialects
  std::string_view libraryName;  // that of its header
  NumberedLibraries library = 0;
  Families family = 0;
  Role role = Role::Other;
  bool givesNoMember = false;  // a function that gives neither a member nor a status back
  std::string_view type;       // ROCm's enumeration that it names, belongs to or returns, or "-"
  std::vector<size_t> places;  // a header's libraries, or a function's arguments that are members
  std::vector<std::string_view> typesAtPlaces;
};

// By any of its spellings, or null.
const NumberedName* numberedName(std::string_view name);

// What the output of an #include with this path declares.
NumberedLibraries librariesBroughtBy(std::string_view header);

// Of the names in ROCm that start so, as a macro may paste them.
Families familiesOfRocmsNamesWith(std::string_view prefix);

// True of the function and of each member in a call that has its members written out and gives none back, as in
// `cudaDeviceGetAttribute(&count, cudaDevAttrWarpSize, 0)`. No number can be seen there, so ROCm's names serve.
bool isInClosedCall(const Token& name);

// The entry that leads to <hipshift/numbered/> in place of ROCm, or nothing if the name is not declared there.
std::optional<Entry> numberedEntry(const Entry& entry);

}  // namespace hipshift
