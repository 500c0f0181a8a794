#include "mapping/renumbered_enums.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>

#include <nlohmann/json.hpp>

#include "mapping/cuda_declarations.h"
#include "support/resources.h"

namespace hipshift {
namespace {

struct Records {
  std::vector<RenumberedEnum> enums;
  llvm::StringMap<size_t> byName;
  llvm::StringMap<std::pair<size_t, int64_t>> members;  // with the place of their type, and their number
  std::set<std::string> statusPrefixes;

  void add(const nlohmann::json& record) {
    for (const nlohmann::json& name : record.at("names")) byName[name.get<std::string>()] = enums.size();
    byName[record.at("hip").get<std::string>()] = enums.size();
    RenumberedEnum& type = enums.emplace_back(record.at("names").back(), record.at("hip"), record.at("apart"),
                                              record.at("ordered"), record.at("kept"));
    for (const auto& item : record.at("moved").items()) type.moved[std::stoll(item.key())] = item.value();
    if (!type.needsConversion()) return;
    const auto addMember = [&](const std::string& name, int64_t number) {
      members[type.members.emplace_back(name)] = {enums.size() - 1, number};
    };
    for (const auto& [number, name] : type.moved) addMember(name, number);
    for (const auto& item : record.at("others").items()) addMember(item.key(), item.value());
    if (type.isStatus()) statusPrefixes.insert(type.name.substr(0, type.name.find("Status")));
  }
};

const Records& records() {
  static const Records kRecords = [] {
    Records read;
    for (const auto& [path, text] : allResources()) {
      if (!path.starts_with("mappings/numbers/")) continue;
      for (const nlohmann::json& record : nlohmann::json::parse(text)) read.add(record);
    }
    return read;
  }();
  return kRecords;
}

bool isOfLibraryWithMovedStatuses(std::string_view name) {
  return llvm::any_of(records().statusPrefixes,
                      [&](const std::string& prefix) { return llvm::StringRef(name).starts_with_insensitive(prefix); });
}

}  // namespace

bool RenumberedEnum::isStatus() const {
  return llvm::StringRef(name).contains("Status") || llvm::StringRef(name).contains("Error");
}

const std::vector<RenumberedEnum>& renumberedEnums() { return records().enums; }

const RenumberedEnum* renumberedEnum(std::string_view name) {
  const auto found = records().byName.find(name);
  return found == records().byName.end() ? nullptr : &records().enums[found->second];
}

const RenumberedEnum* renumberedParameter(std::string_view function, size_t count, size_t index) {
  const CudaDeclaration* declaration = cudaDeclaration(function);
  if (declaration == nullptr) return nullptr;
  const auto form =
      llvm::find_if(declaration->calls, [&](const CudaCall& call) { return call.parameters.size() == count; });
  return form != declaration->calls.end() ? renumberedEnum(form->parameters[index]) : nullptr;
}

RenumberedMember renumberedMember(std::string_view name) {
  const auto found = records().members.find(name);
  if (found == records().members.end()) return {};
  return {&records().enums[found->second.first], found->second.second};
}

const RenumberedEnum* renumberedResult(std::string_view function) {
  const CudaDeclaration* declaration = isOfLibraryWithMovedStatuses(function) ? cudaDeclaration(function) : nullptr;
  return declaration != nullptr && !declaration->calls.empty() ? renumberedEnum(declaration->calls.front().result)
                                                               : nullptr;
}

bool mayGiveMovedMember(std::string_view name) {
  const RenumberedEnum* type = renumberedEnum(name);
  const RenumberedMember member = renumberedMember(name);
  return (type != nullptr && type->needsConversion()) ||
         (member.type != nullptr && member.type->moved.contains(member.number)) || isOfLibraryWithMovedStatuses(name);
}

}  // namespace hipshift
