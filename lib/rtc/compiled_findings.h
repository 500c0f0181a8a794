// A translation reports on every branch that some build's macros could switch on. At run time all macros are known.
#pragma once

#include <string>
#include <vector>

#include "support/process.h"
#include "tree/tree_translator.h"

namespace hipshift::rtc {

// Drops the findings in code that the preprocessor skips. `command` compiles the translation in `out`.
void keepCompiledFindings(Outcome& outcome, const std::vector<TranslatedFile>& files, const std::string& out,
                          const CommandLine& command);

}  // namespace hipshift::rtc
