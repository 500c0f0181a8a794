#include "tree/installed_torch.h"

#include <glob.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

#include <vector>

#include "support/files.h"
#include "support/paths.h"

namespace hipshift {
namespace {

std::string variable(const char* name) { return llvm::sys::Process::GetEnv(name).value_or(""); }

std::string escapedForGlob(std::string_view path) {
  std::string escaped;
  for (const char character : path)
    escaped.append(llvm::is_contained("*?[\\", character) ? "\\" : "").push_back(character);
  return escaped;
}

void addSiteFolders(const std::string& prefix, std::vector<std::string>& folders) {
  if (prefix.empty()) return;
  glob_t found{};
  if (::glob((escapedForGlob(prefix) + "/lib*/python3*/*-packages").c_str(), 0, nullptr, &found) == 0) {
    folders.insert(folders.end(), found.gl_pathv, found.gl_pathv + found.gl_pathc);
  }
  ::globfree(&found);
}

std::string prefixOfPython() {
  const auto python = llvm::sys::findProgramByName("python3");
  if (!python) return {};
  std::string prefix = parentOf(parentOf(*python));
  if (!parentOf(*python).ends_with("/shims")) return prefix;
  std::string version = variable("PYENV_VERSION");
  if (version.empty() && stampOf(prefix + "/version")) version = llvm::getToken(readFile(prefix + "/version")).first;
  return prefix + "/versions/" + version;
}

std::vector<std::string> searchFolders() {
  const std::string pythonPath = variable("PYTHONPATH");
  llvm::SmallVector<llvm::StringRef> entries;
  llvm::SplitString(pythonPath, entries, ":");
  std::vector<std::string> folders(entries.begin(), entries.end());
  const std::string prefix = prefixOfPython();
  addSiteFolders(variable("VIRTUAL_ENV"), folders);
  if (!variable("HOME").empty() && !stampOf(prefix + "/pyvenv.cfg"))
    addSiteFolders(variable("HOME") + "/.local", folders);
  if (prefix == "/usr" || prefix == "/") addSiteFolders("/usr/local", folders);
  addSiteFolders(prefix, folders);
  addSiteFolders(variable("CONDA_PREFIX"), folders);
  return folders;
}

}  // namespace

std::optional<InstalledTorch> findInstalledTorch() {
  for (const std::string& folder : searchFolders()) {
    const std::string file = folder + "/torch/version.py";
    if (!stampOf(file)) continue;
    const std::string text = '\n' + readFile(file);
    const size_t quote = text.find_first_of("'\"", text.find("\n__version__"));
    const auto version =
        quote != std::string::npos ? parseVersion(std::string_view(text).substr(quote + 1)) : std::nullopt;
    if (version) return InstalledTorch{*version, folder};
  }
  return std::nullopt;
}

}  // namespace hipshift
