// The device reports its real shared memory, so that a program can choose tiles that fit. But some programs launch with
// all that is reported, and trust it to be as much as NVIDIA's. They are known by never looking at the number.
#include <llvm/Support/SaveAndRestore.h>

#include "rules/meaning/places.h"
#include "rules/meaning/spills/spills.h"

namespace hipshift::spills {
namespace {

constexpr llvm::StringRef kCure = "hipshiftMostSharedBytes";
constexpr llvm::StringRef kNote = "hipshiftShareOfMostShared";
constexpr const char* kHeader = "hipshift/spill/maximum.h";
// The cure knows the number by itself if it is less by no more than this.
constexpr int64_t kKeptBack = 4096;

bool isMaximumAttribute(const clang::Stmt* argument) {
  const clang::ValueDecl* named = namedBy(argument);
  return llvm::isa_and_present<clang::EnumConstantDecl>(named) && isMostSharedMemory(named->getName());
}

bool isMaximumField(const clang::Stmt& part) {
  clang::DeclarationName name;
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&part)) name = member->getMemberDecl()->getDeclName();
  if (const auto* member = llvm::dyn_cast<clang::CXXDependentScopeMemberExpr>(&part)) name = member->getMember();
  return name.getAsIdentifierInfo() != nullptr && isMostSharedMemory(name.getAsIdentifierInfo()->getName());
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
  // The parse has no type for a launch's configuration, so this goes by the text.
  const auto member =
      assignment && assignment->kind == clang::BO_Assign ? unit.extentOf(assignment->left->getEndLoc()) : std::nullopt;
  const bool isSize = member && llvm::is_contained({"dynamicSmemBytes", "sharedMemBytes"}, unit.textOf(*member));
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

bool isMinimum(const Unit& unit, const clang::Stmt& part) {
  return toolkitCallee(unit, part) == "min" && llvm::cast<clang::CallExpr>(part).getNumArgs() == 2;
}

bool isAbove(const Unit& unit, const clang::Expr& value, int64_t bound) {
  const auto number = constantValueOf(*value.IgnoreImplicit(), unit.context());
  return number && *number > bound;
}

// What `whole * 3 / 4` or `0.9 * whole` takes a part of, or null.
const clang::Expr* wholeOfFraction(const Unit& unit, const BinaryOperation& operation) {
  const auto divisor =
      operation.kind == clang::BO_Div ? constantValueOf(*operation.right, unit.context()) : std::nullopt;
  const auto product = divisor ? asBinaryOperation(operation.left->IgnoreParenCasts()) : operation;
  if (!product || product->kind != clang::BO_Mul) return nullptr;
  for (const auto& [factor, whole] : {std::pair(product->left, product->right), {product->right, product->left}}) {
    const auto times = constantValueOf(*factor, unit.context());
    const auto* real = llvm::dyn_cast<clang::FloatingLiteral>(factor->IgnoreParenCasts());
    if (divisor ? times && llvm::APSInt::compareValues(*times, *divisor) < 0
                : real != nullptr && real->getValueAsApproximateDouble() < 1)
      return whole;
  }
  return nullptr;
}

// A share of the number stands for it, also when rounded down, or capped at more than the device has.
const clang::Expr* shareOf(const Unit& unit, const clang::Expr* value) {
  value = value->IgnoreImplicit()->IgnoreParenCasts();
  if (const auto share = asBinaryOperation(value)) {
    if (const clang::Expr* whole = wholeOfFraction(unit, *share)) return shareOf(unit, whole);
    const auto before = asBinaryOperation(share->left->IgnoreParenCasts());
    const bool rounds = share->kind == clang::BO_Mul && before && before->kind == clang::BO_Div;
    if (rounds || llvm::is_contained({clang::BO_Sub, clang::BO_Div, clang::BO_Shr, clang::BO_And}, share->kind))
      return shareOf(unit, share->left);
  }
  const auto* call = llvm::dyn_cast<clang::CallExpr>(value);
  if (llvm::is_contained({kCure, kNote}, toolkitCallee(unit, *value))) return shareOf(unit, call->getArg(0));
  for (unsigned cap = 0; cap < 2 && isMinimum(unit, *value); ++cap) {
    if (isAbove(unit, *call->getArg(cap), kLeastBytes)) return shareOf(unit, call->getArg(1 - cap));
  }
  return value;
}

// An array or a pointer stands for all its elements.
const clang::Expr* carrierOf(const Unit& unit, const clang::Expr* value) {
  value = shareOf(unit, value);
  if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(value);
      unary != nullptr && llvm::is_contained({clang::UO_AddrOf, clang::UO_Deref}, unary->getOpcode()))
    return carrierOf(unit, unary->getSubExpr());
  const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(value);
  return element != nullptr ? carrierOf(unit, element->getBase()) : value;
}

bool isFarBelowWhole(const Unit& unit, const clang::Expr* value) {
  const auto share = asBinaryOperation(value->IgnoreImplicit()->IgnoreParenCasts());
  if (!share || shareOf(unit, value) == value->IgnoreImplicit()->IgnoreParenCasts()) return false;
  const auto less = share->kind == clang::BO_Sub ? constantValueOf(*share->right, unit.context()) : std::nullopt;
  return (share->kind != clang::BO_And && (!less || *less > kKeptBack)) || isFarBelowWhole(unit, share->left);
}

// It says what is needed, whatever the device has.
bool isWorkedOut(const Unit& unit, const clang::Expr& value) {
  const auto operation = asBinaryOperation(&value);
  return constantValueOf(value, unit.context()) || isMinimum(unit, value) ||
         (operation && llvm::is_contained({clang::BO_Add, clang::BO_Mul, clang::BO_Shl}, operation->kind));
}

}  // namespace

Maximum::Maximum(Unit& unit, const Contents& contents) : unit_(unit) {
  for (const Function* function : contents.functions) {
    if (!function->onHost) continue;
    const llvm::SaveAndRestore inside(canNote_, !function->onDevice && !function->declaration->isConstexpr());
    for (const clang::Stmt* statement : function->statements) read(*statement, *function);
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(function->declaration)) {
      for (const clang::CXXCtorInitializer* member : constructor->inits())
        copy(member->getAnyMember(), member->getInit());
    }
  }
  for (const auto* variable : llvm::map_range(contents.declarations, llvm::DynCastTo<clang::VarDecl>)) {
    if (variable != nullptr) copy(variable, variable->getInit());
  }
}

// Any other expression stands for itself. It gets no value here, so it may be the maximum.
const void* Maximum::sourceOf(const clang::Expr* value) {
  const clang::Expr* carrier = carrierOf(unit_, value);
  const clang::ValueDecl* holder = holderOf(*carrier);
  const bool isOwn = holder != nullptr && unit_.isUsers(*holder) && !isMaximumField(*carrier);
  // Many places may copy one constant, which must not join them.
  const bool isKnown = isWorkedOut(unit_, *carrier);
  const void* source = isOwn && !isKnown ? static_cast<const void*>(holder) : carrier;
  if (isKnown) filled_.insert(source);
  if (isMaximumField(*carrier)) asked_.insert(source);
  copies_.insert(source);
  if (const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(carrier)) {
    join(source, choice->getTrueExpr());
    join(source, choice->getFalseExpr());
  }
  return source;
}

void Maximum::join(const void* holder, const clang::Expr* value) {
  filled_.insert(holder);
  copies_.unionSets(holder, sourceOf(value));
  if (canNote_ && value->getType()->isIntegerType() && isFarBelowWhole(unit_, value)) shares_.push_back(value);
}

bool Maximum::isInGroupWith(const clang::Expr* value, const llvm::DenseSet<const void*>& others) {
  return llvm::any_of(copies_.members(sourceOf(value)), [&](const void* member) { return others.contains(member); });
}

void Maximum::copy(const clang::Decl* holder, const clang::Expr* value) {
  if (holder != nullptr && value != nullptr) join(holder->getCanonicalDecl(), value);
}

void Maximum::read(const clang::Stmt& statement, const Function& function) {
  const auto operation = asBinaryOperation(&statement);
  const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
  if (operation && operation->kind == clang::BO_Assign) {
    join(sourceOf(operation->left), operation->right);
  } else if (operation &&
             llvm::is_contained({clang::BO_DivAssign, clang::BO_SubAssign, clang::BO_ShrAssign}, operation->kind)) {
    if (canNote_) shrinkings_.push_back(llvm::cast<clang::Expr>(&statement));
  } else if (operation && clang::BinaryOperator::isRelationalOp(operation->kind)) {
    compare(operation->left, operation->right);
  } else if (toolkitCallee(unit_, statement) == kNote) {
    noted_.insert(call->getArg(0)->IgnoreImplicit());
  } else if (isMinimum(unit_, statement)) {
    if (shareOf(unit_, call) == call) compare(call->getArg(0), call->getArg(1));
  } else if (const auto* result = llvm::dyn_cast<clang::ReturnStmt>(&statement)) {
    copy(function.declaration, result->getRetValue());
  } else if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&statement)) {
    pass(*made->getConstructor(), {made->getArgs(), made->getNumArgs()});
  } else if (llvm::isa<clang::CUDAKernelCallExpr>(statement)) {
    // A kernel that is told the number keeps within it.
    for (const clang::Expr* argument : call->arguments()) {
      if (argument->getType()->isIntegerType()) lookedAt_.insert(sourceOf(argument));
    }
  } else if (llvm::isa<clang::CallExpr, clang::RecoveryExpr>(statement) &&
             llvm::any_of(statement.children(), isMaximumAttribute)) {
    for (const auto* argument : llvm::map_range(statement.children(), llvm::CastTo<clang::Expr>)) {
      if (!argument->getType().isNull() && argument->getType()->isPointerType()) asked_.insert(sourceOf(argument));
    }
  } else if (call != nullptr && call->getDirectCallee() != nullptr) {
    pass(*call->getDirectCallee(), argumentsOf(*call));
  }
}

void Maximum::compare(const clang::Expr* one, const clang::Expr* other) {
  // Up to this size a launch need not opt in, so comparing with it says nothing of what the kernel needs.
  constexpr int64_t kWithoutOptIn = int64_t{48} * 1024;
  const auto isSmall = [&](const clang::Expr* value) {
    return constantValueOf(*value->IgnoreImplicit(), unit_.context()) && !isAbove(unit_, *value, kWithoutOptIn);
  };
  if (isSmall(one) || isSmall(other)) return;
  lookedAt_.insert(sourceOf(one));
  lookedAt_.insert(sourceOf(other));
}

void Maximum::pass(const clang::FunctionDecl& callee, llvm::ArrayRef<const clang::Expr*> arguments) {
  const Function* definition = unit_.definitionOf(&callee);
  const clang::FunctionDecl& declaration = definition != nullptr ? *definition->declaration : callee;
  for (const auto [parameter, argument] : llvm::zip(declaration.parameters(), arguments)) {
    const clang::QualType type = parameter->getType();
    if (definition != nullptr) {
      copy(parameter, argument);
    } else if (type->isPointerOrReferenceType() && !type->getPointeeType().isConstQualified()) {
      lent_.insert(sourceOf(argument));
    }
  }
}

void Maximum::noteShares() {
  const auto note = [&](const clang::Expr& share, const clang::Expr* whole) {
    const auto extent = unit_.extentOf(share.getSourceRange(), share.getEndLoc());
    if (isInGroupWith(whole, asked_) && !isInGroupWith(whole, lookedAt_) && isEditable(unit_, extent))
      unit_.wrap(extent, kNote.str() + "(", ")", kHeader);
  };
  for (const clang::Expr* share : std::exchange(shares_, {})) note(*share, share);
  for (const clang::Expr* shrinking : shrinkings_) {
    if (!noted_.contains(shrinking)) note(*shrinking, asBinaryOperation(shrinking)->left);
  }
}

bool Maximum::cureLaunchesIn(const Function& function) {
  // The launch may stand outside the lambda that opts in.
  const clang::FunctionDecl* outermost = function.declaration;
  for (const clang::DeclContext* scope = outermost; scope != nullptr; scope = scope->getParent()) {
    if (const auto* outer = llvm::dyn_cast<clang::FunctionDecl>(scope); outer != nullptr && outer->getBody() != nullptr)
      outermost = outer;
  }
  bool takeMaximum = false;
  anyIn(outermost->getBody(), [&](const clang::Stmt& part) {
    const clang::Expr* size = launchedSize(unit_, part);
    if (size == nullptr || size->isDefaultArgument()) return false;
    const bool isAllSeen =
        llvm::all_of(copies_.members(sourceOf(size)), [&](const void* member) { return filled_.contains(member); });
    const bool isAsked = isInGroupWith(size, asked_);
    // A cap may be of another type than the cure's result, so it stays inside.
    const bool isCapped = anyIn(size, [&](const clang::Stmt& inner) { return isMinimum(unit_, inner); });
    const clang::Expr* number = isCapped ? size : shareOf(unit_, size);
    const auto extent = unit_.extentOf(number->getSourceRange(), number->getEndLoc());
    if (isInGroupWith(size, lookedAt_) || (isAllSeen && !isAsked && !isInGroupWith(size, lent_)) ||
        !isEditable(unit_, extent))
      return false;
    takeMaximum |= isAsked;
    if (!anyIn(size, [&](const clang::Stmt& inner) { return toolkitCallee(unit_, inner) == kCure; }))
      unit_.wrap(extent, kCure.str() + "(", ")", kHeader);
    return false;
  });
  return takeMaximum;
}

}  // namespace hipshift::spills
