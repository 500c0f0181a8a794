// Arrays in software and HIP's own do not mix; see docs/textures.md. A handle can travel anywhere in a program, so
// these findings go by what the whole tree calls.
#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>

#include "rules/rules.h"

namespace hipshift {
namespace {

bool treeNames(RuleContext& context, std::initializer_list<std::string_view> names) {
  context.noteDependenceOnWholeTree();
  for (FileId id = 0; id < context.program().tree().files().size(); ++id) {
    std::string text = context.read(id);
    if (llvm::none_of(names, [&](std::string_view name) { return text.find(name) != std::string::npos; })) continue;
    const SourceFile file({}, std::move(text));
    if (llvm::any_of(file.tokens(), [&](const Token& token) { return llvm::is_contained(names, token.text); }))
      return true;
  }
  return false;
}

// The mappings have warned of each call that gives one of HIP's arrays.
void refuseObjectsOnHipsArrays(RuleContext& context) {
  for (Finding& finding : context.findings()) {
    const bool givesHipsArray =
        finding.code == "texture" && finding.severity == Severity::Warning &&
        (finding.subject.ends_with("GetMappedArray") || finding.subject.ends_with("GetMappedMipmappedArray"));
    if (!givesHipsArray || !treeNames(context, {"cudaCreateTextureObject", "cudaCreateSurfaceObject",
                                                "cuTexObjectCreate", "cuSurfObjectCreate"}))
      continue;
    finding.severity = Severity::Error;
    finding.message =
        fmt::format("{} gives one of HIP's own arrays, which none of the program's texture and surface objects can use",
                    finding.subject);
    finding.nextStep = "copy it to or from an array that the program allocates; if it is only copied, ignore this";
  }
}

void findReadsOfCopyNodes(RuleContext& context) {
  constexpr std::string_view kName = "cudaGraphMemcpyNodeGetParams";
  if (context.file().text().find(kName) == std::string::npos) return;
  for (const Token& token : context.file().tokens()) {
    if (!token.is(kName) || !context.isCudaCode(token) ||
        !treeNames(context, {"cudaMallocArray", "cudaMalloc3DArray", "cudaMallocMipmappedArray", "cuArrayCreate",
                             "cuArray3DCreate", "cuMipmappedArrayCreate"}))
      continue;
    context.report(token, {"texture", Severity::Error,
                           "a node that copies an array is described here as a copy of pitched memory, in bytes",
                           "keep the description that the node was given; if it copies no array, ignore this",
                           std::string(kName)});
  }
}

}  // namespace

void findForeignArrays(RuleContext& context) {
  refuseObjectsOnHipsArrays(context);
  findReadsOfCopyNodes(context);
}

}  // namespace hipshift
