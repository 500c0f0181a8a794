#include "request_flags.h"

#include <fmt/core.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <set>

#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "terminal.h"
#include "toolchain/rocm.h"
#include "tree/compile_database.h"
#include "tree/installed_torch.h"
#include "tree/repository.h"

namespace hipshift {
namespace {

namespace fs = llvm::sys::fs;

// A linked file keeps the name and the place by which the user called it.
std::string resolveSource(const std::string& path) {
  if (const std::error_code error = fs::access(path, fs::AccessMode::Exist))
    throw Error(fmt::format("cannot read {}: {}", path, error.message()));
  if (fs::is_directory(path)) return realPath(path);
  const std::string folder = parentOf(path);
  return joinPaths(realPath(folder.empty() ? "." : folder), llvm::sys::path::filename(path));
}

// The files whose text the settings bring into the translation.
std::set<std::string> filesNamedBy(const Request& request) {
  std::set<std::string> files(request.mappingFiles.begin(), request.mappingFiles.end());
  for (const auto& [cuda, hip] : request.replacements) files.insert({cuda, hip});
  return files;
}

}  // namespace

void RequestFlags::applySettings(Request& request) const {
  for (const auto& [setting, value] : settings_) {
    try {
      setting->apply(request, value, {.folder = absolutePath("."), .tree = request.root});
    } catch (const Error& error) {
      throw Error(fmt::format("{}: {}", setting->flag, error.what()));
    }
  }
}

// A tree may be a stranger's, so only the command line can name a file outside it.
void RequestFlags::applySettingsOfTree(Request& request, const nlohmann::json* recordedSettings) const {
  request.configFile = findConfigFile(request.root);
  request.boundary =
      repositoryAbove(request.root).value_or(request.configFile.empty() ? request.root : parentOf(request.configFile));
  const std::string origin = recordedSettings != nullptr ? "the recorded settings" : request.configFile;
  if (recordedSettings != nullptr) {
    applyConfig(*recordedSettings, origin, request.root, request);
  } else if (!request.configFile.empty()) {
    applyConfigFile(request.configFile, request);
  }
  Request given{.root = request.root};
  applySettings(given);
  const std::set<std::string> allowed = filesNamedBy(given);
  for (const std::string& file : filesNamedBy(request)) {
    if (allowed.contains(file) || isWithin(realPath(file), request.boundary)) continue;
    throw Error(fmt::format("{}: {} lies outside {}; name it with --mappings or --replace instead", origin, file,
                            request.boundary));
  }
}

void RequestFlags::take(Arguments& arguments) {
  for (const Setting& setting : settings()) {
    if (auto value = arguments.value(setting.flag)) {
      settings_.emplace_back(&setting, std::move(*value));
      return;
    }
  }
  if (const auto root = arguments.value("--root")) {
    root_ = *root;
  } else if (const auto database = arguments.value("-p")) {
    compileDatabase_ = *database;
  } else if (const auto workers = arguments.value("-j")) {
    if (llvm::StringRef(*workers).getAsInteger(10, workers_) || workers_ == 0)
      throw Error(fmt::format("-j needs a number from 1, not \"{}\"", *workers));
  } else if (arguments.flag("--with-includes")) {
    withIncludes_ = true;
  } else {
    sources_.push_back(arguments.operand());
  }
}

Request RequestFlags::request(const nlohmann::json* recordedSettings) const {
  if (sources_.empty()) throw Error("no source file or folder is given; see hipshift --help");
  Request request{.reach = withIncludes_ ? IncludeReach::Everywhere : IncludeReach::WithinRoot,
                  .workers = workers_,
                  .onProgress = progressBar()};
  if (!root_.empty()) request.root = resolveSource(root_);
  for (const std::string& source : sources_) {
    const std::string& path = request.sources.emplace_back(resolveSource(source));
    const std::string folder = fs::is_directory(path) ? path : parentOf(path);
    if (root_.empty()) {
      request.root = request.root.empty() ? folder : commonFolder(request.root, folder);
    } else if (!withIncludes_ && !isWithin(folder, request.root)) {
      // With --with-includes, the output's root widens to hold whatever lies outside, such as generated sources.
      throw Error(fmt::format("{} is not inside --root {}", source, root_));
    }
  }

  if (const auto rocm = rocmPath_.empty() ? findInstalledRocm() : findRocm(rocmPath_)) {
    request.options.rocm = rocm->version;
    request.rocmOrigin = "installed in " + rocm->folder;
  }
  if (!compileDatabase_.empty()) request.options.cudaArch = cudaArchOfBuild(compileDatabase_, request.options.cudaArch);
  const std::string defaultOrigin = request.torchOrigin;
  applySettingsOfTree(request, recordedSettings);
  applySettings(request);
  if (const auto installed = request.torchOrigin == defaultOrigin ? findInstalledTorch() : std::nullopt) {
    request.options.torch = installed->version;
    request.torchOrigin = "installed in " + installed->folder;
  }

  if (!compileDatabase_.empty()) applyCompileDatabase(compileDatabase_, request.options);
  return request;
}

}  // namespace hipshift
