// Files of the project that travel inside the command, named by their path in the repository: the compat headers,
// docs/findings.md, mappings/*/*.json and *.resource. tool/build/embed_resources.py writes their definition.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

namespace hipshift {

struct Resource {
  std::string_view name;
  std::string_view text;
};

// Sorted by name.
std::span<const Resource> allResources();

// Empty if there is none of that name.
inline std::string_view resourceText(std::string_view name) {
  const auto resources = allResources();
  const auto found = std::ranges::lower_bound(resources, name, {}, &Resource::name);
  return found != resources.end() && found->name == name ? found->text : std::string_view();
}

}  // namespace hipshift
