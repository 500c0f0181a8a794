// Shows mappings to people and programs.
#pragma once

#include <string>
#include <vector>

#include "mapping/entry.h"

namespace hipshift {

// The entries for this name, else for the nearest namespace or folder around it, else those that have it as their
// target. The last part of a qualified name is enough.
std::vector<const Entry*> entriesAbout(const std::string& name, const std::vector<const Entry*>& entries);

// A line for each entry.
std::string textListing(const std::vector<const Entry*>& entries);

// Everything that an entry says, on several lines.
std::string description(const Entry& entry);

std::string jsonListing(const std::vector<const Entry*>& entries);

// The page docs/support.md.
std::string supportTables(const std::vector<const Entry*>& entries);

}  // namespace hipshift
