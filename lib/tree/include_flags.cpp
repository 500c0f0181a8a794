#include "tree/include_flags.h"

#include <algorithm>

#include "support/paths.h"

namespace hipshift {

std::vector<std::string> includeFlags(const std::string& out, const TreeTranslator& translator,
                                      const std::vector<FileId>& files) {
  const SourceTree& tree = translator.tree();
  std::vector<std::string> flags{"-I" + out};
  const auto add = [&](const std::string& folder) {
    if (std::ranges::count(flags, "-I" + folder) == 0) flags.push_back("-I" + folder);
  };
  const std::vector<std::string>& given = translator.request().options.includeFolders;
  for (const std::string& folder : given) {
    if (isWithin(folder, tree.root())) add(joinPaths(out, relativePath(folder, tree.root())));
  }
  for (const FileId id : files) {
    const TreeFile& file = tree[id];
    for (size_t index = 0; index < file.includes.size(); ++index) {
      if (!file.includes[index].file) continue;
      const Include& include = file.summary.includes[index];
      const std::string& found = tree[*file.includes[index].file].path;
      const bool isBeside = !include.isAngled && found == joinPaths(parentOf(file.path), include.path);
      if (!isBeside && found.ends_with('/' + include.path)) {
        add(joinPaths(out, found.substr(0, found.size() - include.path.size())));
      }
    }
  }
  std::ranges::for_each(given, add);
  return flags;
}

}  // namespace hipshift
