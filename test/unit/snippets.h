// Each case is a snippet in which `[[old|new]]` marks an edit and `//! code` a finding on that line; all else must
// stay. Every case is also translated a second time, which must change nothing.
#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "tree/tree_translator.h"

namespace hipshift {

using Files = std::map<std::string, std::string>;

struct Translation {
  Files outputs;
  Files bodies;  // without the prologue
  std::set<std::string> findings;
  std::vector<Severity> severities;
};

// The text before or after its edits.
std::string choose(std::string text, bool after);
Translation translate(const Files& files, const Options& options);
Translation check(const Files& marked, const Options& options = {});
// Checks one CUDA file, and gives its output.
std::string cu(const std::string& marked, const Options& options = {});
bool holds(const std::string& text, std::string_view part);

}  // namespace hipshift
