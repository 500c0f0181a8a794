#include "snippets.h"

#include <filesystem>

#include "edit/finding_kinds.h"
#include "support/files.h"
#include "support/process.h"

namespace hipshift {

std::string choose(std::string text, bool after) {
  for (size_t open = text.find("[["); open != std::string::npos; open = text.find("[[", open)) {
    const size_t bar = text.find('|', open);
    size_t close = text.find("]]", bar);
    if (text[close + 2] == ']') ++close;  // as in `[[|a[0]]]`
    text.replace(open, close + 2 - open,
                 after ? text.substr(bar + 1, close - bar - 1) : text.substr(open + 2, bar - open - 2));
  }
  return text;
}

Translation translate(const Files& files, const Options& options) {
  const TemporaryFolder folder;
  Request request{
      .root = std::filesystem::canonical(folder.path("")), .keepsNames = true, .options = options, .workers = 1};
  request.sources = {request.root};
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories(std::filesystem::path(folder.path(name)).parent_path());
    writeFileAtomically(folder.path(name), text);
  }
  Translation result;
  const Outcome outcome = TreeTranslator(request).translateAll([&](const TranslatedFile& file) {
    result.outputs[file.outcome.source] = file.output();
    std::vector<Edit> edits = file.edits;
    std::erase_if(edits, std::mem_fn(&Edit::addsLines));
    result.bodies[file.outcome.source] = applyEdits(file.source, edits);
  });
  for (const Finding* finding : outcome.findings()) {
    EXPECT_NE(findingKind(finding->code), nullptr) << finding->code << " is not in docs/findings.md";
    result.severities.push_back(finding->severity);
    result.findings.insert(fmt::format("{}:{} {}", finding->file, finding->line, finding->code));
  }
  return result;
}

Translation check(const Files& marked, const Options& options) {
  Files before;
  Files after;
  std::set<std::string> findings;
  for (const auto& [name, text] : marked) {
    SCOPED_TRACE(text);
    before[name] = choose(text, false);
    after[name] = choose(text, true);
    for (size_t at = text.find("//! "); at != std::string::npos; at = text.find("//! ", at + 1)) {
      const auto line = std::count(text.begin(), text.begin() + static_cast<ptrdiff_t>(at), '\n') + 1;
      findings.insert(
          fmt::format("{}:{} {}", name, line, text.substr(at + 4, text.find_first_of(" \n", at + 4) - at - 4)));
    }
  }
  Translation result = translate(before, options);
  for (const auto& [name, text] : after) EXPECT_EQ(result.bodies[name], text);
  EXPECT_EQ(result.findings, findings) << before.begin()->second;
  for (const auto& [name, text] : translate(result.outputs, options).outputs)
    EXPECT_EQ(text, result.outputs[name]) << "second translation";
  return result;
}

std::string cu(const std::string& marked, const Options& options) {
  return check({{"a.cu", marked}}, options).outputs["a.cu"];
}

bool holds(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

}  // namespace hipshift
