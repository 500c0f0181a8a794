// Under nvcc, a device function that ends without returning its value just returns. Clang takes that end as
// unreachable and deletes the code that leads to it, callers included. One more `return` does no harm where the end is
// never reached after all.
#include "rules/meaning/device_code.h"
#include "rules/unit_rules.h"
#include "support/flags_file.h"

namespace hipshift {
namespace {

bool breaksOut(const clang::Stmt* statement) {
  if (statement == nullptr || llvm::isa<clang::Expr, clang::ForStmt, clang::CXXForRangeStmt, clang::WhileStmt,
                                        clang::DoStmt, clang::SwitchStmt>(statement))
    return false;
  return llvm::isa<clang::BreakStmt>(statement) || llvm::any_of(statement->children(), breaksOut);
}

bool reachesItsEnd(const clang::Stmt* statement, const clang::ASTContext& context) {
  if (statement == nullptr) return true;
  const auto reaches = [&](const clang::Stmt* part) { return reachesItsEnd(part, context); };
  const auto ends = [&](const clang::Expr* condition, const clang::Stmt* body) {
    const auto value = condition != nullptr ? constantValueOf(*condition, context) : std::nullopt;
    return (condition != nullptr && (!value || value->isZero())) || breaksOut(body);
  };
  if (const auto* expression = llvm::dyn_cast<clang::Expr>(statement)) {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(expression->IgnoreParenImpCasts());
    const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
    return !llvm::isa<clang::CXXThrowExpr>(expression->IgnoreImplicit()) &&
           (callee == nullptr || !callee->isNoReturn());
  }
  if (const auto* block = llvm::dyn_cast<clang::CompoundStmt>(statement)) {
    bool isReached = true;
    for (const clang::Stmt* part : block->body())
      isReached = (isReached || llvm::isa<clang::SwitchCase, clang::LabelStmt>(part)) && reaches(part);
    return isReached;
  }
  if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(statement)) {
    const auto value = choice->isConstexpr() ? constantValueOf(*choice->getCond(), context) : std::nullopt;
    if (value) return reaches(value->isZero() ? choice->getElse() : choice->getThen());
    return reaches(choice->getThen()) || reaches(choice->getElse());
  }
  if (const auto* loop = llvm::dyn_cast<clang::ForStmt>(statement)) return ends(loop->getCond(), loop->getBody());
  if (const auto* loop = llvm::dyn_cast<clang::WhileStmt>(statement)) return ends(loop->getCond(), loop->getBody());
  if (const auto* loop = llvm::dyn_cast<clang::DoStmt>(statement)) return ends(loop->getCond(), loop->getBody());
  if (const auto* choice = llvm::dyn_cast<clang::SwitchStmt>(statement)) {
    const clang::SwitchCase* label = choice->getSwitchCaseList();
    while (label != nullptr && !llvm::isa<clang::DefaultStmt>(label)) label = label->getNextSwitchCase();
    return label == nullptr || breaksOut(choice->getBody()) || reaches(choice->getBody());
  }
  if (const auto* label = llvm::dyn_cast<clang::SwitchCase>(statement)) return reaches(label->getSubStmt());
  if (const auto* label = llvm::dyn_cast<clang::LabelStmt>(statement)) return reaches(label->getSubStmt());
  if (const auto* hinted = llvm::dyn_cast<clang::AttributedStmt>(statement)) return reaches(hinted->getSubStmt());
  return !llvm::isa<clang::ReturnStmt, clang::GotoStmt>(statement);
}

// Nothing if the function's type cannot be named in its body.
std::optional<Fix> returnFor(const Unit& unit, const clang::FunctionDecl& function, clang::SourceLocation close) {
  const clang::QualType type = function.getReturnType();
  const clang::FunctionTypeLoc written = function.getFunctionTypeLoc();
  const auto* lambda = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
  const bool isDeduced = function.getDeclaredReturnType()->getContainedDeducedType() != nullptr ||
                         (lambda != nullptr && lambda->getParent()->isLambda() &&
                          (!written || !written.getTypePtr()->castAs<clang::FunctionProtoType>()->hasTrailingReturn()));
  if (isDeduced) {
    if (function.isTemplateInstantiation() || !type->isBuiltinType()) return std::nullopt;
    return Fix{.before = "return static_cast<" +
                         type.getCanonicalType().getAsString(unit.context().getPrintingPolicy()) + ">(0); "};
  }
  const bool isPlain =
      !function.isInvalidDecl() && (type->isPointerType() || (!type->isDependentType() && type->isScalarType()));
  if (isPlain) return Fix{.before = "return {}; "};
  clang::SourceRange range = written ? written.getReturnLoc().getSourceRange() : clang::SourceRange();
  if (const auto* conversion = llvm::dyn_cast<clang::CXXConversionDecl>(&function))
    range = conversion->getNameInfo().getNamedTypeInfo()->getTypeLoc().getSourceRange();
  const auto text = unit.extentOf(range, close);
  // In `T const __device__& f()`, other words stand within the type.
  if (!text || unit.textOf(*text).find("__device__") != std::string_view::npos) return std::nullopt;
  return Fix{
      .before = "return hipshift::noValue<{}>(); ", .quoted = text->range, .header = "hipshift/language/leniencies.h"};
}

// Error recovery drops a statement without a word if it uses a declaration that could not be read.
std::vector<clang::SourceLocation> droppedReturns(const Unit& unit) {
  llvm::DenseSet<clang::SourceLocation> kept;
  for (const Function& function : unit.functions()) {
    for (const auto* statement : function.all<clang::ReturnStmt>()) kept.insert(statement->getReturnLoc());
  }
  std::vector<clang::SourceLocation> dropped;
  for (const ParsedToken& token : unit.log().tokens) {
    if (token.kind == clang::tok::kw_return && !kept.contains(token.location))
      dropped.push_back(unit.sources().getExpansionLoc(token.location));
  }
  std::ranges::sort(dropped, std::less<>());
  return dropped;
}

}  // namespace

void addMissingReturns(Unit& unit) {
  std::optional<std::vector<clang::SourceLocation>> dropped;
  for (const Function* function : unit.deviceFunctions()) {
    const clang::FunctionDecl& declaration = *function->declaration;
    const clang::QualType type = declaration.getReturnType();
    const auto* body = llvm::dyn_cast<clang::CompoundStmt>(declaration.getBody());
    const bool isDeduced = declaration.getDeclaredReturnType()->getContainedDeducedType() != nullptr;
    // A template is mended as it is written, unless only its instantiations have a type.
    if (body == nullptr || type->isVoidType() || (isDeduced ? declaration.isTemplated() : function->isInstantiation))
      continue;
    if (type == unit.context().DependentTy || type->isUndeducedType() || !reachesItsEnd(body, unit.context())) continue;
    const clang::SourceLocation close = body->getRBracLoc();
    auto place = unit.extentOf(close);
    if (!dropped) dropped = droppedReturns(unit);
    const clang::CharSourceRange written = unit.sources().getExpansionRange(body->getSourceRange());
    const auto next = std::ranges::lower_bound(*dropped, written.getBegin(), std::less<>());
    if (next != dropped->end() && *next <= written.getEnd()) continue;
    if (place) place->range.end = place->range.begin;
    if (const auto fix = returnFor(unit, declaration, close); fix && unit.add(place, *fix)) continue;
    // Only for these does -fno-strict-return let the function return.
    const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
    if (record != nullptr ? !record->hasDefinition() || record->hasTrivialDestructor() : !type->isReferenceType()) {
      needHeader(unit, close, kNeedsFlagsHeader);
      continue;
    }
    unit.report(close, {"missing-return", Severity::Error,
                        "this function can end without a value, and Clang then deletes the code that leads here",
                        "add a return statement"});
  }
}

}  // namespace hipshift
