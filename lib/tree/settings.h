// The options that the command line, hipshift.json and the manifest share. Each has one name and one parser.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>

#include "tree/request.h"

namespace hipshift {

constexpr int kConfigFormatVersion = 1;

// What the relative paths of a setting start from.
struct SettingOrigin {
  std::string folder;  // for include folders and mapping files
  std::string tree;    // for patterns and replacements
};

struct Setting {
  std::string_view key;   // in JSON
  std::string_view flag;  // on the command line
  // A bad value throws an Error.
  void (*apply)(Request& request, const std::string& value, const SettingOrigin& origin);
};

std::span<const Setting> settings();

// Applies an object in the form of hipshift.json, whose relative paths start from `folder`.
void applyConfig(const nlohmann::json& config, const std::string& origin, const std::string& folder, Request& request);
void applyConfigFile(const std::string& path, Request& request);

// The nearest hipshift.json in or above a folder, up to the top of its repository. Empty if there is none.
std::string findConfigFile(const std::string& folder);

// As with a compiler's -D and -U, the later of the two wins.
void defineMacro(Options& options, const std::string& definition);
void undefineMacro(Options& options, const std::string& name);

// The inverse: every setting in force, with paths from the request's root.
nlohmann::json describeSettings(const Request& request);

}  // namespace hipshift
