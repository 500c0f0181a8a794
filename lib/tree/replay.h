// Answers from the manifest alone, without reading any include, when nothing has changed since the last run.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tree/discovery.h"
#include "tree/output_folder.h"

namespace hipshift {

// A hash of all that a run on this listing depends on, provided that it looked at nothing outside the listing.
// `sources` has the hash of each file that it read, by absolute path.
std::string treeKey(const std::string& settingsKey, const Listing& listing, const Request& request,
                    const std::map<std::string, std::string>& sources);

// The last run's files, if it had this key and its outputs are intact.
std::optional<std::vector<FileOutcome>> replayIfUnchanged(const std::string& settingsKey, const Listing& listing,
                                                          const Request& request, const OutputFolder& folder);

// For a key, since an output is no more public than its source.
std::string audienceKey(const std::string& source);

}  // namespace hipshift
