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
  Program(const SourceTree& tree, FileId id);

  [[nodiscard]] const SourceTree& tree() const { return tree_; }
  [[nodiscard]] FileId id() const { return id_; }
  [[nodiscard]] const TreeFile& file() const { return tree_[id_]; }
  // The file and all that it includes.
  [[nodiscard]] const std::vector<FileId>& included() const { return included_; }
  // Those, and the rest of every program that it is part of.
  [[nodiscard]] const std::vector<FileId>& related() const { return related_; }
  // A root that includes the file, a .cu if there is one.
  [[nodiscard]] FileId firstRoot() const { return firstRoot_; }

  // Every definition, dead ones too. Those that the file's own includes hold hide those of its includers.
  [[nodiscard]] std::vector<MacroDefinition> macros(std::string_view name) const;
  // Leaves out declarations that only NVIDIA builds compile.
  [[nodiscard]] const std::vector<VisibleFact>& facts(std::string_view name, NameRole role) const;
  [[nodiscard]] bool has(std::string_view name, NameRole role) const { return !facts(name, role).empty(); }
  // Whether the user declares this mapped or CUDA-like name anywhere, in any way.
  [[nodiscard]] bool mayDeclare(std::string_view name) const;

  // Whether one of its includes is missing from the tree, so that it may declare anything.
  [[nodiscard]] bool missesUserHeader() const;

  // Changes whenever anything that the file's translation can depend on does, besides options and mappings.
  [[nodiscard]] std::string fingerprint() const;

 private:
  enum class Relation : uint8_t { None, Related, Included };

  const SourceTree& tree_;
  FileId id_;
  FileId firstRoot_;
  std::vector<FileId> included_;
  std::vector<FileId> related_;
  std::vector<Relation> relation_;
  mutable std::map<std::pair<const Site*, NameRole>, std::vector<VisibleFact>> facts_;  // by a name's first site
};

}  // namespace hipshift
