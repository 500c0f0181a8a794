// The device reports its real shared memory, so that a program can choose tiles that fit. But some programs launch with
// all that is reported, and trust it to be as much as NVIDIA's. They are known by never looking at the number.
#include "rules/meaning/spills/spills.h"

namespace hipshift::spills {
namespace {

bool isMaximumAttribute(const clang::Stmt* argument) {
  const clang::ValueDecl* named = namedBy(argument);
  return named != nullptr && named->getIdentifier() != nullptr &&
         llvm::is_contained({"cudaDevAttrMaxSharedMemoryPerBlockOptin", "hipDeviceAttributeSharedMemPerBlockOptin",
                             "CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN"},
                            named->getName());
}

bool isMaximumField(const clang::Stmt& part) {
  clang::DeclarationName name;
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&part)) name = member->getMemberDecl()->getDeclName();
  if (const auto* member = llvm::dyn_cast<clang::CXXDependentScopeMemberExpr>(&part)) name = member->getMember();
  return name.getAsIdentifierInfo() != nullptr && name.getAsIdentifierInfo()->isStr("sharedMemPerBlockOptin");
}

const clang::Expr* launchedSize(const Unit& unit, const clang::Stmt& statement) {
  if (const auto* launch = llvm::dyn_cast<clang::CUDAKernelCallExpr>(&statement))
    return launch->getConfig() != nullptr && launch->getConfig()->getNumArgs() > 2 ? launch->getConfig()->getArg(2)
                                                                                   : nullptr;
  const llvm::StringRef callee = toolkitCallee(unit, statement);
  if (callee.ends_with("LaunchKernel") || callee.ends_with("LaunchCooperativeKernel")) {
    const auto& call = llvm::cast<clang::CallExpr>(statement);
    return call.getNumArgs() == 5 || call.getNumArgs() == 6 ? call.getArg(4) : nullptr;
  }
  const auto assignment = asBinaryOperation(&statement);
  const auto* field = assignment && assignment->kind == clang::BO_Assign
                          ? llvm::dyn_cast<clang::MemberExpr>(assignment->left->IgnoreParenImpCasts())
                          : nullptr;
  const bool isSize =
      field != nullptr && !unit.isUsers(*field->getMemberDecl()) &&
      llvm::is_contained({"dynamicSmemBytes", "sharedMemBytes"}, field->getMemberDecl()->getNameAsString());
  return isSize ? assignment->right : nullptr;
}

class Reading {
 public:
  Reading(const Unit& unit, const clang::Stmt* body) : unit_(unit) {
    anyIn(body, [&](const clang::Stmt& part) { return parts_.push_back(&part), false; });
    for (const clang::Stmt* part : parts_) findHolder(*part);
  }

  Maximum finish() {
    Maximum maximum;
    for (const clang::Stmt* part : parts_) {
      const clang::Expr* size = launchedSize(unit_, *part);
      const bool isEdited = anyIn(
          size, [&](const clang::Stmt& inner) { return toolkitCallee(unit_, inner) == "hipshiftMostSharedBytes"; });
      for (const clang::Expr* mention : mentionsIn(size)) {
        maximum.isTakenUnseen = true;
        const auto extent = unit_.extentOf(mention->getSourceRange(), mention->getEndLoc());
        if (!isEditable(unit_, extent)) return {};
        if (!isEdited) maximum.inLaunches.push_back(*extent);
      }
      // `min(need, most)` and `need < most ? need : most` do look.
      if (isArithmetic(size)) excuse(size);
      excuse(raisedSize(*part));
      if (const auto test = asBinaryOperation(part); test && clang::BinaryOperator::isComparisonOp(test->kind)) {
        if (isZero(*test->left) || isZero(*test->right)) excuse(part);
      }
      if (const auto* lambda = llvm::dyn_cast<clang::LambdaExpr>(part)) {
        for (const clang::Expr* capture : lambda->capture_inits()) excuse(capture);
      }
    }
    const bool looks = llvm::any_of(mentionsIn(parts_.front()),
                                    [&](const clang::Expr* mention) { return !excused_.contains(mention); });
    return looks ? Maximum{} : maximum;
  }

 private:
  void findHolder(const clang::Stmt& part) {
    if (llvm::isa<clang::CallExpr, clang::RecoveryExpr>(part) && llvm::any_of(part.children(), isMaximumAttribute)) {
      for (const clang::Stmt* argument : part.children()) {
        const auto* address =
            llvm::dyn_cast<clang::UnaryOperator>(llvm::cast<clang::Expr>(argument)->IgnoreParenCasts());
        if (address != nullptr) hold(namedBy(address->getSubExpr()), address);
      }
    } else if (const auto* declares = llvm::dyn_cast<clang::DeclStmt>(&part)) {
      for (const clang::Decl* declaration : declares->decls()) {
        const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
        if (variable != nullptr && variable->hasInit() && isMaximum(*variable->getInit()->IgnoreParenCasts()))
          hold(variable, variable->getInit());
      }
    } else if (const auto assignment = asBinaryOperation(&part); assignment && assignment->kind == clang::BO_Assign &&
                                                                 isMaximum(*assignment->right->IgnoreParenCasts())) {
      hold(namedBy(assignment->left), &part);
    }
  }

  void hold(const clang::ValueDecl* holder, const clang::Stmt* filling) {
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(holder);
    if (variable == nullptr || !variable->isLocalVarDecl()) return;
    holders_.insert(variable);
    excuse(filling);
  }

  [[nodiscard]] bool isMaximum(const clang::Stmt& part) const {
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&part);
    return isMaximumField(part) || (name != nullptr && holders_.contains(name->getDecl()));
  }

  [[nodiscard]] bool isZero(const clang::Expr& operand) const {
    const auto value = constantValueOf(operand, unit_.context());
    return value && value->isZero();
  }

  [[nodiscard]] bool isArithmetic(const clang::Expr* size) const {
    return !anyIn(size, [&](const clang::Stmt& part) {
      return llvm::isa<clang::AbstractConditionalOperator, clang::CallExpr>(part) &&
             toolkitCallee(unit_, part) != "hipshiftMostSharedBytes";
    });
  }

  [[nodiscard]] std::vector<const clang::Expr*> mentionsIn(const clang::Stmt* whole) const {
    std::vector<const clang::Expr*> mentions;
    anyIn(whole, [&](const clang::Stmt& part) {
      if (isMaximum(part)) mentions.push_back(llvm::cast<clang::Expr>(&part));
      return false;
    });
    return mentions;
  }

  void excuse(const clang::Stmt* whole) { excused_.insert_range(mentionsIn(whole)); }

  const Unit& unit_;
  std::vector<const clang::Stmt*> parts_;
  llvm::DenseSet<const clang::ValueDecl*> holders_;
  llvm::DenseSet<const clang::Expr*> excused_;
};

}  // namespace

Maximum findMaximum(const Unit& unit, const Function& function) {
  // The question may be asked outside the lambda that launches.
  const clang::FunctionDecl* outermost = function.declaration;
  for (const clang::DeclContext* scope = outermost; scope != nullptr; scope = scope->getParent()) {
    if (const auto* outer = llvm::dyn_cast<clang::FunctionDecl>(scope); outer != nullptr && outer->getBody() != nullptr)
      outermost = outer;
  }
  return Reading(unit, outermost->getBody()).finish();
}

}  // namespace hipshift::spills
