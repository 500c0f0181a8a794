// The record, in an output folder, of what hipshift wrote there and from what. It holds no time and no absolute path,
// so the same sources give the same manifest. docs/formats.md describes the file.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "report/outcome.h"

namespace hipshift {

constexpr std::string_view kManifestName = ".hipshift-manifest.json";
constexpr int kManifestFormatVersion = 1;

struct ManifestEntry {
  std::string source;  // from the output folder; empty for a compat header
  std::string hash;    // of the bytes written
  std::string key;     // of all that they were made from
  FileOutcome outcome;
};

struct Manifest {
  std::string root;      // of the sources, from the output folder
  std::string settings;  // JSON in the form of hipshift.json
  std::string treeKey;   // of the whole last run, if that can be judged without reading the includes
  std::map<std::string, ManifestEntry> outputs;
};

// Empty if there is none or it is damaged: outputs that are still right are then adopted, and others left alone.
// One from a newer hipshift is an Error.
Manifest readManifest(const std::string& folder);

std::string manifestText(const Manifest& manifest);

// Whether a path from a manifest or a tree stays inside the folder that it is relative to.
bool staysInside(std::string_view path);

}  // namespace hipshift
