// All mappings in force: the built-in ones, then the user's files. Among a name's entries, the latest that applies
// wins. Built-in entries are parsed when first asked for; looking up is safe from many threads.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "mapping/entry.h"

namespace hipshift {

class MappingTable {
 public:
  // The built-in mappings, then each of these files.
  explicit MappingTable(const std::vector<std::string>& userFiles = {});
  MappingTable(const MappingTable&) = delete;
  MappingTable& operator=(const MappingTable&) = delete;
  ~MappingTable();

  void add(std::string_view text, const std::string& file);

  // A quick test for one identifier: whether it is a mapped name or the last part of a qualified one.
  [[nodiscard]] bool mentions(std::string_view identifier) const;
  // Whether any entry has this key (see indexKey), whatever the situation.
  [[nodiscard]] bool has(std::string_view key) const;
  [[nodiscard]] const Entry* find(std::string_view key, const Situation& situation) const;
  // The header's own entry, else that of the innermost folder that has one.
  [[nodiscard]] const Entry* findHeader(std::string_view path, const Situation& situation) const;
  // The library whose prefix the identifier carries, if any.
  [[nodiscard]] const Library* libraryByPrefix(std::string_view identifier) const;

  // Latest first.
  [[nodiscard]] std::vector<const Entry*> entriesFor(std::string_view key) const;
  // In the order of their files.
  [[nodiscard]] std::vector<const Entry*> allEntries() const;
  [[nodiscard]] std::vector<const Library*> libraries() const;
  // Changes whenever the user's files do.
  [[nodiscard]] const std::string& userFingerprint() const;

 private:
  struct Index;
  std::unique_ptr<Index> index_;
};

}  // namespace hipshift
