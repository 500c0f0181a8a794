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

// Trees often have a math.h of their own, which <math.h> does not mean.
bool isStandardHeader(const std::string& path) {
  return path.find('.') == std::string::npos ||
         llvm::is_contained({"assert.h", "complex.h", "errno.h", "float.h", "limits.h", "math.h", "memory.h",
                             "signal.h", "stdint.h", "stdio.h", "stdlib.h", "string.h", "time.h"},
                            path);
}

}  // namespace

IncludeSearch::IncludeSearch(const Request& request, const std::vector<std::string>& listed)
    : request_(request), listed_(listed) {
  for (const std::string& folder : request.options.includeFolders) {
    // A virtual environment inside the project is no part of it.
    const bool isOwn = isWithin(folder, request.root) && folder.find("-packages/", request.root.size()) == folder.npos;
    if (isOwn || !holdsSystemHeaders(folder)) folders_.push_back(folder);
  }
  for (const std::string& path : listed) byName_.emplace(llvm::sys::path::filename(path), &path);
}

bool IncludeSearch::exists(const std::string& path) const {
  if (std::ranges::binary_search(listed_, path)) return true;
  const bool isOutput = !request_.skippedFolder.empty() && isWithin(path, request_.skippedFolder) &&
                        !isWithin(request_.root, request_.skippedFolder);
  return !isOutput && stampOf(path).has_value();
}

std::optional<std::string> IncludeSearch::nearestEndingIn(const Include& include, const std::string& includer,
                                                          bool isToolkitName) const {
  const std::string ending = '/' + include.path;
  const std::string* nearest = nullptr;
  size_t nearestShared = 0;
  const auto [first, last] = byName_.equal_range(llvm::sys::path::filename(include.path));
  for (const auto& [name, path] : llvm::make_range(first, last)) {
    if (!path->ends_with(ending) || *path == includer || path->size() < request_.root.size() + ending.size()) continue;
    // Another kernel's mma.h is no reason to take <mma.h> for it.
    if (isToolkitName && include.isAngled && !path->ends_with("/include" + ending)) continue;
    const size_t shared = commonFolder(*path, includer).size();
    if (nearest == nullptr || shared > nearestShared || (shared == nearestShared && *path < *nearest)) {
      nearest = path;
      nearestShared = shared;
    }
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
                                               bool isToolkitName) const {
  if (include.path.starts_with('/') || isCompatHeader(include.path)) return std::nullopt;
  const auto in = [&](const std::string& folder) -> std::optional<std::string> {
    std::string path = joinPaths(folder, include.path);
    return (path != includer || !include.isAngled) && exists(path) ? std::optional(std::move(path)) : std::nullopt;
  };
  if (auto path = include.isAngled ? std::nullopt : in(parentOf(includer))) return path;
  for (const std::string& folder : folders_) {
    if (isToolkitName && include.path.find('/') != std::string::npos && !isWithin(folder, request_.root)) continue;
    if (auto path = in(folder)) return path;
  }
  if (include.isAngled && isStandardHeader(include.path)) return std::nullopt;
  if (auto path = in(request_.root)) return path;
  return nearestEndingIn(include, includer, isToolkitName);
}

}  // namespace hipshift
