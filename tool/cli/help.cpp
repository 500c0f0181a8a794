#include "help.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include "support/resources.h"

namespace hipshift {

std::string_view wholeHelp() { return resourceText("tool/cli/help.resource"); }

std::string helpFor(std::string_view command, size_t sharedSections) {
  constexpr size_t kUsage = 1;
  llvm::SmallVector<llvm::StringRef> sections;
  llvm::StringRef(wholeHelp()).split(sections, "\n\n");

  std::string text = "Usage:\n";
  for (const llvm::StringRef line : llvm::split(sections[kUsage], '\n')) {
    if (line.starts_with(fmt::format("  hipshift {} ", command))) text += line.str() + '\n';
  }
  for (size_t index = kUsage + 1; index < sections.size(); ++index) {
    if (index <= kUsage + sharedSections || sections[index].starts_with(fmt::format("For {},", command)))
      text += '\n' + sections[index].str() + '\n';
  }
  return text;
}

}  // namespace hipshift
