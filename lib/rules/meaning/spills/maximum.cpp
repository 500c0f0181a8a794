// The device reports its real shared memory, so that a program can choose tiles that fit. But some programs launch with
// all that is reported, and trust it to be as much as NVIDIA's. They are known by never looking at the number.
#include "rules/meaning/places.h"
#include "rules/meaning/spills/spills.h"

namespace hipshift::spills {
namespace {

constexpr llvm::StringRef kCure = "hipshiftMostSharedBytes";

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

// The variable, member or function that gives an expression's value, or null.
const clang::ValueDecl* holderOf(const clang::Stmt& value) {
  const clang::ValueDecl* holder = nullptr;
  if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&value))
    holder = llvm::dyn_cast<clang::VarDecl>(name->getDecl());
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&value))
    holder = llvm::isa<clang::CXXMethodDecl>(member->getMemberDecl()) ? nullptr : member->getMemberDecl();
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&value)) holder = call->getDirectCallee();
  return holder != nullptr ? llvm::cast<clang::ValueDecl>(holder->getCanonicalDecl()) : nullptr;
}

// A share of the number stands for it, as does its address. `min(need, most)` and `need < most ? need : most` do not.
const clang::Expr* carriedBy(const Unit& unit, const clang::Expr* value) {
  value = value->IgnoreImplicit()->IgnoreParenCasts();
  if (const auto share = asBinaryOperation(value);
      share && llvm::is_contained({clang::BO_Sub, clang::BO_Div, clang::BO_And}, share->kind))
    return carriedBy(unit, share->left);
  if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(value);
      unary != nullptr && llvm::is_contained({clang::UO_AddrOf, clang::UO_Deref}, unary->getOpcode()))
    return carriedBy(unit, unary->getSubExpr());
  if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(value))
    return carriedBy(unit, element->getBase());
  if (toolkitCallee(unit, *value) == kCure) return carriedBy(unit, llvm::cast<clang::CallExpr>(value)->getArg(0));
  return value;
}

}  // namespace

Maximum::Maximum(const Unit& unit, const Contents& contents) : unit_(unit) {
  const auto onHost = llvm::make_filter_range(contents.functions, [](const Function* each) { return each->onHost; });
  for (const Function* function : onHost) {
    for (const clang::Stmt* statement : function->statements) read(*statement, *function);
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(function->declaration)) {
      for (const clang::CXXCtorInitializer* member : constructor->inits())
        copy(member->getAnyMember(), member->getInit());
    }
  }
  for (const auto* variable : llvm::map_range(contents.declarations, llvm::DynCastTo<clang::VarDecl>)) {
    if (variable != nullptr) copy(variable, variable->getInit());
  }
  for (const Function* function : onHost) {
    for (const clang::Stmt* part : function->statements) {
      const void* source = sourceOf(*part);
      if (source == nullptr) continue;
      const void* group = copies_.getOrInsertLeaderValue(source);
      if (!excused_.contains(part)) lookedAt_.insert(group);
      const bool isReported = isMaximumField(*part) || asked_.contains(source);
      if (isReported) reported_.insert(group);
      if (!isReported && (!filled_.contains(source) || lent_.contains(source))) fromOutside_.insert(group);
    }
  }
}

// Each reading of the device's properties stands for itself.
const void* Maximum::sourceOf(const clang::Stmt& value) const {
  if (isMaximumField(value)) return &value;
  const clang::ValueDecl* holder = holderOf(value);
  return holder != nullptr && unit_.isUsers(*holder) ? holder : nullptr;
}

const void* Maximum::excuse(const clang::Expr* value) {
  if (value == nullptr) return nullptr;
  excused_.insert(carriedBy(unit_, value));
  return sourceOf(*carriedBy(unit_, value));
}

void Maximum::join(const void* holder, const clang::Expr* value) {
  if (holder == nullptr || value == nullptr) return;
  filled_.insert(holder);
  // Many places may copy one constant.
  const bool isConstant = constantValueOf(*carriedBy(unit_, value), unit_.context()).has_value();
  if (const void* source = excuse(value); source != nullptr && !isConstant) copies_.unionSets(holder, source);
}

void Maximum::copy(const clang::Decl* holder, const clang::Expr* value) {
  if (holder != nullptr) join(holder->getCanonicalDecl(), value);
}

void Maximum::read(const clang::Stmt& statement, const Function& function) {
  // Up to this size a launch need not opt in, so comparing with it says nothing of what the kernel needs.
  constexpr int64_t kWithoutOptIn = 48 * 1024;
  excuse(launchedSize(unit_, statement));
  excuse(raisedSize(statement));
  const auto operation = asBinaryOperation(&statement);
  if (operation && llvm::is_contained({clang::BO_Assign, clang::BO_SubAssign}, operation->kind)) {
    const void* holder = excuse(operation->left);
    if (operation->kind == clang::BO_Assign) join(holder, operation->right);
  } else if (operation && clang::BinaryOperator::isComparisonOp(operation->kind)) {
    for (const auto& [one, other] :
         {std::pair(operation->left, operation->right), {operation->right, operation->left}}) {
      const auto bound = constantValueOf(*other, unit_.context());
      if (bound && *bound <= kWithoutOptIn) excuse(one);
    }
  } else if (const auto* result = llvm::dyn_cast<clang::ReturnStmt>(&statement)) {
    copy(function.declaration, result->getRetValue());
  } else if (const auto* lambda = llvm::dyn_cast<clang::LambdaExpr>(&statement)) {
    for (const clang::Expr* capture : lambda->capture_inits()) excuse(capture);
  } else if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&statement)) {
    pass(*made->getConstructor(), {made->getArgs(), made->getNumArgs()});
  } else if (llvm::isa<clang::CallExpr, clang::RecoveryExpr>(statement) &&
             llvm::any_of(statement.children(), isMaximumAttribute)) {
    for (const auto* argument : llvm::map_range(statement.children(), llvm::CastTo<clang::Expr>)) {
      if (!argument->getType().isNull() && argument->getType()->isPointerType()) asked_.insert(excuse(argument));
    }
  } else if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
             call != nullptr && call->getDirectCallee() != nullptr) {
    pass(*call->getDirectCallee(), argumentsOf(*call));
  }
}

void Maximum::pass(const clang::FunctionDecl& callee, llvm::ArrayRef<const clang::Expr*> arguments) {
  if (const Function* definition = unit_.definitionOf(&callee)) {
    if (!definition->onHost) return;
    for (const auto [parameter, argument] : llvm::zip(definition->declaration->parameters(), arguments))
      copy(parameter, argument);
  } else if (callee.isVariadic()) {
    // To print the number is not to look at it.
    for (const clang::Expr* argument : arguments) excuse(argument);
  } else if (unit_.isUsers(callee)) {
    // Another unit may store the number here.
    for (const auto [parameter, argument] : llvm::zip(callee.parameters(), arguments)) {
      const clang::QualType type = parameter->getType();
      if (type->isPointerOrReferenceType() && !type->getPointeeType().isConstQualified())
        lent_.insert(excuse(argument));
    }
  }
}

Maximum::Launches Maximum::launchesIn(const Function& function) const {
  // The launch may stand outside the lambda that opts in.
  const clang::FunctionDecl* outermost = function.declaration;
  for (const clang::DeclContext* scope = outermost; scope != nullptr; scope = scope->getParent()) {
    if (const auto* outer = llvm::dyn_cast<clang::FunctionDecl>(scope); outer != nullptr && outer->getBody() != nullptr)
      outermost = outer;
  }
  Launches launches;
  anyIn(outermost->getBody(), [&](const clang::Stmt& part) {
    const clang::Expr* size = launchedSize(unit_, part);
    const clang::Expr* number = size != nullptr ? carriedBy(unit_, size) : nullptr;
    if (number == nullptr || !copies_.contains(sourceOf(*number))) return false;
    const void* group = copies_.getLeaderValue(sourceOf(*number));
    const auto extent = unit_.extentOf(number->getSourceRange(), number->getEndLoc());
    if (lookedAt_.contains(group) || !(reported_.contains(group) || fromOutside_.contains(group)) ||
        !isEditable(unit_, extent))
      return false;
    launches.takeMaximum |= reported_.contains(group);
    if (!anyIn(size, [&](const clang::Stmt& inner) { return toolkitCallee(unit_, inner) == kCure; }))
      launches.sizes.push_back(*extent);
    return false;
  });
  return launches;
}

}  // namespace hipshift::spills
