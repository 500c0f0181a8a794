#pragma once

#include <vector>

#include "tree/mirror.h"
#include "tree/tree_translator.h"

namespace hipshift {

// Where an output folder differs from what translating into it would leave there. Bytes decide; the manifest only
// tells an edit from an old translation, and an output from a file of the user's.
std::vector<Finding> findStaleOutputs(const TreeTranslator& translator, const std::vector<TranslatedFile>& files,
                                      const MirrorTarget& target);

// Those with which the request's sources were translated into the folder, as JSON. Empty if it has no manifest.
std::string recordedSettings(const Request& request, const MirrorTarget& target);

}  // namespace hipshift
