// nvcc keeps the order of accesses that reach the same memory through different types, and Clang does not. No edit can
// say so for a pointer that is passed on, so a unit whose device code casts between such types needs the flags.
#include <clang/AST/TypeOrdering.h>

#include "rules/meaning/device_code.h"
#include "rules/meaning/places.h"
#include "rules/unit_rules.h"
#include "support/flags_file.h"

namespace hipshift {
namespace {

// The pointer casts of one function.
class Casts {
 public:
  explicit Casts(const Unit& unit) : unit_(unit), context_(unit.context()) {}

  Casts(const Unit& unit, const Function& function) : Casts(unit) {
    for (const clang::Stmt* part : partsOf(*function.declaration)) {
      noteHarmless(*part);
      const auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(part);
      if (cast == nullptr || harmless_.contains(cast) || !changesView(*cast)) continue;
      pun_ = cast;
      return;
    }
  }

  // The first that gives memory a second type, or null.
  [[nodiscard]] const clang::Expr* pun() const { return pun_; }
  // The types that it gives to bytes and to `void*`.
  [[nodiscard]] const llvm::DenseSet<clang::QualType>& typesOfBytes() const { return typesOfBytes_; }

  // Whether a caller that is not seen may give it one buffer under two types.
  [[nodiscard]] bool takesTwoTypes(const clang::FunctionDecl& function) const {
    llvm::DenseSet<clang::QualType> types;
    bool writes = false;
    for (const clang::ParmVarDecl* parameter : function.parameters()) {
      const clang::QualType pointee = parameter->getType()->getPointeeType();
      if (viewOf(pointee).isNull()) continue;
      types.insert(viewOf(pointee));
      writes |= !pointee.isConstQualified();
    }
    return writes && types.size() > 1;
  }

  // Whether the host passes on one buffer under two types. A cast on the way from a buffer is enough to tell.
  bool givesTwoTypes(const clang::CallExpr& launch) {
    llvm::DenseSet<clang::QualType> types;
    bool hasPun = false;
    views_.clear();
    for (const clang::Expr* argument : launch.arguments()) {
      const clang::QualType type = argument->getType().isNull() ? clang::QualType() : viewOf(pointeeOf(*argument));
      if (type.isNull()) continue;
      types.insert(type);
      llvm::DenseSet<const clang::Expr*> seen;
      for (const clang::Expr* step = argument; step != nullptr && seen.insert(step).second; step = stepBack(*step)) {
        step = step->IgnoreParenImpCasts();
        const auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(step);
        // What a call returns, such as malloc's bytes, is a buffer of its own.
        if (cast != nullptr && !llvm::isa<clang::CallExpr>(originOf(cast->getSubExprAsWritten())))
          hasPun |= changesView(*cast);
      }
    }
    return hasPun && types.size() > 1;
  }

 private:
  // Clang sees for itself that `*(int*)&x` is x, and gives an atomic access no type.
  void noteHarmless(const clang::Stmt& part) {
    if (const auto* access = llvm::dyn_cast<clang::UnaryOperator>(&part);
        access != nullptr && access->getOpcode() == clang::UO_Deref) {
      const auto* address = llvm::dyn_cast<clang::UnaryOperator>(access->getSubExpr()->IgnoreParenCasts());
      if (address != nullptr && address->getOpcode() == clang::UO_AddrOf && isLocalObject(address->getSubExpr()))
        harmless_.insert(access->getSubExpr()->IgnoreParenImpCasts());
    }
    if (const auto* read = llvm::dyn_cast<clang::ImplicitCastExpr>(&part);
        read != nullptr && read->getCastKind() == clang::CK_LValueToRValue && isLocalObject(read->IgnoreParenCasts()))
      harmless_.insert(read->getSubExpr()->IgnoreParens());
    const llvm::StringRef callee = toolkitCallee(unit_, part);
    if (!callee.starts_with("atomic") && !callee.starts_with("__cvta")) return;
    for (const clang::Expr* argument : llvm::cast<clang::CallExpr>(part).arguments())
      harmless_.insert(argument->IgnoreParenImpCasts());
  }

  static bool isLocalObject(const clang::Expr* expression) {
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(expression));
    return isPrivate(variable) && !variable->getType()->isReferenceType() && !variable->getType()->isArrayType();
  }

  bool changesView(const clang::ExplicitCastExpr& cast) {
    if (!llvm::is_contained({clang::CK_BitCast, clang::CK_LValueBitCast, clang::CK_Dependent}, cast.getCastKind()) ||
        llvm::isa<clang::CXXConstCastExpr>(cast))
      return false;
    const clang::Expr* operand = cast.getSubExprAsWritten();
    const clang::QualType target = viewOf(cast.getTypeAsWritten()->getPointeeType());
    if (target.isNull()) return false;
    const bool isReference = cast.getTypeAsWritten()->isReferenceType();
    // static_cast only follows inheritance, unless it starts from void*.
    if (llvm::isa<clang::CXXStaticCastExpr>(cast) && !operand->getType()->isVoidPointerType()) return false;
    const clang::Expr* origin = isReference ? operand : originOf(operand);
    const clang::QualType source = viewOf(isReference ? origin->getType() : pointeeOf(*origin));
    if (!source.isNull()) return !holdsOnly(source, target) && !holdsOnly(target, source);
    // Bytes that are given two types.
    if (!target->isDependentType()) typesOfBytes_.insert(target);
    const clang::ValueDecl* bytes = namedBy(origin);
    return views_.try_emplace(bytes, target).first->second != target;
  }

  static clang::QualType pointeeOf(const clang::Expr& pointer) {
    return pointer.getType()->isArrayType() ? pointer.getType() : pointer.getType()->getPointeeType();
  }

  // Back through pointers that may alias anything, as in `(int*)((char*)floats + offset)`.
  [[nodiscard]] const clang::Expr* originOf(const clang::Expr* pointer) const {
    llvm::DenseSet<const clang::Expr*> seen;
    while (true) {
      pointer = pointer->IgnoreParenImpCasts();
      const clang::Expr* earlier = viewOf(pointeeOf(*pointer)).isNull() ? stepBack(*pointer) : nullptr;
      if (earlier == nullptr || earlier->getType().isNull() || !seen.insert(earlier).second) return pointer;
      pointer = earlier;
    }
  }

  static const clang::Expr* stepBack(const clang::Expr& pointer) {
    if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(&pointer)) return cast->getSubExpr();
    if (const auto* sum = llvm::dyn_cast<clang::BinaryOperator>(&pointer)) return sum->getLHS();
    if (const auto* address = llvm::dyn_cast<clang::UnaryOperator>(&pointer);
        address != nullptr && address->getOpcode() == clang::UO_AddrOf) {
      const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(address->getSubExpr()->IgnoreParens());
      return element != nullptr ? element->getBase() : address->getSubExpr();
    }
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(&pointer));
    const bool isCopy = variable != nullptr && variable->isLocalVarDecl() && variable->getType()->isPointerType();
    return isCopy ? variable->getInit() : nullptr;
  }

  // The type by which Clang tells accesses apart. Null for those that may alias anything, as CUDA's vectors do here.
  [[nodiscard]] clang::QualType viewOf(clang::QualType type) const {
    if (type.isNull()) return {};
    type = context_.getBaseElementType(type).getCanonicalType().getUnqualifiedType();
    // Its instantiations will tell what a `Pack<N>` holds.
    if (llvm::isa<clang::TemplateSpecializationType>(type)) return {};
    if (type == context_.DependentTy || type->isVoidType() || type->isCharType() || type->isStdByteType() ||
        type->isPointerType() || type->isFunctionType() || isVector(type))
      return {};
    return type->isBuiltinType() && type->isSignedIntegerType() ? context_.getCorrespondingUnsignedType(type) : type;
  }

  [[nodiscard]] bool isVector(clang::QualType type) const {
    const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
    return record != nullptr && !unit_.isUsers(*record) && record->hasDefinition() && record->isAggregate() &&
           !record->field_empty() && record->field_begin()->getName() == "x";
  }

  // As a struct of floats does floats.
  [[nodiscard]] bool holdsOnly(clang::QualType whole, clang::QualType part) const {
    if (whole.isNull() || whole == part) return true;
    const clang::CXXRecordDecl* record = whole->getAsCXXRecordDecl();
    return record != nullptr && unit_.isUsers(*record) && record->hasDefinition() && !record->isInvalidDecl() &&
           record->getNumBases() == 0 && llvm::all_of(record->fields(), [&](const clang::FieldDecl* field) {
             return holdsOnly(viewOf(field->getType()), part);
           });
  }

  const Unit& unit_;
  const clang::ASTContext& context_;
  const clang::Expr* pun_ = nullptr;
  llvm::DenseSet<clang::QualType> typesOfBytes_;
  llvm::DenseSet<const clang::Stmt*> harmless_;
  llvm::DenseMap<const clang::ValueDecl*, clang::QualType> views_;
};

bool launchesWithTwoTypes(const Unit& unit, const Function& caller, const clang::CallExpr& call) {
  if (llvm::isa<clang::CUDAKernelCallExpr>(call)) return Casts(unit).givesTwoTypes(call);
  const clang::FunctionDecl* callee = call.getDirectCallee();
  if (!caller.onHost || callee == nullptr || call.getNumArgs() < 2 || !unit.isUsers(*callee) ||
      !Casts(unit).givesTwoTypes(call))
    return false;
  const Function* definition = unit.definitionOf(callee);
  return definition == nullptr || llvm::any_of(Unit::reachedFrom({definition}), [](const Function* function) {
           return !function->all<clang::CUDAKernelCallExpr>().empty();
         });
}

}  // namespace

void findTypePunning(Unit& unit) {
  std::map<const Function*, Casts> known;
  const auto castsOf = [&](const Function* function) -> const Casts& {
    return known.try_emplace(function, unit, *function).first->second;
  };
  // One function may write bytes as one type, and another read them as a second.
  const auto sharesBytes = [&](const Function* kernel) {
    llvm::DenseSet<clang::QualType> types;
    size_t casters = 0;
    for (const Function* function : Unit::reachedFrom({kernel})) {
      types.insert_range(castsOf(function).typesOfBytes());
      casters += castsOf(function).typesOfBytes().empty() ? 0 : 1;
    }
    return casters > 1 && types.size() > 1;
  };
  for (const Function* function : curableFunctions(unit)) {
    if (const clang::Expr* pun = castsOf(function).pun()) {
      needHeader(unit, pun->getBeginLoc(), kNeedsFlagsHeader);
    } else if (function->isKernel
                   ? sharesBytes(function)
                   : isMeantForOtherUnits(unit, *function) && castsOf(function).takesTwoTypes(*function->declaration)) {
      needHeader(unit, function->declaration->getLocation(), kNeedsFlagsHeader);
    }
  }
  for (const Function& function : unit.functions()) {
    for (const auto* call : function.all<clang::CallExpr>()) {
      if (launchesWithTwoTypes(unit, function, *call)) needHeader(unit, call->getBeginLoc(), kNeedsFlagsHeader);
    }
  }
}

}  // namespace hipshift
