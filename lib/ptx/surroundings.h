// What lowering a statement has to know about the program around it.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/source_file.h"

namespace hipshift::ptx {

struct Surroundings {
  const SourceFile* file = nullptr;
  // Every #define of this name that an AMD build of the file could see, without repeats.
  std::function<std::vector<const Directive*>(std::string_view name)> definitions;
  // Every place where this name stands before a parenthesis.
  std::function<std::vector<const Token*>(std::string_view name)> uses;
  // Those tokens on one line, with CUDA's names already replaced.
  std::function<std::string(TokenSpan)> rewritten;
};

}  // namespace hipshift::ptx
