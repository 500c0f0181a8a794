// Puts HIPSHIFT_SPILLABLE and its end around a kernel's body. Only the body is touched, since a macro may write the
// head.
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include "rules/meaning/spills/spills.h"

namespace hipshift::spills {
namespace {

constexpr const char* kHeader = "hipshift/spill/kernel.h";
constexpr const char* kOutOfReach = "its body cannot be edited, or cannot name the kernel and its parameters";

bool namesItself(const clang::FunctionDecl& kernel) {
  const auto isSame = [&](const clang::NamedDecl* other) { return other->getDeclName() == kernel.getDeclName(); };
  return llvm::any_of(kernel.parameters(), isSame) || anyIn(kernel.getBody(), [&](const clang::Stmt& part) {
           const auto* candidates = llvm::dyn_cast<clang::UnresolvedLookupExpr>(&part);
           if (candidates != nullptr)
             return candidates->getName() == kernel.getDeclName() && !candidates->getQualifier();
           const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&part);
           return name != nullptr && !name->hasQualifier() && llvm::isa<clang::FunctionDecl>(name->getDecl()) &&
                  isSame(name->getDecl());
         });
}

}  // namespace

Twin::Twin(const Unit& unit, const clang::FunctionDecl& kernel)
    : unit_(unit),
      brace_(kernel.getBody()->getBeginLoc()),
      body_(unit.extentOf(kernel.getBody()->getSourceRange(), brace_)) {
  if (!isEditable(unit, body_)) {
    obstacle_ = kOutOfReach;
    return;
  }
  // The body's function takes that name.
  if (namesItself(kernel)) obstacle_ = "it uses its own name for something else";
  if (const clang::FunctionTypeLoc type = kernel.getFunctionTypeLoc()) refuseConditions(type.getParensRange());

  const std::string name = spell(kernel.getLocation(), kernel.getName());
  opening_ = "HIPSHIFT_SPILLABLE(" + name;
  closing_ = fmt::format(" HIPSHIFT_END_SPILLABLE({}, {}", name, templateArguments(kernel));
  for (const clang::ParmVarDecl* parameter : kernel.parameters()) {
    const std::string own = nameOf(*parameter);
    opening_ += fmt::format(", HIPSHIFT_SAME{}({})", parameter->isParameterPack() ? "_PACK" : "", own);
    closing_ += fmt::format(", {}{}", own, parameter->isParameterPack() ? "..." : "");
  }
  opening_ += kernel.param_empty() ? ", ) " : ") ";
  closing_ += kernel.param_empty() ? ", )" : ")";
}

// In a macro's body a name may be a parameter, or be pasted.
std::string Twin::spell(clang::SourceLocation token, llvm::StringRef name) {
  if (brace_.isFileID()) return name.str();
  const auto extent = unit_.extentOf(token, brace_);
  if (extent) return std::string(unit_.textOf(*extent));
  obstacle_ = kOutOfReach;
  return {};
}

std::string Twin::nameOf(const clang::NamedDecl& parameter) {
  if (parameter.getIdentifier() != nullptr) return spell(parameter.getLocation(), parameter.getName());
  std::string name = fmt::format("unnamed_{}", newNames_.size() + 1);
  // Its location is that of the token which would follow the name.
  const auto next = unit_.extentOf(parameter.getLocation(), brace_);
  if (next && llvm::is_contained({",", ")", "=", ">", "["}, unit_.textOf(*next))) {
    newNames_.emplace_back(*next, name);
  } else {
    obstacle_ = kOutOfReach;
  }
  return name;
}

// Two lists: what follows the kernel's name to select this instantiation, and its arguments as types.
std::string Twin::templateArguments(const clang::FunctionDecl& kernel) {
  if (kernel.isFunctionTemplateSpecialization()) {
    const clang::ASTTemplateArgumentListInfo* written = kernel.getTemplateSpecializationArgsAsWritten();
    if (written == nullptr) return "(<>), ()";
    const auto extent = unit_.extentOf({written->getLAngleLoc(), written->getRAngleLoc()}, brace_);
    const llvm::StringRef text = extent ? unit_.textOf(*extent) : "";
    if (!text.ends_with(">") || text.contains('\n') || text.count('<') != text.count('>')) obstacle_ = kOutOfReach;
    specializedFor_ = extent;
    return "({}), ()";
  }
  const clang::FunctionTemplateDecl* pattern = kernel.getDescribedFunctionTemplate();
  if (pattern == nullptr) return "(), ()";
  refuseConditions(pattern->getTemplateParameters()->getSourceRange());
  std::vector<std::string> selecting;
  std::vector<std::string> types;
  bool followsPack = false;
  for (const clang::NamedDecl* parameter : *pattern->getTemplateParameters()) {
    // Those of `auto` parameters, and those behind a pack, follow from the kernel's type.
    if (parameter->isImplicit()) break;
    const std::string name = nameOf(*parameter);
    const char* dots = parameter->isParameterPack() ? "..." : "";
    if (!followsPack) selecting.push_back(name + dots);
    followsPack |= parameter->isParameterPack();
    const auto* nested = llvm::dyn_cast<clang::TemplateTemplateParmDecl>(parameter);
    if (nested != nullptr &&
        !llvm::all_of(*nested->getTemplateParameters(), llvm::IsaPred<clang::TemplateTypeParmDecl>))
      obstacle_ = "one of its template parameters is a template that takes values";
    types.push_back(llvm::isa<clang::TemplateTypeParmDecl>(parameter)
                        ? name + dots
                        : fmt::format("HIPSHIFT_{}AS_TYPE({}){}", nested != nullptr ? "TEMPLATE_" : "", name, dots));
  }
  return fmt::format("(<{}>), ({})", fmt::join(selecting, ", "), fmt::join(types, ", "));
}

void Twin::refuseConditions(clang::SourceRange list) {
  const auto extent = unit_.extentOf(list, list.getBegin());
  if (extent && llvm::any_of(unit_.tree()[extent->file].summary.directives, [&](const DirectiveSummary& directive) {
        return startsBranch(directive.kind) && extent->range.begin < directive.offset &&
               directive.offset < extent->range.end;
      }))
    obstacle_ = "an #if chooses its parameters";
}

bool Twin::isWritten(const Unit& unit, const Extent& body) {
  const llvm::StringRef rest = unit.textOf({body.file, {body.range.end, UINT32_MAX}});
  return rest.ltrim().starts_with("HIPSHIFT_END_SPILLABLE");
}

void Twin::write(Unit& unit, std::optional<unsigned> mostThreads) const {
  if (isWritten(unit, *body_)) return;
  for (const auto& [next, name] : newNames_) unit.insertBefore(next, " " + name);
  const char before = unit.textOf({body_->file, {body_->range.begin - 1, body_->range.begin}}).front();
  unit.insertBefore(body_, (llvm::isSpace(before) ? "" : " ") + opening_, kHeader);
  // The arguments of a specialisation may be names that are translated.
  unit.add(Extent{body_->file, {body_->range.end, body_->range.end}},
           {.before = (mostThreads ? fmt::format(" HIPSHIFT_TWIN_THREADS({})", *mostThreads) : "") + closing_,
            .quoted = specializedFor_ ? std::optional(specializedFor_->range) : std::nullopt});
}

}  // namespace hipshift::spills
