#include "rules/speed/registers.h"

#include <numeric>

#include "rules/meaning/places.h"

namespace hipshift {
namespace {

const clang::Expr* returnedBy(const Function& function) {
  const auto* body = llvm::dyn_cast<clang::CompoundStmt>(function.declaration->getBody());
  const auto* result =
      body != nullptr && body->size() == 1 ? llvm::dyn_cast<clang::ReturnStmt>(body->body_front()) : nullptr;
  return result != nullptr ? result->getRetValue() : nullptr;
}

class Trail {
 public:
  explicit Trail(Frames& frames) : frames_(frames), context_(frames.unit().context()) {}

  // An object, or the value that is read from one.
  bool toPlace(Code code) {
    if (!goesOn(code)) return false;
    const clang::Expr* place = code.expression->IgnoreParens();
    if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(place)) return toVariable(*name, *code.frame);
    if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(place))
      return keepsBits(*cast) && toPlace(code.with(cast->getSubExpr()));
    if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(place))
      return addIndex(code.with(element->getIdx()), element->getType()) && toTarget(code.with(element->getBase()));
    if (const auto* target = llvm::dyn_cast<clang::UnaryOperator>(place))
      return target->getOpcode() == clang::UO_Deref && toTarget(code.with(target->getSubExpr()));
    if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(place)) {
      const auto* field = llvm::dyn_cast<clang::FieldDecl>(member->getMemberDecl());
      if (field == nullptr || field->isBitField() || field->getType()->isReferenceType() ||
          field->getParent()->isInvalidDecl())
        return false;
      found.offset += static_cast<int64_t>(context_.getFieldOffset(field) / 8);
      return member->isArrow() ? toTarget(code.with(member->getBase())) : toPlace(code.with(member->getBase()));
    }
    if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(place)) {
      return made->getConstructor()->isCopyOrMoveConstructor() && made->getConstructor()->isTrivial() &&
             toPlace(code.with(made->getArg(0)));
    }
    return place->isGLValue() && toPlace(resultOf(code.with(place)));
  }

  Registers found;

 private:
  // A variable may be initialised with itself.
  bool goesOn(Code code) {
    constexpr int kLongest = 200;
    return code && ++steps_ < kLongest;
  }

  // What a pointer points to.
  bool toTarget(Code code) {
    if (!goesOn(code)) return false;
    const clang::Expr* pointer = code.expression->IgnoreParens();
    if (llvm::isa<clang::CXXThisExpr>(pointer)) {
      const Code object{code.frame->object, code.frame->caller};
      return object && isAccessor(*code.frame->function) &&
             (object.expression->getType()->isPointerType() ? toTarget(object) : toPlace(object));
    }
    if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(pointer)) {
      const Code operand = code.with(cast->getSubExpr());
      if (cast->getCastKind() == clang::CK_ArrayToPointerDecay) return toPlace(operand);
      if (cast->getCastKind() == clang::CK_LValueToRValue) return toTargetOfVariable(operand);
      return llvm::is_contained({clang::CK_BitCast, clang::CK_NoOp}, cast->getCastKind()) && toTarget(operand);
    }
    if (const auto* address = llvm::dyn_cast<clang::UnaryOperator>(pointer))
      return address->getOpcode() == clang::UO_AddrOf && toPlace(code.with(address->getSubExpr()));
    if (const auto* sum = llvm::dyn_cast<clang::BinaryOperator>(pointer)) {
      return sum->getOpcode() == clang::BO_Add && sum->getLHS()->getType()->isPointerType() &&
             addIndex(code.with(sum->getRHS()), sum->getType()->getPointeeType()) && toTarget(code.with(sum->getLHS()));
    }
    return toTarget(resultOf(code.with(pointer)));
  }

  bool toTargetOfVariable(Code code) {
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(code.expression->IgnoreParens());
    const auto* variable = name != nullptr ? llvm::dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
    if (!isPrivate(variable) || variable->getType()->isReferenceType()) return false;
    found.names.push_back(name);
    return toTarget(Frames::firstValueOf(*variable, *code.frame));
  }

  bool toVariable(const clang::DeclRefExpr& name, const Frame& frame) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(name.getDecl());
    if (!isPrivate(variable)) return false;
    found.names.push_back(&name);
    const bool isReference = variable->getType()->isReferenceType();
    if (isReference || llvm::isa<clang::ParmVarDecl>(variable)) {
      found.isCopy |= !isReference;
      return toPlace(Frames::firstValueOf(*variable, frame));
    }
    found.variable = variable;
    return true;
  }

  Code resultOf(Code call) {
    const Frame* callee = llvm::isa<clang::CallExpr>(call.expression) ? frames_.enter(call) : nullptr;
    return callee != nullptr && isAccessor(*callee->function) ? Code{returnedBy(*callee->function), callee} : Code{};
  }

  [[nodiscard]] bool keepsBits(const clang::CastExpr& cast) const {
    if (cast.getCastKind() == clang::CK_IntegralCast)
      return context_.getTypeSize(cast.getType()) == context_.getTypeSize(cast.getSubExpr()->getType());
    return llvm::is_contained({clang::CK_LValueToRValue, clang::CK_NoOp, clang::CK_LValueBitCast}, cast.getCastKind());
  }

  bool addIndex(Code index, clang::QualType element) {
    if (element->isIncompleteType() || element->isDependentType()) return false;
    return addBytes(index, context_.getTypeSizeInChars(element).getQuantity());
  }

  bool addBytes(Code index, int64_t factor) {
    const clang::Expr* number = index.expression->IgnoreParenImpCasts();
    if (const auto constant = constantValueOf(*number, context_)) {
      found.offset += constant->getExtValue() * factor;
      return true;
    }
    if (const auto* operation = llvm::dyn_cast<clang::BinaryOperator>(number)) {
      const Code left = index.with(operation->getLHS());
      const Code right = index.with(operation->getRHS());
      if (operation->getOpcode() == clang::BO_Add) return addBytes(left, factor) && addBytes(right, factor);
      for (const auto& [one, other] : {std::pair(left, right), std::pair(right, left)}) {
        const auto constant = constantValueOf(*one.expression, context_);
        if (constant && operation->getOpcode() == clang::BO_Mul)
          return addBytes(other, constant->getExtValue() * factor);
      }
    }
    // An accessor's parameter is its caller's argument.
    const auto* parameter = llvm::dyn_cast_or_null<clang::ParmVarDecl>(namedBy(number));
    if (parameter != nullptr && isAccessor(*index.frame->function)) {
      const Code argument = Frames::firstValueOf(*parameter, *index.frame);
      return argument && addBytes(argument, factor);
    }
    if (number->HasSideEffects(context_)) return false;
    found.variableIndices.push_back(number);
    found.stride = std::gcd(found.stride, factor);
    number->Profile(found.indices, context_, /*Canonical=*/true);
    found.indices.AddPointer(index.frame);
    found.indices.AddInteger(factor);
    // The same text in two declarations may be evaluated at two times.
    for (const clang::DeclRefExpr* name : found.names) found.indices.AddPointer(name->getDecl());
    return true;
  }

  Frames& frames_;
  const clang::ASTContext& context_;
  int steps_ = 0;
};

}  // namespace

bool isAccessor(const Function& function) {
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(function.declaration);
  const clang::Expr* result = returnedBy(function);
  return method != nullptr && !method->isVirtual() && !method->getParent()->isLambda() && result != nullptr &&
         function.all<clang::CXXThisExpr>().size() == 1 && llvm::isa<clang::CXXThisExpr>(rootOf(result).start) &&
         !result->HasSideEffects(function.declaration->getASTContext());
}

std::optional<Registers> registersOf(Frames& frames, Code operand) {
  Trail trail(frames);
  if (!trail.toPlace(operand) || trail.found.offset % 4 != 0 || trail.found.stride % 4 != 0) return std::nullopt;
  return std::move(trail.found);
}

}  // namespace hipshift
