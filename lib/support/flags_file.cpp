#include "support/flags_file.h"

#include <llvm/ADT/StringExtras.h>

#include "support/compat_headers.h"

namespace hipshift {

std::vector<std::string> wordsOfFlagsFile() {
  const std::string text = compatHeaderText(kFlagsFile, {});
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words);
  return {words.begin(), words.end()};
}

}  // namespace hipshift
