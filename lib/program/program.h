// What one file can see: its own includes and, since a header may lean on what its includers bring, theirs too.
// A Program belongs to one thread.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "program/source_tree.h"

namespace hipshift {

struct MacroDefinition {
  const Macro* macro = nullptr;
  Branch branch;
  FileId file = 0;
  uint32_t offset = 0;
};

struct VisibleFact {
  const NameFact* fact = nullptr;
  Branch branch;
};

class Program {
 public:
  Program(const SourceTree& tree, FileId id) : tree_(tree), id_(id) {}

  [[nodiscard]] const SourceTree& tree() const { return tree_; }
  [[nodiscard]] FileId id() const { return id_; }
  [[nodiscard]] const TreeFile& file() const { return tree_[id_]; }
  // These three walk the includes, so a rule that calls one for every file makes large trees slow.
  // The file and all that it includes.
  [[nodiscard]] std::vector<FileId> included() const { return tree_.withIncludes({id_}); }
  // Those, and the rest of every program that it is part of.
  [[nodiscard]] std::vector<FileId> related() const { return tree_.withIncludes(tree_.withIncluders(id_)); }
  // A root that includes the file, a .cu if there is one.
  [[nodiscard]] FileId firstRoot() const;

  [[nodiscard]] const IncludedSettings& includedSettings() const { return tree_.reaches().settings[id_]; }
  // The files that this one includes inside a class, a function or a namespace, where no header can be added.
  [[nodiscard]] std::vector<FileId> fragments() const;

  // Every definition, dead ones too. Those that the file's own includes hold hide those of its includers.
  [[nodiscard]] const std::vector<MacroDefinition>& macros(std::string_view name) const;
  // Leaves out declarations that only NVIDIA builds compile.
  [[nodiscard]] const std::vector<VisibleFact>& facts(std::string_view name, NameRole role) const;
  [[nodiscard]] bool has(std::string_view name, NameRole role) const { return !facts(name, role).empty(); }
  // Whether the user declares this mapped or CUDA-like name anywhere, in any way.
  [[nodiscard]] bool mayDeclare(std::string_view name) const;

  // Whether one of its includes is missing from the tree, so that it may declare anything.
  [[nodiscard]] bool missesUserHeader() const { return tree_.reaches().related[id_].missesUserHeader; }

  // Changes whenever anything that the file's translation can depend on does, besides options and mappings.
  [[nodiscard]] std::string fingerprint() const;

 private:
  const SourceTree& tree_;
  FileId id_;
  // Both are keyed by a name's first site.
  mutable std::map<const Site*, std::vector<MacroDefinition>> macros_;
  mutable std::map<std::pair<const Site*, NameRole>, std::vector<VisibleFact>> facts_;
};

}  // namespace hipshift
