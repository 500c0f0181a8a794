// The record, in an output folder, of what hipshift wrote there and from what. It holds no time and no absolute path,
// so the same sources give the same manifest. docs/formats.md describes the file.
//
// Before a file is replaced, its new entry goes into a journal beside the manifest. After a kill, the next run
// therefore knows each file as its own, whether it is old or new.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "report/outcome.h"

namespace hipshift {

constexpr std::string_view kManifestName = ".hipshift-manifest.json";
constexpr std::string_view kJournalName = ".hipshift-journal";
constexpr int kManifestFormatVersion = 1;

struct ManifestEntry {
  std::string source;                 // from the output folder; empty for a compat header
  std::string hash;                   // of the bytes written
  std::string key;                    // of all that they were made from
  std::string settings;               // of the run that wrote it, as JSON in the form of hipshift.json
  std::vector<std::string> includes;  // the other outputs that it needs
  bool isIncludedOnly = false;        // translated only because another file includes it
  bool isNamed = false;               // the user chose its name
  bool isShared = false;              // these bytes were there already, as a user's file or another tree's output
  FileOutcome outcome;
};

struct Manifest {
  enum class State : uint8_t { Absent, Damaged, Whole, Interrupted };

  State state = State::Absent;
  std::string root;      // of the last run's sources, from the output folder
  std::string settings;  // of the last run
  std::string treeKey;   // of the whole last run, if that can be judged without reading the includes
  std::string inPlace;   // the settings with which sources in this folder were rewritten; empty if none was
  std::map<std::string, ManifestEntry> outputs;
};

// With what an interrupted run got to write. One from a newer hipshift is an Error.
Manifest readManifest(const std::string& folder);

std::string manifestText(const Manifest& manifest);
std::string journalRecord(const std::string& name, ManifestEntry entry);

// Whether the file has the bytes with this hash, or those as Git checks them out with other line ends.
bool holdsOutput(const std::string& path, const std::string& hash);

// Whether a path from a manifest or a tree stays inside the folder that it is relative to.
bool staysInside(std::string_view path);

}  // namespace hipshift
