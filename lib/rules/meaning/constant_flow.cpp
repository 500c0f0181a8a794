#include "rules/meaning/constant_flow.h"

#include <llvm/ADT/SetVector.h>

#include <cmath>

#include "rules/meaning/device_code.h"

namespace hipshift {
namespace {

// The variable or member that an lvalue or an address lies in, or null.
const clang::ValueDecl* holderOf(const clang::Expr* place) {
  while (true) {
    place = place->IgnoreParenCasts();
    if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(place)) return member->getMemberDecl();
    if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(place)) {
      place = element->getBase();
    } else if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(place)) {
      place = unary->getSubExpr();
    } else if (const auto* sum = llvm::dyn_cast<clang::BinaryOperator>(place)) {
      place = sum->getLHS();
    } else if (const auto* call = llvm::dyn_cast<clang::CXXOperatorCallExpr>(place)) {
      place = call->getArg(0);
    } else {
      return namedBy(place);
    }
  }
}

// The device link inlines across units, so a constant may come that way too.
bool comesFromAnotherUnit(const Unit& unit, const clang::Expr& value) {
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&value)) return !importedBy(unit, *call).empty();
  const auto* parameter = llvm::dyn_cast_or_null<clang::ParmVarDecl>(namedBy(&value));
  const Function* owner = parameter != nullptr
                              ? unit.definitionOf(llvm::dyn_cast<clang::FunctionDecl>(parameter->getDeclContext()))
                              : nullptr;
  return owner != nullptr && isMeantForOtherUnits(unit, *owner);
}

}  // namespace

ConstantFlow::ConstantFlow(const Unit& unit) : unit_(unit) {
  for (const Function* function : Unit::reachedFrom(unit.deviceFunctions())) {
    for (const clang::Stmt* statement : function->statements) noteSources(*statement);
  }
}

bool ConstantFlow::bringsOneOutside(const clang::Expr& expression, ValueRange range) const {
  llvm::DenseSet<const clang::Stmt*> seen;
  std::vector<const clang::Stmt*> pending{&expression};
  while (!pending.empty()) {
    const auto* part = llvm::dyn_cast_or_null<clang::Expr>(pending.back());
    pending.pop_back();
    if (part == nullptr || part->getType().isNull() || part->getType()->isIntegralOrEnumerationType() ||
        !seen.insert(part).second)
      continue;
    if (comesFromAnotherUnit(unit_, *part)) return true;
    const auto number = part->getType()->isRealFloatingType() ? numberOf(*part, unit_.context()) : std::nullopt;
    if (!number) {
      appendSources(*part, pending);
    } else if (!ValueRange{std::trunc(*number), std::trunc(*number)}.isWithin(range)) {
      return true;
    }
  }
  return false;
}

void ConstantFlow::appendSources(const clang::Expr& expression, std::vector<const clang::Stmt*>& sources) const {
  llvm::append_range(sources, expression.children());
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&expression)) {
    if (const Function* callee = unit_.definitionOf(call->getDirectCallee())) {
      for (const auto* result : callee->all<clang::ReturnStmt>()) sources.push_back(result->getRetValue());
    }
  } else if (const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(&expression)) {
    for (const clang::CXXCtorInitializer* member : construction->getConstructor()->inits())
      sources.push_back(member->getInit());
  } else if (const auto* argument = llvm::dyn_cast<clang::CXXDefaultArgExpr>(&expression)) {
    sources.push_back(argument->getExpr());
  }
  const auto* member = llvm::dyn_cast<clang::MemberExpr>(&expression);
  const clang::ValueDecl* holder = member != nullptr ? member->getMemberDecl() : namedBy(&expression);
  if (holder == nullptr) return;
  appendStores(*holder, sources);
  if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(holder)) sources.push_back(variable->getAnyInitializer());
  if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(holder)) sources.push_back(field->getInClassInitializer());
  if (const auto* binding = llvm::dyn_cast<clang::BindingDecl>(holder)) sources.push_back(binding->getBinding());
}

void ConstantFlow::noteSources(const clang::Stmt& statement) {
  const auto operation = asBinaryOperation(&statement);
  if (operation && clang::BinaryOperator::isAssignmentOp(operation->kind))
    sources_[holderOf(operation->left)].push_back(operation->right);
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement)) {
    const Function* callee = unit_.definitionOf(call->getDirectCallee());
    if (callee == nullptr) return;
    noteArguments(*callee->declaration, {call->getArgs(), call->getNumArgs()});
  } else if (const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(&statement)) {
    noteArguments(*construction->getConstructor(), {construction->getArgs(), construction->getNumArgs()});
    for (const clang::CXXCtorInitializer* member : construction->getConstructor()->inits())
      sources_[member->getAnyMember()].push_back(member->getInit());
  } else if (const auto* list = llvm::dyn_cast<clang::InitListExpr>(&statement)) {
    noteFields(list->isSemanticForm() ? *list : *list->getSemanticForm());
  } else if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement)) {
    for (const auto* variable : llvm::map_range(declarations->decls(), llvm::DynCastTo<clang::VarDecl>)) {
      if (variable != nullptr && variable->hasInit()) noteHandle(*variable, *variable->getInit());
    }
  }
}

void ConstantFlow::noteArguments(const clang::FunctionDecl& callee, llvm::ArrayRef<const clang::Expr*> arguments) {
  // From the end, since an operator's first argument may be its object.
  for (const auto [parameter, argument] : llvm::zip(llvm::reverse(callee.parameters()), llvm::reverse(arguments))) {
    sources_[parameter].push_back(argument);
    noteHandle(*parameter, *argument);
  }
}

void ConstantFlow::noteFields(const clang::InitListExpr& list) {
  const clang::CXXRecordDecl* record = list.getType().isNull() ? nullptr : list.getType()->getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition()) return;
  const auto fields = llvm::to_vector(record->fields());
  // From the end, since base classes come first.
  for (const auto [field, value] : llvm::zip(llvm::reverse(fields), llvm::reverse(list.inits())))
    sources_[field].push_back(value);
}

void ConstantFlow::noteHandle(const clang::VarDecl& variable, const clang::Expr& value) {
  if (!variable.getType()->isPointerType() && !variable.getType()->isReferenceType()) return;
  if (const clang::ValueDecl* target = holderOf(&value)) handles_[target].push_back(&variable);
}

// What is stored through a pointer or a reference to the holder is stored in it too.
void ConstantFlow::appendStores(const clang::Decl& holder, std::vector<const clang::Stmt*>& sources) const {
  llvm::SetVector<const clang::Decl*> names;
  names.insert(&holder);
  for (size_t next = 0; next < names.size(); ++next) {
    llvm::append_range(sources, sources_.lookup(names[next]));
    names.insert_range(handles_.lookup(names[next]));
  }
}

}  // namespace hipshift
