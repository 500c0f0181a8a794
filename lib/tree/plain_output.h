// A translation that is only compiled and then thrown away, so it needs no manifest and protects no file.
#pragma once

#include <string>

#include "tree/tree_translator.h"

namespace hipshift {

// Writes every output and the compat headers into `out`. `inspect` sees each output, from the workers' threads.
Outcome writePlainOutput(const std::string& out, const TreeTranslator& translator,
                         const std::function<void(const TranslatedFile&)>& inspect = {});

}  // namespace hipshift
