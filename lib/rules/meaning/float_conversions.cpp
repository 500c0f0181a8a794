// An NVIDIA GPU converts a float to an integer by clamping it to 32 or 64 bits, and then drops the bits that a narrower
// type has no room for. An AMD GPU does the same only from a float to 32 bits, and Clang takes a constant that is out
// of range for undefined. Every other conversion gets a wrapper, unless its value is plainly in range.
//
// A wrapper names the target as the source does, so that it is right in each use of a template or a macro.
#include <fmt/core.h>

#include <cmath>

#include "rules/meaning/constant_flow.h"
#include "rules/meaning/device_code.h"
#include "rules/meaning/value_ranges.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

constexpr const char* kSaturateHeader = "hipshift/math/saturate.h";

// The conversion from a float to an integer that gives the expression its value, or null.
const clang::CastExpr* impliedConversion(const clang::Stmt* expression) {
  while (llvm::isa_and_present<clang::ImplicitCastExpr, clang::FullExpr, clang::MaterializeTemporaryExpr>(expression)) {
    const auto* cast = llvm::dyn_cast<clang::CastExpr>(expression);
    if (cast != nullptr && cast->getCastKind() == clang::CK_FloatingToIntegral) return cast;
    expression = *expression->child_begin();
  }
  return nullptr;
}

class Conversions {
 public:
  explicit Conversions(Unit& unit) : unit_(unit), ranges_(unit) {}

  void saturateIn(const Function& function) {
    function_ = &function;
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(function.declaration)) {
      for (const clang::CXXCtorInitializer* initializer : constructor->inits()) {
        if (initializer->isWritten() && initializer->isAnyMemberInitializer())
          initialize(initializer->getInit(), initializer->getMemberLocation(), initializer->getRParenLoc(), "this->");
      }
    }
    for (const clang::Stmt* part : partsOf(*function.declaration)) visit(*part);
  }

 private:
  void visit(const clang::Stmt& part) {
    if (const auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(&part)) {
      const clang::CastExpr* conversion =
          cast->getCastKind() == clang::CK_FloatingToIntegral ? cast : impliedConversion(cast->getSubExpr());
      const auto* functional = llvm::dyn_cast<clang::CXXFunctionalCastExpr>(cast);
      const clang::SourceLocation beside = functional != nullptr ? functional->getLParenLoc() : cast->getBeginLoc();
      if (differs(conversion)) wrap(*conversion, beside, typeText(cast->getTypeInfoAsWritten()->getTypeLoc(), beside));
    } else if (const auto* operation = llvm::dyn_cast<clang::BinaryOperator>(&part)) {
      if (operation->isAssignmentOp() && wrappedIn(operation->getLHS()) == nullptr) assign(*operation);
    } else if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&part)) {
      for (const auto* variable : llvm::map_range(declarations->decls(), llvm::DynCastTo<clang::VarDecl>)) {
        if (variable != nullptr) initialize(variable->getInit(), variable->getLocation(), declarations->getEndLoc());
      }
    } else if (const auto* result = llvm::dyn_cast<clang::ReturnStmt>(&part)) {
      const clang::CastExpr* conversion = impliedConversion(result->getRetValue());
      if (differs(conversion)) wrap(*conversion, result->getReturnLoc(), resultText(*conversion, *result));
    } else if (llvm::isa<clang::CallExpr, clang::CXXConstructExpr, clang::InitListExpr>(part)) {
      for (const clang::Stmt* argument : part.children()) {
        const clang::CastExpr* conversion = impliedConversion(argument);
        if (!differs(conversion)) continue;
        const bool isFixed = !isGeneric(part.getEndLoc()) || hasFixedTypes(llvm::cast<clang::Expr>(part));
        wrap(*conversion, part.getEndLoc(), isFixed ? nameOf(conversion->getType()) : "");
      }
    }
  }

  void initialize(const clang::Expr* value, clang::SourceLocation name, clang::SourceLocation beside,
                  std::string_view owner = {}) {
    const clang::CastExpr* conversion = impliedConversion(value);
    if (!differs(conversion)) return;
    const auto text = unit_.extentOf(name, beside);
    wrap(*conversion, beside, text ? fmt::format("decltype({}{})", owner, unit_.textOf(*text)) : "");
  }

  void assign(const clang::BinaryOperator& assignment) {
    const clang::Expr& place = *assignment.getLHS();
    const clang::CastExpr* conversion = impliedConversion(assignment.getRHS());
    const clang::SourceLocation beside = assignment.getOperatorLoc();
    if (const auto* compound = llvm::dyn_cast<clang::CompoundAssignOperator>(&assignment)) {
      const clang::QualType real = compound->getComputationResultType();
      if (real.isNull() || !real->isRealFloatingType() || !isConvertedTo(place.getType())) return;
      if (isNative(real, place.getType())) return;
    } else if (!differs(conversion)) {
      return;
    }
    if (!place.refersToBitField() &&
        unit_.wrap(unit_.extentOf(place.getSourceRange(), beside), "hipshift::saturating(", ")", kSaturateHeader))
      return;
    if (conversion == nullptr) return refuse(beside);
    wrap(*conversion, beside, isGeneric(beside) ? "" : nameOf(conversion->getType()));
  }

  [[nodiscard]] bool isConvertedTo(clang::QualType type) const {
    return !type->isDependentType() && type->isIntegerType() && !type->isBooleanType() && !type->isEnumeralType() &&
           unit_.context().getIntWidth(type) <= 64;
  }

  // AMD's instruction gives NVIDIA's result.
  [[nodiscard]] bool isNative(clang::QualType real, clang::QualType integer) const {
    return unit_.context().getTypeSize(real) == 32 && unit_.context().getIntWidth(integer) == 32;
  }

  bool differs(const clang::CastExpr* conversion) {
    if (conversion == nullptr || !isConvertedTo(conversion->getType())) return false;
    const clang::Expr& value = *conversion->getSubExpr();
    const ValueRange known = ranges_.of(value);
    const ValueRange target = rangeOfType(conversion->getType(), unit_.context());
    // A double cannot hold the largest 64-bit integer, only the one after it.
    const ValueRange safe{target.low, std::min(target.high, std::nextafter(target.high + 1, 0.0))};
    if (ValueRange{std::trunc(known.low), std::trunc(known.high)}.isWithin(safe)) return false;
    if (!isNative(value.getType(), conversion->getType())) return true;
    if (!constants_) constants_.emplace(unit_);
    return constants_->bringsOneOutside(value, safe);
  }

  // Whether other uses of the same text may have other types.
  [[nodiscard]] bool isGeneric(clang::SourceLocation token) const {
    return function_->isInstantiation || function_->declaration->isTemplated() ||
           unit_.sources().getSpellingLoc(token) != unit_.sources().getFileLoc(token);
  }

  // As for `make_uchar2(x, y)` and `uchar2{x, y}`, but not for `Pixel<T>{x}` or an overloaded function.
  [[nodiscard]] static bool hasFixedTypes(const clang::Expr& receiver) {
    if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&receiver)) {
      const clang::FunctionDecl* callee = call->getDirectCallee();
      return callee != nullptr && !callee->isTemplateInstantiation() && !callee->isCXXClassMember() &&
             callee->getDeclContext()->getRedeclContext()->lookup(callee->getDeclName()).isSingleResult();
    }
    const auto* record = llvm::dyn_cast<clang::RecordType>(receiver.getType());
    return record != nullptr && llvm::isa<clang::InitListExpr>(receiver) &&
           !llvm::isa<clang::ClassTemplateSpecializationDecl>(record->getDecl()) &&
           record->getDecl()->getDeclContext()->isFileContext();
  }

  // A global typedef keeps its name, since another build may define it otherwise.
  [[nodiscard]] std::string nameOf(clang::QualType type) const {
    const auto* alias = type->getAs<clang::TypedefType>();
    if (alias != nullptr && alias->getDecl()->getDeclContext()->getRedeclContext()->isTranslationUnit() &&
        unit_.isUsers(*alias->getDecl()))
      return alias->getDecl()->getNameAsString();
    return type.getCanonicalType().getUnqualifiedType().getAsString(unit_.context().getPrintingPolicy());
  }

  // Empty unless the type can be repeated on the line of `beside`.
  [[nodiscard]] std::string typeText(clang::TypeLoc type, clang::SourceLocation beside) const {
    const auto extent = unit_.extentOf(type.getSourceRange(), beside);
    const std::string_view text = extent ? unit_.textOf(*extent) : "";
    return text.find('\n') == std::string_view::npos ? std::string(text) : "";
  }

  [[nodiscard]] std::string resultText(const clang::CastExpr& conversion, const clang::ReturnStmt& result) const {
    const clang::FunctionDecl& function = *function_->declaration;
    const clang::FunctionTypeLoc type = function.getFunctionTypeLoc();
    clang::TypeLoc written = type ? type.getReturnLoc() : clang::TypeLoc();
    if (const clang::TypeSourceInfo* named =
            llvm::isa<clang::CXXConversionDecl>(function) ? function.getNameInfo().getNamedTypeInfo() : nullptr)
      written = named->getTypeLoc();
    std::string text = written ? typeText(written, result.getReturnLoc()) : "";
    // In `unsigned __device__ char f()`, other words stand within the type.
    if (!text.empty() && text.find("__device__") == std::string::npos) return text;
    return isGeneric(result.getReturnLoc()) ? "" : nameOf(conversion.getType());
  }

  void wrap(const clang::CastExpr& conversion, clang::SourceLocation beside, const std::string& target) {
    const clang::Expr& value = *conversion.getSubExpr();
    const auto extent = unit_.extentOf(value.getSourceRange(), beside);
    // A half or another class has become a float on the way, which the wrapper would not see.
    const bool isClass = value.IgnoreUnlessSpelledInSource()->getType()->isRecordType();
    if (isClass) return;
    if (target.empty() || !unit_.wrap(extent, fmt::format("hipshift::saturated<{}>(", target), ")", kSaturateHeader))
      refuse(value.getBeginLoc());
  }

  void refuse(clang::SourceLocation token) {
    unit_.report(token, {"behaviour-differs", Severity::Error,
                         "AMD GPUs convert a value that is out of range to another integer than NVIDIA's do, and "
                         "this conversion is written in a way that cannot be edited",
                         "write it as a cast, such as static_cast<T>(value)", "conversion"});
  }

  Unit& unit_;
  ValueRanges ranges_;
  std::optional<ConstantFlow> constants_;
  const Function* function_ = nullptr;
};

}  // namespace

void saturateConversions(Unit& unit) {
  Conversions conversions(unit);
  for (const Function* function : curableFunctions(unit)) conversions.saturateIn(*function);
}

}  // namespace hipshift
