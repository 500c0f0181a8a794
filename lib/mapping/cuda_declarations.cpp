#include "mapping/cuda_declarations.h"

#include <llvm/ADT/StringMap.h>

#include <nlohmann/json.hpp>

#include "mapping/cuda_macros.h"
#include "support/resources.h"
#include "syntax/source_file.h"

namespace hipshift {
namespace {

// From the function's type, such as "cudaError_t(void**, size_t)".
CudaCall readCall(const std::string& type) {
  const SourceFile file("", type);
  const Token& open = *file.tokens().back().partner;
  CudaCall call{.result = type.substr(0, open.begin)};
  for (const TokenSpan parameter : splitAtCommas(inside(open))) {
    call.parameters.emplace_back(file.text({parameter.first->begin, parameter.last->end}));
  }
  return call;
}

CudaDeclaration readDeclaration(const nlohmann::json& record) {
  CudaDeclaration declaration;
  for (const auto& call : record.value("calls", nlohmann::json())) declaration.calls.push_back(readCall(call));
  for (const auto& field : record.value("fields", nlohmann::json())) {
    declaration.fields.push_back({field.at(0), field.at(1)});
  }
  declaration.enumerators = record.value("enumerators", std::vector<std::string>());
  return declaration;
}

llvm::StringMap<CudaDeclaration> readAll() {
  llvm::StringMap<CudaDeclaration> declarations;
  for (const auto& [path, text] : allResources()) {
    if (!path.starts_with("mappings/cuda/") || path == kCudaMacrosFile) continue;
    const nlohmann::json records = nlohmann::json::parse(text);
    for (const auto& item : records.items()) {
      // A string is the name of the same type's record.
      const nlohmann::json& record = item.value();
      declarations[item.key()] = readDeclaration(record.is_string() ? records.at(record.get<std::string>()) : record);
    }
  }
  return declarations;
}

}  // namespace

bool hasCudaDeclarations(std::string_view mappingFile) {
  llvm::StringRef name = mappingFile;
  return name.consume_front("mappings/") && !resourceText("mappings/cuda/" + name.str()).empty();
}

const CudaDeclaration* cudaDeclaration(std::string_view name) {
  static const llvm::StringMap<CudaDeclaration> kDeclarations = readAll();
  const auto found = kDeclarations.find(name);
  return found == kDeclarations.end() ? nullptr : &found->second;
}

}  // namespace hipshift
