#include "mapping/cuda_macros.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include <map>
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

std::vector<std::string> signsOf(const std::string& guard) {
  // Only a translation includes the compat headers. CUDA's Thrust includes CUB, and ROCm's does not include hipCUB.
  static const std::map<std::string, std::vector<std::string>> kOthers = {
      {"HIPSHIFT_HAS_HALF", {"HIP_INCLUDE_HIP_HIP_FP16_H"}},
      {"HIPSHIFT_HAS_BFLOAT16", {"HIP_INCLUDE_HIP_HIP_BF16_H", "_HIP_BFLOAT16_H_"}},
      {"HIPSHIFT_HAS_FP8", {"HIP_INCLUDE_HIP_HIP_FP8_H"}},
      {"HIPSHIFT_HAS_GROUPS", {"HIP_INCLUDE_HIP_HIP_COOPERATIVE_GROUP_H"}},
      {"HIPSHIFT_HAS_RTC", {}},
      {"HIPCUB_VERSION", {"HIPCUB_VERSION", "THRUST_VERSION"}}};
  if (const auto found = kOthers.find(guard); found != kOthers.end()) return found->second;
  return guard.empty() ? std::vector<std::string>() : std::vector{guard};
}

// Several of CUDA's headers may have one counterpart.
bool isToldByGuard(const MacroGroup& group, const Record& record) {
  const auto sharesGuard = [&](llvm::StringRef other) {
    return record.groups[record.groupOf.at(other)].hipGuard == group.hipGuard;
  };
  return group.signs == std::vector{group.hipGuard} &&
         llvm::all_of(record.brought, [&](const llvm::StringMap<Brings>& brought) {
           return brought.contains(group.name) || llvm::none_of(brought.keys(), sharesGuard);
         });
}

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
  for (MacroGroup& group : record.groups) {
    group.signs = signsOf(group.hipGuard);
    group.isToldByGuard = isToldByGuard(group, record);
    // Ports choose freely among the runtime's headers.
    if (!group.isToldByGuard && group.hipGuard.starts_with("HIP_INCLUDE_HIP_HIP_RUNTIME")) group.signs.clear();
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
