// A shared member that CUDA code prints or computes with gets CUDA's number. A number that is kept, or turned into a
// member, may have come from the port's code or go there, so that is an error. A status may be kept, since all that a
// program can then do without an error is to print it, or to compare it with success or with a number.
#include <fmt/core.h>

#include "rules/meaning/device_code.h"
#include "rules/meaning/ports/shared_members.h"
#include "rules/meaning/value_ranges.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

struct Member {
  const clang::Expr* value = nullptr;
  const NumberedName* enumeration = nullptr;

  explicit operator bool() const { return enumeration != nullptr; }
};

bool isNumber(clang::QualType type) { return !type.isNull() && type->isBuiltinType() && type->isArithmeticType(); }

bool prints(llvm::StringRef function) {
  return function.ends_with("printf") || llvm::is_contained({"to_string", "hipshiftPrintf", "TORCH_CHECK", "TORCH_WARN",
                                                             "TORCH_INTERNAL_ASSERT", "AT_ASSERTM", "AT_ERROR"},
                                                            function);
}

class Numbers {
 public:
  explicit Numbers(Unit& unit) : unit_(unit) {}

  // Outer parts come first, and settle the members that they use.
  void read(const clang::Stmt& part) {
    if (const auto operation = asBinaryOperation(&part)) {
      readOperation(*operation, part);
    } else if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&part)) {
      readCall(*call);
    } else if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&part)) {
      if (!unit_.isUsers(*made->getConstructor()) && made->getConstructor()->getParent()->isInStdNamespace())
        readLibraryCall(made->getType(), {made->getArgs(), made->getNumArgs()});
    } else if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(&part)) {
      readCast(*cast);
    } else if (const auto* choice = llvm::dyn_cast<clang::SwitchStmt>(&part)) {
      for (const auto* label = choice->getSwitchCaseList(); label != nullptr; label = label->getNextSwitchCase()) {
        const auto* numbered = llvm::dyn_cast<clang::CaseStmt>(label);
        if (numbered != nullptr) readLabel(*choice->getCond(), *numbered->getLHS());
      }
      settle(memberIn(choice->getCond()));
    } else if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(&part)) {
      show(memberIn(element->getIdx()), element->getRBracketLoc());
    } else if (const auto* lost = llvm::dyn_cast<clang::RecoveryExpr>(&part)) {
      readLost(*lost, lost->getType());
    }
  }

  // C needs no cast to make a member. The parse is in C++, and keeps the parts of what it refuses.
  void readLost(const clang::RecoveryExpr& lost, clang::QualType wanted) {
    const auto parts = lost.subExpressions();
    if (parts.empty()) return;
    const auto* callee = llvm::dyn_cast<clang::OverloadExpr>(parts.front());
    const clang::FunctionDecl* function =
        callee != nullptr && callee->getNumDecls() == 1 ? callee->decls_begin()->getAsFunction() : nullptr;
    if (function != nullptr) {
      for (const auto [parameter, argument] : llvm::zip(function->parameters(), parts.drop_front()))
        makeMember(parameter->getType(), *argument);
    } else if (parts.size() <= 2) {
      makeMember(parts.size() == 1 ? wanted : parts.front()->getType(), *parts.back());
    }
  }

 private:
  [[nodiscard]] Member memberIn(const clang::Expr* value) const {
    while (value != nullptr) {
      value = value->IgnoreParenImpCasts();
      if (const NumberedName* enumeration = sharedEnumerationOf(unit_, value->getType())) return {value, enumeration};
      const auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(value);
      value = cast != nullptr && isNumber(cast->getType()) ? cast->getSubExpr() : nullptr;
    }
    return {};
  }

  // Also through pointers, arrays and the arguments of a template.
  [[nodiscard]] const NumberedName* heldBy(clang::QualType type) const {
    if (type.isNull()) return nullptr;
    const clang::Type* inner = type.getNonReferenceType()->getPointeeOrArrayElementType();
    const auto* instance = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(inner->getAsCXXRecordDecl());
    return instance != nullptr ? heldBy(instance->getTemplateArgs().asArray())
                               : sharedEnumerationOf(unit_, clang::QualType(inner, 0));
  }

  [[nodiscard]] const NumberedName* heldBy(llvm::ArrayRef<clang::TemplateArgument> arguments) const {
    for (const clang::TemplateArgument& argument : arguments) {
      const NumberedName* held = nullptr;
      if (argument.getKind() == clang::TemplateArgument::Type) held = heldBy(argument.getAsType());
      if (argument.getKind() == clang::TemplateArgument::Pack) held = heldBy(argument.getPackAsArray());
      if (held != nullptr) return held;
    }
    return nullptr;
  }

  [[nodiscard]] bool isSuccess(Member member) const {
    const auto* constant = llvm::dyn_cast_or_null<clang::EnumConstantDecl>(namedBy(member.value));
    return constant != nullptr && isStatus(*member.enumeration) && constant->getName().ends_with_insensitive("success");
  }

  [[nodiscard]] bool isPorts(const clang::Expr& value) const { return unit_.branchAt(value.getExprLoc()).isAmdOnly(); }

  bool settle(Member member) { return member && settled_.insert(member.value).second; }

  void show(Member member, clang::SourceLocation beside) {
    if (!settle(member) || isSuccess(member) || isPorts(*member.value)) return;
    const auto extent = extentAround(unit_, *member.value, beside);
    if (extent && unit_.tree()[extent->file].branchAt(extent->range.begin).isAmdOnly()) return;
    if (!unit_.wrap(extent, fmt::format("HIPSHIFT_CUDA_NUMBER({}, ", member.enumeration->type), ")",
                    "hipshift/numbered/shared.h"))
      refuseSharedNumber(unit_, beside, *member.enumeration, "takes the number of a");
  }

  void keep(Member member, clang::SourceLocation beside) {
    if (member && isStatus(*member.enumeration)) show(member, beside);
    if (settle(member) && !isPorts(*member.value))
      refuseSharedNumber(unit_, member.value->getBeginLoc(), *member.enumeration, "keeps the number of a");
  }

  // In the port's code too, since a status's number may have been kept by CUDA code.
  void refuseMixing(const NumberedName& enumeration, const clang::Expr& number, std::string_view deed) {
    const bool isConstant = numberOf(number, unit_.context()).has_value();
    if (isStatus(enumeration) && numberOf(number, unit_.context()) == 0) return;
    if (!isPorts(number) || (isStatus(enumeration) && !isConstant))
      refuseSharedNumber(unit_, number.getBeginLoc(), enumeration, deed);
  }

  void makeMember(clang::QualType type, const clang::Expr& written) {
    const clang::Expr& value = *written.IgnoreParenImpCasts();
    const NumberedName* enumeration = sharedEnumerationOf(unit_, type);
    if (enumeration == nullptr || !isNumber(value.getType())) return;
    // A cast there and back changes nothing.
    if (memberIn(&value).enumeration == enumeration) {
      settle(memberIn(&value));
    } else {
      refuseMixing(*enumeration, value, "takes a number for a");
    }
  }

  void readCast(const clang::CastExpr& cast) {
    const clang::QualType target = cast.getType();
    const clang::Expr& operand = *cast.getSubExpr();
    const Member member = memberIn(&operand);
    const bool isWritten = llvm::isa<clang::ExplicitCastExpr>(cast);
    const clang::SourceLocation beside = isWritten || !member ? cast.getBeginLoc() : member.value->getExprLoc();
    makeMember(target, operand);
    if (member && target->isBooleanType()) {
      if (isStatus(*member.enumeration)) settle(member);
      show(member, beside);
    } else if (member && sharedEnumerationOf(unit_, target) != member.enumeration &&
               (isNumber(target) || (isWritten && !target->isVoidType() && !target->isDependentType()))) {
      keep(member, beside);
    } else if (isWritten) {
      const clang::QualType from = cast.isGLValue() ? operand.getType() : operand.getType()->getPointeeType();
      readBytes(cast.isGLValue() ? target : target->getPointeeType(), from, cast);
    }
  }

  void readBytes(clang::QualType first, clang::QualType second, const clang::Expr& place) {
    const NumberedName* enumeration = sharedEnumerationOf(unit_, isNumber(first) ? second : first);
    if (enumeration != nullptr && (isNumber(first) || isNumber(second)) && !isPorts(place))
      refuseSharedNumber(unit_, place.getBeginLoc(), *enumeration, "counts on the bytes of a");
  }

  void compare(Member member, const clang::Expr& other, clang::SourceLocation beside) {
    const clang::Expr& plain = *other.IgnoreParenImpCasts();
    if (!member) return;
    if (memberIn(&plain).enumeration != member.enumeration && plain.getType()->isIntegralOrEnumerationType()) {
      const std::optional<double> constant = numberOf(plain, unit_.context());
      if (constant && (*constant != 0 || !isStatus(*member.enumeration))) show(member, beside);
      if (!constant && !isSuccess(member)) refuseMixing(*member.enumeration, plain, "compares a kept number with a");
    }
    settle(member);
  }

  void readLabel(const clang::Expr& condition, const clang::Expr& label) {
    const Member named = memberIn(&label);
    compare(named, condition, label.getExprLoc());
    const Member chosen = memberIn(&condition);
    if (chosen && !named && isNumber(label.IgnoreParenImpCasts()->getType()))
      refuseMixing(*chosen.enumeration, label, "takes a number for a");
  }

  void readOperation(const BinaryOperation& operation, const clang::Stmt& part) {
    if (operation.kind == clang::BO_Assign || operation.kind == clang::BO_Comma) return;
    const auto* call = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&part);
    if (call != nullptr && call->getDirectCallee() != nullptr && unit_.isUsers(*call->getDirectCallee())) return;
    const Member left = memberIn(operation.left);
    const Member right = memberIn(operation.right);
    if (clang::BinaryOperator::isEqualityOp(operation.kind)) {
      compare(left, *operation.right, operation.location);
      compare(right, *operation.left, operation.location);
    } else if (!clang::BinaryOperator::isLogicalOp(operation.kind) &&
               !llvm::cast<clang::Expr>(part).isTypeDependent()) {
      show(left, operation.location);
      show(right, operation.location);
    } else if (operation.kind == clang::BO_Shl && operation.left->containsErrors()) {
      // A stream of an absent library.
      show(right, operation.location);
    }
  }

  void readCall(const clang::CallExpr& call) {
    const llvm::ArrayRef<const clang::Expr*> arguments(call.getArgs(), call.getNumArgs());
    const llvm::StringRef name = toolkitCallee(unit_, call);
    const clang::FunctionDecl* callee = call.getDirectCallee();
    const bool isUsers = callee != nullptr && unit_.isUsers(*callee);
    if (prints(name) || (isUsers && callee->isVariadic())) {
      for (const clang::Expr* argument : arguments.drop_front(isUsers ? callee->getNumParams() : 0))
        show(memberIn(argument), call.getRParenLoc());
    } else if (name == "memcpy" || name == "memmove" || name == "fread" || name == "fwrite") {
      const auto pointee = [&](size_t place) {
        const clang::QualType type = arguments[place]->IgnoreParenCasts()->getType();
        return clang::QualType(type->getPointeeOrArrayElementType(), 0);
      };
      if (arguments.size() > 1) readBytes(pointee(0), pointee(1), call);
    } else if (callee != nullptr && !isUsers) {
      const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(callee);
      if (method != nullptr ? method->getParent()->isInStdNamespace() : callee->isInStdNamespace()) {
        readLibraryCall(method != nullptr ? method->getFunctionObjectParameterType() : call.getType(), arguments);
      } else {
        readToolkitCall(name, arguments);
      }
    }
  }

  // The parse does not know the parameters, and passes a member as it would to printf.
  void readToolkitCall(llvm::StringRef name, llvm::ArrayRef<const clang::Expr*> arguments) {
    const NumberedName* function = numberedName(name);
    for (const auto [place, argument] : llvm::enumerate(arguments)) {
      const clang::Expr& plain = *argument->IgnoreParenImpCasts();
      const bool takesMember = function != nullptr && llvm::is_contained(function->places, place);
      if (takesMember || memberIn(argument).value == &plain) settle(memberIn(argument));
      if (takesMember && !memberIn(argument) && isNumber(plain.getType()) && !isPorts(plain))
        refuseSharedNumber(unit_, plain.getBeginLoc(), *function, "gives a number for a member to");
    }
  }

  // The standard library's code is not read. Members are safe where they go into an object or a result that holds
  // their type, or meet nothing else.
  void readLibraryCall(clang::QualType receiver, llvm::ArrayRef<const clang::Expr*> arguments) {
    const auto held = [&](const clang::Expr* argument) { return heldBy(argument->IgnoreParenImpCasts()->getType()); };
    const bool isSafe = heldBy(receiver) != nullptr || (arguments.size() > 1 && llvm::all_of(arguments, held));
    for (const clang::Expr* argument : arguments) {
      if (held(argument) == nullptr || isPorts(*argument)) continue;
      const auto* passed = llvm::dyn_cast<clang::ImplicitCastExpr>(argument);
      const Member member = memberIn(argument);
      if (isSafe) {
        // Through `...`, a member is promoted.
        if (passed != nullptr && passed->getType() == unit_.context().IntTy) settle(member);
      } else if (member) {
        keep(member, member.value->getExprLoc());
      } else {
        refuseSharedNumber(unit_, argument->getBeginLoc(), *held(argument), "lets a library see the number of a");
      }
    }
  }

  Unit& unit_;
  llvm::DenseSet<const clang::Expr*> settled_;
};

}  // namespace

void showCudasNumbers(Unit& unit) {
  if (!sharesEnumerations(unit)) return;
  Numbers numbers(unit);
  for (const clang::Stmt* part : unit.remembered<findAllParts>()) numbers.read(*part);
  for (const auto* variable : llvm::map_range(unit.declarations(), llvm::DynCastTo<clang::VarDecl>)) {
    const auto* lost = llvm::dyn_cast_or_null<clang::RecoveryExpr>(variable != nullptr ? variable->getInit() : nullptr);
    if (lost != nullptr) numbers.readLost(*lost, variable->getType());
  }
}

}  // namespace hipshift
