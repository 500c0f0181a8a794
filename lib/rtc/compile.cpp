#include "rtc/compile.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>

#include <mutex>

#include "report/text_report.h"
#include "rtc/compiled_findings.h"
#include "rtc/lowered_names.h"
#include "rtc/macro_shields.h"
#include "rtc/sources.h"
#include "sim/image.h"
#include "sim/target.h"
#include "support/error.h"
#include "support/files.h"
#include "support/flags_file.h"
#include "support/paths.h"
#include "tree/plain_output.h"

namespace hipshift::rtc {
namespace {

void replaceAll(std::string& text, const std::string& old, const std::string& fresh) {
  for (size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + fresh.size()))
    text.replace(at, old.size(), fresh);
}

class Compilation {
 public:
  Compilation(const Job& job, const NvrtcOptions& options, const ToolchainChoice& choice)
      : job_(job),
        options_(options),
        toolchain_(Toolchain::find(choice)),
        target_(job.target.empty() ? installedGpu().value_or(std::string(sim::kDefaultArch)) : job.target),
        sources_(writeSources(job, options, realPath(folder_.path("cuda")))) {}

  Answer run() {
    Answer answer{.status = Status::Compilation};
    const Outcome outcome = translate();
    answer.log = findingsText(outcome, /*inColour=*/false);
    if (outcome.count(Severity::Error) > 0) return answer;
    answer.warnings = answer.log;
    if (!compileInto(answer, {})) return answer;
    for (const auto [index, expression] : llvm::enumerate(job_.expressions)) {
      if (!answer.lowered.emplace_back(expression, symbolPointedToBy(pointerFor(index), answer.code)).text.empty())
        continue;
      answer.log += fmt::format("error: the name expression `{}` names no kernel or device variable\n", expression);
      return answer;
    }
    if (job_.isSimulated) {
      if (!compileInto(answer, {"-w", "-gline-tables-only", "-emit-llvm", "-Xclang", "-disable-llvm-passes"}))
        return answer;
      answer.code = sim::imagePart({.rocm = toolchain_.rocmVersion()}, target_, answer.code) + sim::imageEnd();
    }
    answer.status = Status::Success;
    return answer;
  }

 private:
  // The source follows the program that launches it: in warps or whole waves, and into AMD's branches or not.
  [[nodiscard]] Request request() const {
    return {.sources = {sources_.unit},
            .root = parentOf(sources_.unit),
            .boundary = parentOf(sources_.unit),
            .reach = IncludeReach::Everywhere,
            .keepsNames = true,
            .passesOverToolkitCopies = true,
            .options = {.rocm = toolchain_.rocmVersion(),
                        .cudaVersion = {job_.cudaVersion / 1000, job_.cudaVersion % 1000 / 10},
                        .cudaArch = options_.cudaArch.value_or(job_.cudaArch / 10),
                        .warp = job_.hasWholeWaves ? WarpChoice::Native : WarpChoice::Lanes32,
                        .ports = job_.hasWholeWaves ? PortChoice::Use : PortChoice::Ignore,
                        .targets = {target_},
                        .includeFolders = sources_.includeFolders,
                        .defines = std::vector<std::string>(options_.dividesFast ? 1 : 0, "HIPSHIFT_FAST_DIVISION")},
            .mappingFiles = {sources_.mappings}};
  }

  // Gives the findings that matter, under the names that the program gave its texts.
  Outcome translate() {
    const Request asked = request();
    const TreeTranslator translator(asked);
    std::vector<TranslatedFile> reported;
    std::mutex mutex;
    Outcome outcome = writePlainOutput(out_, translator, [&](const TranslatedFile& file) {
      const std::scoped_lock lock(mutex);
      if (!file.outcome.findings.empty()) reported.push_back(file);
    });
    root_ = outcome.root;
    writeMacroShields(options_.macros, translator.tree(), out_, folder_.path("shields"));
    command_ = command(translator.tree(), outcome);
    reportUntranslatedIncludes(translator.tree(), outcome);
    keepCompiledFindings(outcome, reported, out_, command_);
    outcome.root = realPath(".");
    for (FileOutcome& file : outcome.files) {
      // No other unit can call into this one.
      std::erase_if(file.findings, [](const Finding& finding) {
        return finding.severity == Severity::Note || finding.code == "unseen-callers";
      });
      for (Finding& finding : file.findings) finding.file = nameOf(joinPaths(root_, finding.file));
    }
    return outcome;
  }

  // The compiler would find such a header as it is. The job's own texts have relative paths by now.
  static void reportUntranslatedIncludes(const SourceTree& tree, Outcome& outcome) {
    for (FileOutcome& described : outcome.files) {
      for (const Include& include :
           std::ranges::find(tree.files(), described.source, &TreeFile::path)->summary.includes) {
        if (!include.path.starts_with('/')) continue;
        described.findings.push_back({.code = "kernel-string",
                                      .file = described.source,
                                      .message = include.path + " is included by its full path, and so not translated",
                                      .nextStep = "include it by a relative path, and give its folder with -I"});
      }
    }
  }

  [[nodiscard]] std::string nameOf(const std::string& path) const {
    const auto given = sources_.names.find(path);
    return given != sources_.names.end() ? given->second : path;
  }

  [[nodiscard]] std::string outputOf(const std::string& path) const {
    return joinPaths(out_, relativePath(path, root_));
  }

  // Only translations are on the include path, so a header that the translation did not see is not found.
  [[nodiscard]] CommandLine command(const SourceTree& tree, const Outcome& outcome) const {
    CommandLine words = toolchain_.compiler() + wordsOfFlagsFile() +
                        CommandLine{"--offload-arch=" + target_,
                                    "--cuda-device-only",
                                    "--no-gpu-bundle-output",
                                    "-O3",
                                    "-std=c++17",
                                    "-Qunused-arguments",
                                    "-Wno-unused-result",
                                    "-Wno-unused-value",
                                    "--system-header-prefix=hipshift/",
                                    "-I" + folder_.path("shields"),
                                    "-I" + out_} +
                        options_.compilerFlags;
    // Both compiles must give a static variable the same name.
    words.emplace_back("-cuid=rtc");
    for (const std::string& folder : sources_.includeFolders) {
      if (isWithin(folder, tree.root())) words.push_back("-I" + outputOf(folder));
    }
    for (const FileOutcome& file : outcome.files) {
      for (const std::string& port : file.portFlags) {
        if (job_.hasWholeWaves) words.push_back("-D" + port);
      }
      const std::string path = joinPaths(root_, file.source);
      words.push_back(fmt::format("-ffile-prefix-map={}={}", outputOf(path), nameOf(path)));
    }
    return words + CommandLine{"-x", "hip", outputOf(sources_.unit)};
  }

  bool compileInto(Answer& answer, const CommandLine& flags) const {
    const std::string code = folder_.path("code");
    ProcessResult result = runProcess(command_ + flags + CommandLine{"-c", "-o", code}, Streams::Capture);
    for (const auto& [path, name] : sources_.names) replaceAll(result.output, outputOf(path), name);
    replaceAll(result.output, out_ + "/hipshift/", "hipshift/");
    replaceAll(result.output, out_, root_ == "/" ? "" : root_);
    answer.log += result.output;
    if (result.status == 0) answer.code = readFile(code);
    return result.status == 0;
  }

  const Job& job_;
  const NvrtcOptions& options_;
  Toolchain toolchain_;
  std::string target_;
  TemporaryFolder folder_;
  Sources sources_;
  std::string out_ = realPath(folder_.path("hip"));
  std::string root_;  // what `out_` mirrors
  CommandLine command_;
};

}  // namespace

Answer compile(const Job& job, const ToolchainChoice& choice) {
  NvrtcOptions options;
  try {
    options = parseNvrtcOptions(job.options);
  } catch (const Error& error) {
    return {.status = Status::InvalidOption, .log = fmt::format("error: {}\n", error.what())};
  }
  return Compilation(job, options, choice).run();
}

}  // namespace hipshift::rtc
