#include "curation/candidates.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <set>

#include "support/files.h"
#include "syntax/source_file.h"

namespace hipshift {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostCandidates = 3;
constexpr std::array kVendorPrefixes = {"cudnn", "miopen", "nvtx", "roctx", "cuda", "cu", "nv", "hipdrv", "hip"};

std::string stemOf(std::string_view name) {
  std::string stem = llvm::StringRef(name).lower();
  std::erase(stem, '_');
  const auto* prefix =
      std::ranges::find_if(kVendorPrefixes, [&](const char* start) { return stem.starts_with(start); });
  return prefix == kVendorPrefixes.end() ? stem : stem.substr(std::string_view(*prefix).size());
}

bool isRocms(llvm::StringRef name) {
  return name.starts_with_insensitive("hip") || name.starts_with_insensitive("miopen") || name.starts_with("roctx") ||
         name.starts_with("nccl");
}

}  // namespace

Candidates::Candidates(const std::vector<std::string>& names) {
  for (const std::string& name : std::set(names.begin(), names.end())) names_.push_back({name, stemOf(name)});
}

std::vector<std::string> Candidates::like(std::string_view name) const {
  const std::string stem = stemOf(name);
  const auto limit = static_cast<unsigned>(stem.size() / 3 + 1);
  std::multimap<std::pair<unsigned, unsigned>, std::string> byDistance;  // of the stems, then of the whole names
  for (const Name& other : names_) {
    const unsigned distance = llvm::StringRef(stem).edit_distance(other.stem, true, limit);
    if (distance <= limit)
      byDistance.emplace(std::pair(distance, llvm::StringRef(name).edit_distance(other.spelling)), other.spelling);
  }
  std::vector<std::string> best;
  for (const auto& [distance, spelling] : byDistance) {
    if (best.size() < kMostCandidates) best.push_back(spelling);
  }
  return best;
}

std::vector<std::string> rocmNames(const std::string& includeFolder) {
  std::set<std::string> names;
  for (const fs::path& folder : fs::directory_iterator(includeFolder)) {
    const std::string library = folder.filename();
    if (!fs::is_directory(folder) || !(isRocms(library) || library == "rccl" || library == "roctracer")) continue;
    for (const fs::path& path : fs::recursive_directory_iterator(folder)) {
      if (path.extension() != ".h" || !stampOf(path)) continue;
      const SourceFile file(path, readFile(path));
      for (const Token& token : file.tokens()) {
        const bool isIntrinsic = library == "hip" && token.text.starts_with("__") && token.next->is("(");
        // The tracing tables repeat every function under other names.
        const bool isInternal = token.text.starts_with("HIP_API_ID") || token.text.ends_with("_fn");
        if (token.isIdentifier() && (isRocms(token.text) || isIntrinsic) && !isInternal) names.emplace(token.text);
      }
    }
  }
  return {names.begin(), names.end()};
}

}  // namespace hipshift
