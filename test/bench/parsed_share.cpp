// Prints the share of a folder's active device functions that are whole in the AST, with nothing dropped by error
// recovery. A lambda counts as a function, and a definition that Clang could not read at all counts as a miss.
//
//   build/bin/parsed-share [--list] FOLDER [INCLUDE_FOLDER...]
#include <fmt/core.h>

#include <span>

#include "ast/facts.h"
#include "support/error.h"
#include "support/paths.h"
#include "syntax/source_file.h"
#include "tree/tree_translator.h"

namespace hipshift {
namespace {

struct Count {
  size_t whole = 0;
  size_t missed = 0;
  size_t unparsedFiles = 0;
};

void addFile(const TreeTranslator& translator, FileId id, bool lists, Count& count) {
  const FileFacts facts = translator.factsOf(id);
  const SourceFile file(translator.tree()[id].path, translator.read(id));
  const auto list = [&](uint32_t offset, const std::string& why) {
    if (lists) fmt::print("{}:{}: {}\n", file.path(), file.position(offset).line, why);
  };
  if (!facts.failure.empty() && translator.tree()[id].summary.hasDeviceCode) {
    ++count.unparsedFiles;
    list(0, facts.failure);
  }
  for (const auto& [begin, function] : facts.deviceFunctions) {
    if (function.isInInactiveBranch) continue;
    ++(function.problem.empty() ? count.whole : count.missed);
    if (!function.problem.empty()) list(function.name, function.problem);
  }
  count.missed += facts.lostDefinitions.size();
  for (const auto& [offset, lost] : facts.lostDefinitions) list(offset, "lost: " + lost.cause);
}

void measure(std::span<char*> folders, bool lists) {
  Request request{.root = realPath(folders.front())};
  request.sources = {request.root};
  for (const char* folder : folders.subspan(1)) request.options.includeFolders.push_back(realPath(folder));
  const TreeTranslator translator(request);
  Count count;
  for (FileId id = 0; id < translator.tree().files().size(); ++id) {
    if (!translator.tree()[id].isExternal) addFile(translator, id, lists, count);
  }
  const size_t all = count.whole + count.missed;
  fmt::print("{}: {} of {} device functions are whole ({:.1f}%); the parse failed for {} files\n", folders.front(),
             count.whole, all, all > 0 ? 100.0 * static_cast<double>(count.whole) / static_cast<double>(all) : 100.0,
             count.unparsedFiles);
}

}  // namespace
}  // namespace hipshift

int main(int count, char** words) try {
  const bool lists = count > 1 && std::string_view(words[1]) == "--list";
  const auto folders = std::span(words, count).subspan(lists ? 2 : 1);
  if (folders.empty()) throw hipshift::Error("usage: parsed-share [--list] FOLDER [INCLUDE_FOLDER...]");
  hipshift::measure(folders, lists);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
