// The options that the command line, hipshift.json and the manifest share. Each has one name and one parser.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>

#include "tree/request.h"

namespace hipshift {

constexpr int kConfigFormatVersion = 1;

struct Setting {
  std::string_view key;   // in JSON
  std::string_view flag;  // on the command line
  // Relative paths start from `folder`. A bad value throws an Error.
  void (*apply)(Request& request, const std::string& value, const std::string& folder);
};

std::span<const Setting> settings();

// Applies an object in the form of hipshift.json, whose relative paths start from `folder`.
void applyConfig(const nlohmann::json& config, const std::string& origin, const std::string& folder, Request& request);
void applyConfigFile(const std::string& path, Request& request);

// The inverse: every setting in force, with paths from the request's root.
nlohmann::json describeSettings(const Request& request);

}  // namespace hipshift
