// Any bytes go through every rule, and so through the parsers of conditions, launches, asm statements and PTX. No edit
// may overlap another or move a line. Clang's parse is left out: it runs in a process of its own.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "ast/facts.h"
#include "rules/prologue.h"
#include "rules/rules.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace hipshift;
  static const MappingTable kMappings;
  const Options options;
  const SourceFile file("fuzz.cu", {reinterpret_cast<const char*>(data), size});
  std::vector<TreeFile> files(1);
  files[0].path = files[0].outputPath = file.path();
  files[0].summary = summarize(file, kMappings);
  files[0].includes.resize(files[0].summary.includes.size());
  const SourceTree tree("/", std::move(files), options);
  const Program program(tree, 0);

  const Environment environment{kMappings, options, [&](FileId) { return file.text(); },
                                [](FileId, bool) { return FileFacts{}; }};
  RuleContext context(file, program, environment);
  for (const auto rule : kRules) rule(context);
  const std::vector<Edit> edits = context.edits().sorted();
  makePrologue(context, edits, context.needs());
  const auto overlap = [](const Edit& first, const Edit& second) { return first.range.end > second.range.begin; };
  if (std::ranges::adjacent_find(edits, overlap) != edits.end()) std::abort();
  if (std::ranges::count(applyEdits(file.text(), edits), '\n') != std::ranges::count(file.text(), '\n')) std::abort();
  return 0;
}
