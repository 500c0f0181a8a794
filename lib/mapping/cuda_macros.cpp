#include "mapping/cuda_macros.h"

#include <llvm/ADT/StringMap.h>

#include <nlohmann/json.hpp>
#include <vector>

#include "support/resources.h"

namespace hipshift {
namespace {

struct Record {
  CudaHeaders all;
  std::vector<CudaHeaders> groups;
  llvm::StringMap<size_t> groupOf;
};

Record readRecord() {
  const nlohmann::json json = nlohmann::json::parse(resourceText(kCudaMacrosFile));
  Record record{.all = {json.at("headers")}};
  for (const nlohmann::json& group : json.at("groups")) {
    for (const std::string name : group.at("macros")) record.groupOf[name] = record.groups.size();
    record.groups.push_back({group.at("headers"), group.at("hipGuard")});
  }
  return record;
}

const Record& record() {
  static const Record kRecord = readRecord();
  return kRecord;
}

}  // namespace

bool CudaHeaders::contains(std::string_view path) const {
  const size_t slash = path.find('/');
  return paths.contains(slash == std::string_view::npos ? path : path.substr(0, slash + 1));
}

const CudaHeaders& recordedCudaHeaders() { return record().all; }

const CudaHeaders* cudaHeadersDefining(std::string_view name) {
  const auto found = record().groupOf.find(name);
  return found == record().groupOf.end() ? nullptr : &record().groups[found->second];
}

}  // namespace hipshift
