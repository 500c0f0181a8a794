// A launch whose numbers show 2^32 threads or more along x is folded; see <hipshift/runtime/folded_grid.h>. That costs
// its kernel a few instructions, so a grid that only the running program knows is left to
// <hipshift/runtime/grid_limit.h>.
#include <fmt/core.h>

#include "ast/unit.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

constexpr const char* kHeader = "hipshift/runtime/folded_grid.h";
constexpr double kMostThreadsInBlock = 1024;
constexpr double kThreadLimit = 0x1p32;

// The size along x, if variables keep their first values. A folded launch is right for any size, so a guess will do.
std::optional<double> likelySize(const Unit& unit, const clang::Expr* size, int depth = 0) {
  constexpr int kDeepest = 12;
  if (size == nullptr || depth > kDeepest) return std::nullopt;
  size = size->IgnoreImplicit()->IgnoreParenCasts();
  if (const auto value = constantValueOf(*size, unit.context())) return value->roundToDouble(value->isSigned());
  if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(size); made != nullptr && made->getNumArgs() > 0)
    return likelySize(unit, made->getArg(0), depth + 1);
  if (const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(size)))
    return llvm::isa<clang::ParmVarDecl>(variable) ? std::nullopt : likelySize(unit, variable->getInit(), depth + 1);
  const auto* operation = llvm::dyn_cast<clang::BinaryOperator>(size);
  const auto left = operation != nullptr ? likelySize(unit, operation->getLHS(), depth + 1) : std::nullopt;
  const auto right = left ? likelySize(unit, operation->getRHS(), depth + 1) : std::nullopt;
  if (!right) return std::nullopt;
  switch (operation->getOpcode()) {
    case clang::BO_Add: return *left + *right;
    case clang::BO_Sub: return *left - *right;
    case clang::BO_Mul: return *left * *right;
    case clang::BO_Div: return *right != 0 ? std::optional(*left / *right) : std::nullopt;
    default: return std::nullopt;
  }
}

bool namesGrid(const Unit& unit, const clang::Stmt* statement) {
  const clang::ValueDecl* named = namedBy(statement);
  return named != nullptr && named->getIdentifier() != nullptr && !unit.isUsers(*named) &&
         llvm::is_contained({"blockIdx", "gridDim"}, named->getName());
}

// Only the kernel's own blockIdx and gridDim are replaced, and z is taken for the fold.
bool seesFold(const Unit& unit, const clang::Stmt& statement, bool isInKernel) {
  if (const auto* assembly = llvm::dyn_cast<clang::GCCAsmStmt>(&statement))
    return llvm::StringRef(assembly->getAsmString()).contains("ctaid");
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&statement);
      member != nullptr && namesGrid(unit, member->getBase()))
    return member->getMemberDecl()->getNameAsString() == "z";
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
      call != nullptr && unit.targetsOf(*call).empty()) {
    const clang::FunctionDecl* callee = call->getDirectCallee();
    return (callee != nullptr && unit.isUsers(*callee) && !callee->isImplicit() && !callee->isDefaulted()) ||
           llvm::is_contained({"this_grid", "group_index"}, calleeName(*call));
  }
  return !isInKernel && namesGrid(unit, &statement);
}

bool canFold(const Unit& unit, const Function& kernel) {
  return llvm::all_of(Unit::reachedFrom({&kernel}), [&](const Function* function) {
    return function->problem.empty() && llvm::none_of(function->statements, [&](const clang::Stmt* statement) {
             return seesFold(unit, *statement, function == &kernel);
           });
  });
}

bool fold(Unit& unit, const clang::CUDAKernelCallExpr& launch) {
  const std::vector<const Function*> kernels = unit.targetsOf(launch);
  const clang::CallExpr& shape = *launch.getConfig();
  if (kernels.empty() || !shape.getRParenLoc().isFileID() || !canFold(unit, *kernels.front())) return false;
  const auto grid = unit.extentOf(shape.getArg(0)->getSourceRange(), shape.getRParenLoc());
  const auto brace = unit.extentOf(kernels.front()->declaration->getBody()->getBeginLoc());
  return grid && unit.wrap(brace, "", " HIPSHIFT_FOLDED_GRID;", kHeader) &&
         unit.wrap(grid, "hipshift::foldedGrid(", ")", kHeader);
}

}  // namespace

void foldLongGrids(Unit& unit) {
  for (const Function& function : unit.functions()) {
    for (const auto* launch : function.all<clang::CUDAKernelCallExpr>()) {
      const clang::CallExpr* shape = launch->getConfig();
      // An instantiation knows the kernel.
      if (shape == nullptr || shape->getNumArgs() < 2 || launch->isTypeDependent()) continue;
      const auto blocks = likelySize(unit, shape->getArg(0));
      const auto threads = likelySize(unit, shape->getArg(1));
      if (!blocks || *blocks * threads.value_or(kMostThreadsInBlock) < kThreadLimit || fold(unit, *launch) || !threads)
        continue;
      unit.report(launch->getExprLoc(),
                  {"behaviour-differs", Severity::Error,
                   fmt::format("this launch has {:.0f} threads along x, and an AMD GPU takes fewer than 2^32",
                               *blocks * *threads),
                   "launch fewer blocks, and let each take several steps of gridDim.x"});
    }
  }
}

}  // namespace hipshift
