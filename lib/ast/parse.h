// Parses a file as part of its program. It needs no toolkit: absent headers are skipped and a prelude stands in.
#pragma once

#include <functional>
#include <string>

#include "ast/facts.h"
#include "mapping/mapping_table.h"
#include "program/program.h"

namespace hipshift {

// A file's text, as the rules see it.
using TextReader = std::function<std::string(FileId)>;

// Clang runs in a process of its own, so that a crash or a hang costs only these facts.
AstFacts parseForFacts(const Program& program, const TextReader& read, const MappingTable& mappings,
                       const Options& options);

}  // namespace hipshift
