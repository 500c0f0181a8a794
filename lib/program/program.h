// What one file can see: its own includes and, since a header may lean on what its includers bring, theirs too.
// A Program belongs to one thread.
#pragma once

#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "program/source_tree.h"
#include "syntax/source_file.h"

namespace hipshift {

struct MacroDefinition {
  const Macro* macro = nullptr;
  Branch branch;
  FileId file = 0;
  uint32_t offset = 0;
};

// An item of some file's summary, with who compiles it.
template <class Item>
struct Visible {
  const Item* item = nullptr;
  Branch branch;
};

class Program {
 public:
  Program(const SourceTree& tree, FileId id) : tree_(tree), id_(id) {}

  [[nodiscard]] const SourceTree& tree() const { return tree_; }
  [[nodiscard]] FileId id() const { return id_; }
  [[nodiscard]] const TreeFile& file() const { return tree_[id_]; }
  // The file, all that it includes, and the rest of every program that it is part of. This walks the includes, so a
  // rule that calls it for every file makes large trees slow.
  [[nodiscard]] std::vector<FileId> related() const { return tree_.withIncludes(tree_.withIncluders(id_)); }

  [[nodiscard]] const IncludedSettings& includedSettings() const { return tree_.reaches().settings[id_]; }
  // The files that this one includes inside a class, a function or a namespace, where no header can be added.
  [[nodiscard]] std::vector<FileId> fragments() const;

  // Every definition, dead ones too. Those that the file's own includes hold hide those of its includers.
  [[nodiscard]] const std::vector<MacroDefinition>& macros(std::string_view name) const;
  // As tokens, without repeats, and without those that only NVIDIA builds compile.
  [[nodiscard]] const std::vector<const Directive*>& definitions(std::string_view name) const;
  [[nodiscard]] const Directive& lexed(const Macro& macro) const;

  // These three leave out what only NVIDIA builds compile.
  [[nodiscard]] const std::vector<Visible<PossibleDeclaration>>& declarations(std::string_view name) const;
  [[nodiscard]] const std::vector<Visible<Alias>>& aliases(std::string_view name) const;
  [[nodiscard]] std::vector<Visible<UsedNamespace>> usedNamespaces() const;
  // Whether the user may declare this mapped or CUDA-like name anywhere, in any way.
  [[nodiscard]] bool mayDeclare(std::string_view name) const { return !declarations(name).empty(); }

  // The names of the toolkit's libraries that these files use.
  [[nodiscard]] const std::set<std::string_view>& libraries() const { return tree_.reaches().related[id_].libraries; }
  // Whether one of its includes is missing from the tree, so that it may declare anything.
  [[nodiscard]] bool missesUserHeader() const { return tree_.reaches().related[id_].missesUserHeader; }

  // Changes whenever anything that the file's translation can depend on does, besides options and mappings.
  [[nodiscard]] std::string fingerprint() const;

 private:
  template <class Value>
  using ByName = std::map<const Site*, std::vector<Value>>;  // keyed by a name's first site

  template <class Item>
  std::vector<Visible<Item>> visible(std::span<const Site> sites, std::vector<Item> Summary::* list) const;

  const SourceTree& tree_;
  FileId id_;
  mutable ByName<MacroDefinition> macros_;
  mutable ByName<const Directive*> definitions_;
  mutable ByName<Visible<PossibleDeclaration>> declarations_;
  mutable ByName<Visible<Alias>> aliases_;
  mutable std::map<const Macro*, SourceFile> lexed_;
};

}  // namespace hipshift
