// ROCm numbers some enumerations differently. In the output a value of such a type has ROCm's number, and an integer
// has CUDA's, so each step from one to the other is converted. A constant, as in `(cudaDeviceAttr)97` or
// `status == 13`, becomes the member's name.
#include <fmt/core.h>

#include "ast/toolkit_names.h"
#include "rules/meaning/enum_members.h"
#include "rules/meaning/enum_values.h"
#include "rules/meaning/host_statements.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

constexpr auto kHeader = "hipshift/runtime/numbers.h";

// With its parentheses, which may stand in another macro than what they hold.
const clang::Expr* asWritten(const clang::Expr* value) {
  value = value->IgnoreImplicit();
  const auto* conversion = llvm::dyn_cast<clang::CXXMemberCallExpr>(value);
  if (conversion != nullptr && llvm::isa_and_nonnull<clang::CXXConversionDecl>(conversion->getMethodDecl()))
    return asWritten(conversion->getImplicitObjectArgument());
  const auto* copy = llvm::dyn_cast<clang::CXXConstructExpr>(value);
  return copy != nullptr && copy->getNumArgs() == 1 && copy->getParenOrBraceRange().isInvalid()
             ? asWritten(copy->getArg(0))
             : value;
}

const clang::ValueDecl* variableOrField(const clang::Expr& place) {
  const auto* member = llvm::dyn_cast<clang::MemberExpr>(place.IgnoreParenImpCasts());
  return member != nullptr ? member->getMemberDecl() : namedBy(&place);
}

class Numbers {
 public:
  explicit Numbers(Unit& unit) : unit_(unit), values_(unit) {}

  // The toolkit writes some members through a void pointer, so those integers hold ROCm's numbers.
  void findLentIntegers(const clang::Stmt& statement) {
    // A call with an argument that Clang could not read has the same parts.
    if (!llvm::isa<clang::CallExpr, clang::RecoveryExpr>(statement) || statement.children().empty()) return;
    const clang::ValueDecl* callee = namedBy(*statement.child_begin());
    const auto* undeclared = llvm::dyn_cast<clang::UnresolvedLookupExpr>(*statement.child_begin());
    const clang::DeclarationName name = callee != nullptr && !unit_.isUsers(*callee) ? callee->getDeclName()
                                        : undeclared != nullptr                      ? undeclared->getName()
                                                                                     : clang::DeclarationName();
    if (name.getAsIdentifierInfo() == nullptr || !name.getAsIdentifierInfo()->getName().contains("GetAttribute"))
      return;
    for (const clang::Stmt* argument : llvm::drop_begin(statement.children())) {
      const auto* address = llvm::dyn_cast<clang::UnaryOperator>(llvm::cast<clang::Expr>(argument)->IgnoreParenCasts());
      if (address != nullptr && address->getOpcode() == clang::UO_AddrOf)
        lent_.insert(variableOrField(*address->getSubExpr()));
    }
    lent_.erase(nullptr);
  }

  // Outer statements come first, and settle the operands whose implicit conversions would mislead.
  void visit(const clang::Stmt& statement) {
    for (const clang::Stmt* child : statement.children()) {
      if (const auto* operand = llvm::dyn_cast_or_null<clang::Expr>(child))
        parents_.try_emplace(asWritten(operand), &statement);
    }
    if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(&statement)) {
      visitCast(*cast);
    } else if (const auto* choice = llvm::dyn_cast<clang::SwitchStmt>(&statement)) {
      visitSwitch(*choice);
    } else if (const auto operation = asBinaryOperation(&statement)) {
      visitOperation(*operation);
    } else if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement)) {
      visitCall(*call);
    } else if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement)) {
      for (const auto* variable : llvm::map_range(declarations->decls(), llvm::DynCastTo<clang::VarDecl>)) {
        if (variable != nullptr && variable->hasInit() && lent_.contains(variable)) settle(*variable->getInit());
      }
    }
  }

 private:
  [[nodiscard]] bool isToolkits(const clang::CallExpr& call) const {
    if (call.getDirectCallee() == nullptr && pointsToToolkits(*call.getCallee())) return true;
    return llvm::any_of(cudaSpellingsOf(toolkitCallee(unit_, call)),
                        [&](const std::string& name) { return unit_.mappings().libraryByPrefix(name) != nullptr; });
  }

  // A pointer whose type comes from the prelude's function, which has no true parameters.
  [[nodiscard]] static bool pointsToToolkits(const clang::Expr& callee) {
    const clang::QualType type = callee.getType()->getPointeeType();
    const auto* function = type.isNull() ? nullptr : type->getAs<clang::FunctionProtoType>();
    return function != nullptr && function->isVariadic() && function->getNumParams() == 0;
  }

  [[nodiscard]] bool isNumber(clang::QualType type) const {
    const clang::EnumDecl* tag = type->getAsEnumDecl();
    return !type->isDependentType() && (tag != nullptr ? unit_.isUsers(*tag) : type->isArithmeticType());
  }

  [[nodiscard]] bool holdsCudasNumber(const clang::Expr& value) const {
    return isNumber(value.IgnoreUnlessSpelledInSource()->getType()) && !lent_.contains(variableOrField(value));
  }

  void settle(const clang::Expr& value) {
    anyIn(&value, [&](const clang::Stmt& part) {
      if (const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(&part))
        settled_.insert_range(std::array{asWritten(choice->getTrueExpr()), asWritten(choice->getFalseExpr())});
      return false;
    });
    settled_.insert(asWritten(&value));
  }

  void visitCast(const clang::CastExpr& cast) {
    const auto* written = llvm::dyn_cast<clang::ExplicitCastExpr>(&cast);
    const clang::Expr& operand = *(written != nullptr ? cast.getSubExprAsWritten() : cast.getSubExpr());
    if (const RenumberedEnum* type =
            written != nullptr ? renumberedEnumOf(unit_, written->getTypeAsWritten()) : nullptr) {
      makeMember(*written, *type);
    } else if (cast.getType()->isBooleanType()) {
      test(operand);
    } else if (isNumber(cast.getType())) {
      makeNumber(operand);
    }
  }

  void visitSwitch(const clang::SwitchStmt& choice) {
    // Clang cannot switch on a type of which it knows nothing.
    const auto* lost = llvm::dyn_cast<clang::RecoveryExpr>(choice.getCond()->IgnoreImplicit());
    const clang::Expr& value =
        lost != nullptr && lost->subExpressions().size() == 1 ? *lost->subExpressions().front() : *choice.getCond();
    settle(value);
    for (const auto* label = choice.getSwitchCaseList(); label != nullptr; label = label->getNextSwitchCase()) {
      const auto* one = llvm::dyn_cast<clang::CaseStmt>(label);
      if (one == nullptr) continue;
      if (!holdsCudasNumber(value)) settle(*one->getLHS());
      const RenumberedEnum* type = values_.of(value);
      if (type == nullptr || !holdsCudasNumber(*one->getLHS())) continue;
      if (!nameNumber(*one->getLHS(), *type, one->getCaseLoc()))
        convertToMember(*one->getLHS(), *type, one->getCaseLoc());
    }
  }

  void visitOperation(const BinaryOperation& operation) {
    using Operator = clang::BinaryOperator;
    const clang::Expr &left = *operation.left, &right = *operation.right;
    if (operation.kind == clang::BO_Assign) {
      if (lent_.contains(variableOrField(left))) settle(right);
    } else if (operation.kind == clang::BO_Shl && !isNumber(left.getType()) && values_.of(left) == nullptr) {
      if (!hasOwnInserter(values_.of(right))) makeNumber(right);
    } else if (Operator::isComparisonOp(operation.kind)) {
      compare(left, right, operation);
      compare(right, left, operation);
    } else if (Operator::isAdditiveOp(operation.kind) || Operator::isMultiplicativeOp(operation.kind) ||
               Operator::isShiftOp(operation.kind) || Operator::isBitwiseOp(operation.kind)) {
      makeNumber(left);
      makeNumber(right);
    }
  }

  void compare(const clang::Expr& value, const clang::Expr& other, const BinaryOperation& operation) {
    const RenumberedEnum* type = values_.of(value);
    if (type == nullptr) return;
    const bool isEquality = clang::BinaryOperator::isEqualityOp(operation.kind);
    const bool staysMember = holdsCudasNumber(other) ? isEquality && nameNumber(other, *type, operation.location)
                                                     : isEquality || values_.of(other) == nullptr;
    if (staysMember) settle(value);
    makeNumber(value);
  }

  void visitCall(const clang::CallExpr& call) {
    if (const auto* operation = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&call)) {
      if (operation->getOperator() == clang::OO_Exclaim) test(*call.getArg(0));
      return;
    }
    if (isToolkits(call)) {
      for (const clang::Expr* argument : call.arguments()) settle(*argument);
      return;
    }
    const clang::FunctionDecl* callee = call.getDirectCallee();
    for (const auto [index, argument] : llvm::enumerate(call.arguments())) {
      const RenumberedEnum* type = values_.of(*argument);
      if (type == nullptr) continue;
      if (callee != nullptr && index >= callee->getNumParams()) {
        if (unit_.isUsers(*callee) || takesArgumentsAsNumbers(call, index)) makeNumber(*argument);
      } else {
        followIntoCallee(call, index, *type);
      }
    }
  }

  // The prelude declares many functions and macros with `...` in place of their parameters.
  static bool takesArgumentsAsNumbers(const clang::CallExpr& call, size_t index) {
    const llvm::StringRef name = calleeName(call);
    return name.ends_with("printf") || name == "to_string" || name == "exit" || (name == "TORCH_CHECK" && index > 0);
  }

  void followIntoCallee(const clang::CallExpr& call, size_t index, const RenumberedEnum& type) {
    std::vector<const Function*> targets = unit_.targetsOf(call);
    if (const clang::FunctionDecl* callee = call.getDirectCallee())
      targets.push_back(unit_.definitionOf(callee->getTemplateInstantiationPattern()));
    for (const Function* target : targets) {
      if (target == nullptr || index >= target->declaration->getNumParams()) continue;
      const clang::ParmVarDecl& parameter = *target->declaration->getParamDecl(index);
      if (lent_.contains(&parameter)) settle(*call.getArg(index));
      if (!parameter.getType()->isDependentType() || !values_.bind(parameter, type)) continue;
      for (const clang::Stmt* statement : target->statements) visit(*statement);
    }
  }

  [[nodiscard]] bool hasOwnInserter(const RenumberedEnum* type) const {
    const auto name = unit_.context().DeclarationNames.getCXXOperatorName(clang::OO_LessLess);
    const auto insertsType = [&](const clang::Decl* declaration) {
      const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
      return function != nullptr && function->getDeclName() == name && !function->param_empty() &&
             renumberedEnumOf(unit_, function->parameters().back()->getType()) == type;
    };
    return type != nullptr &&
           (llvm::any_of(unit_.declarations(), insertsType) || llvm::any_of(unit_.earlier().named(name), insertsType));
  }

  void test(const clang::Expr& condition) {
    const RenumberedEnum* type = values_.of(condition);
    if (type != nullptr && type->kept.contains(0)) settle(condition);
    makeNumber(condition);
  }

  void makeNumber(const clang::Expr& value) {
    const RenumberedEnum* type = values_.of(value);
    const clang::Expr* written = asWritten(&value);
    if (type == nullptr || !type->needsConversion() || !settled_.insert(written).second) return;
    const clang::Stmt* parent = parents_.lookup(written);
    const auto* expression = llvm::dyn_cast_or_null<clang::Expr>(parent);
    const clang::SourceLocation beside = parent == nullptr ? written->getBeginLoc()
                                         : llvm::isa<clang::CallExpr>(parent) && !asBinaryOperation(parent)
                                             ? parent->getEndLoc()
                                         : expression != nullptr ? expression->getExprLoc()
                                                                 : parent->getBeginLoc();
    convert(*written, "HIPSHIFT_CUDA_NUMBER(", *type, beside);
  }

  void makeMember(const clang::ExplicitCastExpr& cast, const RenumberedEnum& type) {
    const clang::Expr& written = *asWritten(cast.getSubExprAsWritten());
    const clang::Expr& operand = *written.IgnoreUnlessSpelledInSource();
    const auto* converted = llvm::dyn_cast<clang::CallExpr>(&operand);
    if (converted != nullptr && calleeName(*converted) == "__rocmNumber") return;
    const bool isLost = llvm::isa<clang::RecoveryExpr>(operand);
    if (!isLost && !holdsCudasNumber(operand) && !operand.isTypeDependent() && !holdsMember(&operand)) return;
    if (values_.of(operand) != nullptr || lent_.contains(variableOrField(operand))) return settle(written);
    if (nameNumber(operand, type, cast.getBeginLoc())) return;
    if (type.isMostlyMoved() && !type.isStatus() && !convertsAnyNumber(type) && !operand.isValueDependent() &&
        !holdsMember(&operand)) {
      refuse(type, cast.getBeginLoc());
    } else if (type.needsConversion()) {
      convertToMember(written, type, cast.getBeginLoc());
    }
  }

  // Not if ROCm lacks some members, and not in C, where the conversion does nothing.
  [[nodiscard]] bool convertsAnyNumber(const RenumberedEnum& type) const {
    const auto isC = [&](FileId root) { return unit_.tree()[root].path.ends_with(".c"); };
    const auto isInEveryRocm = [&](const std::string& member) {
      const Entry* entry = unit_.mappings().find(member, {});
      return entry != nullptr && entry->hip && entry->since == Version{} &&
             unit_.mappings().entriesFor(member).size() == 1;
    };
    return llvm::none_of(unit_.roots(), isC) && llvm::all_of(llvm::make_second_range(type.moved), isInEveryRocm);
  }

  void convertToMember(const clang::Expr& number, const RenumberedEnum& type, clang::SourceLocation beside) {
    const Entry* entry = unit_.mappings().find(type.name, {});
    if (entry != nullptr && entry->hip)
      convert(*asWritten(&number), fmt::format("HIPSHIFT_ROCM_NUMBER({}, ", *entry->hip), type, beside);
  }

  void convert(const clang::Expr& value, const std::string& opening, const RenumberedEnum& type,
               clang::SourceLocation beside) {
    auto extent = unit_.extentOf(value.getSourceRange(), beside);
    if (!extent) extent = unit_.extentOf(value.getSourceRange(), value.getBeginLoc());
    if (!unit_.wrap(extent, opening, ")", kHeader)) refuse(type, beside);
  }

  void refuse(const RenumberedEnum& type, clang::SourceLocation place) {
    unit_.report(place,
                 {"behaviour-differs", Severity::Error,
                  fmt::format("ROCm numbers the members of {} differently, so a number would stand for another member "
                              "here",
                              type.name),
                  "keep the value in that type throughout, or choose among the members by name", type.name});
  }

  // False if the operand is no constant, or is made of members, whose numbers the parse does not know.
  bool nameNumber(const clang::Expr& written, const RenumberedEnum& type, clang::SourceLocation beside) {
    const clang::Expr& operand = *written.IgnoreUnlessSpelledInSource();
    const auto value = holdsMember(&operand) ? std::nullopt : constantValueOf(operand, unit_.context());
    const auto number = value ? value->tryExtValue() : std::nullopt;
    if (!number) return false;
    const auto member = movedMember(type, *number, unit_.mappings());
    if (!member) return true;
    const Entry* entry = member->entry;
    if (entry == nullptr ||
        !unit_.replace(unit_.extentOf(operand.getSourceRange(), beside), entry->hip.value_or(""), entry->include))
      unit_.report(beside, member->refusal);
    return true;
  }

  // Whether the value comes from the toolkit's own names.
  bool holdsMember(const clang::Expr* value, int depth = 0) const {
    constexpr int kDeepest = 4;
    return depth < kDeepest && anyIn(
                                   value,
                                   [&](const clang::Stmt& part) {
                                     if (llvm::isa<clang::RecoveryExpr>(part)) return true;
                                     const clang::ValueDecl* named = namedBy(&part);
                                     if (named == nullptr) return false;
                                     if (!unit_.isUsers(*named)) return llvm::isa<clang::EnumConstantDecl>(named);
                                     if (renumberedEnumOf(unit_, named->getType()) != nullptr) return true;
                                     if (const auto* parameter = llvm::dyn_cast<clang::ParmVarDecl>(named))
                                       return isGivenMember(*parameter, depth + 1);
                                     if (const auto* own = llvm::dyn_cast<clang::EnumConstantDecl>(named))
                                       return holdsMember(own->getInitExpr(), depth + 1);
                                     const auto* variable = llvm::dyn_cast<clang::VarDecl>(named);
                                     return variable != nullptr &&
                                            holdsMember(variable->getAnyInitializer(), depth + 1);
                                   });
  }

  [[nodiscard]] bool isGivenMember(const clang::ParmVarDecl& parameter, int depth) const {
    const auto* owner = llvm::dyn_cast<clang::FunctionDecl>(parameter.getDeclContext());
    const unsigned index = parameter.getFunctionScopeIndex();
    bool isCalled = false;
    for (const Function& function : unit_.functions()) {
      for (const auto* call : function.all<clang::CallExpr>()) {
        if (!clang::declaresSameEntity(call->getDirectCallee(), owner) || index >= call->getNumArgs()) continue;
        if (!holdsMember(call->getArg(index), depth)) return false;
        isCalled = true;
      }
    }
    return isCalled;
  }

  Unit& unit_;
  EnumValues values_;
  llvm::DenseSet<const clang::ValueDecl*> lent_;
  llvm::DenseSet<const clang::Expr*> settled_;  // converted already, or to be left as it is
  llvm::DenseMap<const clang::Expr*, const clang::Stmt*> parents_;
};

}  // namespace

void convertEnumNumbers(Unit& unit) {
  Numbers numbers(unit);
  forEachHostStatement(unit, [&](const clang::Stmt& statement) { numbers.findLentIntegers(statement); });
  forEachHostStatement(unit, [&](const clang::Stmt& statement) { numbers.visit(statement); });
}

}  // namespace hipshift
