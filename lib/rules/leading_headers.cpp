#include "rules/leading_headers.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "program/suffixes.h"
#include "support/compat_headers.h"

namespace hipshift {
namespace {

constexpr std::string_view kOperatorsHeader = "hipshift/types/hip_operators.h";
constexpr std::string_view kHalfHeader = "hipshift/half.h";
constexpr std::string_view kBfloat16Header = "hipshift/types/bfloat16.h";
constexpr std::string_view kBlasHeader = "hipshift/blas.h";
constexpr std::string_view kLibraryHeaders = "hipshift/libraries/";
constexpr std::string_view kSmallFloatsHeader = "hipshift/types/rocm_small_floats.h";
constexpr std::string_view kTinyFloatsHeader = "hipshift/types/rocm_tiny_floats.h";

// What the mappings turn a toolkit's header into.
struct MappedHeader {
  std::string path;
  bool isCertain = false;  // every AMD build includes it
};

std::vector<MappedHeader> mappedHeaders(const RuleContext& context) {
  const Situation situation = context.situationAt(context.file().tokens().front());
  std::vector<MappedHeader> found;
  for (const auto& [header, isCertain] : context.program().includedSettings().libraryHeaders) {
    const Entry* entry = context.mappings().findHeader(header, situation);
    if (entry != nullptr && entry->hip) found.push_back({*entry->hip, isCertain});
  }
  return found;
}

bool includesVectorTypes(const TreeFile& file) {
  return std::ranges::any_of(file.summary.includes, [](const Include& include) {
    return include.path == kVectorHeader || include.path == kOperatorsHeader;
  });
}

bool includesOutsideHeader(const TreeFile& file) {
  return std::ranges::any_of(file.includes, [](const IncludeEdge& edge) { return edge.library != nullptr; }) ||
         std::ranges::any_of(file.summary.includes, &Include::isFromTorch);
}

// A program that names no vector keeps HIP's types, and so does hand-written HIP that shares no file with CUDA code.
bool needsVectorTypes(const Program& program, const std::vector<MappedHeader>& mapped) {
  const TreeFile& file = program.file();
  const IncludedSettings& included = program.includedSettings();
  if (!included.namesVector || !(file.isCuda || included.usesCuda || included.usesTorch)) return false;
  const SourceKind kind = sourceKindOf(file.path);
  if (kind == SourceKind::CudaUnit || kind == SourceKind::HipUnit) return true;
  // A header that only passes on other headers of the tree can leave it to them.
  if (!isUnit(kind) && !file.summary.namesVector && !includesOutsideHeader(file)) return false;
  // A host file with a float4 of its own may be built with no GPU header at all.
  return !program.tree().reaches().related[program.id()].definesVector ||
         std::ranges::any_of(mapped, &MappedHeader::isCertain);
}

bool readsSmallFloats(std::string_view header) {
  static constexpr std::array kReaders = {
      "hip/hip_bf16.h", "hip/hip_fp8.h", "hip/hip_ext_ocp.h", "hip/amd_detail/",
      "hipblaslt/",     "hipcub/",       "hipsparselt/",      "hipshift/libraries/blaslt.h"};
  return std::ranges::any_of(kReaders, [&](std::string_view reader) { return header.starts_with(reader); });
}

bool mayReadSmallFloats(const IncludedSettings& included, const std::vector<MappedHeader>& mapped) {
  // A port may use any of AMD's libraries, such as ck/ and rocwmma/.
  const auto isOtherLibrary = [](std::string_view header) {
    return header.find('/') != std::string_view::npos && !header.starts_with("hip");
  };
  return included.usesTorch || std::ranges::any_of(mapped, readsSmallFloats, &MappedHeader::path) ||
         std::ranges::any_of(included.amdHeaders, readsSmallFloats) ||
         std::ranges::any_of(included.amdHeaders, isOtherLibrary);
}

bool startsWith(std::string_view header, const RuleContext& context) {
  const auto directives = context.file().directives();
  const auto first = std::ranges::find(directives, DirectiveKind::Include, &Directive::kind);
  return first != directives.end() && !first->operands.empty() &&
         context.providedAt(header) == first->operands.first->begin;
}

std::set<std::string> withIncludes(const std::string& header) {
  std::set<std::string> headers;
  addWithIncludes(header, headers);
  return headers;
}

bool isFromLibrary(std::string_view header) {
  return header == kBlasHeader || header.starts_with(kLibraryHeaders) ||
         !(header.starts_with("hip/") || header.starts_with("hipshift/"));
}

// The header for the unit's 16-bit floats, if PyTorch or a library of ROCm might read ROCm's own before it.
std::optional<std::string_view> leadingFloat16(const RuleContext& context, const std::vector<MappedHeader>& mapped) {
  const TreeFile& file = context.program().file();
  if (!isUnit(sourceKindOf(file.path)) || file.dialect == Dialect::Amd) return std::nullopt;
  bool usesHalf = false;
  bool usesBfloat16 = false;
  bool hasRival = context.program().includedSettings().usesTorch;
  for (const MappedHeader& header : mapped) {
    const std::set<std::string> brought = withIncludes(header.path);
    if (brought.contains(std::string(kHalfHeader))) {
      usesHalf |= header.isCertain;
      usesBfloat16 |= header.isCertain && brought.contains(std::string(kBfloat16Header));
    } else {
      hasRival |= isFromLibrary(header.path);
    }
  }
  const std::string_view header = usesBfloat16 ? kBfloat16Header : kHalfHeader;
  if (!usesHalf || !hasRival || startsWith(header, context)) return std::nullopt;
  return header;
}

}  // namespace

std::vector<std::string_view> leadingHeaders(const RuleContext& context) {
  const Program& program = context.program();
  // An earlier translation has chosen the headers already.
  if (context.file().tokens().empty() || includesVectorTypes(program.file())) return {};
  const IncludedSettings& included = program.includedSettings();
  const std::vector<MappedHeader> mapped = mappedHeaders(context);
  const bool hasVectors = needsVectorTypes(program, mapped);
  std::vector<std::string_view> headers;
  if (hasVectors) headers.push_back(included.hasHipCode ? kOperatorsHeader : kVectorHeader);
  if (const auto header = leadingFloat16(context, mapped)) headers.push_back(*header);
  if (!hasVectors) return headers;
  if (included.amdHeaders.contains("hip/hip_fp4.h") || included.amdHeaders.contains("hip/hip_fp6.h")) {
    headers.push_back(kTinyFloatsHeader);
  } else if (mayReadSmallFloats(included, mapped)) {
    headers.push_back(kSmallFloatsHeader);
  }
  return headers;
}

}  // namespace hipshift
