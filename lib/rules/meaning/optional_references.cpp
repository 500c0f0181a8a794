// `add(x, bias[i], hasBias)` binds a reference to what may not be there. nvcc reads it only where the function does,
// and Clang may read it first. A flag cures that in a function that is inlined, and an edit in any other.
#include "rules/meaning/device_code.h"
#include "rules/meaning/places.h"
#include "rules/unit_rules.h"
#include "support/flags_file.h"

namespace hipshift {
namespace {

// A function's reference parameter or, with none, its `this`.
using Reference = std::pair<const Function*, const clang::ParmVarDecl*>;

struct Binding {
  Reference reference;
  const clang::Expr* object = nullptr;  // or the pointer to it, for `this`
};

bool leaves(const clang::Stmt* statement) {
  return anyIn(statement, llvm::IsaPred<clang::ReturnStmt, clang::BreakStmt, clang::ContinueStmt, clang::GotoStmt>);
}

// The children that run whenever the statement does.
llvm::SmallVector<const clang::Stmt*> certainChildrenOf(const clang::Stmt& statement) {
  if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(&statement)) return {choice->getInit(), choice->getCond()};
  if (const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(&statement)) return {choice->getCond()};
  if (const auto* choice = llvm::dyn_cast<clang::SwitchStmt>(&statement)) return {choice->getCond()};
  if (const auto* loop = llvm::dyn_cast<clang::WhileStmt>(&statement)) return {loop->getCond()};
  if (const auto test = asBinaryOperation(&statement); test && clang::BinaryOperator::isLogicalOp(test->kind))
    return {test->left};
  llvm::SmallVector<const clang::Stmt*> children;
  for (const clang::Stmt* child : statement.children()) {
    children.push_back(child);
    if (llvm::isa<clang::CompoundStmt>(statement) && leaves(child)) break;
  }
  return children;
}

class References {
 public:
  explicit References(Unit& unit) : unit_(unit) {}

  void search(const Function& function) {
    for (const clang::Stmt* part : function.statements) {
      for (const Binding& binding : bindingsOf(*part)) {
        const bool isPointer = binding.reference.second == nullptr && binding.object->getType()->isPointerType() &&
                               !llvm::isa<clang::CXXThisExpr>(binding.object->IgnoreParenImpCasts());
        if (isPointer || rootOf(binding.object).isIndirect) mayBeAbsent(binding.reference, part->getBeginLoc());
      }
    }
  }

 private:
  [[nodiscard]] llvm::SmallVector<Binding, 2> bindingsOf(const clang::Stmt& part) const {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&part);
    const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&part);
    if (call == nullptr && made == nullptr) return {};
    const Function* callee = unit_.definitionOf(call != nullptr ? call->getDirectCallee() : made->getConstructor());
    if (callee == nullptr || !callee->onDevice || callee->isKernel) return {};
    llvm::SmallVector<Binding, 2> bindings;
    const auto arguments = call != nullptr ? argumentsOf(*call) : llvm::ArrayRef(made->getArgs(), made->getNumArgs());
    for (const auto [parameter, argument] : llvm::zip(callee->declaration->parameters(), arguments)) {
      if (parameter->getType()->isReferenceType()) bindings.push_back({{callee, parameter}, argument});
    }
    if (const auto* method = llvm::dyn_cast<clang::CXXMemberCallExpr>(&part))
      bindings.push_back({{callee, nullptr}, method->getImplicitObjectArgument()});
    if (call != nullptr && arguments.size() < call->getNumArgs())
      bindings.push_back({{callee, nullptr}, call->getArg(0)});
    return bindings;
  }

  static bool names(const clang::Stmt& part, Reference reference) {
    return reference.second == nullptr ? llvm::isa<clang::CXXThisExpr>(part)
                                       : llvm::isa<clang::DeclRefExpr>(part) && namedBy(&part) == reference.second;
  }

  static bool isPartOf(const clang::Expr* place, Reference reference) {
    const Root root = rootOf(place);
    return !root.isIndirect && names(*root.start, reference);
  }

  bool isSurelyUsed(Reference reference) {
    if (const auto [known, isNew] = isSurelyUsed_.try_emplace(reference, false); !isNew) return known->second;
    const clang::FunctionDecl& function = *reference.first->declaration;
    bool isUsed = isSurelyUsedIn(function.getBody(), reference);
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function)) {
      for (const auto* initializer : constructor->inits()) isUsed |= isSurelyUsedIn(initializer->getInit(), reference);
    }
    return isSurelyUsed_[reference] = isUsed;
  }

  bool isSurelyUsedIn(const clang::Stmt* statement, Reference reference) {
    if (statement == nullptr) return false;
    if (names(*statement, reference)) return true;
    for (const Binding& binding : bindingsOf(*statement)) {
      if (isPartOf(binding.object, reference) && !isSurelyUsed(binding.reference)) return false;
    }
    return llvm::any_of(certainChildrenOf(*statement),
                        [&](const clang::Stmt* child) { return isSurelyUsedIn(child, reference); });
  }

  void mayBeAbsent(Reference reference, clang::SourceLocation call) {
    if (isSurelyUsed(reference) || !seen_.insert(reference).second) return;
    bool isRead = false;
    for (const clang::Stmt* part : reference.first->statements) {
      const auto* read = llvm::dyn_cast<clang::ImplicitCastExpr>(part);
      isRead |= read != nullptr && isPartOf(read->getSubExpr(), reference) &&
                (read->getCastKind() == clang::CK_LValueToRValue || read->getType().isConstQualified());
      for (const Binding& binding : bindingsOf(*part)) {
        if (!isPartOf(binding.object, reference)) continue;
        isRead = true;
        mayBeAbsent(binding.reference, call);
      }
    }
    if (!isRead) return;
    needHeader(unit_, call, kNeedsFlagsHeader);
    if (mayStayOutOfLine(*reference.first)) {
      unit_.wrap(unit_.extentOf(reference.first->declaration->getBody()->getBeginLoc()), "",
                 " HIPSHIFT_OPTIONAL_REFERENCES;", "hipshift/language/optional_references.h");
    }
  }

  [[nodiscard]] bool mayStayOutOfLine(const Function& function) const {
    constexpr size_t kMostPartsSurelyInlined = 400;
    const clang::FunctionDecl& declaration = *function.declaration;
    const auto isMark = [](const clang::AsmStmt* statement) { return statement->isVolatile(); };
    // The mark is no constant expression, and any volatile asm serves for it.
    if (declaration.isConstexpr() || declaration.hasAttr<clang::AlwaysInlineAttr>() ||
        llvm::any_of(function.all<clang::AsmStmt>(), isMark))
      return false;
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&declaration);
    if (declaration.hasAttr<clang::NoInlineAttr>() || (method != nullptr && method->isVirtual())) return true;
    size_t parts = 0;
    for (const Function* reached : Unit::reachedFrom({&function})) {
      if (llvm::is_contained(reached->callees, &function) ||
          llvm::any_of(reached->statements, llvm::IsaPred<clang::ForStmt, clang::WhileStmt, clang::DoStmt>))
        return true;
      parts += reached->statements.size();
    }
    return parts > kMostPartsSurelyInlined;
  }

  Unit& unit_;
  llvm::DenseMap<Reference, bool> isSurelyUsed_;
  llvm::DenseSet<Reference> seen_;
};

}  // namespace

void keepReadsConditional(Unit& unit) {
  References references(unit);
  for (const Function* function : curableFunctions(unit)) references.search(*function);
}

}  // namespace hipshift
