#include "rules/meaning/waits/frame.h"

#include "rules/meaning/places.h"

namespace hipshift {
namespace {

constexpr int kLongestTrail = 48;

const clang::CXXRecordDecl* classOf(const clang::Expr& object) {
  const clang::QualType type = object.IgnoreParenImpCasts()->getType();
  if (type.isNull()) return nullptr;
  return type->isPointerType() ? type->getPointeeCXXRecordDecl() : type->getAsCXXRecordDecl();
}

}  // namespace

const Frame* Frame::ownerOf(const clang::VarDecl& variable) const {
  const Frame* owner = this;
  while (owner != nullptr && owner->function->declaration != variable.getParentFunctionOrMethod())
    owner = owner->caller;
  return owner;
}

Frames::Frames(const Unit& unit, const Function& kernel, llvm::ArrayRef<const clang::Expr*> twins) : unit_(unit) {
  frames_.push_back({.function = &kernel, .arguments = twins});
}

const Frame* Frames::add(const void* site, Frame frame) {
  if (frame.function == nullptr) return nullptr;
  for (const Frame* outer = frame.caller; outer != nullptr; outer = outer->caller) {
    if (outer->function == frame.function) return nullptr;
  }
  frame.depth = frame.caller->depth + 1;
  const auto [known, isNew] = entered_.try_emplace({frame.caller, site, frame.function});
  if (isNew) known->second = &frames_.emplace_back(frame);
  return known->second;
}

const Frame* Frames::enter(Code call) {
  Frame frame{.caller = call.frame};
  if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(call.expression)) {
    frame.function = unit_.definitionOf(made->getConstructor());
    frame.arguments = {made->getArgs(), made->getNumArgs()};
  } else if (const auto* plain = llvm::dyn_cast<clang::CallExpr>(call.expression)) {
    const std::vector<const Function*> targets = unit_.targetsOf(*plain);
    frame.function = targets.empty() ? onlyCandidateOf(*plain) : targets.front();
    if (frame.function == nullptr || frame.function->isKernel) return nullptr;
    frame.object = objectOf(*plain);
    frame.arguments = {plain->getArgs(), plain->getNumArgs()};
    if (llvm::isa<clang::CXXOperatorCallExpr>(plain) && llvm::isa<clang::CXXMethodDecl>(frame.function->declaration))
      frame.object = frame.arguments.consume_front();
  }
  return add(call.expression, frame);
}

// In a template that only a library instantiates, `object.member()` is not resolved.
const Function* Frames::onlyCandidateOf(const clang::CallExpr& call) const {
  const auto* callee = llvm::dyn_cast<clang::CXXDependentScopeMemberExpr>(call.getCallee());
  const clang::FunctionDecl& start = *kernel().function->declaration;
  if (callee == nullptr || !start.isTemplated() || kernel().function->isKernel) return nullptr;
  llvm::SmallVector<const clang::Decl*> named(unit_.earlier().named(callee->getMember()));
  for (const Function* function : unit_.deviceFunctions()) named.push_back(function->declaration);
  llvm::DenseSet<const Function*> candidates;
  for (const auto* method : llvm::map_range(named, llvm::DynCastTo<clang::CXXMethodDecl>)) {
    const Function* function = unit_.definitionOf(method);
    if (function != nullptr && !function->isInstantiation && method->getDeclName() == callee->getMember())
      candidates.insert(function);
  }
  return candidates.size() == 1 ? *candidates.begin() : nullptr;
}

std::vector<const Frame*> Frames::enterIndirectly(const clang::CallExpr& call, const Frame& frame) {
  std::vector<const Frame*> callees;
  for (const Function* target : unit_.indirectTargetsOf(call))
    callees.push_back(add(&call, {target, &frame, objectOf(call), {call.getArgs(), call.getNumArgs()}}));
  return callees;
}

const Frame* Frames::enterDestructor(const clang::VarDecl& variable, const Frame& frame) {
  const clang::CXXRecordDecl* type = variable.getType()->getAsCXXRecordDecl();
  if (type == nullptr || !type->hasDefinition() || !isPrivate(&variable)) return nullptr;
  return add(&variable,
             {.function = unit_.definitionOf(type->getDestructor()), .caller = &frame, .object = variable.getInit()});
}

const Frame* Frames::enterDestructor(const clang::CXXBindTemporaryExpr& temporary, const Frame& frame) {
  return add(&temporary, {.function = unit_.definitionOf(temporary.getTemporary()->getDestructor()),
                          .caller = &frame,
                          .object = &temporary});
}

Code Frames::firstValueOf(const clang::VarDecl& variable, const Frame& frame) {
  const Frame* owner = frame.ownerOf(variable);
  if (owner == nullptr) return {};
  const auto* parameter = llvm::dyn_cast<clang::ParmVarDecl>(&variable);
  if (parameter == nullptr) return {variable.getInit(), owner};
  const unsigned index = parameter->getFunctionScopeIndex();
  if (index >= owner->arguments.size()) return {};
  return {owner->arguments[index], owner->caller != nullptr ? owner->caller : owner};
}

Code Frames::firstValueOf(const clang::ValueDecl& member, Code object, int depth) {
  const auto* field = llvm::dyn_cast<clang::FieldDecl>(&member);
  if (field == nullptr || !object || depth == kLongestTrail) return {};
  const clang::Expr* whole = object.expression->IgnoreParenCasts();
  if (const auto* temporary = llvm::dyn_cast<clang::CXXBindTemporaryExpr>(whole))
    return firstValueOf(member, object.with(temporary->getSubExpr()), depth + 1);
  if (const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(whole))) {
    const bool isOwn = isPrivate(variable) && !variable->getType()->isPointerType();
    return isOwn ? firstValueOf(member, firstValueOf(*variable, *object.frame), depth + 1) : Code{};
  }
  if (const auto* list = llvm::dyn_cast<clang::InitListExpr>(whole)) {
    const bool hasField = classOf(*list) == field->getParent() && field->getFieldIndex() < list->getNumInits();
    return hasField ? object.with(list->getInit(field->getFieldIndex())) : Code{};
  }
  const Frame* constructor = object.frame;
  if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(whole)) {
    if (made->getConstructor()->isCopyOrMoveConstructor())
      return firstValueOf(member, object.with(made->getArg(0)), depth + 1);
    constructor = enter(object.with(made));
  } else if (!llvm::isa<clang::CXXThisExpr>(whole)) {
    return {};
  } else if (!llvm::isa<clang::CXXConstructorDecl>(object.frame->function->declaration)) {
    return firstValueOf(member, {object.frame->object, object.frame->caller}, depth + 1);
  }
  if (constructor == nullptr) return object.with(field->getInClassInitializer());
  for (const auto* assignment : constructor->function->all<clang::BinaryOperator>()) {
    const auto* target = llvm::dyn_cast<clang::MemberExpr>(assignment->getLHS());
    if (assignment->getOpcode() == clang::BO_Assign && target != nullptr && target->getMemberDecl() == field)
      return {assignment->getRHS(), constructor};
  }
  for (const auto* initializer : llvm::cast<clang::CXXConstructorDecl>(constructor->function->declaration)->inits()) {
    if (initializer->isWritten() && initializer->getMember() == field) return {initializer->getInit(), constructor};
  }
  return {field->getInClassInitializer(), constructor};
}

const std::vector<Assignment>& Frames::assignmentsTo(const clang::VarDecl& variable, const Frame& owner) {
  const auto [known, isNew] = assignments_.try_emplace(owner.function);
  if (isNew) known->second = assignmentsIn(owner.function->declaration->getBody());
  return known->second[&variable];
}

Place Frames::placeOf(Code code, int depth) {
  if (!code || depth == kLongestTrail) return {};
  const clang::Expr* expression = code.expression->IgnoreParenCasts();
  const auto inner = [&](const clang::Expr* part) { return placeOf(code.with(part), depth + 1); };
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(expression)) {
    const clang::ValueDecl& field = *member->getMemberDecl();
    const bool isHandle = field.getType()->isPointerOrReferenceType();
    if (variableHolding(member) != nullptr && !isHandle) return {};
    const Place whole = inner(member->getBase());
    if (!unit_.isUsers(field)) return whole;
    const Place given = isHandle ? placeOf(firstValueOf(field, code.with(member->getBase())), depth + 1) : Place{};
    return {&field, whole.isShared || given.isShared, given.origin != nullptr ? given.origin : &field};
  }
  if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(expression)) return inner(element->getBase());
  if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(expression)) return inner(unary->getSubExpr());
  if (const auto* sum = llvm::dyn_cast<clang::BinaryOperator>(expression))
    return inner(sum->getRHS()->getType()->isPointerType() ? sum->getRHS() : sum->getLHS());
  if (const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(expression)) return inner(choice->getTrueExpr());
  if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(expression))  // of an atomic_ref
    return made->getNumArgs() == 1 ? inner(made->getArg(0)) : Place{};
  if (llvm::isa<clang::CXXThisExpr>(expression)) return placeOf({code.frame->object, code.frame->caller}, depth + 1);
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(expression)) {
    const Frame* callee = enter(code.with(call));
    if (callee == nullptr) return call->getNumArgs() > 0 ? inner(call->getArg(0)) : Place{};
    const auto returns = callee->function->all<clang::ReturnStmt>();
    return returns.empty() ? Place{} : placeOf({returns.front()->getRetValue(), callee}, depth + 1);
  }
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(expression));
  if (variable == nullptr) return {};
  if (!isPrivate(variable)) return {variable->getCanonicalDecl(), isMarked(*variable, "shared")};
  const Frame* owner = code.frame->ownerOf(*variable);
  if (!variable->getType()->isPointerOrReferenceType() && toolkitClass(unit_, expression) != "atomic_ref") return {};
  if (const Code first = firstValueOf(*variable, *code.frame)) return placeOf(first, depth + 1);
  if (owner == nullptr || llvm::isa<clang::ParmVarDecl>(variable)) return {variable};
  const std::vector<Assignment>& later = assignmentsTo(*variable, *owner);
  return later.empty() ? Place{} : placeOf({later.front().value, owner}, depth + 1);
}

std::string cudaCallee(const Unit& unit, const clang::Stmt& statement) {
  llvm::StringRef name = toolkitCallee(unit, statement);
  return name.consume_front("hipshift_wave_") || name.consume_front("hipshift_") ? "__" + name.str() : name.str();
}

llvm::StringRef toolkitClass(const Unit& unit, const clang::Expr* object) {
  const clang::CXXRecordDecl* type = object != nullptr ? classOf(*object) : nullptr;
  if (type == nullptr || type->getIdentifier() == nullptr) return "";
  const clang::CXXRecordDecl* pattern = type->getTemplateInstantiationPattern();
  return unit.isUsers(pattern != nullptr ? *pattern : *type) ? "" : type->getName();
}

std::optional<int64_t> classArgument(const clang::Expr& object) {
  const auto* type = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(classOf(object));
  if (type == nullptr || type->getTemplateArgs()[0].getKind() != clang::TemplateArgument::Integral) return std::nullopt;
  return type->getTemplateArgs()[0].getAsIntegral().getExtValue();
}

const clang::Expr* objectOf(const clang::CallExpr& call) {
  const auto* member = llvm::dyn_cast<clang::MemberExpr>(call.getCallee()->IgnoreParenImpCasts());
  return member != nullptr ? member->getBase() : nullptr;
}

}  // namespace hipshift
