// The only door to Clang's parser, which keeps its headers out of every other file.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ast/facts.h"

namespace hipshift {

// Exists only in memory.
constexpr std::string_view kPreludeFolder = "/hipshift-prelude";

struct ClangRun {
  std::string subject;                       // the file that the facts are about
  bool seesRealFiles = false;                // besides `files`
  std::map<std::string, std::string> files;  // the user's and the prelude, by absolute path
  std::vector<std::string> arguments;
};

AstFacts runClang(const ClangRun& run);

}  // namespace hipshift
