#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>

#include <nlohmann/json.hpp>

#include "check/check.h"
#include "check/staleness.h"
#include "check/torch_flags.h"
#include "commands.h"
#include "output_target.h"
#include "report/check_reports.h"
#include "report/text_report.h"
#include "request_flags.h"
#include "support/error.h"
#include "terminal.h"

namespace hipshift {
namespace {

struct CheckFlags {
  RequestFlags request;
  CheckOptions options;
  std::string output;
  std::string format = "text";
  bool quiet = false;
};

// An unset variable in a CI script must not switch a part of the check off.
bool takeValue(Arguments& arguments, std::string_view flag, std::string& value) {
  const auto given = arguments.value(flag);
  if (given && given->empty()) throw Error(fmt::format("{} needs a value", flag));
  if (given) value = *given;
  return given.has_value();
}

CheckFlags parse(Arguments& arguments) {
  CheckFlags flags;
  CheckOptions& options = flags.options;
  CompileOptions compile;
  bool compiles = false;
  const std::initializer_list<std::pair<std::string_view, std::string*>> values = {
      {"-o", &flags.output},
      {"--format", &flags.format},
      {"--since", &options.since},
      {"--baseline", &options.baseline},
      {"--write-baseline", &options.newBaseline},
      {"--rocm-path", &compile.toolchain.rocmPath},
      {"--hip-compiler", &compile.toolchain.compiler},
      {"--cache-dir", &compile.cacheFolder},
      {"-std", &compile.standard}};
  const auto take = [&](const auto& flag) { return takeValue(arguments, flag.first, *flag.second); };
  while (!arguments.done()) {
    if (arguments.flag("--compile")) {
      compiles = true;
    } else if (arguments.flag("--quiet") || arguments.flag("-q")) {
      flags.quiet = true;
    } else if (std::ranges::none_of(values, take)) {
      flags.request.take(arguments);
    }
  }
  if (!llvm::is_contained({"text", "json", "sarif", "github", "html"}, flags.format))
    throw Error(fmt::format("--format: \"{}\" is not text, json, sarif, github or html", flags.format));
  if (!options.newBaseline.empty() && !options.since.empty())
    throw Error("--write-baseline needs the whole tree, so it excludes --since");
  if (compiles) options.compile = compile;
  flags.request.useRocmIn(compile.toolchain.rocmPath);
  return flags;
}

// With -o, the request is the one that the committed translation was made from.
Request requestFor(CheckFlags& flags) {
  Request request = flags.request.request();
  if (flags.output.empty()) return request;
  const MirrorTarget& target = flags.options.committed.emplace(aimAt(flags.output, request));
  const std::string settings = recordedSettings(request, target);
  if (settings.empty()) return request;
  const nlohmann::json recorded = nlohmann::json::parse(settings);
  request = flags.request.request(&recorded);
  aimAt(flags.output, request);
  request.torchOrigin = request.rocmOrigin = "as recorded in " + flags.output;
  return request;
}

// A version that nobody asked for gives way to one that can be compiled against.
void chooseCompilableTorch(Request& request) {
  const auto version = request.torchOrigin.starts_with("as ") ? std::nullopt : compilableTorch(request.options.torch);
  if (!version || *version == request.options.torch) return;
  request.options.torch = *version;
  request.torchOrigin = "the newest with ROCm headers here";
}

}  // namespace

int checkCommand(Arguments& arguments) {
  CheckFlags flags = parse(arguments);
  Request request = requestFor(flags);
  request.readsLinkedFiles = false;  // a report can show whole files
  if (flags.options.compile) chooseCompilableTorch(request);
  const Assessment assessment = checkTree(request, flags.options);

  if (flags.format == "json") put(stdout, assessmentJson(assessment));
  if (flags.format == "sarif") put(stdout, sarifReport(assessment, HIPSHIFT_VERSION));
  if (flags.format == "html") put(stdout, htmlReport(assessment));
  if (flags.format == "github") put(stdout, githubAnnotations(assessment));
  if (flags.format == "text") put(stdout, findingsText(assessment.outcome, showsColour(stdout)));
  if (!flags.quiet) put(flags.format == "text" ? stdout : stderr, assessmentSummary(assessment));
  return assessment.outcome.count(Severity::Error) > 0 ? kExitFindings : kExitDone;
}

}  // namespace hipshift
