#include "rules/speed/matrix_kernels.h"

#include <clang/AST/ASTLambda.h>
#include <llvm/ADT/StringExtras.h>

#include "program/program.h"
#include "rules/speed/seen_launches.h"

namespace hipshift {
namespace {

constexpr const char* kMayDiffer = "a build with other flags may have other code in it";
constexpr const char* kUnseen = "some of its code was not seen";

bool hasMatrices(const Function* function) { return !matrixStatementsBelow(*function).empty(); }

// The edits are made in the text, so they must be right in every build of it.
bool isSameInEveryBuild(const Unit& unit, const Extent& body) {
  const TreeFile& file = unit.tree()[body.file];
  const auto isOpen = [](const Branch& branch) {
    return branch.in(Build::AmdDevice) == Truth::Maybe || branch.isAmdOnly();
  };
  for (const auto& [directive, state] : llvm::zip(file.summary.directives, file.directives)) {
    if (body.range.contains(directive.offset) && (isOpen(state.after) || directive.kind == DirectiveKind::Include))
      return false;
  }
  const Program program(unit.tree(), unit.roots().front());
  const SourceFile text({}, std::string(unit.textOf(body)));
  return !file.branchAt(body.range.begin).isAmdOnly() && file.dialect == Dialect::Warp32 &&
         llvm::none_of(text.tokens(), [&](const Token& token) {
           return token.isIdentifier() && llvm::any_of(program.macros(token.text), [&](const MacroDefinition& macro) {
                    return isOpen(macro.branch) && !isNumber(*macro.macro);
                  });
         });
}

bool takesTurns(Unit& unit, const Extent& body) {
  return llvm::any_of(unit.factsOf(body.file).fixes, [&](const Fix& fix) {
    return body.range.contains(fix.range.begin) &&
           (fix.before.starts_with("HIPSHIFT_LANE_BY_LANE") || fix.replacement == "HIPSHIFT_IF_MEETING");
  });
}

bool hasOtherEdits(Unit& unit, const Extent& body) {
  return takesTurns(unit, body) || llvm::StringRef(unit.textOf({body.file, {0, UINT32_MAX}})).contains("hipshift: off");
}

const char* obstacleIn(Unit& unit, const Function& function) {
  const clang::FunctionDecl& declaration = *function.declaration;
  const clang::SourceLocation brace = declaration.getBody()->getBeginLoc();
  const auto body = unit.extentOf(declaration.getBody()->getSourceRange(), brace);
  if (!function.problem.empty() || declaration.isTemplated()) return kUnseen;
  if (!body || brace.isMacroID() || hasOtherEdits(unit, *body)) return "its code cannot be edited for that";
  if (!isSameInEveryBuild(unit, *body)) return kMayDiffer;
  if (function.isKernel || clang::isLambdaCallOperator(&declaration)) return nullptr;
  const auto isOtherUnit = [&](FileId id) { return id != unit.roots().front() && unit.tree()[id].includers.empty(); };
  if (llvm::any_of(unit.tree().withIncluders(body->file), isOtherUnit) || declaration.getPreviousDecl() != nullptr ||
      declaration.getMostRecentDecl() != &declaration || declaration.hasAttr<clang::NoInlineAttr>())
    return "other units may call the functions that hold its products";
  for (const FileId file : {body->file, unit.roots().front()}) {
    for (const Extent& code : undecidedCodeOf(unit, file)) {
      if (llvm::StringRef(unit.textOf(code)).contains(declaration.getNameAsString())) return kMayDiffer;
    }
  }
  return nullptr;
}

bool endsThread(const clang::GCCAsmStmt* statement) {
  const std::string text = statement->getAsmString();
  return llvm::StringRef(text).contains("exit") || llvm::StringRef(text).contains("ret;");
}

bool callsUnseenCode(const Unit& unit, const Function& function) {
  return llvm::any_of(function.all<clang::CallExpr>(), [&](const clang::CallExpr* call) {
    const clang::FunctionDecl* callee = call->getDirectCallee();
    if (callee == nullptr || !unit.indirectTargetsOf(*call).empty()) return true;
    return callee->getTemplateInstantiationPattern() != nullptr && unit.isUsers(*callee) && !callee->isDefaulted() &&
           unit.definitionOf(callee) == nullptr;
  });
}

// False if a way could not be followed.
bool addSteps(MatrixKernel& kernel, const Frame& frame, llvm::DenseSet<const Function*>& entered) {
  constexpr size_t kMostSteps = 4096;
  const Unit& unit = kernel.frames.unit();
  entered.insert(frame.function);
  for (const clang::Stmt* statement : frame.function->statements) {
    const auto* assembly = llvm::dyn_cast<clang::GCCAsmStmt>(statement);
    if (auto matrix = assembly != nullptr ? readMatrixAsm(unit, *assembly) : std::nullopt)
      kernel.steps.push_back({assembly, &frame, std::move(*matrix)});
    const auto* call = llvm::dyn_cast<clang::CallExpr>(statement);
    const Function* callee = call != nullptr ? unit.definitionOf(call->getDirectCallee()) : nullptr;
    if (callee == nullptr || !kernel.functions.contains(callee) || !hasMatrices(callee)) continue;
    const Frame* inner = kernel.frames.enter({call, &frame});
    if (inner == nullptr || kernel.steps.size() > kMostSteps || !addSteps(kernel, *inner, entered)) return false;
  }
  return true;
}

const char* obstacleFor(Unit& unit, const Kernel& launched, const Function& instance, MatrixKernel& kernel) {
  const std::set<unsigned> sizes = blockSizesOf(unit, launched);
  if (sizes.empty()) return "its name is not only used in launches in its own file, with a block of constant size";
  if (llvm::any_of(sizes, [](unsigned threads) { return threads % kWaveLanes != 0; }))
    return "a block of it is no multiple of 64 threads";
  for (const Function* function : Unit::reachedFrom({&instance})) {
    if (callsUnseenCode(unit, *function)) return kUnseen;
    if (llvm::any_of(function->all<clang::GCCAsmStmt>(), endsThread)) return "inline PTX may end some of its threads";
    if (hasMatrices(function)) addWithLambdas(function, kernel.functions);
  }
  for (const Function* function : kernel.functions) {
    if (const char* obstacle = obstacleIn(unit, *function)) return obstacle;
  }
  llvm::DenseSet<const Function*> entered;
  // A constructor or a destructor is not entered, and nor is a lambda that a library calls.
  const auto isMissed = [&](const Function* function) {
    return hasMatrices(function) &&
           (!entered.contains(function) || llvm::isa<clang::CXXConstructorDecl>(function->declaration));
  };
  return !addSteps(kernel, kernel.frames.kernel(), entered) || llvm::any_of(kernel.functions, isMissed) ? kUnseen
                                                                                                        : nullptr;
}

}  // namespace

void addWithLambdas(const Function* function, llvm::SetVector<const Function*>& functions) {
  if (!functions.insert(function)) return;
  for (const Function* callee : function->callees) {
    if (clang::isLambdaCallOperator(callee->declaration)) addWithLambdas(callee, functions);
  }
}

bool isNumber(const Macro& macro) { return !macro.body.empty() && llvm::all_of(macro.body, llvm::isDigit); }

bool hasAllInstances(Unit& unit, const Kernel& kernel) {
  const clang::FunctionTemplateDecl* pattern = kernel.written->declaration->getDescribedFunctionTemplate();
  if (pattern == nullptr) return true;
  const auto isSeen = [&](const clang::FunctionDecl* each) {
    return !each->isUsed() || unit.definitionOf(each) != nullptr;
  };
  const auto isInTemplate = [](const Launch& launch) { return launch.call->isInstantiationDependent(); };
  const auto isOwn = [&](const ParseError& error) {
    const auto place = unit.placeOfUse(error.location);
    return place && place->file == unit.roots().front();
  };
  return llvm::all_of(pattern->specializations(), isSeen) &&
         (llvm::none_of(kernel.launches, isInTemplate) ||
          (llvm::none_of(unit.log().errors, isOwn) && undecidedCodeOf(unit, unit.roots().front()).empty()));
}

bool mayPartWaves(Unit& unit, const Function& function) {
  const clang::Stmt* code = function.declaration->getBody();
  const auto body = unit.extentOf(code->getSourceRange(), code->getBeginLoc());
  return llvm::any_of(function.all<clang::GCCAsmStmt>(), endsThread) || (body && takesTurns(unit, *body));
}

std::vector<const clang::GCCAsmStmt*> matrixStatementsBelow(const Function& function) {
  std::vector<const clang::GCCAsmStmt*> statements;
  for (const Function* reached : Unit::reachedFrom({&function})) {
    for (const auto* statement : reached->all<clang::GCCAsmStmt>()) {
      if (mentionsMatrices(*statement)) statements.push_back(statement);
    }
  }
  return statements;
}

MatrixKernel::MatrixKernel(Unit& unit, const Kernel& kernel, const Function& instance)
    : written(*kernel.written), frames(unit, instance) {
  obstacle = obstacleFor(unit, kernel, instance, *this);
  if (obstacle == nullptr) uniformity = std::make_unique<Uniformity>(unit, functions);
}

}  // namespace hipshift
