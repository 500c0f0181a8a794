#include "check/compilation.h"

#include <fmt/format.h>

#include <atomic>
#include <filesystem>
#include <mutex>

#include "check/compile_cache.h"
#include "check/compiled_text.h"
#include "check/compiler_messages.h"
#include "check/lost_work.h"
#include "check/readiness.h"
#include "check/unit_commands.h"
#include "support/compat_headers.h"
#include "support/files.h"
#include "support/paths.h"
#include "tree/workers.h"

namespace hipshift {
namespace {

struct Job {
  FileId unit = 0;
  Pass pass;
  PassResult result;
};

class Builder {
 public:
  Builder(const TreeTranslator& translator, const std::vector<TranslatedFile>& files, const CompileOptions& options)
      : translator_(translator),
        tree_(translator.tree()),
        files_(files),
        scratch_(parentOf(realPath(folder_.path("tree")))),
        // As deep as the sources, so that "../x.h" stays inside the temporary folder.
        out_(joinPaths(scratch_ + "/tree", tree_.root().substr(1))),
        commands_(translator, options, out_),
        cache_(options.cacheFolder, scratch_) {}

  Compilation run(const std::vector<FileId>& units) {
    writeTranslation();
    std::vector<Job> jobs;
    for (const FileId unit : units) {
      if (!files_[unit].hasOutput) continue;
      for (Pass& pass : commands_.passesOf(files_[unit])) jobs.push_back({unit, std::move(pass)});
    }
    const Request& request = translator_.request();
    std::mutex progress;
    size_t done = 0;
    forEachInParallel(jobs.size(), request.workers, [&](size_t index) {
      jobs[index].result = resultOf(jobs[index], index);
      const std::lock_guard lock(progress);
      if (request.onProgress) request.onProgress(++done, jobs.size());
    });
    std::set<CommandLine> knownToWork;
    for (const Job& job : jobs) {
      if (job.result.status != 0 && knownToWork.insert(job.pass.bareCommand).second)
        commands_.requireToolchainOf(job.pass);
      reportErrors(job);
      reportEmptyKernels(job);
    }
    Compilation compilation{.passes = jobs.size(), .cachedPasses = cached_};
    for (auto& [key, found] : found_) {
      found.finding.message += fmt::format(" ({})", fmt::join(found.passes, ", "));
      compilation.findings[std::get<FileId>(key)].push_back(std::move(found.finding));
    }
    return compilation;
  }

 private:
  struct Found {
    Finding finding;
    std::set<std::string> passes;
  };

  void write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories(parentOf(joinPaths(out_, name)));
    writeFileAtomically(joinPaths(out_, name), text);
  }

  void writeTranslation() {
    std::vector<FileOutcome> users;
    for (FileId id = 0; id < files_.size(); ++id) {
      if (tree_[id].isExternal) write(tree_[id].outputPath, translator_.read(id));
      if (!files_[id].hasOutput) continue;
      write(tree_[id].outputPath, compiledText(files_[id]));
      ids_[joinPaths(out_, tree_[id].outputPath)] = id;
      users.push_back({.compatHeaders = files_[id].outcome.compatHeaders});
    }
    for (const std::string& header : compatHeadersOf(users))
      write(header, compatHeaderText(header, translator_.request().options));
  }

  // The compiler is given a file named here that includes the unit. Clang hands the name of its input on as a word of
  // its own, so a source called @x.cu would make it read flags from x.hip. The declaration before the #include keeps
  // GCC from loading a precompiled header in the unit's place.
  PassResult resultOf(const Job& job, size_t index) {
    const std::string unit = joinPaths(out_, tree_[job.unit].outputPath);
    std::string key = fmt::format("{}\n{}", commands_.identity(), fmt::join(job.pass.command, "\n"));
    for (const FileId id : tree_.withIncludes({job.unit})) key += '\n' + tree_[id].outputPath;
    if (auto result = cache_.find(key)) {
      ++cached_;
      return std::move(*result);
    }
    const std::string input = fmt::format("{}/pass{}", scratch_, index);
    const bool hasQuote = unit.find('"') != std::string::npos;
    writeFileAtomically(input, fmt::format("typedef int hipshift_first;\n#include {}{}{}\n", hasQuote ? '<' : '"', unit,
                                           hasQuote ? '>' : '"'));
    const ProcessResult process =
        runProcess(job.pass.command + CommandLine{input, "-MD", "-MT", "pass", "-MF", input + ".d", "-o", input + ".s"},
                   Streams::Capture);
    const std::string assembly = stampOf(input + ".s") ? readFile(input + ".s") : "";
    PassResult result{.status = process.status, .output = markEmptyKernels(process.output, assembly)};
    if (stampOf(input + ".d")) cache_.store(key, result, readFile(input + ".d"), input);
    std::filesystem::remove(input + ".s");
    return result;
  }

  // The first of the places that is in the tree; failing that, the top of the unit.
  [[nodiscard]] std::pair<FileId, Finding> locate(const CompilerMessage& message, FileId unit) const {
    for (const Place& place : message.places) {
      const auto id = ids_.find(joinPaths("/", place.path));
      if (id == ids_.end()) continue;
      if (auto finding = placeInSource(files_[id->second], place.line, place.column))
        return {id->second, std::move(*finding)};
    }
    return {unit, {.file = tree_[unit].path}};
  }

  void add(FileId id, const Finding& finding, const Job& job) {
    Found& found = found_.try_emplace({id, size_t{finding.line}, finding.message}, Found{finding}).first->second;
    found.passes.insert(job.pass.name);
  }

  void reportErrors(const Job& job) {
    if (job.result.status == 0) return;
    std::vector<CompilerMessage> errors = compilerErrors(job.result.output);
    if (errors.empty()) errors.push_back({fmt::format("the compiler ended with status {}", job.result.status)});
    for (const CompilerMessage& error : errors) {
      auto [id, finding] = locate(error, job.unit);
      finding.code = kCompileError;
      finding.message = finding.subject = replaceAll(error.text, out_ + '/', "");
      const bool lacksHeader =
          error.text.ends_with("file not found") || error.text.ends_with("No such file or directory");
      finding.nextStep =
          lacksHeader ? "install that header, or give its folder with -I"
                      : "write it in a way that HIP takes too, or give it a branch under #ifdef __HIP_PLATFORM_AMD__";
      add(id, finding, job);
    }
  }

  void reportEmptyKernels(const Job& job) {
    for (const CompilerMessage& kernel : emptyKernels(job.result.output)) {
      auto [id, finding] = locate(kernel, job.unit);
      const auto isKnown = [&finding = finding](const Finding& known) {
        return known.code == "empty-kernel" && known.subject == finding.subject;
      };
      finding.subject = kernel.text;
      if (std::ranges::any_of(files_[id].outcome.findings, isKnown)) continue;
      if (!dependsOnLostCode(translator_, compiledWith(tree_, job.unit), kernel.text)) continue;
      finding.code = "empty-kernel";
      finding.message = kernel.text + " compiles to nothing: its work depends on a branch that AMD builds do not take";
      finding.nextStep = "choose another virtual device with --cuda-arch, or give that code a branch for AMD";
      add(id, finding, job);
    }
  }

  const TreeTranslator& translator_;
  const SourceTree& tree_;
  const std::vector<TranslatedFile>& files_;
  TemporaryFolder folder_;
  std::string scratch_;
  std::string out_;
  UnitCommands commands_;
  CompileCache cache_;
  std::map<std::string, FileId> ids_;  // by the path of the output
  std::map<std::tuple<FileId, size_t, std::string>, Found> found_;
  std::atomic<size_t> cached_ = 0;
};

}  // namespace

Compilation compileUnits(const TreeTranslator& translator, const std::vector<TranslatedFile>& files,
                         const std::vector<FileId>& units, const CompileOptions& options) {
  return Builder(translator, files, options).run(units);
}

}  // namespace hipshift
