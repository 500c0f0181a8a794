#include "curation/listing.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "curation/entry_writer.h"
#include "mapping/mapping_file.h"

namespace hipshift {
namespace {

constexpr size_t kNamesInARow = 3;

std::string shown(const Entry& entry, const std::string& name) {
  return entry.kind == EntryKind::Header ? '<' + name + '>' : name;
}

std::string arrow(const Entry& entry) {
  std::vector<std::string> limits =
      entry.dialects == Entry().dialects ? std::vector<std::string>() : dialectNames(entry);
  for (const auto& [name, range] : {std::pair("PyTorch", entry.torch), std::pair("ROCm", entry.rocm)}) {
    if (range.from) limits.push_back(fmt::format("{} from {}", name, range.from->text()));
    if (range.before) limits.push_back(fmt::format("{} before {}", name, range.before->text()));
  }
  return fmt::format("{} -> {}{}", shown(entry, entry.cuda), entry.hip ? shown(entry, *entry.hip) : "no equivalent",
                     limits.empty() ? "" : fmt::format(" ({})", fmt::join(limits, ", ")));
}

std::string cell(std::string_view text) {
  std::string escaped;
  for (const char letter : text)
    escaped += letter == '|' || letter == '<' || letter == '*' ? std::string{'\\', letter} : std::string{letter};
  return escaped;
}

// A name with several entries, one for each situation, counts once.
struct Support {
  std::set<std::string> mapped;
  std::set<std::string> throughCompat;
  std::set<std::string> differing;
  std::set<std::string> absent;
  std::map<std::string, std::set<std::string>> namesByLimit;

  void add(const Entry& entry) {
    const std::string name = shown(entry, entry.cuda);
    (entry.hip ? mapped : absent).insert(name);
    if (entry.hip && (entry.include.starts_with("hipshift/") || entry.hip->starts_with("hipshift/")))
      throughCompat.insert(name);
    if (entry.because.empty()) return;
    if (entry.hip) differing.insert(name);
    namesByLimit[fmt::format("{} | {} | {}", entry.hip ? "differs" : "none", cell(entry.because), cell(entry.nextStep))]
        .insert(name);
  }
};

std::string limitsTable(const Support& support) {
  std::set<std::string> rows;
  for (const auto& [limit, names] : support.namesByLimit) {
    std::vector<std::string> first(names.begin(), names.end());
    first.resize(std::min(first.size(), kNamesInARow));
    const size_t more = names.size() - first.size();
    rows.insert(fmt::format("| `{}`{} | {} |\n", fmt::join(first, "`, `"),
                            more == 0 ? "" : fmt::format(" and {} more", more), limit));
  }
  return fmt::format("| Names | Equivalent | Why | What to do |\n|---|---|---|---|\n{}", fmt::join(rows, ""));
}

}  // namespace

std::vector<const Entry*> entriesAbout(const std::string& name, const std::vector<const Entry*>& entries) {
  std::vector<const Entry*> found;
  const auto collect = [&](auto&& matches) {
    if (found.empty()) std::ranges::copy_if(entries, std::back_inserter(found), matches);
  };
  collect([&](const Entry* entry) { return entry->cuda == name || entry->cuda.ends_with("::" + name); });
  for (size_t end = name.size(); end-- > 1;) {
    if (name[end] != '/' && name.compare(end, 2, "::") != 0) continue;
    collect([&, outer = name.substr(0, name[end] == '/' ? end + 1 : end)](const Entry* entry) {
      return entry->cuda == outer;
    });
  }
  collect([&](const Entry* entry) { return entry->hip == name; });
  return found;
}

std::string textListing(const std::vector<const Entry*>& entries) {
  std::string text;
  for (const Entry* entry : entries) text += fmt::format("{}: {}\n", entry->library->name, arrow(*entry));
  return text;
}

std::string description(const Entry& entry) {
  std::string text = fmt::format("{}\n  {} of {}, in {}\n", arrow(entry), kindName(entry.kind), entry.library->name,
                                 entry.library->file);
  if (!entry.include.empty()) text += fmt::format("  includes <{}>\n", entry.include);
  if (entry.since != Version()) text += fmt::format("  needs ROCm {}\n", entry.since.text());
  if (entry.reordered) text += "  has its fields in another order\n";
  if (!entry.differingFields.empty()) {
    text += fmt::format("  fields that differ: {}\n", fmt::join(entry.differingFields, ", "));
  }
  for (const CallForm& call : entry.calls) {
    text += fmt::format("  with {} arguments: {}({})\n", call.count, call.hip.value_or(entry.hip.value_or("")),
                        fmt::join(call.pass.value_or(std::vector<std::string>{"..."}), ", "));
  }
  if (!entry.because.empty()) {
    text += fmt::format("  {}{}{}\n", fmt::join(entry.targets, ", "), entry.targets.empty() ? "" : ": ", entry.because);
  }
  if (!entry.nextStep.empty()) text += fmt::format("  {}\n", entry.nextStep);
  return text;
}

std::string jsonListing(const std::vector<const Entry*>& entries) {
  std::string text = "[";
  for (const Entry* entry : entries) text += (text.size() == 1 ? "\n  " : ",\n  ") + entryJson(*entry, true);
  return text + "\n]\n";
}

std::string supportTables(const std::vector<const Entry*>& entries) {
  std::map<std::string, Support> libraries;
  for (const Entry* entry : entries) libraries[entry->library->name].add(*entry);
  std::string text =
      "# Supported names\n\n"
      "Written by `hipshift mappings list --format markdown`. `hipshift mappings find NAME` answers for one name.\n"
      "The counts include headers, and names of older CUDA versions; a whole namespace counts as one name.\n\n"
      "| Library | Mapped | of those, with a compat header | of those, with a known difference | No equivalent |\n"
      "|---|--:|--:|--:|--:|\n";
  for (const auto& [name, support] : libraries) {
    text += fmt::format("| {} | {} | {} | {} | {} |\n", name, support.mapped.size(), support.throughCompat.size(),
                        support.differing.size(), support.absent.size());
  }
  for (const auto& [name, support] : libraries) {
    if (!support.namesByLimit.empty()) text += fmt::format("\n## {}\n\n{}", name, limitsTable(support));
  }
  return text;
}

}  // namespace hipshift
