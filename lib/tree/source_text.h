#pragma once

#include <optional>
#include <string>

#include "rules/rule_context.h"
#include "tree/request.h"

namespace hipshift {

struct SourceText {
  std::string text;
  std::optional<Report> problem;  // an error leaves no text
};

// The bytes of a file, as the rules see them: UTF-16 converted, and a replaced header turned into an #include.
SourceText readSource(const std::string& path, const Request& request);

// The rules walk outwards from a token, which would take quadratic time in a file that nests without bound.
std::optional<Report> findDeepNesting(const SourceFile& file);

}  // namespace hipshift
