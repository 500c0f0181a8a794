// Conditions that test a macro of the toolkit's, such as CUBLAS_VERSION, where its header may not have been included.
// The output cannot leave those to ROCm's headers, which define other macros and are included in more places. Where the
// order of includes does not settle the answer, it defines a mark wherever CUDA would define the macro, and tests that.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "program/macro_scope.h"

namespace hipshift {

class MacroUsers;

// Before a macro's name, these make its mark, and the guard that keeps a second #include from defining it again.
inline constexpr std::string_view kIncludedMark = "HIPSHIFT_INCLUDED_";
inline constexpr std::string_view kOnceGuard = "HIPSHIFT_ONCE_";

enum class MacroAnswer : uint8_t {
  No,
  Yes,
  Assumed,  // yes, if a port or an includer outside the tree does its part
  ByMark,
};

enum class MarkCondition : uint8_t { Always, UnderNvcc, ByRocmsGuard };

// What one file defines for a tested macro, for itself and the other files of its units.
struct MacroMarks {
  static constexpr uint32_t kAtStart = UINT32_MAX;

  std::map<uint32_t, MarkCondition> places;  // by the index of the #include that each follows, or kAtStart
  std::set<std::string> standIns;            // those of any of these files
  bool servesRedefined = false;
  bool servesOthers = false;
  bool needsValue = false;
};

// One tested macro in one file.
struct FollowedMacro {
  MacroScope scope;
  MacroMarks marks;
  std::map<uint32_t, MacroAnswer> answers;        // by the index of a condition, or of a #define that conditions expand
  std::map<uint32_t, ByteRange> branchesWithout;  // of those conditions; see branchWithout
  std::set<std::string> standIns;  // the functions and other CUDA names that the program has of its own without it
  bool isRedefined = false;        // the program has a definition that may be the one in force
  bool isUndefined = false;        // the program has an #undef
  bool isTranslated = false;       // it shares a unit with the output of an earlier translation
  bool isMarkedAlready = false;

  [[nodiscard]] bool isChanged() const { return isRedefined || isUndefined; }
  [[nodiscard]] bool isToolkitsAt(uint32_t offset) const { return !isUndefined && scope.at(offset) == Truth::Yes; }
};

// A condition whose answer depends on what a header that was not found includes.
struct OpenTest {
  std::string macro;
  bool isCertain = false;  // otherwise only in some builds, or if that header includes one of ROCm's
};

// Of one file.
struct MacroTests {
  std::map<std::string, FollowedMacro, std::less<>> macros;
  std::set<uint32_t> markedBranches;            // the directives that start a branch which a mark may switch off
  std::multimap<uint32_t, OpenTest> openTests;  // by the index of the condition
  std::set<uint32_t> unreadHeaders;             // the #include directives that leave those of some file open

  [[nodiscard]] std::string fingerprint() const;
};

// After the conditionals have been evaluated.
void findMacroTests(const SourceTree& tree, const MacroUsers& users, std::vector<TreeFile>& files);

}  // namespace hipshift
