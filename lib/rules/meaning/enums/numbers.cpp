// ROCm numbers some enumerations differently. In the output a value of such a type has ROCm's number, and an integer
// has CUDA's, so each step from one to the other is converted. A constant, as in `(cudaDeviceAttr)97` or
// `status == 13`, becomes the member's name.
#include "rules/meaning/enums/flows.h"
#include "rules/meaning/enums/macros_of_c.h"
#include "rules/meaning/enums/unread.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

class Numbers {
 public:
  explicit Numbers(Unit& unit) : unit_(unit), values_(unit), edits_(unit, values_), flows_(unit, values_, edits_) {}

  void convertAll() {
    forEachStatement(unit_, [&](const clang::Stmt& statement, const Function* owner) { visit(statement, owner); });
    for (const clang::Decl* declaration : unit_.declarations()) {
      const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
      if (variable != nullptr && !variable->isLocalVarDecl()) flows_.initialize(*variable);
    }
    for (bool hasLearnt = true; std::exchange(hasLearnt, false);) {
      for (const auto& [callee, index, type] : convertUnreadMembers(unit_, values_, edits_))
        hasLearnt |= bind(*callee, index, *type);
    }
    flows_.finish();
    checkMacrosOfC(unit_, values_, edits_);
  }

 private:
  // Outer statements come first, and settle the operands whose implicit conversions would mislead.
  void visit(const clang::Stmt& statement, const Function* owner) {
    if (substituted_.contains(&statement)) return;
    edits_.noteOperands(statement);
    if (const auto* parameter = llvm::dyn_cast<clang::SubstNonTypeTemplateParmExpr>(&statement)) {
      anyIn(parameter, [&](const clang::Stmt& part) { return !substituted_.insert(&part).second; });
    } else if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(&statement)) {
      edits_.makeNumber(*element->getIdx());
    } else if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(&statement)) {
      visitCast(*cast);
    } else if (const auto* choice = llvm::dyn_cast<clang::SwitchStmt>(&statement)) {
      visitSwitch(*choice, mayMeetOtherTypes(choice->getSwitchLoc(), owner));
    } else if (const auto operation = asBinaryOperation(&statement)) {
      visitOperation(*operation, mayMeetOtherTypes(operation->location, owner));
    } else if (const auto* unary = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&statement)) {
      visitUnaryOperation(*unary);
    } else if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement)) {
      visitCall(*call, *call->getCallee(), {call->getArgs(), call->getNumArgs()});
    } else if (const auto* lost = llvm::dyn_cast<clang::RecoveryExpr>(&statement);
               lost != nullptr && lost->subExpressions().size() > 1 && sidesOf(*lost).empty()) {
      visitCall(*lost, *lost->subExpressions().front(), lost->subExpressions().drop_front());
    } else if (const auto* use = llvm::dyn_cast<clang::DeclRefExpr>(&statement)) {
      visitTemplateArguments(*use);
    } else if (const auto* designated = llvm::dyn_cast<clang::DesignatedInitExpr>(&statement)) {
      for (unsigned index = 1; index < designated->getNumSubExprs(); ++index)
        edits_.makeNumber(*designated->getSubExpr(index));
    } else if (const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(&statement)) {
      visitConstruction(*construction);
    } else if (const auto* list = llvm::dyn_cast<clang::InitListExpr>(&statement)) {
      visitList(*list);
    } else if (const auto* leaving = llvm::dyn_cast<clang::ReturnStmt>(&statement);
               leaving != nullptr && owner != nullptr) {
      flows_.give(leaving->getRetValue(), owner->declaration->getReturnType());
    } else if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement)) {
      for (const auto* variable : llvm::map_range(declarations->decls(), llvm::DynCastTo<clang::VarDecl>)) {
        if (variable != nullptr) flows_.initialize(*variable);
      }
    }
  }

  // In other uses of its macro or template.
  [[nodiscard]] bool mayMeetOtherTypes(clang::SourceLocation token, const Function* owner) const {
    return unit_.sources().getFileLoc(token) != unit_.sources().getSpellingLoc(token) ||
           (owner != nullptr && (owner->isInstantiation || owner->declaration->isTemplated()));
  }

  void visitConstruction(const clang::CXXConstructExpr& construction) {
    if (construction.getNumArgs() == 1 && construction.getParenOrBraceRange().isInvalid())
      flows_.giveIfNumber(construction.getArg(0), construction.getType());
    if (unit_.isUsers(*construction.getConstructor()))
      flows_.giveArguments(*construction.getConstructor(), {construction.getArgs(), construction.getNumArgs()});
  }

  // The walk has the list as it is written, without the conversions of its elements.
  void visitList(const clang::InitListExpr& list) {
    const clang::InitListExpr* meant = list.isSemanticForm() ? &list : list.getSemanticForm();
    edits_.noteOperands(*meant);
    // The walk of an initialiser outside functions has only that form.
    if (const clang::InitListExpr* written = meant->getSyntacticForm()) {
      for (const clang::Expr* element : written->inits()) {
        if (llvm::isa_and_nonnull<clang::DesignatedInitExpr>(element)) visit(*element, nullptr);
      }
    }
    for (const clang::Expr* element : meant->inits()) {
      if (const auto* inner = llvm::dyn_cast_or_null<clang::InitListExpr>(element)) {
        visitList(*inner);
      } else if (element != nullptr && values_.isNumber(element->getType())) {
        edits_.makeNumber(*element);
      } else if (element != nullptr) {
        flows_.giveIfNumber(element, element->getType());
      }
    }
  }

  void visitCast(const clang::CastExpr& cast) {
    const auto* written = llvm::dyn_cast<clang::ExplicitCastExpr>(&cast);
    const clang::Expr& operand = *(written != nullptr ? cast.getSubExprAsWritten() : cast.getSubExpr());
    if (const RenumberedEnum* type =
            written != nullptr ? renumberedEnumOf(unit_, written->getTypeAsWritten()) : nullptr) {
      flows_.castToMember(*written, *type);
    } else if (cast.getType()->isBooleanType()) {
      test(operand);
    } else if (values_.isNumber(cast.getType())) {
      edits_.makeNumber(operand);
    }
  }

  void visitSwitch(const clang::SwitchStmt& choice, bool meetsOtherTypes) {
    const clang::Expr& value = conditionOf(choice);
    const RenumberedEnum* type = values_.of(value);
    const std::vector<const clang::CaseStmt*> labels = labelsOf(choice);
    const auto hasNumber = [&](const clang::CaseStmt* label) { return values_.holdsNumber(*label->getLHS()); };
    if (meetsOtherTypes && type != nullptr && llvm::any_of(labels, hasNumber)) {
      edits_.makeNumber(value);
      for (const clang::CaseStmt* label : labels) edits_.makeNumber(*label->getLHS());
      return;
    }
    edits_.settle(value);
    flows_.give(&value, type);
    if (values_.holdsNumber(value)) return;
    for (const clang::CaseStmt* one : labels) {
      const clang::Expr& constant = *one->getLHS();
      if (!values_.holdsNumber(constant)) {
        edits_.settle(constant);
        flows_.give(&value, values_.of(constant));
      } else if (type != nullptr && !edits_.nameNumber(constant, *type, one->getCaseLoc(), /*meetsOtherTypes=*/false) &&
                 type->needsConversion()) {
        edits_.makeRocmNumber(constant, *type, one->getCaseLoc());
      }
    }
  }

  void visitOperation(const BinaryOperation& operation, bool meetsOtherTypes) {
    using Operator = clang::BinaryOperator;
    const clang::Expr &left = *operation.left, &right = *operation.right;
    if (operation.kind == clang::BO_Assign) {
      if (namedBy(&left) != nullptr) flows_.give(&right, values_.of(left));
      flows_.giveIfNumber(&right, left.getType());
      if (values_.holdsNumber(left) && !left.getType()->isBooleanType()) edits_.makeNumber(right);
    } else if (Operator::isCompoundAssignmentOp(operation.kind)) {
      const RenumberedEnum* type = values_.of(left);
      // Statuses are joined to ask whether any failed.
      if (type == nullptr) edits_.makeNumber(right);
      if (type != nullptr && unit_.isC() && !type->isStatus()) edits_.refuse(*type, operation.location);
    } else if (operation.kind == clang::BO_Shl && !values_.isNumber(left.getType()) && values_.of(left) == nullptr) {
      if (!values_.hasOwnInserter(values_.of(right))) edits_.makeNumber(right);
    } else if (Operator::isComparisonOp(operation.kind)) {
      compare(left, right, operation, meetsOtherTypes);
      compare(right, left, operation, meetsOtherTypes);
    } else if (Operator::isAdditiveOp(operation.kind) || Operator::isMultiplicativeOp(operation.kind) ||
               Operator::isShiftOp(operation.kind) || Operator::isBitwiseOp(operation.kind)) {
      edits_.makeNumber(left);
      edits_.makeNumber(right);
    }
  }

  void visitUnaryOperation(const clang::CXXOperatorCallExpr& operation) {
    const clang::Expr& operand = *operation.getArg(0);
    const clang::OverloadedOperatorKind kind = operation.getOperator();
    if (kind == clang::OO_Exclaim) test(operand);
    if (kind == clang::OO_Minus || kind == clang::OO_Tilde) edits_.makeNumber(operand);
    if (const clang::FunctionDecl* callee = operation.getDirectCallee(); kind == clang::OO_Call && callee != nullptr)
      flows_.giveArguments(*callee, llvm::ArrayRef(operation.getArgs(), operation.getNumArgs()).drop_front());
    const bool steps = unit_.isC() && (kind == clang::OO_PlusPlus || kind == clang::OO_MinusMinus);
    if (const RenumberedEnum* type = steps ? values_.of(operand) : nullptr; type != nullptr && type->needsConversion())
      edits_.step(operation, operand, kind == clang::OO_PlusPlus, *type);
  }

  void compare(const clang::Expr& value, const clang::Expr& other, const BinaryOperation& operation,
               bool meetsOtherTypes) {
    const RenumberedEnum* type = values_.of(value);
    if (type == nullptr) return;
    const bool isEquality = clang::BinaryOperator::isEqualityOp(operation.kind);
    const bool isWithNumber = values_.holdsNumber(other);
    const bool staysMember = isWithNumber ? isEquality && !value.isTypeDependent() &&
                                                edits_.nameNumber(other, *type, operation.location, meetsOtherTypes)
                                          : isEquality || values_.of(other) == nullptr;
    if (!staysMember) {
      edits_.makeNumber(value);
      // Another use of the macro may compare two members.
      if (isWithNumber && !unit_.isC() && unit_.sources().isMacroBodyExpansion(operation.location))
        edits_.makeNumberIfMember(other, *type);
      return;
    }
    edits_.settle(value);
    flows_.give(&value, type);
    if (!isWithNumber) flows_.give(&other, type);
  }

  // A call with an argument that Clang could not read has the same parts as any other.
  void visitCall(const clang::Expr& call, const clang::Expr& callee, llvm::ArrayRef<const clang::Expr*> arguments) {
    const auto* whole = llvm::dyn_cast<clang::CallExpr>(&call);
    const auto* function =
        whole != nullptr ? whole->getDirectCallee() : llvm::dyn_cast_or_null<clang::FunctionDecl>(namedBy(&callee));
    const auto* lookup = llvm::dyn_cast<clang::OverloadExpr>(callee.IgnoreParenImpCasts());
    if (lookup != nullptr && lookup->getNumDecls() == 1)
      function = llvm::dyn_cast<clang::FunctionDecl>(*lookup->decls_begin());
    const std::string name = function != nullptr ? function->getNameAsString()
                             : lookup != nullptr ? lookup->getName().getAsString()
                                                 : "";
    const bool isUsers = function != nullptr && unit_.isUsers(*function);
    if (whole != nullptr ? values_.isToolkits(*whole) : !isUsers && unit_.mappings().libraryByPrefix(name) != nullptr)
      return flows_.giveToToolkit(name, arguments);
    if (isUsers) flows_.giveArguments(*function, arguments);
    for (const auto [index, argument] : llvm::enumerate(arguments)) {
      const RenumberedEnum* type = values_.of(*argument);
      if (type == nullptr) continue;
      if (function == nullptr || index >= function->getNumParams()) {
        if (isUsers || takesArgumentsAsNumbers(name, index) || addsToNumbers(call)) edits_.makeNumber(*argument);
        if (function != nullptr) edits_.settle(*argument);
      }
      if (whole != nullptr) followIntoCallee(*whole, index, *type);
    }
  }

  // As `numbers.emplace_back(member)` does.
  [[nodiscard]] bool addsToNumbers(const clang::Expr& call) const {
    const auto* method = llvm::dyn_cast<clang::CXXMemberCallExpr>(&call);
    const auto* container = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(
        method != nullptr ? method->getRecordDecl() : nullptr);
    return container != nullptr &&
           llvm::all_of(container->getTemplateArgs().asArray(), [&](const clang::TemplateArgument& argument) {
             return argument.getKind() != clang::TemplateArgument::Type || values_.isNumber(argument.getAsType());
           });
  }

  // Those of a function stay as they are written, with no conversion.
  void visitTemplateArguments(const clang::DeclRefExpr& use) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(use.getDecl());
    const clang::FunctionTemplateDecl* generic = function != nullptr ? function->getPrimaryTemplate() : nullptr;
    if (generic == nullptr) return;
    for (const auto [parameter, argument] : llvm::zip(*generic->getTemplateParameters(), use.template_arguments())) {
      const auto* value = llvm::dyn_cast<clang::NonTypeTemplateParmDecl>(parameter);
      if (value != nullptr && values_.isNumber(value->getType()) &&
          argument.getArgument().getKind() == clang::TemplateArgument::Expression)
        edits_.makeNumber(*argument.getSourceExpression());
    }
  }

  void followIntoCallee(const clang::CallExpr& call, size_t index, const RenumberedEnum& type) {
    std::vector<const Function*> targets = unit_.targetsOf(call);
    if (const clang::FunctionDecl* callee = call.getDirectCallee())
      targets.push_back(unit_.definitionOf(callee->getTemplateInstantiationPattern()));
    for (const Function* target : targets) {
      if (target == nullptr || index >= target->declaration->getNumParams()) continue;
      const clang::ParmVarDecl& parameter = *target->declaration->getParamDecl(index);
      if (!parameter.getType()->isDependentType()) {
        flows_.give(call.getArg(index), parameter.getType());
      } else {
        bind(*target, index, type);
      }
    }
  }

  // False if the template's parameter is known to be a member already.
  bool bind(const Function& function, size_t index, const RenumberedEnum& type) {
    if (!values_.bind(*function.declaration->getParamDecl(index), type)) return false;
    for (const clang::Stmt* statement : function.statements) visit(*statement, &function);
    return true;
  }

  void test(const clang::Expr& condition) {
    const RenumberedEnum* type = values_.of(condition);
    if (type != nullptr && type->kept.contains(0)) edits_.settle(condition);
    edits_.makeNumber(condition);
  }

  Unit& unit_;
  EnumValues values_;
  EnumEdits edits_;
  EnumFlows flows_;
  llvm::DenseSet<const clang::Stmt*> substituted_;  // for a template's parameter, and so not written
};

}  // namespace

void convertEnumNumbers(Unit& unit) { Numbers(unit).convertAll(); }

}  // namespace hipshift
