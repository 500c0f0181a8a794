#include "tree/include_search.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "support/compat_headers.h"
#include "support/files.h"
#include "support/paths.h"

namespace hipshift {
namespace {

bool holdsSystemHeaders(const std::string& folder) {
  return std::ranges::any_of(std::array{"cuda_runtime_api.h", "hip/hip_runtime.h", "ATen/ATen.h", "torch/torch.h",
                                        "Python.h", "stdio.h", "cub/cub.cuh"},
                             [&](const char* header) { return stampOf(folder + '/' + header).has_value(); });
}

bool isSystems(const std::string& path, const std::string& root) {
  for (std::string folder = parentOf(path); !folder.empty() && !isWithin(root, folder); folder = parentOf(folder)) {
    if (holdsSystemHeaders(folder)) return true;
  }
  return false;
}

// A template library with a folder of its own is mapped only for the case that it is absent.
bool isOfToolkit(const Entry* mapped) {
  return mapped != nullptr && (mapped->hip || mapped->finding != "nvidia-library" || !mapped->cuda.ends_with('/'));
}

// NVIDIA's own, or that of nvcc's stand-in.
bool isToolkitCopy(const std::string& path) {
  constexpr size_t kOpening = 1000;
  const std::string opening = readFile(path).substr(0, kOpening);
  return llvm::StringRef(opening).contains_insensitive("NVIDIA Corporation") ||
         llvm::StringRef(opening).contains("hipshift exec");
}

}  // namespace

bool isStandardHeader(const std::string& path) {
  return path.find('.') == std::string::npos ||
         llvm::is_contained({"assert.h", "complex.h", "errno.h", "float.h", "limits.h", "math.h", "memory.h",
                             "signal.h", "stdint.h", "stdio.h", "stdlib.h", "string.h", "time.h"},
                            path);
}

IncludeSearch::IncludeSearch(const Request& request, const Listing& listing) : request_(request), listing_(listing) {
  for (const std::string& folder : request.options.includeFolders) {
    // A virtual environment inside the project is no part of it.
    const bool isOwn = isWithin(folder, request.root) && folder.find("-packages/", request.root.size()) == folder.npos;
    if (isOwn || !holdsSystemHeaders(folder)) folders_.push_back(folder);
  }
  for (const std::string& path : listing.files) {
    for (size_t slash = path.find('/', request.root.size()); slash != path.npos; slash = path.find('/', slash + 1))
      byEnding_[std::string_view(path).substr(slash + 1)].push_back(&path);
  }
}

bool IncludeSearch::exists(const std::string& path) const {
  if (std::ranges::binary_search(listing_.files, path)) return true;
  const bool isOutput = !request_.skippedFolder.empty() && isWithin(path, request_.skippedFolder) &&
                        !isWithin(request_.root, request_.skippedFolder);
  if (isOutput) return false;
  const bool isFound = stampOf(path).has_value();
  if (isFound || !isWithin(path, request_.root) || listing_.passesOver(path)) hasLeftListing_ = true;
  return isFound;
}

std::optional<std::string> IncludeSearch::nearestEndingIn(const Include& include, const std::string& includer,
                                                          bool isToolkitName) const {
  const std::string ending = '/' + include.path;
  // Another kernel's mma.h is no reason to take <mma.h> for it.
  const bool needsIncludeFolder = isToolkitName && include.isAngled;
  const auto candidates = byEnding_.find(needsIncludeFolder ? "include" + ending : include.path);
  if (candidates == byEnding_.end()) return std::nullopt;
  const Paths& paths = candidates->second;
  const std::string* nearest = nullptr;
  for (std::string above = parentOf(includer); nearest == nullptr && !above.empty(); above = parentOf(above)) {
    const std::string start = above == "/" ? above : above + '/';
    auto first = std::ranges::lower_bound(paths, start, {}, [](const std::string* path) -> auto& { return *path; });
    if (first != paths.end() && **first == includer) ++first;
    if (first != paths.end() && (*first)->starts_with(start)) nearest = *first;
  }
  if (nearest == nullptr) return std::nullopt;
  // Nor is a neighbouring program's private copy of a toolkit header.
  const std::string folder = nearest->substr(0, nearest->size() - ending.size());
  const std::string name = llvm::sys::path::filename(folder).lower();
  const bool isShared =
      isWithin(includer, folder) || llvm::is_contained({"include", "inc", "common", "utils", "util"}, name);
  return !isToolkitName || isShared ? std::optional(*nearest) : std::nullopt;
}

std::optional<std::string> IncludeSearch::find(const Include& include, const std::string& includer,
                                               const Entry* mapped) const {
  std::optional<std::string> path = firstMatch(include, includer, mapped);
  return path && isOfToolkit(mapped) && request_.passesOverToolkitCopies && isToolkitCopy(*path) ? std::nullopt : path;
}

std::optional<std::string> IncludeSearch::firstMatch(const Include& include, const std::string& includer,
                                                     const Entry* mapped) const {
  if (include.path.starts_with(kCompatFolder)) return std::nullopt;
  if (include.path.starts_with('/')) {
    std::string path = joinPaths(realPath(parentOf(include.path)), llvm::sys::path::filename(include.path));
    return !isSystems(path, request_.root) && exists(path) ? std::optional(std::move(path)) : std::nullopt;
  }
  const auto in = [&](const std::string& folder) -> std::optional<std::string> {
    std::string path = joinPaths(folder, include.path);
    // A compiler goes up from where a linked folder leads.
    if (include.path.starts_with("../") && !exists(path)) path = joinPaths(realPath(folder), include.path);
    return (path != includer || !include.isAngled) && exists(path) ? std::optional(std::move(path)) : std::nullopt;
  };
  if (auto path = include.isAngled ? std::nullopt : in(parentOf(includer))) return path;
  for (const std::string& folder : folders_) {
    if (isOfToolkit(mapped) && include.path.find('/') != std::string::npos && !isWithin(folder, request_.root))
      continue;
    if (auto path = in(folder)) return path;
  }
  if (include.isAngled && isStandardHeader(include.path)) return std::nullopt;
  if (auto path = in(request_.root)) return path;
  return nearestEndingIn(include, includer, mapped != nullptr);
}

}  // namespace hipshift
