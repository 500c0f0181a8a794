#include "tree/compat_output.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <optional>

#include "support/compat_headers.h"
#include "support/paths.h"

namespace hipshift {
namespace {

constexpr std::string_view kVirtualDeviceHeader = "hipshift/virtual_device.h";

// As flags; empty if the settings do not say.
std::string deviceOf(const std::string& settings) {
  const auto values = nlohmann::json::parse(settings);
  if (!values.contains("cuda-arch") || !values.contains("cuda-version")) return {};
  return fmt::format("--cuda-arch {} --cuda-version {}", values.at("cuda-arch").dump(),
                     values.at("cuda-version").dump());
}

bool seesVirtualDevice(const ManifestEntry& entry) {
  std::set<std::string> headers;
  for (const std::string& header : entry.outcome.compatHeaders) addWithIncludes(header, headers);
  return headers.contains(std::string(kVirtualDeviceHeader));
}

// One header presents the virtual device to every file in the folder.
std::optional<Finding> findOtherDevice(const Manifest& next) {
  std::map<std::string, std::string> users;  // by their settings
  if (!next.inPlace.empty()) users.emplace(next.inPlace, "what was rewritten in place here");
  for (const auto& [name, entry] : next.outputs) {
    if (entry.settings != next.settings && !users.contains(entry.settings) && seesVirtualDevice(entry))
      users.emplace(entry.settings, name);
  }
  for (const auto& [settings, user] : users) {
    const std::string device = deviceOf(settings);
    if (device.empty() || device == deviceOf(next.settings)) continue;
    return Finding{
        .code = "output-conflict",
        .file = std::string(kVirtualDeviceHeader),
        .message = fmt::format("{} was not written: {} needs it as it is for {}", kVirtualDeviceHeader, user, device),
        .nextStep = "translate all of them for one virtual device, or each into a folder of its own",
        .subject = std::string(kVirtualDeviceHeader)};
  }
  return std::nullopt;
}

}  // namespace

Finding conflictFinding(std::string file, const std::string& output, Occupant occupant) {
  return {.code = "output-conflict",
          .file = std::move(file),
          .message = fmt::format("{} was not written: {}", output,
                                 occupant == Occupant::Edited ? "it has been edited since hipshift wrote it"
                                                              : "a file that is not this command's is in its place"),
          .nextStep = "move that file away, or overwrite it with --force; --replace keeps a hand-written file for good",
          .subject = output};
}

CompatUpdate updateCompatHeaders(OutputFolder& folder, Manifest& next, std::set<std::string> needed,
                                 const Options& options, bool hasOtherUsers, bool overwritesAnything) {
  CompatUpdate update;
  const auto& previous = folder.previous().outputs;
  const std::set<std::string> neededNow = needed;
  for (const auto& [name, entry] : previous) {
    if (!entry.source.empty() || !hasOtherUsers || folder.occupant(name) == Occupant::None) continue;
    addWithIncludes(name, needed);
    next.outputs.try_emplace(name, entry);  // one that this hipshift no longer has stays as it is
  }

  for (const std::string& header : needed) {
    const std::string text = compatHeaderText(header, options);
    const ManifestEntry entry{.hash = contentHash(text)};
    const Occupant occupant = folder.occupant(header);
    std::optional<Finding> conflict;
    if (!overwritesAnything && occupant != Occupant::None &&
        !holdsOutput(joinPaths(folder.path(), header), entry.hash)) {
      if (occupant != Occupant::Own) conflict = conflictFinding(header, header, occupant);
      if (occupant == Occupant::Own && header == kVirtualDeviceHeader) conflict = findOtherDevice(next);
    }
    if (!conflict) {
      update.written += folder.write(header, text, entry) ? 1 : 0;
      next.outputs[header] = entry;
      continue;
    }
    if (previous.contains(header)) next.outputs[header] = previous.at(header);
    if (neededNow.contains(header)) update.conflicts.push_back(std::move(*conflict));
  }

  for (const auto& [name, entry] : previous) {
    if (entry.source.empty() && !next.outputs.contains(name) && folder.remove(name)) ++update.removed;
  }
  return update;
}

}  // namespace hipshift
