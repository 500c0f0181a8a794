#include "rules/meaning/enums/edits.h"

#include <fmt/core.h>

namespace hipshift {
namespace {

constexpr auto kHeader = "hipshift/runtime/numbers.h";

bool isHeaderOfC(const SourceTree& tree, FileId header) {
  return llvm::any_of(tree.withIncluders(header),
                      [&](FileId file) { return file != header && tree[file].path.ends_with(".c"); });
}

// Whether another use of the macro, or another instantiation, may have another constant here.
bool mayVary(const clang::Expr& constant, clang::SourceLocation beside, const clang::SourceManager& sources) {
  if (sources.isMacroBodyExpansion(beside) && sources.isMacroArgExpansion(constant.getBeginLoc())) return true;
  return anyIn(&constant, [](const clang::Stmt& part) {
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(&part));
    return llvm::isa<clang::SubstNonTypeTemplateParmExpr>(part) ||
           (variable != nullptr && variable->getTemplateInstantiationPattern() != nullptr);
  });
}

}  // namespace

void EnumEdits::noteOperands(const clang::Stmt& statement) {
  for (const clang::Stmt* child : statement.children()) {
    if (const auto* operand = llvm::dyn_cast_or_null<clang::Expr>(child))
      parents_.try_emplace(asWritten(operand), &statement);
  }
}

void EnumEdits::settle(const clang::Expr& value) {
  for (const clang::Expr* side : sidesOf(value)) settle(*side);
  settled_.insert(asWritten(&value));
}

clang::SourceLocation EnumEdits::besideOf(const clang::Expr& written) const {
  const clang::Stmt* parent = parentOf(written);
  if (parent == nullptr) return written.getBeginLoc();
  if (llvm::isa<clang::CallExpr, clang::ArraySubscriptExpr, clang::RecoveryExpr>(parent) && !asBinaryOperation(parent))
    return parent->getEndLoc();
  const auto* expression = llvm::dyn_cast<clang::Expr>(parent);
  return expression != nullptr ? expression->getExprLoc() : parent->getBeginLoc();
}

void EnumEdits::makeNumber(const clang::Expr& value) {
  const RenumberedEnum* type = values_.of(value);
  const clang::Expr* written = asWritten(&value);
  if (type == nullptr || !type->needsConversion() || settled_.contains(written)) return;
  // The two sides may be a member and a number.
  if (const auto sides = sidesOf(value); !sides.empty()) {
    noteOperands(plainOf(value));
    for (const clang::Expr* side : sides) makeNumber(*side);
    return;
  }
  if (const auto pair = asBinaryOperation(&plainOf(value)); pair && pair->kind == clang::BO_Comma) {
    noteOperands(plainOf(value));
    return makeNumber(*pair->right);
  }
  settled_.insert(written);
  numbers_.insert(written);
  madeNumbers_.insert(type->hip);
  makeNumberIfMember(value, *type);
}

void EnumEdits::makeNumberIfMember(const clang::Expr& value, const RenumberedEnum& type) {
  const clang::Expr* written = asWritten(&value);
  if (type.needsConversion()) convert({written, &type, besideOf(*written), false}, "HIPSHIFT_CUDA_NUMBER");
}

void EnumEdits::makeRocmNumber(const clang::Expr& number, const RenumberedEnum& type, clang::SourceLocation beside) {
  convert({asWritten(&number), &type, beside, true}, "HIPSHIFT_ROCM_NUMBER");
}

void EnumEdits::makeNumberOfAnyType(const clang::Expr& number, const RenumberedEnum& type, clang::TypeLoc target,
                                    clang::SourceLocation beside) {
  const auto name = unit_.extentOf(target.getSourceRange(), beside);
  if (!name || unit_.textOf(*name).find_first_of(",\n") != std::string_view::npos ||
      !unit_.wrap(extentOf(number.getSourceRange(), beside),
                  fmt::format("HIPSHIFT_ROCM_NUMBER({}, ", unit_.textOf(*name)), ")", kHeader))
    refuse(type, beside);
}

void EnumEdits::makeMember(const clang::Expr& value, const RenumberedEnum& type) {
  const clang::Expr* written = asWritten(&value);
  // That form names the type, which other users of a macro may lack.
  const bool mayBeClass = !unit_.isC() && written->containsErrors() && written->getBeginLoc().isFileID();
  if (!wrap(written->getSourceRange(), besideOf(*written), mayBeClass ? "HIPSHIFT_MEMBER_OF" : "HIPSHIFT_MEMBER", type))
    refuse(type, besideOf(*written));
}

bool EnumEdits::nameNumber(const clang::Expr& number, const RenumberedEnum& type, clang::SourceLocation beside,
                           bool meetsOtherTypes) {
  const clang::Expr& operand = plainOf(number);
  const auto constant = values_.comesFromMember(&operand) ? std::nullopt : constantValueOf(operand, unit_.context());
  const auto value = constant ? constant->tryExtValue() : std::nullopt;
  if (!value || mayVary(number, beside, unit_.sources())) return false;
  const auto member = type.moved.find(*value);
  const bool isKnown = member != type.moved.end();
  // A number that no member has is a mark of the program's own, unless a later toolkit may have given it a meaning.
  if (type.kept.contains(*value) || (!isKnown && (*value <= 0 || type.isStatus() || !type.isMostlyMoved())))
    return true;
  if (meetsOtherTypes) return false;
  const Entry* entry = isKnown ? mappedEntry(unit_, member->second) : nullptr;
  // The runtime leaves out the number of a status that it lacks.
  if (entry == nullptr && !type.needsConversion()) return true;
  if (entry != nullptr &&
      unit_.replace(unit_.extentOf(operand.getSourceRange(), beside), entry->hip.value_or(""), entry->include))
    return true;
  const std::string name = isKnown ? member->second : "no known member of " + type.name;
  unit_.report(beside,
               {"behaviour-differs", Severity::Error,
                fmt::format("in CUDA {} stands for {}, and in ROCm it does not", *value, name),
                entry != nullptr ? "write that name instead" : "guard it with #ifndef __HIP_PLATFORM_AMD__", name});
  return true;
}

void EnumEdits::fillBraces(clang::SourceRange braces, const RenumberedEnum& type) {
  const auto zero = type.moved.find(0);
  const Entry* entry = zero != type.moved.end() ? mappedEntry(unit_, zero->second) : nullptr;
  if (entry != nullptr && !unit_.insertBefore(unit_.extentOf(braces.getEnd()), entry->hip.value_or(""), entry->include))
    refuse(type, braces.getEnd());
}

void EnumEdits::step(const clang::Expr& operation, const clang::Expr& place, bool goesUp, const RenumberedEnum& type) {
  const clang::Stmt* parent = parentOf(operation);
  const auto outer = asBinaryOperation(parent);
  const bool isUnused =
      llvm::isa_and_nonnull<clang::ForStmt, clang::CompoundStmt>(parent) || (outer && outer->kind == clang::BO_Comma);
  const clang::ValueDecl* variable = namedBy(&place);
  if (variable == nullptr || !isUnused || !operation.getExprLoc().isFileID() ||
      !unit_.replace(unit_.extentOf(operation.getSourceRange(), operation.getExprLoc()),
                     fmt::format("{0} = HIPSHIFT_ROCM_NUMBER({1}, HIPSHIFT_CUDA_NUMBER({1}, {0}) {2} 1)",
                                 variable->getName().str(), type.hip, goesUp ? '+' : '-'),
                     kHeader))
    refuse(type, operation.getExprLoc());
}

std::optional<Extent> EnumEdits::extentOf(clang::SourceRange value, clang::SourceLocation beside) const {
  const auto extent = unit_.extentOf(value, beside);
  return extent ? extent : unit_.extentOf(value, value.getBegin());
}

void EnumEdits::convert(const Conversion& conversion, std::string_view macro) {
  conversions_.push_back(conversion);
  if (!wrap(conversion.value->getSourceRange(), conversion.beside, macro, *conversion.type))
    refuse(*conversion.type, conversion.beside);
}

bool EnumEdits::wrap(clang::SourceRange value, clang::SourceLocation beside, std::string_view macro,
                     const RenumberedEnum& type) {
  const auto extent = extentOf(value, beside);
  const char* header = macro == "HIPSHIFT_MEMBER_OR_NUMBER" ? "hipshift/runtime/member_or_number.h" : kHeader;
  if (!unit_.wrap(extent, fmt::format("{}({}, ", macro, type.hip), ")", header)) return false;
  // In C the conversion names the members, also in units that use this macro and not that library.
  const Entry* entry = mappedEntry(unit_, type.name);
  if (extent && entry != nullptr && value.getBegin().isMacroID() && isHeaderOfC(unit_.tree(), extent->file))
    unit_.insertBefore(extent, "", entry->library->verifyWith.front());
  return true;
}

void EnumEdits::refuseZero(const RenumberedEnum& type, clang::SourceLocation place) {
  unit_.report(
      place, {"behaviour-differs", Severity::Error,
              fmt::format("if this was left zeroed it means {} in CUDA, and another member in ROCm", type.moved.at(0)),
              "give it an initialiser where it is declared", type.name});
}

void EnumEdits::refuse(const RenumberedEnum& type, clang::SourceLocation place) {
  unit_.report(place,
               {"behaviour-differs", Severity::Error,
                fmt::format("ROCm numbers the members of {} differently, so a number would stand for another member "
                            "here",
                            type.name),
                "keep the value in that type throughout, or choose among the members by name", type.name});
}

}  // namespace hipshift
