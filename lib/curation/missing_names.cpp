#include "curation/missing_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace hipshift {

std::vector<MissingName> missingNames(const std::vector<const Finding*>& findings) {
  std::map<std::string, MissingName> byName;
  for (const Finding* finding : findings) {
    const bool isHeader = finding->code == "unmapped-header";
    if ((!isHeader && finding->code != "unmapped-name") || finding->subject.empty()) continue;
    const MissingName first{finding->subject, isHeader, 0, fmt::format("{}:{}", finding->file, finding->line)};
    ++byName.try_emplace(finding->subject, first).first->second.uses;
  }
  std::vector<MissingName> names;
  names.reserve(byName.size());
  for (const auto& [name, missing] : byName) names.push_back(missing);
  std::ranges::sort(names, [](const MissingName& a, const MissingName& b) {
    return std::tie(b.uses, a.name) < std::tie(a.uses, b.name);
  });
  return names;
}

std::string missingNamesTable(const std::vector<MissingName>& names, const Candidates& candidates) {
  size_t nameWidth = std::string_view("Name").size();
  size_t placeWidth = std::string_view("First use").size();
  for (const MissingName& missing : names) {
    nameWidth = std::max(nameWidth, missing.name.size());
    placeWidth = std::max(placeWidth, missing.firstUse.size());
  }
  const auto row = [&](const auto& uses, std::string_view name, std::string_view place, std::string_view similar) {
    return fmt::format("{:>4}  {:{}}  {:{}}  {}\n", uses, name, nameWidth, place, placeWidth, similar);
  };
  std::string table = row("Uses", "Name", "First use", "Similar names in ROCm");
  for (const MissingName& missing : names) {
    const std::vector<std::string> similar =
        missing.isHeader ? std::vector<std::string>() : candidates.like(missing.name);
    table += row(missing.uses, missing.name, missing.firstUse,
                 similar.empty() ? "-" : fmt::to_string(fmt::join(similar, ", ")));
  }
  return table;
}

}  // namespace hipshift
