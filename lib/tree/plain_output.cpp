#include "tree/plain_output.h"

#include <filesystem>

#include "support/compat_headers.h"
#include "support/files.h"
#include "support/paths.h"

namespace hipshift {

Outcome writePlainOutput(const std::string& out, const TreeTranslator& translator,
                         const std::function<void(const TranslatedFile&)>& inspect) {
  const auto write = [&](const std::string& name, const std::string& text) {
    std::filesystem::create_directories(parentOf(joinPaths(out, name)));
    writeFileAtomically(joinPaths(out, name), text);
  };
  Outcome outcome = translator.translateAll([&](const TranslatedFile& file) {
    if (!file.hasOutput) return;
    write(file.outcome.output, file.output());
    if (inspect) inspect(file);
  });
  for (const std::string& header : compatHeadersOf(outcome.files)) {
    write(header, compatHeaderText(header, translator.request().options));
  }
  return outcome;
}

}  // namespace hipshift
