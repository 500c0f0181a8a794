// Declarations that live side by side under nvcc, and clash in HIP.
#include "ast/toolkit_names.h"
#include "ast/unit.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

bool is16BitFloat(const Unit& unit, clang::QualType type) {
  const clang::CXXRecordDecl* record = type.getNonReferenceType()->getAsCXXRecordDecl();
  return record != nullptr && !unit.isUsers(*record) &&
         llvm::is_contained({"__half", "__half2", "__nv_bfloat16", "__nv_bfloat162"}, record->getName());
}

// Device functions of HIP's whose names are free in CUDA.
bool isNamedAsOnlyHips(const clang::FunctionDecl& function) {
  return function.getIdentifier() != nullptr &&
         llvm::is_contained(
             {"__bitextract_u32", "__bitextract_u64", "__bitinsert_u32", "__bitinsert_u64", "__fns32", "__fns64",
              "__smid", "amd_mixed_dot", "atomicAddNoRet", "powi", "powif", "safeAtomicAdd", "safeAtomicMax",
              "safeAtomicMin", "unsafeAtomicAdd", "unsafeAtomicMax", "unsafeAtomicMin", "wall_clock64"},
             function.getName());
}

// HIP has more operators and functions on half, and more atomic functions, than CUDA.
bool mayClashWithHips(const Unit& unit, const clang::FunctionDecl& function) {
  if (function.isOverloadedOperator()) {
    const bool isStream = function.getOverloadedOperator() == clang::OO_LessLess ||
                          function.getOverloadedOperator() == clang::OO_GreaterGreater;
    return !isStream && llvm::any_of(function.parameters(), [&](const clang::ParmVarDecl* parameter) {
      return is16BitFloat(unit, parameter->getType());
    });
  }
  if (function.getIdentifier() == nullptr || !spacesOf(function).device) return false;
  const Entry* entry = unit.mappings().find(function.getName(), {});
  return (entry != nullptr && entry->hip == entry->cuda) || isNamedAsOnlyHips(function);
}

// Clang's headers for HIP have `template <class T> T min(T, T)`, and the same for max.
bool repeatsHipsTemplate(const clang::FunctionDecl& function) {
  const clang::FunctionTemplateDecl* primary = function.getPrimaryTemplate() != nullptr
                                                   ? function.getPrimaryTemplate()
                                                   : function.getDescribedFunctionTemplate();
  if (primary == nullptr || !primary->getDeclContext()->getRedeclContext()->isTranslationUnit() ||
      !llvm::is_contained({"min", "max"}, primary->getNameAsString()) || primary->getTemplateParameters()->size() != 1)
    return false;
  const auto parameters = primary->getTemplatedDecl()->parameters();
  return parameters.size() == 2 && llvm::all_of(parameters, [](const clang::ParmVarDecl* parameter) {
           return parameter->getType()->isTemplateTypeParmType();
         });
}

// <hipshift/language/overload.h> lets the program's own function win.
void preferOwn(Unit& unit, const clang::FunctionDecl& function) {
  if (!function.getLexicalDeclContext()->getRedeclContext()->isFileContext() || function.isCXXClassMember() ||
      (function.getTemplatedKind() != clang::FunctionDecl::TK_NonTemplate && !repeatsHipsTemplate(function)) ||
      isMarked(function, "prefer") || !mayClashWithHips(unit, function))
    return;
  const auto head = unit.headOf(function);
  // The attribute changes the symbol's name, so a function that a host compiler may define or call must not get it.
  if (head && (spacesOf(function).device || function.isInlined() || function.isStatic() ||
               unit.tree()[head->file].path.ends_with(".cu")))
    unit.insertBefore(head, "HIPSHIFT_PREFER ", "hipshift/language/overload.h");
}

// They also have `min(T, U)`, which would fit `min<int>(a, 3u)` better than the program's own.
void convertSecondArgument(Unit& unit, const clang::CallExpr& call) {
  const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(call.getCallee()->IgnoreParenImpCasts());
  const clang::FunctionDecl* callee = call.getDirectCallee();
  if (name == nullptr || name->getNumTemplateArgs() != 1 || callee == nullptr || call.getNumArgs() != 2) return;
  const auto isOwn = [&](const clang::NamedDecl* other) {
    return unit.isUsers(*other) && other->getAsFunction() != nullptr && repeatsHipsTemplate(*other->getAsFunction());
  };
  if (llvm::none_of(callee->getDeclContext()->getRedeclContext()->lookup(callee->getDeclName()), isOwn)) return;
  const clang::Expr* argument = call.getArg(1)->IgnoreImpCasts();
  if (unit.context().hasSameUnqualifiedType(argument->getType(), call.getArg(0)->getType())) return;
  const auto type = unit.extentOf(name->getTemplateArgs()->getSourceRange(), call.getRParenLoc());
  if (type && unit.wrap(unit.extentOf(argument->getSourceRange(), call.getRParenLoc()),
                        "static_cast<" + std::string(unit.textOf(*type)) + ">(", ")"))
    return;
  unit.report(call.getExprLoc(), {"behaviour-differs", Severity::Error, "in HIP this call reaches another function",
                                  "convert the second argument to the template's type"});
}

// HIPSHIFT_PREFER only breaks ties. HIP's function still beats a template, or one that needs a conversion.
void keepCallFromHips(Unit& unit, const clang::CallExpr& call) {
  const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(call.getCallee()->IgnoreParenImpCasts());
  const clang::FunctionDecl* callee = call.getDirectCallee();
  if (name == nullptr || callee == nullptr || name->hasExplicitTemplateArgs() || call.getNumArgs() == 0 ||
      !isNamedAsOnlyHips(*callee) || !unit.isUsers(*callee) || callee->isCXXClassMember() ||
      (name->hasQualifier() && !callee->getDeclContext()->getRedeclContext()->isTranslationUnit()))
    return;
  if (callee->getPrimaryTemplate() != nullptr) {
    const auto overloads = callee->getDeclContext()->getRedeclContext()->lookup(callee->getDeclName());
    if (!llvm::all_of(overloads, llvm::IsaPred<clang::FunctionTemplateDecl>)) {
      const auto isOfFloats = [](clang::QualType type) {
        return (type->isPointerType() ? type->getPointeeType() : type)->isFloatingType();
      };
      if (!isOfFloats(call.getArg(0)->getType())) return;
    } else if (unit.wrap(unit.extentOf(name->getLocation()), "", "<>")) {
      return;
    }
  } else {
    const clang::QualType hips = callee->getName() == "powif" ? unit.context().FloatTy : unit.context().DoubleTy;
    const auto isHips = [&](const clang::Expr* value) {
      return unit.context().hasSameUnqualifiedType(value->getType(), hips);
    };
    if (!isHips(call.getArg(0)->IgnoreImpCasts()) || isHips(call.getArg(0))) return;
  }
  unit.report(call.getExprLoc(), {"behaviour-differs", Severity::Error,
                                  "in HIP this call reaches HIP's own function of that name", "rename your function"});
}

bool takes(const clang::FunctionDecl* function, unsigned index, llvm::StringRef type) {
  if (function == nullptr || index >= function->getNumParams()) return false;
  const clang::CXXRecordDecl* record =
      function->getParamDecl(index)->getType().getNonReferenceType()->getAsCXXRecordDecl();
  return record != nullptr && record->getName() == type;
}

// In HIP a number converts to half2 too, so `f(1.f)` cannot choose between f(half) and f(half2).
void chooseHalfOverload(Unit& unit, const Function& caller, const clang::CallExpr& call) {
  const clang::FunctionDecl* callee = call.getDirectCallee();
  if (callee == nullptr || llvm::isa<clang::CXXOperatorCallExpr>(call)) return;
  for (unsigned index = 0; index < call.getNumArgs(); ++index) {
    if (!takes(callee, index, "__half") || !unit.isUsers(*callee)) continue;
    const clang::Expr* argument = call.getArg(index)->IgnoreUnlessSpelledInSource();
    const auto isRival = [&](const clang::NamedDecl* other) { return takes(other->getAsFunction(), index, "__half2"); };
    if (!argument->getType()->isArithmeticType() ||
        llvm::none_of(callee->getDeclContext()->getRedeclContext()->lookup(callee->getDeclName()), isRival))
      continue;
    // In a template or a macro, the same text may be a half2 elsewhere.
    const bool isAlwaysNumber = !caller.isInstantiation && call.getRParenLoc().isFileID();
    if (isAlwaysNumber &&
        unit.wrap(unit.extentOf(argument->getSourceRange(), call.getRParenLoc()), "__half(", ")", "hipshift/half.h"))
      continue;
    unit.report(call.getExprLoc(),
                {"nvcc-extension", Severity::Error,
                 "in HIP this call is ambiguous, since a number converts to half2 as well as to half",
                 "convert the argument to half"});
  }
}

// nvcc lets a template be declared without `static` and then defined with it.
void dropLateStatic(Unit& unit, const clang::FunctionDecl& function) {
  const clang::FunctionDecl& first = *function.getFirstDecl();
  if (function.getStorageClass() != clang::SC_Static || first.getStorageClass() == clang::SC_Static ||
      !unit.isUsers(first) || function.isCXXClassMember() || function.getPrimaryTemplate() != nullptr ||
      !unit.speaksFor(function.getLocation()))
    return;
  const auto head = unit.headOf(function);
  if (!head) return;
  const SourceFile words({}, std::string(unit.textOf(*head)));
  for (const Token& word : words.tokens()) {
    if (word.is("static"))
      unit.replace(Extent{head->file, {head->range.begin + word.begin, head->range.begin + word.end}}, "/* static */");
  }
}

// Unlike functions, these cannot live beside HIP's.
void reportTakenName(Unit& unit, const clang::NamedDecl& declaration) {
  const auto* tag = llvm::dyn_cast<clang::TagDecl>(&declaration);
  const bool defines = tag != nullptr ? tag->isThisDeclarationADefinition()
                                      : llvm::isa<clang::VarDecl, clang::EnumConstantDecl>(declaration) &&
                                            !llvm::isa<clang::ParmVarDecl>(declaration);
  if (!defines || declaration.isInvalidDecl() || declaration.getIdentifier() == nullptr ||
      declaration.isTemplateParameter() || !declaration.getDeclContext()->getRedeclContext()->isTranslationUnit() ||
      !unit.speaksFor(declaration.getLocation()))
    return;
  const llvm::StringRef name = declaration.getName();
  const auto isOfRuntime = [&](const std::string& spelling) {
    const Entry* entry = unit.mappings().find(spelling, {});
    // A struct and a function may share a name.
    return entry != nullptr && spelling != name && entry->hip == name && entry->library->name == "CUDA runtime" &&
           (tag == nullptr || entry->kind == EntryKind::Type);
  };
  if (llvm::is_contained({"texture", "uchar", "ullong"}, name) || llvm::any_of(cudaSpellingsOf(name), isOfRuntime))
    unit.report(declaration.getLocation(),
                {"nvcc-extension", Severity::Error, "HIP's headers declare " + name.str() + " too", "rename yours"});
}

}  // namespace

void separateOverloads(Unit& unit) {
  for (const Function& function : unit.functions()) {
    for (const auto* call : function.all<clang::CallExpr>()) {
      chooseHalfOverload(unit, function, *call);
      convertSecondArgument(unit, *call);
      if (function.onDevice) keepCallFromHips(unit, *call);
    }
  }
  for (const clang::Decl* declaration : unit.declarations()) {
    const auto* named = llvm::dyn_cast<clang::NamedDecl>(declaration);
    if (named != nullptr && !unit.deviceFunctions().empty()) reportTakenName(unit, *named);
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    if (function == nullptr || function->isImplicit() || function->isTemplateInstantiation()) continue;
    preferOwn(unit, *function);
    dropLateStatic(unit, *function);
  }
}

}  // namespace hipshift
