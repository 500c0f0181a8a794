// What to translate and how: the command line and hipshift.json, merged.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "support/options.h"

namespace hipshift {

constexpr std::string_view kConfigName = "hipshift.json";

// Patterns are matched against paths from the root. They take *, ? and [...]; a folder's name stands for all in it.
// One from a hipshift.json further up starts with a ../ for each level.
struct ConfiguredSuppression {
  std::string code;
  std::vector<std::string> files;  // empty for all
};

// Which of the files that the sources include are translated with them.
enum class IncludeReach : uint8_t { None, WithinRoot, Everywhere };

struct Request {
  std::vector<std::string> sources;  // real paths of files and folders
  std::string root;                  // holds them all; outputs mirror the paths from here
  std::string skippedFolder;         // the output, if it lies among the sources
  std::string configFile;            // the hipshift.json that applies, if any
  std::string boundary;              // what the tree's own links and settings may not lead out of
  bool readsLinkedFiles = true;      // wherever they lead
  IncludeReach reach = IncludeReach::WithinRoot;
  bool keepsNames = false;  // x.cu stays x.cu
  // A program that compiles at run time brings copies of the toolkit's headers along.
  bool passesOverToolkitCopies = false;

  Options options;
  std::string torchOrigin = "the newest";  // how options.torch was chosen
  std::string rocmOrigin = "the default";
  std::vector<std::string> mappingFiles;
  std::vector<std::string> excluded;
  std::map<std::string, std::string> replacements;               // a CUDA file, and the hand-written one for it
  std::map<std::string, std::vector<std::string>> targetLimits;  // a pattern, and the only GPUs its files are for
  std::vector<ConfiguredSuppression> suppressions;

  unsigned workers = 0;  // 0 for one on each core
  std::function<void(size_t done, size_t total)> onProgress;

  [[nodiscard]] bool seesWholeTree() const;
};

bool matchesPattern(const std::string& path, const std::string& pattern, const Request& request);

// The chosen targets that the file is for; empty if it is excluded, or limited to others.
std::vector<std::string> targetsFor(const std::string& path, const Request& request);

}  // namespace hipshift
