#include "rules/meaning/ports/shared_members.h"

#include <fmt/core.h>

#include "rules/meaning/device_code.h"
#include "rules/meaning/host_statements.h"

namespace hipshift {

bool sharesEnumerations(const Unit& unit) {
  return llvm::any_of(unit.roots(), [&](FileId root) { return unit.tree()[root].numbering.shared != 0; });
}

const NumberedName* sharedEnumerationOf(const Unit& unit, clang::QualType type) {
  const clang::EnumDecl* enumeration = type.isNull() ? nullptr : type.getNonReferenceType()->getAsEnumDecl();
  if (enumeration == nullptr || enumeration->getIdentifier() == nullptr || unit.isUsers(*enumeration)) return nullptr;
  return numberedName(enumeration->getName());
}

std::vector<const clang::Stmt*> findAllParts(const Unit& unit) {
  std::vector<const clang::Stmt*> parts;

  for (const Function& function : unit.functions()) llvm::append_range(parts, partsOf(*function.declaration));
  forEachPartOfInitializers(unit, [&](const clang::Stmt& part) { parts.push_back(&part); });
  return parts;
}

void refuseSharedNumber(Unit& unit, clang::SourceLocation token, const NumberedName& enumeration,
                        std::string_view deed) {
  const auto place = unit.placeOfUse(token);
  if (!place || !unit.tree()[place->file].numbering.shares(enumeration.family)) return;
  unit.report(token, {"behaviour-differs", Severity::Error,
                      fmt::format("this {} {}, but the program shares that type with code for ROCm, which numbers its "
                                  "members differently",
                                  deed, enumeration.cuda),
                      "name the members and keep them in their own type, or translate with --ports ignore",
                      std::string(enumeration.cuda)});
}

}  // namespace hipshift
