#include "rules/speed/seen_launches.h"

#include "program/suffixes.h"

namespace hipshift {
namespace {

bool isInEveryBuild(const Unit& unit, clang::SourceLocation token) {
  const auto place = unit.placeOf(token);
  return place && unit.tree()[place->file].branchAt(place->offset).in(Build::AnyAmd) == Truth::Yes;
}

// The host's pass has it under any guard on the device's version.
bool isAlwaysOnHost(const Unit& unit, clang::SourceLocation token) {
  const auto place = unit.placeOf(token);
  const Branch branch = place ? unit.tree()[place->file].branchAt(place->offset) : Branch::never();
  return branch.in(Build::AmdHost) == Truth::Yes && !branch.isAmdOnly();
}

// Made of numbers that no -D and no template argument can change.
bool isFixed(const Unit& unit, const clang::Stmt* size, int depth = 0) {
  constexpr int kDeepest = 16;
  if (size == nullptr || depth == kDeepest) return false;
  return !anyIn(size, [&](const clang::Stmt& part) {
    if (llvm::isa<clang::IntegerLiteral>(part)) return !isInEveryBuild(unit, part.getBeginLoc());
    if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&part)) {
      const auto* variable = llvm::dyn_cast<clang::VarDecl>(name->getDecl());
      return variable == nullptr || variable->isStaticDataMember() ||
             llvm::isa<clang::VarTemplateSpecializationDecl>(variable) || !isAlwaysOnHost(unit, name->getLocation()) ||
             !isFixed(unit, variable->getInit(), depth + 1);
    }
    return !llvm::isa<clang::CastExpr, clang::ParenExpr, clang::BinaryOperator, clang::CXXConstructExpr,
                      clang::CXXDefaultArgExpr, clang::FullExpr, clang::MaterializeTemporaryExpr>(part);
  });
}

void addNames(const clang::Stmt* code, std::set<clang::SourceLocation>& names) {
  anyIn(code, [&](const clang::Stmt& part) {
    if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&part)) names.insert(name->getLocation());
    if (const auto* name = llvm::dyn_cast<clang::OverloadExpr>(&part)) names.insert(name->getNameLoc());
    return false;
  });
}

// This goes by the tokens, so that it also sees a launch that error recovery dropped.
bool isNamedElsewhere(Unit& unit, const Kernel& kernel) {
  const clang::FunctionDecl& declaration = *kernel.written->declaration;
  std::set<clang::SourceLocation> explained;
  for (const clang::FunctionDecl* each : declaration.redecls()) explained.insert(each->getLocation());
  for (const Launch& launch : kernel.launches) addNames(launch.kernel, explained);
  for (const Function& function : unit.functions()) {
    for (const clang::Stmt* statement : function.statements) {
      if (toolkitCallee(unit, *statement).contains("FuncSet")) addNames(statement, explained);
    }
  }
  const auto isUnexplained = [&](const ParsedToken& token) {
    return token.name == declaration.getIdentifier() && !explained.contains(token.location);
  };
  const auto hasName = [&](const Extent& code) {
    return llvm::StringRef(unit.textOf(code)).contains(declaration.getName());
  };
  return llvm::any_of(unit.log().tokens, isUnexplained) ||
         llvm::any_of(undecidedCodeOf(unit, unit.roots().front()), hasName);
}

bool isOnlyInOwnFile(const Unit& unit, const clang::FunctionDecl& kernel) {
  const FileId root = unit.roots().front();
  if (sourceKindOf(unit.tree()[root].path) != SourceKind::CudaUnit || !unit.tree()[root].includers.empty())
    return false;
  return llvm::all_of(kernel.redecls(), [&](const clang::FunctionDecl* each) {
    const auto place = unit.placeOf(each->getLocation());
    return place && place->file == root && each->getLocation().isFileID();
  });
}

}  // namespace

std::vector<Extent> undecidedCodeOf(Unit& unit, FileId file) {
  std::vector<Extent> code;
  const TreeFile& described = unit.tree()[file];
  for (const ByteRange& range : unit.factsOf(file).skipped) {
    std::vector<Branch> branches;
    for (const auto& [directive, state] : llvm::zip(described.summary.directives, described.directives)) {
      if (range.contains(directive.offset) && (startsBranch(directive.kind) || directive.kind == DirectiveKind::Endif))
        branches.push_back(directive.kind == DirectiveKind::Endif ? Branch::never() : state.after);
    }
    // The last directive starts what was read.
    if (branches.size() > 1) branches.pop_back();
    if (!llvm::all_of(branches, std::mem_fn(&Branch::isDead))) code.push_back({file, range});
  }
  return code;
}

std::set<unsigned> blockSizesOf(Unit& unit, const Kernel& kernel) {
  const clang::FunctionDecl& declaration = *kernel.written->declaration;
  if (unit.isRepeatedParse() || kernel.escape.isValid() || declaration.getIdentifier() == nullptr ||
      declaration.isFunctionTemplateSpecialization() || !isOnlyInOwnFile(unit, declaration) ||
      unit.factsOf(unit.roots().front()).hasOwnWaves)
    return {};
  std::set<unsigned> sizes;
  for (const Launch& launch : kernel.launches) {
    // A launch in a template is there once more for each instantiation.
    const auto hasShape = [&](const Launch& other) { return other.shape && other.punctuation == launch.punctuation; };
    const bool isSettled = launch.shape
                               ? isFixed(unit, launch.block)
                               : launch.call->isInstantiationDependent() && llvm::any_of(kernel.launches, hasShape);
    if (!isSettled) return {};
    if (launch.shape) sizes.insert(launch.shape->threads());
  }
  return sizes.empty() || isNamedElsewhere(unit, kernel) ? std::set<unsigned>() : sizes;
}

std::optional<unsigned> boundOf(Unit& unit, const Kernel& kernel) {
  const clang::FunctionDecl& declaration = *kernel.written->declaration;
  // Another unit could declare any other kernel for itself, and launch it with a larger block.
  const bool isOwn = !declaration.isExternallyVisible() || declaration.getDescribedFunctionTemplate() != nullptr;
  const std::set<unsigned> sizes = isOwn ? blockSizesOf(unit, kernel) : std::set<unsigned>();
  return sizes.empty() || *sizes.rbegin() == kMostThreads ? std::nullopt : std::optional(*sizes.rbegin());
}

}  // namespace hipshift
