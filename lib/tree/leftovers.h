// What becomes of the outputs in a folder that this run does not make again.
//
// Several commands may share a folder, and after a migration an output may be its user's only copy. So a command
// removes only the outputs of sources that it covers itself, and nothing that another command's output includes.
#pragma once

#include <map>
#include <set>
#include <string>

#include "program/source_tree.h"
#include "tree/manifest.h"
#include "tree/mirror.h"

namespace hipshift {

struct Leftovers {
  std::set<std::string> obsolete;           // to be removed
  std::set<std::string> kept;               // all the others that are still on the disk
  std::map<std::string, std::string> held;  // of those, the ones that would be obsolete, each with why it stays
};

Leftovers sortLeftovers(const Manifest& previous, const SourceTree& tree, const Request& request,
                        const MirrorTarget& target);

// Whether the request answers for this source, which need not exist any more.
bool coversSource(const Request& request, const std::string& source);

// The outputs that these include, at any distance, each with one of its includers. Only outputs that `follows` accepts
// are taken.
std::map<std::string, std::string> outputsIncludedBy(const std::set<std::string>& names, const Manifest& manifest,
                                                     const std::function<bool(const std::string&)>& follows);

}  // namespace hipshift
