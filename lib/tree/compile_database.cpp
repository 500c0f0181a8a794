#include "tree/compile_database.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/StringSaver.h>

#include <nlohmann/json.hpp>

#include "support/error.h"
#include "support/files.h"
#include "support/json_reader.h"
#include "support/paths.h"
#include "tree/settings.h"

namespace hipshift {
namespace {

using Words = std::vector<std::string>;

constexpr int kDeepestOptionsFile = 8;

Words splitCommand(const std::string& command) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  // Unlike a shell, LLVM takes a backslash between single quotes for an escape.
  std::string escaped;
  char quote = 0;
  for (size_t at = 0; at < command.size(); ++at) {
    const char next = command[at];
    escaped += next;
    if (next == '\\') escaped += quote == '\'' ? '\\' : command[++at];
    if (next == quote || (quote == 0 && (next == '"' || next == '\''))) quote = quote == 0 ? next : '\0';
  }
  llvm::cl::TokenizeGNUCommandLine(escaped, saver, words);
  return {words.begin(), words.end()};
}

// nvcc takes a value as a list, whose commas a backslash or double quotes protect.
Words splitList(std::string_view value) {
  Words items(1);
  bool isQuoted = false;
  for (size_t at = 0; at < value.size(); ++at) {
    if (value[at] == '"') isQuoted = !isQuoted;
    if (value.substr(at).starts_with("\\,")) {
      items.back() += value[++at];
    } else if (value[at] == ',' && !isQuoted) {
      items.emplace_back();
    } else {
      items.back() += value[at];
    }
  }
  return items;
}

// One command's include folders, macros and devices.
class CommandReader {
 public:
  CommandReader(std::string folder, bool isNvcc) : folder_(std::move(folder)), isNvcc_(isNvcc) {}

  void read(const Words& words, int depth = 0) {
    for (size_t index = 0; index < words.size(); ++index) {
      Words values;
      const auto takes = [&](std::initializer_list<llvm::StringRef> flags) {
        return std::ranges::any_of(flags, [&](llvm::StringRef flag) { return take(flag, words, index, values); });
      };
      if (takes({"-I", "-isystem", "-iquote", "--include-path", "--system-include", "--include-directory"})) {
        for (const std::string& value : values) options.includeFolders.push_back(realPath(joinPaths(folder_, value)));
      } else if (takes({"-D", "--define-macro"})) {
        for (const std::string& value : values) defineMacro(options, value);
      } else if (takes({"-U", "--undefine-macro"})) {
        for (const std::string& value : values) undefineMacro(options, value);
      } else if (takes({"-gencode", "--generate-code", "-arch", "--gpu-architecture", "--cuda-gpu-arch"})) {
        for (const std::string& value : values) noteArchitecture(value);
      } else if (takes({"--options-file", "-optf", "@"})) {
        for (const std::string& value : values) readOptionsFile(joinPaths(folder_, value), depth);
      }
    }
  }

  Options options;
  std::optional<int> oldestArch;

 private:
  // "sm_89", "arch=compute_90a" or "code=[sm_89"
  void noteArchitecture(llvm::StringRef value) {
    llvm::StringRef digits = value.split('_').second;
    if (int arch = 0; !digits.consumeInteger(10, arch) && arch < 300)
      oldestArch = std::min(oldestArch.value_or(arch), arch);
  }

  bool take(llvm::StringRef flag, const Words& words, size_t& index, Words& values) const {
    llvm::StringRef rest = words[index];
    if (!rest.consume_front(flag) || (flag.starts_with("--") && !rest.empty() && !rest.starts_with('='))) return false;
    const std::string value = rest.empty() && index + 1 < words.size() ? words[++index] : rest.ltrim('=').str();
    values = isNvcc_ ? splitList(value) : Words{value};
    std::erase(values, "");
    return true;
  }

  void readOptionsFile(const std::string& path, int depth) {
    if (depth == kDeepestOptionsFile) throw Error(fmt::format("{}: files of options include each other", path));
    // CMake names module maps that exist only once the build has run.
    if (stampOf(path) || !path.ends_with(".modmap")) read(splitCommand(readFile(path)), depth + 1);
  }

  std::string folder_;
  bool isNvcc_;
};

void keepShared(std::optional<Words>& shared, const Words& words) {
  if (!shared) shared = words;
  std::erase_if(*shared, [&](const std::string& word) { return !llvm::is_contained(words, word); });
}

std::vector<CommandReader> readCommands(const std::string& path) {
  const std::string file = stampOf(path + "/compile_commands.json") ? path + "/compile_commands.json" : path;
  const nlohmann::json database = parseJson(readFile(file), file);
  if (!database.is_array()) throw Error(file + ": expected an array of commands");
  std::vector<CommandReader> readers;
  for (const nlohmann::json& item : database) {
    const JsonObject command(item, file);
    const auto words =
        command.has("arguments") ? command.strings("arguments") : splitCommand(command.requiredString("command"));
    // A launcher such as ccache may stand before the compiler.
    const auto nvcc = std::ranges::find_if(words, [](const std::string& word) {
      return !word.starts_with('-') && llvm::is_contained({"nvcc", "nvcc.exe"}, llvm::sys::path::filename(word));
    });
    readers
        .emplace_back(joinPaths(parentOf(absolutePath(file)), command.requiredString("directory")), nvcc != words.end())
        .read(words);
  }
  return readers;
}

}  // namespace

int cudaArchOfBuild(const std::string& path, int least) {
  for (const CommandReader& reader : readCommands(path)) least = std::max(least, reader.oldestArch.value_or(least));
  return least;
}

void applyCompileDatabase(const std::string& path, Options& options) {
  std::optional<Words> defines;
  std::optional<Words> undefines;
  for (const CommandReader& reader : readCommands(path)) {
    for (const std::string& folder : reader.options.includeFolders) {
      if (!llvm::is_contained(options.includeFolders, folder)) options.includeFolders.push_back(folder);
    }
    keepShared(defines, reader.options.defines);
    keepShared(undefines, reader.options.undefines);
  }

  // What the user said wins.
  const Options given = options;
  options.defines = defines.value_or(Words());
  options.undefines = undefines.value_or(Words());
  for (const std::string& define : given.defines) defineMacro(options, define);
  for (const std::string& name : given.undefines) undefineMacro(options, name);
}

}  // namespace hipshift
