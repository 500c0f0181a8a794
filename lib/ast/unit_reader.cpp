// Fills a Unit in one walk over the user's declarations.
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/TypeLoc.h>
#include <clang/Basic/DiagnosticAST.h>
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <llvm/Support/SaveAndRestore.h>

#include "ast/unit.h"
#include "program/run_time_units.h"

namespace hipshift {
namespace {

// After these errors Clang goes on with all that was written.
bool losesNothing(const ParseError& error) {
  namespace diag = clang::diag;
  return error.inInstantiation ||
         llvm::is_contained<unsigned>(
             {diag::err_typename_missing, diag::err_template_arg_must_be_type_suggest, diag::err_attributes_not_allowed,
              diag::err_attributes_are_not_compatible, diag::warn_missing_dependent_template_keyword,
              diag::err_template_param_shadow, diag::err_asm_invalid_escape, diag::err_pp_hash_error,
              diag::err_static_assert_failed, diag::err_static_assert_requirement_failed,
              diag::err_pragma_loop_precedes_nonloop, diag::err_pragma_loop_invalid_argument_type},
             error.id);
}

// The function that a lambda or a local class is written in, or null.
const clang::FunctionDecl* outerFunctionOf(const clang::FunctionDecl& function) {
  const clang::DeclContext* scope = function.getParent();
  while (scope != nullptr && !llvm::isa<clang::FunctionDecl>(scope)) scope = scope->getParent();
  return llvm::cast_or_null<clang::FunctionDecl>(scope);
}

Spaces whereItRuns(const clang::FunctionDecl& function, bool isDeviceByDefault) {
  if (function.hasAttr<clang::CUDAGlobalAttr>()) return {.device = true};
  const Spaces marked = spacesOf(function);
  if (marked.host || marked.device) return marked;
  const clang::FunctionDecl* outer = outerFunctionOf(function);
  return outer != nullptr ? whereItRuns(*outer, isDeviceByDefault) : Spaces{!isDeviceByDefault, isDeviceByDefault};
}

bool isInInstantiation(const clang::FunctionDecl* function) {
  return function != nullptr && (function->isTemplateInstantiation() || isInInstantiation(outerFunctionOf(*function)));
}

}  // namespace

class Unit::Reader : public clang::DynamicRecursiveASTVisitor {
 public:
  explicit Reader(Unit& unit) : unit_(unit) {}

  bool TraverseDecl(clang::Decl* declaration) override {
    const auto* function = llvm::dyn_cast_or_null<clang::FunctionDecl>(declaration);
    if (function == nullptr || !function->doesThisDeclarationHaveABody() || function->getBody() == nullptr ||
        function->isImplicit() || function->isDefaulted())
      return clang::DynamicRecursiveASTVisitor::TraverseDecl(declaration);
    const llvm::SaveAndRestore inside(current_, enter(*function));
    return clang::DynamicRecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool TraverseLambdaExpr(clang::LambdaExpr* lambda) override {
    const llvm::SaveAndRestore inside(current_, enter(*lambda->getCallOperator()));
    unit_.declarations_.push_back(lambda->getCallOperator());
    return clang::DynamicRecursiveASTVisitor::TraverseLambdaExpr(lambda);
  }

  bool VisitStmt(clang::Stmt* statement) override {
    if (current_ != nullptr) current_->statements.push_back(statement);
    return true;
  }

  bool VisitDecl(clang::Decl* declaration) override {
    unit_.declarations_.push_back(declaration);
    if (current_ != nullptr && declaration->isInvalidDecl()) current_->problem = kLeansOnLost;
    return true;
  }
  // The one kind of expression that Clang leaves without a type: `dim3 block(n)` in a template.
  bool VisitParenListExpr(clang::ParenListExpr* list) override {
    if (list->getType().isNull()) list->setType(unit_.context().DependentTy);
    return true;
  }
  bool VisitRecoveryExpr(clang::RecoveryExpr* /*expression*/) override {
    if (current_ != nullptr) current_->problem = kLeansOnLost;
    return true;
  }

  bool VisitNamedDecl(clang::NamedDecl* declaration) override {
    if (const auto* alias = llvm::dyn_cast<clang::NamespaceAliasDecl>(declaration))
      note(alias->getTargetNameLoc(), alias->getAliasedNamespace());
    if (const auto* directive = llvm::dyn_cast<clang::UsingDirectiveDecl>(declaration))
      return note(directive->getIdentLocation(), directive->getNominatedNamespaceAsWritten());
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(declaration)) {
      for (const auto* initializer : constructor->inits()) {
        if (initializer->isWritten()) note(initializer->getMemberLocation(), initializer->getAnyMember());
      }
      return note(constructor->getLocation(), constructor->getParent());
    }
    return llvm::isa<clang::BaseUsingDecl, clang::UsingShadowDecl>(declaration) ||
           note(declaration->getLocation(), declaration);
  }
  bool VisitDeclRefExpr(clang::DeclRefExpr* use) override {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(use->getDecl());
    if (function != nullptr && use != lastCallee_ && !function->isOverloadedOperator())
      unit_.reachableIndirectly_.insert(function->getCanonicalDecl());
    return note(use->getLocation(), use->getDecl());
  }
  bool VisitMemberExpr(clang::MemberExpr* use) override { return note(use->getMemberLoc(), use->getMemberDecl()); }
  bool VisitOverloadExpr(clang::OverloadExpr* use) override {
    for (const clang::NamedDecl* candidate : use->decls()) note(use->getNameLoc(), candidate->getUnderlyingDecl());
    return true;
  }
  bool VisitCallExpr(clang::CallExpr* call) override {
    lastCallee_ = call->getCallee()->IgnoreParenImpCasts();
    const auto* callee = llvm::dyn_cast<clang::DependentScopeDeclRefExpr>(call->getCallee());
    if (callee != nullptr && mayBeUsers(callee->getDeclName().getAsIdentifierInfo()))
      unit_.names_.push_back({callee->getLocation()});
    return true;
  }
  bool VisitTypedefTypeLoc(clang::TypedefTypeLoc use) override { return note(use.getNameLoc(), use.getDecl()); }
  bool VisitTagTypeLoc(clang::TagTypeLoc use) override { return note(use.getNameLoc(), use.getDecl()); }
  bool VisitTemplateTypeParmTypeLoc(clang::TemplateTypeParmTypeLoc use) override {
    return note(use.getNameLoc(), use.getDecl());
  }
  bool VisitTemplateSpecializationTypeLoc(clang::TemplateSpecializationTypeLoc use) override {
    return note(use.getTemplateNameLoc(), use.getTypePtr()->getTemplateName().getAsTemplateDecl());
  }
  bool TraverseNestedNameSpecifierLoc(clang::NestedNameSpecifierLoc qualifier) override {
    if (const auto named = qualifier.getAsNamespaceAndPrefix();
        llvm::isa_and_present<clang::NamespaceDecl>(named.Namespace))
      note(qualifier.getLocalBeginLoc(), named.Namespace);
    return clang::DynamicRecursiveASTVisitor::TraverseNestedNameSpecifierLoc(qualifier);
  }

 private:
  static constexpr const char* kLeansOnLost = "it uses a declaration that could not be read";

  Function* enter(const clang::FunctionDecl& declaration) {
    const Spaces spaces = whereItRuns(declaration, isDeviceByDefault(unit_.tree()));
    Function& function =
        unit_.functions_.emplace_back(Function{.declaration = &declaration,
                                               .isKernel = declaration.hasAttr<clang::CUDAGlobalAttr>(),
                                               .onDevice = spaces.device,
                                               .onHost = spaces.host,
                                               .isInstantiation = isInInstantiation(&declaration)});
    if (current_ != nullptr) current_->callees.push_back(&function);
    unit_.definitions_[declaration.getCanonicalDecl()] = &function;
    if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&declaration);
        method != nullptr && method->isVirtual())
      unit_.reachableIndirectly_.insert(method->getCanonicalDecl());
    return &function;
  }

  bool mayBeUsers(const clang::IdentifierInfo* name) {
    if (name == nullptr) return false;
    const auto [known, isNew] = mayBeUsers_.try_emplace(name);
    if (isNew) known->second = !unit_.tree().declarationSites(name->getName()).empty();
    return known->second;
  }

  bool note(clang::SourceLocation location, const clang::NamedDecl* declaration) {
    if (declaration != nullptr && mayBeUsers(declaration->getIdentifier()))
      unit_.names_.push_back({location, declaration});
    return true;
  }

  Unit& unit_;
  Function* current_ = nullptr;
  const clang::Expr* lastCallee_ = nullptr;
  llvm::DenseMap<const clang::IdentifierInfo*, bool> mayBeUsers_;
};

void Unit::connectCalls() {
  for (const auto& [caller, callee] : std::exchange(callsOfUndefined_, {})) {
    if (const Function* definition = definitionOf(callee)) caller->callees.push_back(definition);
  }
  for (Function& function : functions_) {
    for (const clang::Stmt* statement : function.statements) {
      if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(statement)) {
        function.callees.push_back(definitionOf(made->getConstructor()));
        function.callees.push_back(definitionOf(made->getConstructor()->getParent()->getDestructor()));
      } else if (llvm::isa<clang::CallExpr>(statement) && !llvm::isa<clang::CUDAKernelCallExpr>(statement)) {
        const auto& call = *llvm::cast<clang::CallExpr>(statement);
        llvm::append_range(function.callees, targetsOf(call));
        if (function.onDevice) llvm::append_range(function.callees, indirectTargetsOf(call));
        const clang::FunctionDecl* callee = call.getDirectCallee();
        if (function.onDevice && callee != nullptr && definitionOf(callee) == nullptr && isUsers(*callee))
          callsOfUndefined_.emplace_back(&function, callee);
      }
    }
    std::erase(function.callees, nullptr);
    if (function.onDevice) deviceFunctions_.push_back(&function);
  }
  for (const Function* reached : reachedFrom(deviceFunctions_)) {
    Function* function = definitions_.lookup(reached->declaration->getCanonicalDecl());
    if (function->onDevice || !function->declaration->isConstexpr()) continue;
    function->onDevice = true;
    deviceFunctions_.push_back(function);
  }
}

void Unit::findProblems() {
  std::map<clang::SourceLocation, const std::string*> errors;
  for (const ParseError& error : log_.errors) {
    if (!losesNothing(error)) errors.try_emplace(sources_.getExpansionLoc(error.location), &error.message);
  }
  const auto firstErrorIn = [&](clang::SourceRange range) -> const std::string* {
    const clang::CharSourceRange written = sources_.getExpansionRange(range);
    const auto error = errors.lower_bound(written.getBegin());
    return error != errors.end() && error->first <= written.getEnd() ? error->second : nullptr;
  };
  for (Function& function : functions_) {
    if (const std::string* error = firstErrorIn(function.declaration->getSourceRange())) function.problem = *error;
  }
}

void Unit::readAst() {
  for (const auto& [reading, skipped] : log_.skipped) {
    if (const auto place = placeInFile(sources_.getLocForStartOfFile(reading))) factsOf(place->file).noteRead(skipped);
  }
  Reader reader(*this);
  const clang::Decl* next =
      lastRead_ != nullptr ? lastRead_->getNextDeclInContext() : *context_.getTranslationUnitDecl()->decls_begin();
  for (; next != nullptr; next = next->getNextDeclInContext()) {
    if (isUsers(*next)) reader.TraverseDecl(const_cast<clang::Decl*>(next));
    lastRead_ = next;
  }
  for (const clang::FunctionDecl* function : log_.instantiations) {
    if (isUsers(*function) && definitionOf(function) == nullptr)
      reader.TraverseDecl(const_cast<clang::FunctionDecl*>(function));
  }
  connectCalls();
  findProblems();
}

UnitFacts Unit::finishPart() {
  remembered_.clear();
  if (request_.part == Part::Opening) {
    earlierFunctions_.emplace_back().swap(functions_);
    for (const clang::Decl* declaration : std::exchange(declarations_, {})) {
      if (const auto* named = llvm::dyn_cast<clang::NamedDecl>(declaration))
        earlier_.byName[named->getDeclName()].push_back(named);
      if (llvm::isa<clang::ClassTemplateDecl, clang::VarTemplateDecl>(declaration))
        earlier_.templates.push_back(declaration);
      const Function* function = definitionOf(llvm::dyn_cast<clang::FunctionDecl>(declaration));
      if (function != nullptr && (function->isKernel || function->onHost))
        earlier_.kernelsAndHostFunctions.push_back(function);
    }
    deviceFunctions_.clear();
    names_.clear();
  }
  return std::exchange(facts_, {});
}

}  // namespace hipshift
