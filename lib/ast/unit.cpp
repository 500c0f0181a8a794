// The places of a unit's nodes, and the edits made there. unit_reader.cpp fills the unit.
#include "ast/unit.h"

#include <clang/Lex/Lexer.h>
#include <clang/Lex/MacroInfo.h>
#include <llvm/Support/Path.h>

namespace hipshift {
namespace {

bool overrides(const clang::CXXMethodDecl* method, const clang::CXXMethodDecl& base) {
  return method != nullptr && llvm::any_of(method->overridden_methods(), [&](const clang::CXXMethodDecl* overridden) {
           return overridden->getCanonicalDecl() == base.getCanonicalDecl() || overrides(overridden, base);
         });
}

}  // namespace

Unit::Unit(clang::ASTContext& context, const ParseInputs& inputs, const ParseRequest& request, const ParseLog& log)
    : context_(context), sources_(context.getSourceManager()), inputs_(inputs), request_(request), log_(log) {}

bool Unit::readsAllOf(FileId file) const {
  if (!request_.subjects.empty()) return request_.subjects.contains(file);
  return tree().parsePlan().reachesDeviceCode[file] || (!isOpening() && file == request_.roots.front());
}

bool Unit::needsBodyOf(const clang::FunctionDecl& function) const {
  const auto place = placeOfUse(function.getLocation());
  if (!place || readsAllOf(place->file)) return true;
  if (!request_.subjects.empty()) return false;
  // Plain C++ that cannot reach a kernel reads the same in every unit, so one of them answers any questions.
  const Summary& summary = tree()[place->file].summary;
  const bool hasQuestions = !summary.declarations.empty() || summary.repeatsCall;
  return (hasQuestions && (isOpening() || tree().parsePlan().firstRoot[place->file] == request_.roots.front())) ||
         function.isTemplated() || function.hasAttr<clang::CUDAGlobalAttr>() || spacesOf(function).device;
}

Branch Unit::branchAt(clang::SourceLocation token) const {
  const auto place = placeOfUse(token);
  return place ? tree()[place->file].branchAt(place->offset) : Branch{};
}

bool Unit::speaksFor(clang::SourceLocation token) const {
  if (!isRepeatedParse()) return true;
  const auto place = placeOfUse(token);
  if (!place || !request_.forcedBranches.contains(place->file)) return false;
  const auto& directives = tree()[place->file].summary.directives;
  // Back to the directive that starts the innermost branch around the place.
  int depth = 0;
  for (auto after = std::ranges::upper_bound(directives, place->offset, {}, &DirectiveSummary::offset);
       after != directives.begin();) {
    const DirectiveKind kind = (--after)->kind;
    if (depth == 0 && startsBranch(kind))
      return request_.forcedBranches.at(place->file).contains(after - directives.begin());
    depth += static_cast<int>(kind == DirectiveKind::Endif) - static_cast<int>(opensConditional(kind));
  }
  return false;
}

const Function* Unit::definitionOf(const clang::FunctionDecl* declaration) const {
  return declaration != nullptr ? definitions_.lookup(declaration->getCanonicalDecl()) : nullptr;
}

std::vector<const Function*> Unit::targetsOf(const clang::CallExpr& call) const {
  std::vector<const Function*> targets{definitionOf(call.getDirectCallee())};
  const clang::Expr* callee = call.getCallee()->IgnoreParenImpCasts();
  // auto kernel = &scan<T>; kernel<<<1, 1>>>();
  if (const auto* pointer = llvm::dyn_cast_or_null<clang::VarDecl>(call.getCalleeDecl());
      pointer != nullptr && pointer->hasInit() && !llvm::isa<clang::ParmVarDecl>(pointer)) {
    callee = pointer->getInit()->IgnoreParenImpCasts();
    if (const auto* address = llvm::dyn_cast<clang::UnaryOperator>(callee)) callee = address->getSubExpr();
    if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(callee))
      targets.push_back(definitionOf(name->getDecl()->getAsFunction()));
  }
  if (const auto* candidates = llvm::dyn_cast<clang::OverloadExpr>(callee)) {
    for (const clang::NamedDecl* candidate : candidates->decls())
      targets.push_back(definitionOf(candidate->getUnderlyingDecl()->getAsFunction()));
  }
  std::erase(targets, nullptr);
  return targets;
}

std::vector<const Function*> Unit::indirectTargetsOf(const clang::CallExpr& call) const {
  const auto* method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(call.getDirectCallee());
  const clang::QualType pointer = call.getCallee()->getType();
  const bool isVirtual = method != nullptr && method->isVirtual();
  if (!isVirtual && (call.getDirectCallee() != nullptr || pointer.isNull() || !pointer->isFunctionPointerType()))
    return {};
  std::vector<const Function*> targets;
  for (const clang::FunctionDecl* candidate : reachableIndirectly_) {
    const Function* function = definitionOf(candidate);
    const bool fits =
        isVirtual ? overrides(llvm::dyn_cast<clang::CXXMethodDecl>(candidate), *method)
                  : context_.hasSameFunctionTypeIgnoringExceptionSpec(candidate->getType(), pointer->getPointeeType());
    if (fits && function != nullptr && function->onDevice && !function->isKernel) targets.push_back(function);
  }
  return targets;
}

std::vector<const Function*> Unit::reachedFrom(std::vector<const Function*> functions) {
  llvm::DenseSet<const Function*> known(functions.begin(), functions.end());
  for (size_t next = 0; next < functions.size(); ++next) {
    for (const Function* callee : functions[next]->callees) {
      if (known.insert(callee).second) functions.push_back(callee);
    }
  }
  return functions;
}

std::optional<FilePlace> Unit::placeInFile(clang::SourceLocation location) const {
  if (location.isInvalid()) return std::nullopt;
  const auto [reading, offset] = sources_.getDecomposedLoc(location);
  const auto [known, isNew] = files_.try_emplace(reading);
  if (isNew) {
    if (const auto entry = sources_.getFileEntryRefForID(reading))
      known->second = fileNamedInParse(llvm::sys::path::filename(entry->getName()));
    if (known->second) texts_[*known->second] = sources_.getBufferData(reading);
  }
  return known->second ? std::optional(FilePlace{*known->second, offset}) : std::nullopt;
}

std::optional<FilePlace> Unit::placeOf(clang::SourceLocation token) const {
  return placeInFile(sources_.getSpellingLoc(token));
}

std::optional<FilePlace> Unit::placeOfUse(clang::SourceLocation token) const {
  return placeInFile(sources_.getFileLoc(token));
}

bool Unit::isUsers(const clang::Decl& declaration) const { return placeOfUse(declaration.getLocation()).has_value(); }

std::optional<Extent> Unit::extentOf(clang::SourceRange node, clang::SourceLocation beside) const {
  if (node.isInvalid() || beside.isInvalid()) return std::nullopt;
  clang::SourceLocation first = node.getBegin();
  clang::SourceLocation last = node.getEnd();
  const auto lengthOf = [&](clang::SourceLocation token) {
    return static_cast<int>(
        clang::Lexer::MeasureTokenLength(sources_.getSpellingLoc(token), sources_, context_.getLangOpts()));
  };
  // From a macro's argument back to where the argument is written.
  for (clang::SourceLocation parameter; sources_.isMacroArgExpansion(beside, &parameter);) {
    // After ##, a macro in the argument is expanded only once it has been passed.
    while (first.isMacroID() && !sources_.isMacroArgExpansion(first) &&
           sources_.isAtStartOfImmediateMacroExpansion(first, &first)) {
    }
    while (last.isMacroID() && !sources_.isMacroArgExpansion(last) &&
           sources_.isAtEndOfImmediateMacroExpansion(last.getLocWithOffset(lengthOf(last)), &last)) {
    }
    for (clang::SourceLocation* token : {&first, &last, &beside}) {
      clang::SourceLocation own;
      if (!sources_.isMacroArgExpansion(*token, &own) || own != parameter) return std::nullopt;
      *token = sources_.getImmediateSpellingLoc(*token);
    }
  }
  // From inner macros out to the text that holds `beside`.
  const clang::FileID text = sources_.getFileID(beside);
  while (sources_.getFileID(first) != text) {
    if (!first.isMacroID() || !sources_.isAtStartOfImmediateMacroExpansion(first, &first)) return std::nullopt;
  }
  while (sources_.getFileID(last) != text) {
    if (!last.isMacroID() || !sources_.isAtEndOfImmediateMacroExpansion(last.getLocWithOffset(lengthOf(last)), &last))
      return std::nullopt;
  }
  const auto begin = placeOf(first);
  const auto end = placeOf(last);
  if (!begin || !end || begin->offset > end->offset) return std::nullopt;
  return Extent{begin->file, {begin->offset, end->offset + lengthOf(last)}};
}

std::optional<Extent> Unit::headOf(const clang::FunctionDecl& function) const {
  clang::SourceLocation first = function.getInnerLocStart();
  for (const clang::Attr* mark : function.attrs()) {
    if (mark->isInherited() || mark->isImplicit() || mark->getLocation().isFileID()) continue;
    // A qualifier is a macro of the prelude, and may stand before the first specifier.
    clang::SourceLocation written = mark->getLocation();
    while (written.isMacroID() && !placeOf(written)) written = sources_.getImmediateMacroCallerLoc(written);
    if (written.isValid() && sources_.isBeforeInTranslationUnit(written, first)) first = written;
  }
  const clang::FunctionTypeLoc type = function.getFunctionTypeLoc();
  return type ? extentOf({first, type.getLParenLoc()}, type.getLParenLoc()) : std::nullopt;
}

std::string_view Unit::textOf(const Extent& extent) const {
  return texts_.lookup(extent.file).slice(extent.range.begin, extent.range.end);
}

bool Unit::add(const std::optional<Extent>& extent, Fix fix) {
  if (!extent) return false;
  for (const clang::MacroInfo* macro : log_.macrosInConditions) {
    const auto begin = placeOf(macro->getDefinitionLoc());
    const auto end = placeOf(macro->getDefinitionEndLoc());
    if (begin && end && begin->file == extent->file && begin->offset <= extent->range.begin &&
        extent->range.begin <= end->offset)
      return false;
  }
  fix.range = extent->range;
  factsOf(extent->file).fixes.insert(std::move(fix));
  return true;
}

std::vector<FileId> Unit::editedFiles() const {
  std::vector<FileId> files;
  for (const auto& [id, facts] : facts_.files) {
    if (!facts.fixes.empty()) files.push_back(id);
  }
  return files;
}

bool Unit::wrap(const std::optional<Extent>& extent, std::string before, std::string after, std::string header) {
  return add(extent, {.before = std::move(before), .after = std::move(after), .header = std::move(header)});
}

bool Unit::replace(const std::optional<Extent>& extent, std::string text, std::string header) {
  return add(extent, {.replacement = std::move(text), .header = std::move(header)});
}

bool Unit::insertBefore(const std::optional<Extent>& extent, std::string text, std::string header) {
  if (!extent) return false;
  return wrap(Extent{extent->file, {extent->range.begin, extent->range.begin}}, std::move(text), {}, std::move(header));
}

void Unit::report(clang::SourceLocation token, Report report) {
  if (const auto place = placeOfUse(token))
    factsOf(place->file).reports.try_emplace({place->offset, report.code}, report);
}

}  // namespace hipshift
