// Maps the toolkit's headers, and follows the user's own where their output has another name.
#include <fmt/core.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

#include "program/expansions.h"
#include "program/suffixes.h"
#include "rules/names/entry_findings.h"
#include "rules/names/numbered.h"
#include "rules/outside_header.h"
#include "rules/rules.h"
#include "support/compat_headers.h"
#include "support/paths.h"

namespace hipshift {
namespace {

void respell(RuleContext& context, const Token& name, std::string_view path) {
  context.replace(name, fmt::format("{}{}{}", name.text.front(), path, name.text.back()));
}

void followUserHeader(RuleContext& context, const Token& name, const Include& include, const TreeFile& target) {
  namespace path = llvm::sys::path;
  // An absolute path would lead back to the original, and the output has no linked folder to go up from.
  const std::string folder = parentOf('/' + context.program().file().outputPath);
  const bool leadsElsewhere = include.path.starts_with("../") && joinPaths(folder, include.path) != '/' + target.path;
  if (include.path.starts_with('/') || leadsElsewhere) {
    context.replace(name, fmt::format("\"{}\"", relativePath('/' + target.outputPath, folder)));
    return;
  }
  if (target.outputPath == target.path && name.text.find('\\') == std::string_view::npos) return;
  llvm::SmallString<128> spelled(include.path);
  if (target.outputPath != target.path) {
    path::remove_filename(spelled);
    path::append(spelled, path::filename(target.outputPath));
  }
  respell(context, name, spelled.str());
}

std::string mappedPath(const Entry& entry, const std::string& path) {
  if (!entry.hip) return path;
  const bool mapsFolder = entry.cuda.ends_with('/') && entry.hip->ends_with('/');
  return mapsFolder ? *entry.hip + path.substr(entry.cuda.size()) : *entry.hip;
}

// The path that stands in the output.
std::string mapToolkitHeader(RuleContext& context, const Token& name, const std::string& path, bool onlyTests) {
  const Entry* entry = context.mappings().findHeader(path, context.situationAt(name));
  if (entry == nullptr || (onlyTests && entry->isOnlyNvidias())) return path;
  const std::optional<Entry> numbered = keepingNumbers(context, name, *entry);
  if (numbered && !onlyTests) entry = &*numbered;
  if (!onlyTests) noteEntryUse(context, name, *entry, path);
  if (!onlyTests && path.starts_with("thrust/") && context.isCudaCode(name) &&
      context.program().libraries().contains("libcu++"))
    context.need(name, "hipshift/libraries/thrust_tuple.h");
  std::string mapped = mappedPath(*entry, path);
  if (mapped != path) respell(context, name, mapped);
  return mapped;
}

// `#include HEADER` or `#include STD(utility)`. The name is written out if it must change and is the same in all
// builds.
void translateComputedInclude(RuleContext& context, TokenSpan operands) {
  const Token& at = *operands.first;
  const std::vector<Include> names = expandInclude(operands, context.program(), context.options().defines);
  for (const Include& include : names) {
    const Entry* entry = context.mappings().findHeader(include.path, context.situationAt(at));
    if (entry != nullptr && names.size() == 1) {
      noteEntryUse(context, at, *entry, include.path);
      const std::string mapped = mappedPath(keepingNumbers(context, at, *entry).value_or(*entry), include.path);
      if (mapped != include.path) context.replace(operands, '<' + mapped + '>');
    } else if (entry != nullptr ? mappedPath(*entry, include.path) != include.path || !entry->hip
                                : include.path.ends_with(".cu")) {
      context.report(at, {"unmapped-header", Severity::Error,
                          fmt::format("{} is included through a macro, so its name is not translated", include.path),
                          "write the header's name in the #include", include.path});
    }
  }
}

bool compilesButNeedsEdits(RuleContext& context, FileId header) {
  const SourceTree& tree = context.program().tree();
  return !context.program().file().isExternal && !namesToolkit(tree, header) &&
         llvm::any_of(tree.withIncludes({header}),
                      [&](FileId id) { return tree[id].isExternal && context.wouldEdit(id); });
}

void reportOutsideHeader(RuleContext& context, const Token& name, const Include& include, FileId header) {
  const bool usesCuda = context.program().tree().reaches().settings[header].usesCuda;
  if (!usesCuda && !include.path.starts_with("../")) return;
  if (usesCuda && compilesButNeedsEdits(context, header)) {
    context.report(name, outsideHeaderNeedsEdit(include.path));
    return;
  }
  context.report(name,
                 {"outside-header", Severity::Warning,
                  fmt::format("{} {}is not part of this translation", include.path, usesCuda ? "uses CUDA but " : ""),
                  kOutsideHeaderAdvice, include.path});
}

void reportHostThrust(RuleContext& context, const Token& name, const Include& include) {
  if (!include.path.starts_with("thrust/") || context.branchAt(name).in(Build::AnyAmd) != Truth::Yes) return;
  const SourceTree& tree = context.program().tree();
  for (const FileId id : tree.withIncluders(context.program().id())) {
    if (sourceKindOf(tree[id].path) != SourceKind::HostUnit) continue;
    context.reportOnce(name,
                       {"host-compiler", Severity::Warning,
                        fmt::format("{} reaches Thrust, and only a HIP compiler can read rocThrust", tree[id].path),
                        "compile that file with -x hip", "thrust"});
  }
}

void updateCompatInclude(RuleContext& context, const Token& name, const std::string& path) {
  if (const std::string moved = movedCompatHeader(path); !moved.empty()) {
    respell(context, name, moved);
    return;
  }
  context.report(name, {"unmapped-header", Severity::Error, fmt::format("this hipshift has no header {}", path),
                        "if an earlier hipshift wrote this file, translate its CUDA original again", path});
}

void translateInclude(RuleContext& context, const Token& name, const Include& include, const IncludeEdge& edge) {
  if (include.path.starts_with(kCompatFolder) && !isCompatHeader(include.path)) {
    updateCompatInclude(context, name, include.path);
  } else if (!edge.file) {
    context.provide(name, mapToolkitHeader(context, name, include.path, /*onlyTests=*/false));
    reportHostThrust(context, name, include);
  } else if (context.program().tree()[*edge.file].isExternal) {
    reportOutsideHeader(context, name, include, *edge.file);
  } else {
    followUserHeader(context, name, include, context.program().tree()[*edge.file]);
  }
}

}  // namespace

void translateIncludes(RuleContext& context) {
  const TreeFile& file = context.program().file();
  const auto directives = context.file().directives();
  for (size_t index = 0; index < directives.size(); ++index) {
    const Directive& directive = directives[index];
    const DirectiveSummary& summary = file.summary.directives[index];
    if (summary.kind == DirectiveKind::Include) {
      translateInclude(context, *directive.operands.first, file.summary.includes[summary.item],
                       file.includes[summary.item]);
    } else if (directive.kind == DirectiveKind::Include && !directive.operands.empty()) {
      translateComputedInclude(context, directive.operands);
    } else if (directive.hasCondition()) {
      for (const Token& token : directive.operands) {
        const auto tested = token.previous->previous->is("__has_include") ? includeNamedBy(token) : std::nullopt;
        if (tested) mapToolkitHeader(context, token, tested->path, /*onlyTests=*/true);
      }
    }
  }
}

}  // namespace hipshift
