// A library's headers hold code for every GPU. What no unit uses need only parse, so it raises nothing.
#include "rules/meaning/uses.h"

#include <fmt/core.h>

#include "rules/unit_rules.h"

namespace hipshift {
namespace {

bool isInOwnFile(const Unit& unit, clang::SourceLocation token) {
  const auto place = unit.placeOfUse(token);
  return place && llvm::is_contained(unit.roots(), place->file);
}

bool isOptional(const Unit& unit, const Function& function) {
  const clang::FunctionDecl& declaration = *function.declaration;
  if (declaration.getParentFunctionOrMethod() != nullptr) return true;
  if (!unit.isOpening() && isInOwnFile(unit, declaration.getLocation())) return false;
  if (declaration.isTemplated() || declaration.getTemplateSpecializationKind() == clang::TSK_ImplicitInstantiation)
    return true;
  return !function.isKernel && !function.isInstantiation &&
         (declaration.isInlined() || !declaration.isExternallyVisible());
}

const clang::NamedDecl* referencedBy(const clang::Stmt& statement) {
  if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&statement)) return name->getDecl();
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&statement)) return member->getMemberDecl();
  const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&statement);
  return made != nullptr ? made->getConstructor() : nullptr;
}

class Search {
 public:
  explicit Search(const Unit& unit) : unit_(unit) {}

  llvm::MapVector<const Function*, Use> run() && {
    // The unit's own functions come first, so that a way starts at one of its lines where it can.
    for (const Function& function : unit_.functions()) {
      if (isInOwnFile(unit_, function.declaration->getLocation())) add(&function, {});
    }
    for (const clang::Decl* declaration : unit_.declarations()) {
      const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
      if (variable == nullptr || !variable->isFileVarDecl()) continue;
      anyIn(variable->getInit(), [&](const clang::Stmt& part) { return follow(part, {}), false; });
    }
    followAll();
    for (const Function& function : unit_.functions()) {
      if (!isOptional(unit_, function)) add(&function, {});
    }
    for (const auto& functions : unit_.earlierFunctions()) {
      for (const Function& function : functions) {
        if (!isOptional(unit_, function)) add(&function, {});
      }
    }
    addNamedInLostCode();
    followAll();
    return std::move(uses_);
  }

 private:
  void add(const Function* function, Use use) {
    if (function == nullptr) return;
    use.passesTemplate |= function->isInstantiation;
    uses_.try_emplace(function, use);
  }

  // An instantiation that the parse left out, or that only a library would make, is stood for by its template.
  void add(const clang::FunctionDecl* declaration, Use use) {
    if (declaration == nullptr) return;
    const Function* function = unit_.definitionOf(declaration);
    add(function != nullptr ? function : unit_.definitionOf(declaration->getTemplateInstantiationPattern()), use);
  }

  void follow(const clang::Stmt& statement, Use use) {
    if (isInOwnFile(unit_, statement.getBeginLoc())) use = {statement.getBeginLoc()};
    if (const auto* candidates = llvm::dyn_cast<clang::OverloadExpr>(&statement)) {
      for (const clang::NamedDecl* candidate : candidates->decls())
        add(candidate->getUnderlyingDecl()->getAsFunction(), {});
    }
    const auto* function = llvm::dyn_cast_or_null<clang::FunctionDecl>(referencedBy(statement));
    add(function, use);
    // A library calls these where the parse does not see it.
    const auto* constructor = llvm::dyn_cast_or_null<clang::CXXConstructorDecl>(function);
    const auto* list = llvm::dyn_cast<clang::InitListExpr>(&statement);
    const clang::CXXRecordDecl* made = constructor != nullptr ? constructor->getParent() : nullptr;
    if (list != nullptr && !list->getType().isNull()) made = list->getType()->getAsCXXRecordDecl();
    if (made == nullptr || !made->hasDefinition() || !classes_.insert(made).second) return;
    for (const clang::Decl* member : made->decls()) {
      const auto* method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(member->getAsFunction());
      if (method != nullptr && (method->isVirtual() || method->getOverloadedOperator() == clang::OO_Call))
        add(method, {});
    }
  }

  void followAll() {
    for (; followed_ < uses_.size(); ++followed_) {
      const auto [function, use] = *(uses_.begin() + static_cast<std::ptrdiff_t>(followed_));
      for (const clang::Stmt* statement : function->statements) follow(*statement, use);
      for (const Function* callee : function->callees) add(callee, use);
    }
  }

  // Where error recovery dropped code of the unit, its names are all there is to go by.
  void addNamedInLostCode() {
    const auto isOwn = [&](const ParseError& error) { return isInOwnFile(unit_, error.location); };
    if (llvm::none_of(unit_.log().errors, isOwn)) return;
    llvm::DenseSet<const clang::IdentifierInfo*> names;
    for (const ParsedToken& token : unit_.log().tokens) {
      if (token.name != nullptr && isInOwnFile(unit_, token.location)) names.insert(token.name);
    }
    const auto addIfNamed = [&](const Function& function) {
      const auto* owner = llvm::dyn_cast<clang::CXXRecordDecl>(function.declaration->getParent());
      const clang::NamedDecl* named = owner;
      if (named == nullptr) named = function.declaration;
      if (!function.isInstantiation && names.contains(named->getIdentifier())) add(&function, {});
    };
    llvm::for_each(unit_.functions(), addIfNamed);
    for (const auto& functions : unit_.earlierFunctions()) llvm::for_each(functions, addIfNamed);
  }

  const Unit& unit_;
  llvm::MapVector<const Function*, Use> uses_;
  llvm::DenseSet<const clang::CXXRecordDecl*> classes_;
  size_t followed_ = 0;
};

std::optional<Extent> writtenExtentOf(const Unit& unit, const clang::FunctionDecl& function) {
  const clang::FunctionDecl* pattern = function.getTemplateInstantiationPattern();
  const clang::CharSourceRange written =
      unit.sources().getExpansionRange((pattern != nullptr ? pattern : &function)->getSourceRange());
  const auto begin = unit.placeOf(written.getBegin());
  const auto end = unit.placeOf(written.getEnd());
  if (!begin || !end || begin->file != end->file) return std::nullopt;
  return Extent{begin->file, {begin->offset, end->offset + 1}};
}

// The header's own finding is deep in a library, so the line that leads there gets one too.
void reportAtOrigin(Unit& unit, const clang::NamedDecl& named, const Use& use) {
  if (use.origin.isInvalid() || !use.passesTemplate || named.getIdentifier() == nullptr ||
      !unit.mappings().has(named.getName()))
    return;
  const auto& entries = unit.mappings().entriesFor(named.getName());
  if (llvm::any_of(entries, [](const Entry* entry) { return entry->hip || entry->severity; })) return;
  const Entry& entry = *entries.front();
  unit.report(use.origin, {entry.finding.empty() ? "unmapped-name" : entry.finding, Severity::Error,
                           fmt::format("this leads to {}, which has no HIP equivalent{}{}", entry.cuda,
                                       entry.because.empty() ? "" : ". ", entry.because),
                           "choose a form of it that needs no more than the virtual device", entry.cuda});
}

// By the tokens, so that code counts which was skipped, or lost to an error.
void noteMacrosOutsideOptionalCode(Unit& unit) {
  for (const ParsedToken& token : unit.log().tokens) {
    if (token.location.isFileID() ||
        (token.name != nullptr ? !unit.mappings().has(token.name->getName()) : token.kind != clang::tok::kw_asm))
      continue;
    const auto spelt = unit.placeOf(token.location);
    const auto used = unit.placeOfUse(token.location);
    // A repeated parse skips the bodies in other files, so it does not know them as optional.
    if (!spelt || !used || !unit.speaksFor(token.location)) continue;
    const auto& optional = unit.factsOf(used->file).optionalCode;
    const auto next = optional.upper_bound(used->offset);
    if (next == optional.begin() || std::prev(next)->second <= used->offset)
      unit.factsOf(spelt->file).usedPlaces.insert(spelt->offset);
  }
}

llvm::MapVector<const Function*, Use> findUses(const Unit& unit) {
  if (unit.isOpening()) return {};
  return Search(unit).run();
}

}  // namespace

const llvm::MapVector<const Function*, Use>& usedFunctions(const Unit& unit) { return unit.remembered<findUses>(); }

void describeUses(Unit& unit) {
  for (const Function& function : unit.functions()) {
    if (function.isInstantiation || function.declaration->getParentFunctionOrMethod() != nullptr ||
        !isOptional(unit, function))
      continue;
    if (const auto extent = writtenExtentOf(unit, *function.declaration))
      unit.factsOf(extent->file).optionalCode.emplace(extent->range.begin, extent->range.end);
  }
  noteMacrosOutsideOptionalCode(unit);
  llvm::DenseSet<clang::SourceLocation> seen;
  for (const auto& [function, use] : usedFunctions(unit)) {
    if (const auto extent = writtenExtentOf(unit, *function->declaration))
      unit.factsOf(extent->file).usedPlaces.insert(extent->range.begin);
    for (const clang::Stmt* statement : function->statements) {
      const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(statement);
      const bool isToolkits = name != nullptr && name->getDecl()->getLocation().isInvalid();
      if (isToolkits && !isInOwnFile(unit, name->getLocation())) reportAtOrigin(unit, *name->getDecl(), use);
      if (name != nullptr ? unit.isUsers(*name->getDecl()) : !llvm::isa<clang::GCCAsmStmt>(statement)) continue;
      const clang::SourceLocation token = statement->getBeginLoc();
      const auto place = token.isMacroID() && seen.insert(token).second ? unit.placeOf(token) : std::nullopt;
      if (place) unit.factsOf(place->file).usedPlaces.insert(place->offset);
    }
  }
}

}  // namespace hipshift
