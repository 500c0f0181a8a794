#include "mapping/renumbered_enums.h"

#include <llvm/ADT/StringMap.h>

#include <nlohmann/json.hpp>

#include "support/resources.h"

namespace hipshift {
namespace {

llvm::StringMap<RenumberedEnum> readAll() {
  llvm::StringMap<RenumberedEnum> enums;
  for (const auto& [path, text] : allResources()) {
    if (!path.starts_with("mappings/numbers/")) continue;
    for (const nlohmann::json& record : nlohmann::json::parse(text)) {
      RenumberedEnum read{.name = record.at("names").back(), .kept = record.at("kept")};
      for (const auto& item : record.at("moved").items()) read.moved[std::stoll(item.key())] = item.value();
      for (const nlohmann::json& name : record.at("names")) enums[name.get<std::string>()] = read;
      enums[record.at("hip").get<std::string>()] = read;
    }
  }
  return enums;
}

}  // namespace

const RenumberedEnum* renumberedEnum(std::string_view name) {
  static const llvm::StringMap<RenumberedEnum> kEnums = readAll();
  const auto found = kEnums.find(name);
  return found == kEnums.end() ? nullptr : &found->second;
}

}  // namespace hipshift
