// How numbers flow through a unit that shares an enumeration, and where they are used; see ast/number_flow.h.
#include "rules/meaning/device_code.h"
#include "rules/meaning/host_statements.h"
#include "rules/meaning/places.h"
#include "rules/meaning/ports/number_recorder.h"
#include "rules/meaning/ports/shared_members.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

bool isScalar(const clang::Expr* value) { return value->getType()->isIntegralOrEnumerationType(); }

bool isPlainInteger(clang::QualType type) {
  return type->isBuiltinType() && type->isIntegerType() && !type->isBooleanType();
}

class Flows : public NumberRecorder {
 public:
  using NumberRecorder::NumberRecorder;

  void read(const clang::Decl& declaration) {
    if (declaration.isTemplated()) return;
    if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
      if (!variable->isLocalVarDeclOrParm()) initialize(*variable, variable->getInit());
    } else if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(&declaration)) {
      initialize(*field, field->getInClassInitializer());
    } else if (const auto* constant = llvm::dyn_cast<clang::EnumConstantDecl>(&declaration)) {
      const clang::Expr* value = constant->getInitExpr();
      store(holderOf(unit(), *constant), value != nullptr ? of(value) : kOwn, constant->getLocation());
    }
  }

  void read(const clang::FunctionDecl& function) {
    if (function.isDependentContext()) return;
    store({bodyOf(unit(), function)}, {}, function.getLocation());
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function)) {
      for (const clang::CXXCtorInitializer* initializer : constructor->inits()) {
        if (initializer->isWritten() && initializer->isAnyMemberInitializer())
          initialize(*initializer->getAnyMember(), initializer->getInit());
      }
    }
    if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function)) readOverride(*method);
    for (const clang::Stmt* part : partsOf(function)) {
      if (const auto* result = llvm::dyn_cast<clang::ReturnStmt>(part)) {
        if (function.isMain()) print(result->getRetValue(), result->getReturnLoc());
        initialize(function, result->getRetValue());
      }
      read(*part);
    }
  }

  void read(const clang::Stmt& part) {
    if (const auto operation = asBinaryOperation(&part); operation && !callsUsers(part)) {
      readOperation(*operation);
    } else if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&part)) {
      readCall(*call);
    } else if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&part)) {
      readConstruction(*made);
    } else if (const auto* thrown = llvm::dyn_cast<clang::CXXThrowExpr>(&part)) {
      const clang::Expr* value = thrown->getSubExpr();
      if (value != nullptr && value->getType()->isBuiltinType()) store(kThrown, of(value), thrown->getThrowLoc());
    } else if (const auto* handler = llvm::dyn_cast<clang::CXXCatchStmt>(&part)) {
      const clang::VarDecl* caught = handler->getExceptionDecl();
      if (caught != nullptr && caught->getType().getNonReferenceType()->isBuiltinType())
        store(holderOf(unit(), *caught), kThrown, handler->getCatchLoc());
    } else if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(&part)) {
      readCast(*cast);
    } else if (const auto* list = llvm::dyn_cast<clang::InitListExpr>(&part)) {
      readList(*list);
    } else if (const auto* locals = llvm::dyn_cast<clang::DeclStmt>(&part)) {
      for (const auto* local : llvm::map_range(locals->decls(), llvm::DynCastTo<clang::VarDecl>)) {
        if (local != nullptr) initialize(*local, local->getInit());
      }
    } else if (const auto* loop = llvm::dyn_cast<clang::CXXForRangeStmt>(&part)) {
      readOrder(*loop->getRangeInit());
      store(holderOf(unit(), *loop->getLoopVariable()), keysOf(*loop->getRangeInit()), loop->getForLoc());
    } else if (const auto* choice = llvm::dyn_cast<clang::SwitchStmt>(&part)) {
      for (const auto* label = choice->getSwitchCaseList(); label != nullptr; label = label->getNextSwitchCase()) {
        if (const auto* numbered = llvm::dyn_cast<clang::CaseStmt>(label))
          use(Use::Comparison, of(choice->getCond()), of(numbered->getLHS()), label->getKeywordLoc());
      }
    } else if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(&part)) {
      index(*element->getBase(), *element->getIdx());
    } else if (const auto* step = llvm::dyn_cast<clang::UnaryOperator>(&part)) {
      if (step->isIncrementDecrementOp()) change(*step->getSubExpr(), nullptr);
    } else if (const auto* lambda = llvm::dyn_cast<clang::LambdaExpr>(&part)) {
      offer(*lambda->getCallOperator());
    } else if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&part)) {
      if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(name->getDecl());
          function != nullptr && name != lastCallee_)
        offer(*function);
      for (const auto [place, argument] : llvm::enumerate(name->template_arguments())) {
        if (argument.getArgument().getKind() == clang::TemplateArgument::Expression)
          store({templateParameterOf(*name->getDecl(), place)}, of(argument.getSourceExpression()),
                name->getLocation());
      }
    } else if (const auto* lost = llvm::dyn_cast<clang::RecoveryExpr>(&part)) {
      if (isOfAbsentFunction(*lost)) readAbsent(*lost);
      readLost(lost->subExpressions());
    }
  }

 private:
  [[nodiscard]] bool callsUsers(const clang::Stmt& part) const {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&part);
    return call != nullptr && call->getDirectCallee() != nullptr && unit().isUsers(*call->getDirectCallee());
  }

  void readConstruction(const clang::CXXConstructExpr& made) {
    const clang::CXXConstructorDecl* constructor = made.getConstructor();
    while (constructor->isInheritingConstructor())
      constructor = constructor->getInheritedConstructor().getConstructor();
    if (holdsErrorCode(constructor->getParent()) && made.getNumArgs() > 0)
      store(kErrorCodes, of(made.getArg(0)), made.getBeginLoc());
    pass(*constructor, {made.getArgs(), made.getNumArgs()});
  }

  // The library gives a category its codes.
  void readOverride(const clang::CXXMethodDecl& method) {
    if (method.size_overridden_methods() == 0 || !holdsErrorCode((*method.begin_overridden_methods())->getParent()))
      return;
    for (const clang::ParmVarDecl* parameter : method.parameters())
      store(holderOf(unit(), *parameter), kErrorCodes, parameter->getLocation());
  }

  // A function from a header that was not found takes an integer as CUDA's number, as one that prints does.
  void readAbsent(const clang::RecoveryExpr& call) {
    fill(call.subExpressions());
    for (const clang::Expr* argument : call.subExpressions().drop_front()) {
      if (isPlainInteger(argument->getType())) print(argument, call.getEndLoc());
    }
  }

  void readUndefined(const clang::FunctionDecl& callee, Arguments arguments) {
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&callee);
    if (callee.isDefined() || callee.isTemplateInstantiation() || (method != nullptr && method->isVirtual())) return;
    for (const auto [parameter, argument] : llvm::zip(callee.parameters(), arguments)) {
      if (isPlainInteger(parameter->getType().getNonReferenceType()))
        note({.kind = Use::Call,
              .value = of(argument),
              .other = {bodyOf(unit(), callee)},
              .callee = callee.getNameAsString()},
             argument->getBeginLoc());
    }
  }

  void readLost(Arguments parts) {
    const auto* callee = parts.empty() ? nullptr : llvm::dyn_cast<clang::OverloadExpr>(parts.front());
    if (callee != nullptr && callee->getNumDecls() == 1 && callee->decls_begin()->getAsFunction() != nullptr) {
      pass(*callee->decls_begin()->getAsFunction(), parts.drop_front());
    } else if (parts.size() == 2) {
      store(membersOf(unit(), parts.front()->getType()), of(parts.back()), parts.back()->getBeginLoc());
    }
  }

  // It may be called through a pointer.
  void offer(const clang::FunctionDecl& function) {
    const auto* signature = function.getType()->getAs<clang::FunctionProtoType>();
    if (signature == nullptr || !unit().isUsers(function)) return;
    for (const auto [place, parameter] : llvm::enumerate(function.parameters()))
      store(holderOf(unit(), *parameter), {indirectParameterOf(*signature, place)}, parameter->getLocation());
  }

  void change(const clang::Expr& place, const clang::Expr* operand) {
    if (place.getType()->isPointerType()) return;
    NumberSources computed;
    for (const NumberSources& sources : {of(&place), of(operand)}) {
      for (const NumberSource& source : sources) computed.insert({source.kind, source.name, true});
    }
    store(of(&place), computed, place.getBeginLoc());
  }

  void readCast(const clang::CastExpr& cast) {
    const clang::Expr* operand = cast.getSubExpr();
    if (cast.getCastKind() == clang::CK_IntegralToBoolean)
      use(Use::Comparison, of(operand), {{NumberSource::Kind::Zero}}, cast.getBeginLoc());
    if (!llvm::isa<clang::ExplicitCastExpr>(cast) || operand->getType()->isVoidPointerType()) return;
    const clang::EnumDecl* own = cast.getType()->getAsEnumDecl();
    store(own != nullptr && unit().isUsers(*own) ? holderOf(unit(), *own) : membersOf(unit(), cast.getType()),
          of(operand), cast.getBeginLoc());
  }

  void readList(const clang::InitListExpr& list) {
    const clang::CXXRecordDecl* record = list.getType().isNull() ? nullptr : list.getType()->getAsCXXRecordDecl();
    if (record == nullptr || !unit().isUsers(*record) || list.getNumInits() < record->getNumBases() ||
        list.isTransparent() || isZeroAlone(list))
      return;
    for (const auto [field, value] : llvm::zip(record->fields(), list.inits().drop_front(record->getNumBases())))
      initialize(*field, value);
  }

  void readOperation(const BinaryOperation& operation) {
    const bool isOfStream =
        !operation.left->getType()->isArithmeticType() && !operation.left->getType()->isEnumeralType();
    if (operation.kind == clang::BO_Assign) {
      store(of(operation.left), of(operation.right), operation.location);
      if (const auto* field = llvm::dyn_cast<clang::MemberExpr>(operation.left->IgnoreParens()))
        checkWidth(field->getMemberDecl(), *operation.right);
      if (isHandle(operation.left->getType())) store(of(operation.right), of(operation.left), operation.location);
    } else if (clang::BinaryOperator::isCompoundAssignmentOp(operation.kind)) {
      change(*operation.left, operation.right);
    } else if (clang::BinaryOperator::isComparisonOp(operation.kind) &&
               llvm::any_of(Arguments{operation.left, operation.right}, isScalar)) {
      use(Use::Comparison, of(operation.left), of(operation.right), operation.location);
    } else if (operation.kind == clang::BO_Shl && isOfStream) {
      print(operation.right, operation.location);
    } else if (operation.kind == clang::BO_Shr && isOfStream) {
      store(of(operation.right), kOwn, operation.location);
    }
  }

  // Only the operations have one order in both.
  void readOrder(const clang::Expr& range) {
    const auto* sorted =
        llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(range.getType()->getAsCXXRecordDecl());
    if (sorted == nullptr || !isKeyed(range.getType()) || sorted->getName().starts_with("unordered")) return;
    const NumberSources keys = membersOf(unit(), sorted->getTemplateArgs()[0].getAsType());
    if (keys != kOperations) use(Use::Order, keys, {}, range.getBeginLoc());
  }

  void readCall(const clang::CallExpr& call) {
    lastCallee_ = call.getCallee()->IgnoreParenImpCasts();
    if (callsUsers(call)) {
      pass(*call.getDirectCallee(), argumentsOf(call));
      readUndefined(*call.getDirectCallee(), argumentsOf(call));
    } else {
      describeLibraryCall(unit(), call);
    }
  }

  const clang::Expr* lastCallee_ = nullptr;
};

}  // namespace

void describeNumberFlow(Unit& unit) {
  if (!sharesEnumerations(unit)) return;
  Flows flows(unit);
  for (const clang::Decl* declaration : unit.declarations()) flows.read(*declaration);
  for (const Function& function : unit.functions()) flows.read(*function.declaration);
  forEachPartOfInitializers(unit, [&](const clang::Stmt& part) { flows.read(part); });
}

}  // namespace hipshift
