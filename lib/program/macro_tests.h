// Conditions that test a macro of the toolkit's, such as CUBLAS_VERSION, where its header may not have been included.
// The output cannot leave those to ROCm's headers, which define other macros and are included in more places.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace hipshift {

class SourceTree;
struct TreeFile;

// Before a macro's name, it makes the mark that the macro's header has been included.
inline constexpr std::string_view kIncludedMark = "HIPSHIFT_INCLUDED_";

enum class MacroAnswer : uint8_t {
  No,
  Yes,
  ByMark,   // it depends on the unit
  ByGuard,  // it depends on a condition too, so ROCm's header must tell
  Assumed,  // on every way to the test, something that cannot be seen may define it
};

// Of one file.
struct MacroTests {
  std::map<std::pair<uint32_t, std::string>, MacroAnswer> answers;  // by the directive's place and the name
  std::set<std::string> marked;  // the file includes their header, for a test in another file
  // Includes whose mark would be too early at the top of the file, and is needed further down.
  std::map<uint32_t, std::string> unmarkable;
  std::set<std::string, std::less<>> own;  // the user's definition may be the one that reaches the file
  std::set<std::string> supplied;          // the file includes their header, for a file in which they are `own`

  [[nodiscard]] std::string fingerprint() const;
};

// After the conditionals have been evaluated.
void findMacroTests(const SourceTree& tree, std::vector<TreeFile>& files);

}  // namespace hipshift
