#include "tree/compile_database.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

#include <nlohmann/json.hpp>

#include "support/error.h"
#include "support/files.h"
#include "support/json_reader.h"
#include "support/paths.h"

namespace hipshift {
namespace {

std::vector<std::string> splitCommand(const std::string& command) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(command, saver, words);
  return {words.begin(), words.end()};
}

struct Flags {
  std::vector<std::string> folders;
  std::vector<std::string> defines;
};

void readFlags(const std::vector<std::string>& words, const std::string& folder, bool followsFiles, Flags& flags) {
  for (size_t index = 0; index < words.size(); ++index) {
    std::string value;
    const auto takes = [&](llvm::StringRef flag) {
      llvm::StringRef rest = words[index];
      if (!rest.consume_front(flag)) return false;
      value = rest.empty() && index + 1 < words.size() ? words[++index] : rest.ltrim('=').str();
      return true;
    };
    if (takes("-I") || takes("-isystem") || takes("-iquote")) {
      flags.folders.push_back(realPath(joinPaths(folder, value)));
    } else if (takes("-D")) {
      flags.defines.push_back(value);
    } else if (followsFiles && (takes("--options-file") || takes("@")) && stampOf(joinPaths(folder, value))) {
      readFlags(splitCommand(readFile(joinPaths(folder, value))), folder, /*followsFiles=*/false, flags);
    }
  }
}

}  // namespace

void applyCompileDatabase(const std::string& path, Options& options) {
  const std::string file = stampOf(path + "/compile_commands.json") ? path + "/compile_commands.json" : path;
  const nlohmann::json database = parseJson(readFile(file), file);
  if (!database.is_array()) throw Error(file + ": expected an array of commands");
  std::optional<std::vector<std::string>> sharedDefines;
  for (const nlohmann::json& item : database) {
    const JsonObject command(item, file, {"directory", "file", "command", "arguments", "output"});
    const auto words =
        command.has("arguments") ? command.strings("arguments") : splitCommand(command.requiredString("command"));
    Flags flags;
    readFlags(words, joinPaths(parentOf(absolutePath(file)), command.requiredString("directory")),
              /*followsFiles=*/true, flags);
    for (const std::string& folder : flags.folders) {
      if (!llvm::is_contained(options.includeFolders, folder)) options.includeFolders.push_back(folder);
    }
    if (!sharedDefines) sharedDefines = flags.defines;
    std::erase_if(*sharedDefines,
                  [&](const std::string& define) { return !llvm::is_contained(flags.defines, define); });
    if (options.cudaPath.empty() && !words.empty() && words[0].ends_with("/bin/nvcc") && stampOf(words[0])) {
      options.cudaPath = parentOf(parentOf(words[0]));
    }
  }
  for (const std::string& folder : options.includeFolders) {
    if (options.cudaPath.empty() && stampOf(folder + "/crt/host_defines.h")) options.cudaPath = parentOf(folder);
  }
  if (sharedDefines) llvm::append_range(options.defines, *sharedDefines);
  options.parseWithRealHeaders = true;
}

}  // namespace hipshift
