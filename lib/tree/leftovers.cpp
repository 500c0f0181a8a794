#include "tree/leftovers.h"

#include <algorithm>

#include "support/files.h"
#include "support/paths.h"
#include "tree/output_folder.h"

namespace hipshift {

bool coversSource(const Request& request, const std::string& source) {
  const auto holdsIt = [&](const std::string& requested) { return isWithin(source, requested); };
  // People exclude a folder that they have finished migrating. While its sources exist, the outputs can be made again.
  return std::ranges::any_of(request.sources, holdsIt) &&
         (stampOf(source) || !targetsFor(relativePath(source, request.root), request).empty());
}

std::map<std::string, std::string> outputsIncludedBy(const std::set<std::string>& names, const Manifest& manifest,
                                                     const std::function<bool(const std::string&)>& follows) {
  std::map<std::string, std::string> includerOf;
  std::vector<std::string> pending(names.begin(), names.end());
  while (!pending.empty()) {
    const std::string includer = std::move(pending.back());
    pending.pop_back();
    for (const std::string& name : manifest.outputs.at(includer).includes) {
      if (manifest.outputs.contains(name) && follows(name) && includerOf.emplace(name, includer).second)
        pending.push_back(name);
    }
  }
  return includerOf;
}

Leftovers sortLeftovers(const Manifest& previous, const SourceTree& tree, const Request& request,
                        const MirrorTarget& target) {
  std::map<std::string, std::string> outputOf;  // by the source's absolute path
  for (const TreeFile& file : tree.files()) {
    if (!file.isExternal) outputOf.emplace(joinPaths(tree.root(), file.path), target.nameFor(file.outputPath));
  }
  const bool mayRemove = target.singleName.empty();

  Leftovers leftovers;
  auto& [obsolete, kept, held] = leftovers;
  std::set<std::string> covered;  // those that are made again, too
  for (const auto& [name, entry] : previous.outputs) {
    if (entry.source.empty()) continue;
    const std::string source = joinPaths(target.folder, entry.source);
    const auto current = outputOf.find(source);
    if (current != outputOf.end() && current->second == name) {
      if (mayRemove) covered.insert(name);
    } else if (mayRemove && !entry.isNamed && (current != outputOf.end() || coversSource(request, source))) {
      covered.insert(name);
      obsolete.insert(name);
    } else if (occupantOf(name, target.folder, previous) != Occupant::None) {
      kept.insert(name);
    }
  }

  // A header that came along with the covered sources goes when the last file that includes it does.
  const auto cameAlong = [&](const std::string& name) {
    return kept.contains(name) && previous.outputs.at(name).isIncludedOnly;
  };
  const auto headers = outputsIncludedBy(covered, previous, cameAlong);
  for (const auto& [name, includer] : headers) obsolete.insert(kept.extract(name));

  for (const std::string& name : std::set(obsolete)) {
    const Occupant occupant = occupantOf(name, target.folder, previous);
    if (occupant == Occupant::Edited) held.emplace(name, "it was edited");
    if (occupant == Occupant::Edited || occupant == Occupant::Foreign) kept.insert(obsolete.extract(name));
  }
  const auto isObsolete = [&](const std::string& name) {
    return obsolete.contains(name) && stampOf(joinPaths(target.folder, name));
  };
  for (const auto& [name, includer] : outputsIncludedBy(kept, previous, isObsolete)) {
    kept.insert(obsolete.extract(name));
    if (!headers.contains(name)) held.emplace(name, includer + " includes it");
  }
  return leftovers;
}

}  // namespace hipshift
