#include "mapping/cuda_macros.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include <nlohmann/json.hpp>
#include <vector>

#include "support/resources.h"

namespace hipshift {
namespace {

struct Record {
  std::vector<MacroGroup> groups;
  llvm::StringMap<size_t> groupOf;
  std::vector<llvm::StringMap<Brings>> brought;  // by a group's name
  llvm::StringMap<size_t> broughtBy;
};

Record readRecord() {
  const nlohmann::json json = nlohmann::json::parse(resourceText(kCudaMacrosFile));
  Record record;
  for (const nlohmann::json& group : json.at("groups")) {
    for (const std::string name : group.at("macros")) record.groupOf[name] = record.groups.size();
    record.groups.push_back({group.at("macros").front(), group.at("hipGuard"), group.at("givenByNvcc")});
  }
  for (const nlohmann::json& headers : json.at("headers")) {
    for (const std::string path : headers.at("paths")) record.broughtBy[path] = record.brought.size();
    llvm::StringMap<Brings>& brought = record.brought.emplace_back();
    for (const std::string name : headers.at("groups")) brought[name] = Brings::Always;
    for (const std::string name : headers.at("groupsUnderNvcc")) brought[name] = Brings::UnderNvcc;
  }
  return record;
}

const Record& record() {
  static const Record kRecord = readRecord();
  return kRecord;
}

}  // namespace

const MacroGroup* macroGroupOf(std::string_view name) {
  const auto found = record().groupOf.find(name);
  return found == record().groupOf.end() ? nullptr : &record().groups[found->second];
}

std::optional<Brings> whenHeaderBrings(std::string_view path, const MacroGroup& group) {
  for (; !path.empty(); path = path.substr(0, path.substr(0, path.size() - 1).rfind('/') + 1)) {
    if (const auto found = record().broughtBy.find(path); found != record().broughtBy.end())
      return record().brought[found->second].lookup(group.name);
  }
  return std::nullopt;
}

bool isQualifier(std::string_view macro) {
  return macro.starts_with("__") && !macro.ends_with("_h__") && llvm::none_of(macro, llvm::isUpper);
}

}  // namespace hipshift
