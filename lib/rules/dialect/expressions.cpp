// Expressions that nvcc takes and Clang refuses. Each is respelled or reported.
#include <clang/Basic/DiagnosticSema.h>
#include <fmt/core.h>

#include "ast/unit.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

constexpr const char* kLeniencyHeader = "hipshift/language/leniencies.h";

// The name of the library's class template that an object is of; nothing if that depends on the instantiation.
std::optional<llvm::StringRef> libraryTemplateOf(const Unit& unit, clang::QualType type) {
  if (type->isPointerType()) type = type->getPointeeType();
  const clang::NamedDecl* named = type->getAsCXXRecordDecl();
  if (const auto* written = type.getCanonicalType()->getAs<clang::TemplateSpecializationType>())
    named = written->getTemplateName().getAsTemplateDecl();
  if (named == nullptr) return std::nullopt;
  return unit.isUsers(*named) ? "" : named->getName();
}

// The same for an object. A member of a class that is not known yet is what all fields of its name agree on.
std::optional<llvm::StringRef> libraryTemplateOf(const Unit& unit, const clang::Expr& object) {
  const auto* member = llvm::dyn_cast<clang::CXXDependentScopeMemberExpr>(object.IgnoreParenImpCasts());
  if (member == nullptr) return libraryTemplateOf(unit, object.getType());
  std::set<std::optional<llvm::StringRef>> templates;
  const auto note = [&](const clang::Decl* declaration) {
    const auto* field = llvm::dyn_cast<clang::FieldDecl>(declaration);
    if (field != nullptr && field->getDeclName() == member->getMember())
      templates.insert(libraryTemplateOf(unit, field->getType()));
  };
  llvm::for_each(unit.earlier().named(member->getMember()), note);
  llvm::for_each(unit.declarations(), note);
  return templates.size() == 1 ? *templates.begin() : std::nullopt;
}

// optional::value and array::at can throw, which Clang refuses in device code. nvcc drops the check.
void dropChecks(Unit& unit) {
  struct Access {
    bool isAt = false;
    bool onHost = false;
    bool isChecked = false;
    bool isOther = false;  // in some instantiation, it is a member of the user's
  };
  std::map<clang::SourceLocation, Access> accesses;
  for (const Function* function : unit.deviceFunctions()) {
    for (const auto* call : function->all<clang::CallExpr>()) {
      const llvm::StringRef name = calleeName(*call);
      const clang::Expr* callee = call->getCallee()->IgnoreParenImpCasts();
      if ((name != "at" && name != "value") ||
          !llvm::isa<clang::MemberExpr, clang::CXXDependentScopeMemberExpr>(callee) || callee->children().empty())
        continue;
      const auto owner = libraryTemplateOf(unit, *llvm::cast<clang::Expr>(*callee->child_begin()));
      if (!owner) continue;
      Access& access = accesses[unit.sources().getSpellingLoc(callee->getEndLoc())];
      access.isAt = name == "at";
      access.onHost |= function->onHost;
      (*owner == (access.isAt ? "array" : "optional") ? access.isChecked : access.isOther) = true;
    }
  }
  for (const auto& [name, access] : accesses) {
    if (access.isChecked && access.isOther) {
      unit.report(name, {"nvcc-extension", Severity::Error,
                         "in some instantiations this call can throw, which Clang refuses in device code",
                         "use operator[] or operator* for std::array and std::optional"});
    } else if (access.isChecked && access.onHost) {
      unit.replace(unit.extentOf(name), access.isAt ? "HIPSHIFT_AT" : "HIPSHIFT_VALUE", kLeniencyHeader);
    } else if (access.isChecked) {
      unit.replace(unit.extentOf(name), access.isAt ? "operator[]" : "operator*");
    }
  }
}

// HIP's threadIdx and blockIdx are no uint3, and its blockDim and gridDim no dim3: all are empty objects.
void convertCoordinates(Unit& unit, const Function& function) {
  llvm::DenseSet<const clang::Stmt*> fine;
  llvm::DenseSet<const clang::Stmt*> converted;
  for (const clang::Stmt* statement : function.statements) {
    if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(statement);
        member != nullptr && llvm::isa<clang::FieldDecl>(member->getMemberDecl()))
      fine.insert(member->getBase()->IgnoreParenImpCasts());
    if (const auto* address = llvm::dyn_cast<clang::UnaryOperator>(statement))
      fine.insert(address->getSubExpr()->IgnoreParens());
    if (const auto* call = llvm::dyn_cast<clang::CallExpr>(statement);
        call != nullptr && call->getNumArgs() == 1 && calleeName(*call) == "Coordinates")
      fine.insert(call->getArg(0)->IgnoreUnlessSpelledInSource());
    if (const auto* cast = llvm::dyn_cast<clang::CXXStaticCastExpr>(statement);
        cast != nullptr &&
        unit.context().hasSameUnqualifiedType(cast->getType(), cast->getSubExprAsWritten()->getType()))
      converted.insert(cast->getSubExprAsWritten());
    const auto* use = llvm::dyn_cast<clang::DeclRefExpr>(statement);
    if (use == nullptr || fine.contains(use) || use->getDecl()->getIdentifier() == nullptr) continue;
    const llvm::StringRef name = use->getDecl()->getName();
    if ((name == "threadIdx" || name == "blockIdx") && !unit.isUsers(*use->getDecl()))
      unit.wrap(unit.extentOf(use->getSourceRange(), use->getLocation()), "hipshift::Coordinates(", ")",
                "hipshift/types/coordinates.h");
    if ((name == "blockDim" || name == "gridDim") && !unit.isUsers(*use->getDecl()) && !converted.contains(use))
      unit.wrap(unit.extentOf(use->getSourceRange(), use->getLocation()), "static_cast<dim3>(", ")");
  }
}

// `(unsigned)pointer`
void widenPointerCast(Unit& unit, const clang::ExplicitCastExpr& cast) {
  const clang::Expr* operand = cast.getSubExprAsWritten();
  const clang::QualType type = cast.getType();
  if (type->isDependentType() || !type->isIntegerType() || type->isBooleanType() ||
      unit.context().getTypeSize(type) >= 64 ||
      (!operand->getType()->isPointerType() && !operand->getType()->isArrayType()))
    return;
  const clang::SourceLocation start = cast.getBeginLoc();
  const auto* functional = llvm::dyn_cast<clang::CXXFunctionalCastExpr>(&cast);
  bool isEdited =
      unit.wrap(unit.extentOf(operand->getSourceRange(), functional != nullptr ? functional->getLParenLoc() : start),
                "hipshift::addressBits(", ")", kLeniencyHeader);
  if (llvm::isa<clang::CXXReinterpretCastExpr>(cast))
    isEdited = isEdited && unit.replace(unit.extentOf(start), "static_cast");
  if (isEdited) return;
  unit.report(start, {"nvcc-extension", Severity::Error, "Clang refuses to cast a pointer to a smaller integer",
                      "cast it to uintptr_t first"});
}

// To Clang, `config.kSize` is no constant if config is a reference, even though the member is static. Nor is
// `this->kSize`.
void nameStaticMembersByType(Unit& unit, const clang::Expr* constant) {
  anyIn(constant, [&](const clang::Stmt& part) {
    const auto* member = llvm::dyn_cast<clang::MemberExpr>(&part);
    if (member == nullptr || member->isImplicitAccess() || member->hasQualifier() ||
        !llvm::isa<clang::VarDecl, clang::EnumConstantDecl>(member->getMemberDecl()))
      return false;
    const clang::Expr* base = member->getBase()->IgnoreParenImpCasts();
    const clang::ValueDecl* object = namedBy(base);
    const bool isOwn = llvm::isa<clang::CXXThisExpr>(base);
    if (!isOwn && (member->isArrow() || object == nullptr || !object->getType()->isReferenceType())) return false;
    const clang::SourceLocation dot = member->getOperatorLoc();
    if (unit.wrap(unit.extentOf(base->getSourceRange(), dot),
                  isOwn ? "std::remove_pointer_t<decltype(" : "std::remove_reference_t<decltype(", ")>", "type_traits"))
      unit.replace(unit.extentOf(dot), "::");
    return false;
  });
}

void tightenConstants(Unit& unit) {
  for (const clang::Decl* declaration : unit.declarations()) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
    if (variable != nullptr && variable->isConstexpr()) nameStaticMembersByType(unit, variable->getInit());
    if (const auto* assertion = llvm::dyn_cast<clang::StaticAssertDecl>(declaration))
      nameStaticMembersByType(unit, assertion->getAssertExpr());
  }
  for (const Function& function : unit.functions()) {
    for (const auto* choice : function.all<clang::IfStmt>()) {
      if (choice->isConstexpr()) nameStaticMembersByType(unit, choice->getCond());
    }
  }
}

void checkAsmOutputs(Unit& unit, const clang::GCCAsmStmt& statement) {
  for (unsigned index = 0; index < statement.getNumOutputs(); ++index) {
    if (!statement.getOutputExpr(index)->refersToBitField()) continue;
    unit.report(statement.getAsmLoc(), {"inline-ptx", Severity::Error, "an output of this asm statement is a bit-field",
                                        "let it write a variable, and assign that to the bit-field", "asm"});
  }
}

void checkAtomicWidth(Unit& unit, const clang::CallExpr& call) {
  const llvm::StringRef name = toolkitCallee(unit, call);
  if ((!name.starts_with("atomicCAS") && !name.starts_with("atomicExch")) || call.getNumArgs() == 0) return;
  const clang::QualType value = call.getArg(0)->getType()->getPointeeType();
  if (value.isNull() || value->isDependentType() || value->isIncompleteType() || value->containsErrors() ||
      (value->isRecordType() && value->getAsRecordDecl()->isInvalidDecl()) || unit.context().getTypeSize(value) != 128)
    return;
  unit.report(call.getExprLoc(), {"unmapped-name", Severity::Error, name.str() + " on 16 bytes has no HIP equivalent",
                                  "pack the value into 8 bytes, or guard it with a lock", name.str()});
}

void reportRefusal(Unit& unit, const ParseError& error) {
  namespace diag = clang::diag;
  const auto report = [&](const char* nextStep) {
    unit.report(error.location,
                {"nvcc-extension", Severity::Error, "nvcc takes this, but to Clang: " + error.message, nextStep});
  };
  const llvm::StringRef message = error.message;
  if (error.id == diag::err_template_param_shadow) report("give one of the two another name");
  if (error.id == diag::err_pragma_loop_invalid_argument_type && message.contains("bool")) {
    const auto count = unit.extentOf(error.location);
    const bool isLiteral = count && llvm::is_contained({"true", "false"}, unit.textOf(*count));
    if (!isLiteral || !unit.replace(count, "1")) report("cast the count to int");
  }
  const bool mixesTypes = llvm::is_contained<unsigned>(
      {diag::err_init_conversion_failed, diag::err_typecheck_convert_incompatible,
       diag::err_typecheck_convert_int_pointer, diag::err_typecheck_convert_pointer_int,
       diag::err_typecheck_comparison_of_pointer_integer, diag::ext_typecheck_ordered_comparison_of_pointer_integer,
       diag::err_typecheck_ordered_comparison_of_pointer_and_zero},
      error.id);
  if (mixesTypes && message.contains("'cufftHandle'") && message.contains("int'")) {
    unit.report(
        error.location,
        {"behaviour-differs", Severity::Error, "cufftHandle is used as an integer here, and in hipFFT it is a pointer",
         "keep a flag beside the plan, or compare the handle with cufftHandle{}", "cufftHandle"});
  }
}

}  // namespace

void tightenExpressions(Unit& unit) {
  dropChecks(unit);
  tightenConstants(unit);
  for (const Function* function : unit.deviceFunctions()) {
    if (!function->isInstantiation) convertCoordinates(unit, *function);
    for (const auto* cast : function->all<clang::ExplicitCastExpr>()) widenPointerCast(unit, *cast);
    for (const auto* call : function->all<clang::CallExpr>()) checkAtomicWidth(unit, *call);
    for (const auto* statement : function->all<clang::GCCAsmStmt>()) checkAsmOutputs(unit, *statement);
  }
  for (const ParseError& error : unit.log().errors) {
    if (unit.speaksFor(error.location)) reportRefusal(unit, error);
  }
}

}  // namespace hipshift
