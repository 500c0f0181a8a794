#include <fmt/format.h>

#include <mutex>
#include <nlohmann/json.hpp>

#include "commands.h"
#include "output_target.h"
#include "report/json_report.h"
#include "report/text_report.h"
#include "request_flags.h"
#include "support/error.h"
#include "support/flags_file.h"
#include "terminal.h"
#include "tree/in_place.h"
#include "tree/mirror.h"
#include "tree/tree_translator.h"

namespace hipshift {
namespace {

// For the build steps, which have no reader of hipshift.json.
void showSettings(const Request& request) {
  const nlohmann::json shown = {{"root", request.root},
                                {"file", request.configFile},
                                {"torchOrigin", request.torchOrigin},
                                {"settings", describeSettings(request)}};
  put(stdout, jsonText(shown, 2) + '\n');
}

Outcome printOneFile(const Request& request) {
  std::map<std::string, std::string> texts;  // a replaced header comes with its replacement
  std::mutex collecting;
  Outcome outcome = TreeTranslator(request).translateAll([&](const TranslatedFile& file) {
    const std::lock_guard lock(collecting);
    texts[file.outcome.source] = file.output();
  });
  for (const auto& [path, text] : texts) put(stdout, text);
  return outcome;
}

}  // namespace

int translateCommand(Arguments& arguments) {
  RequestFlags flags;
  std::string output;
  std::string format = "text";
  bool inPlace = false;
  bool diff = false;
  bool force = false;
  bool quiet = false;
  bool showsSettings = false;
  while (!arguments.done()) {
    if (const auto value = arguments.value("-o")) {
      output = *value;
    } else if (const auto name = arguments.value("--format")) {
      format = *name;
    } else if (arguments.flag("--in-place")) {
      inPlace = true;
    } else if (arguments.flag("--diff")) {
      diff = true;
    } else if (arguments.flag("--show-settings")) {
      showsSettings = true;
    } else if (arguments.flag("--force")) {
      force = true;
    } else if (arguments.flag("--quiet") || arguments.flag("-q")) {
      quiet = true;
    } else {
      flags.take(arguments);
    }
  }
  const bool writes = inPlace || !output.empty();
  if ((inPlace && !output.empty()) || (diff && writes)) throw Error("-o, --in-place and --diff exclude each other");
  if (format != "text" && format != "json")
    throw Error(fmt::format("--format: \"{}\" is not text or json; `hipshift check` has more", format));
  if (format == "json" && !writes)
    throw Error("--format json needs -o or --in-place, since the translation goes to standard output");

  Request request = flags.request();
  if (showsSettings) {
    showSettings(request);
    return kExitDone;
  }
  request.keepsNames = inPlace || diff;
  if (output.empty() && isOneFile(request)) request.reach = IncludeReach::None;
  Outcome outcome;
  if (!output.empty()) {
    MirrorTarget target = aimAt(output, request);
    target.overwritesAnything = force;
    outcome = mirrorTree(request, target);
  } else if (inPlace) {
    outcome = translateInPlace(request, force);
  } else if (diff) {
    std::string patch;
    outcome = previewInPlace(request, patch);
    put(stdout, patch);
  } else if (isOneFile(request)) {
    outcome = printOneFile(request);
  } else {
    throw Error("say where the translation goes: -o OUT, --in-place or --diff");
  }

  if (format == "json") put(stdout, jsonReport(outcome));
  if (format == "text") put(stderr, findingsText(outcome, showsColour(stderr)));
  std::set<std::string> headers = compatHeadersOf(outcome.files);
  headers.erase(std::string(kFlagsFile));
  if (!quiet && !writes && !headers.empty())
    put(stderr, "This translation includes compat headers, which -o and --in-place write.\n");
  if (!quiet) put(stderr, summaryText(outcome));
  return outcome.count(Severity::Error) > 0 ? kExitFindings : kExitDone;
}

}  // namespace hipshift
