#include "curation/mapping_set.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <span>

#include "mapping/mapping_table.h"
#include "support/files.h"

namespace hipshift {
namespace {

namespace fs = std::filesystem;

std::vector<MappingFile> builtInFiles() {
  const MappingTable table;
  std::vector<MappingFile> files;
  std::map<const Library*, size_t> positions;
  for (const Library* library : table.libraries()) {
    positions[library] = files.size();
    files.push_back({.library = std::make_unique<Library>(*library)});
  }
  for (const Entry* entry : table.allEntries()) {
    MappingFile& file = files[positions.at(entry->library)];
    file.entries.push_back(*entry);
    file.entries.back().library = file.library.get();
  }
  return files;
}

std::vector<MappingFile> checkoutFiles(const std::string& checkout) {
  std::set<fs::path> paths;
  for (const fs::path& path : fs::directory_iterator(fs::path(checkout) / "mappings")) {
    if (path.extension() == ".json" && path.filename() != "schema.json") paths.insert(fs::proximate(path));
  }
  std::vector<MappingFile> files;
  files.reserve(paths.size());
  for (const fs::path& path : paths) files.push_back(parseMappingFile(readFile(path), path));
  return files;
}

bool covers(const VersionRange& outer, const VersionRange& inner) {
  return outer.from <= inner.from && (!outer.before || (inner.before && inner.before <= outer.before));
}

bool replaces(const Entry& later, const Entry& earlier) {
  return (earlier.dialects & ~later.dialects) == 0 && covers(later.torch, earlier.torch) &&
         covers(later.rocm, earlier.rocm);
}

template <class NameOf>
const MappingFile* nearestFile(std::span<const MappingFile> files, std::string_view name, NameOf nameOf) {
  const MappingFile* nearest = nullptr;
  size_t longest = 2;  // "cu" and "__" say nothing
  for (const MappingFile& file : files) {
    for (const Entry& entry : file.entries) {
      const std::string_view other = nameOf(entry);
      if (other == name) return &file;
      const auto shared = static_cast<size_t>(std::ranges::mismatch(name, other).in1 - name.begin());
      if (shared <= longest) continue;
      longest = shared;
      nearest = &file;
    }
  }
  return nearest;
}

}  // namespace

MappingSet::MappingSet(const std::string& checkout, const std::vector<std::string>& userFiles)
    : files_(checkout.empty() ? builtInFiles() : checkoutFiles(checkout)), ownFiles_(files_.size()) {
  for (const std::string& path : userFiles) files_.push_back(parseMappingFile(readFile(path), path));
}

std::vector<const Entry*> MappingSet::entriesInForce() const {
  std::map<std::string, std::vector<const Entry*>> users;
  for (const MappingFile& file : std::span(files_).subspan(ownFiles_)) {
    for (const Entry& entry : file.entries) users[indexKey(entry.kind, entry.cuda)].push_back(&entry);
  }
  std::vector<const Entry*> inForce;
  for (const MappingFile& file : files_) {
    for (const Entry& entry : file.entries) {
      std::vector<const Entry*>& later = users[indexKey(entry.kind, entry.cuda)];
      std::erase(later, &entry);
      if (std::ranges::none_of(later, [&](const Entry* other) { return replaces(*other, entry); })) {
        inForce.push_back(&entry);
      }
    }
  }
  return inForce;
}

const MappingFile* MappingSet::homeOf(std::string_view cuda) const {
  return nearestFile({files_.data(), ownFiles_}, cuda, [](const Entry& entry) { return std::string_view(entry.cuda); });
}

const MappingFile* MappingSet::homeOfTarget(std::string_view hip) const {
  return nearestFile({files_.data(), ownFiles_}, hip,
                     [](const Entry& entry) { return entry.hip ? std::string_view(*entry.hip) : std::string_view(); });
}

std::string enclosingCheckout() {
  for (fs::path folder = fs::current_path();; folder = folder.parent_path()) {
    if (stampOf(folder / "mappings/schema.json") && fs::is_directory(folder / "lib/compat/hipshift")) return folder;
    if (folder == folder.parent_path()) return "";
  }
}

}  // namespace hipshift
