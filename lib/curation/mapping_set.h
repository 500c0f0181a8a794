// Whole mapping files, as a contributor sees them: those of a checkout's mappings/ folder or else the built-in ones,
// then the user's own. Reading the checkout lets a new entry be listed and verified without a rebuild.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "mapping/mapping_file.h"

namespace hipshift {

class MappingSet {
 public:
  // `checkout` is the root of hipshift's sources, or empty.
  MappingSet(const std::string& checkout, const std::vector<std::string>& userFiles);

  [[nodiscard]] const std::vector<MappingFile>& files() const { return files_; }
  [[nodiscard]] bool isUsers(const MappingFile& file) const { return &file >= files_.data() + ownFiles_; }
  // All entries but those that a user's entry replaces in every situation.
  [[nodiscard]] std::vector<const Entry*> entriesInForce() const;
  // The project's file that has the name, or else the names most like it; null if none shares its first letters.
  [[nodiscard]] const MappingFile* homeOf(std::string_view cuda) const;
  // The same for a target.
  [[nodiscard]] const MappingFile* homeOfTarget(std::string_view hip) const;

 private:
  std::vector<MappingFile> files_;
  size_t ownFiles_ = 0;
};

// The current folder or the nearest above it that holds hipshift's sources; empty if there is none.
std::string enclosingCheckout();

}  // namespace hipshift
