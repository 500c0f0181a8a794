// Zero is CUDA's first member, such as CUBLAS_OP_N, and ROCm's may be none. So it is an error to zero a shared member
// and leave it so. A status is zero for success in both.
#include <llvm/Support/SaveAndRestore.h>

#include "rules/meaning/device_code.h"
#include "rules/meaning/host_statements.h"
#include "rules/meaning/ports/number_sources.h"
#include "rules/meaning/ports/shared_members.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

class Zeros {
 public:
  explicit Zeros(Unit& unit) : unit_(unit) {}

  // Outer parts come first, so a block is read before the objects that it zeroes.
  void read(const clang::Stmt& part) {
    if (const auto* block = llvm::dyn_cast<clang::CompoundStmt>(&part)) {
      noteAssignments(*block);
    } else if (const auto* write = llvm::dyn_cast<clang::BinaryOperator>(&part)) {
      if (write->isAssignmentOp()) written_.insert(write->getLHS()->IgnoreParens());
    } else if (const auto* list = llvm::dyn_cast<clang::InitListExpr>(&part)) {
      readList(*list);
    } else if (const auto* value = llvm::dyn_cast<clang::CXXScalarValueInitExpr>(&part)) {
      zero(value->getType(), value->getBeginLoc());
    } else if (const auto* allocation = llvm::dyn_cast<clang::CXXNewExpr>(&part)) {
      if (llvm::isa_and_present<clang::ImplicitValueInitExpr>(allocation->getInitializer()))
        zero(allocation->getAllocatedType(), allocation->getBeginLoc());
    } else if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&part)) {
      if (made->requiresZeroInitialization()) zero(made->getType(), made->getBeginLoc());
      if (made->getConstructor()->isImplicit() && made->getNumArgs() == 0)
        readDefaults(made->getType(), made->getBeginLoc());
      if (made->getNumArgs() == 1 && made->getArg(0)->getType()->isIntegerType())
        zeroElements(made->getType(), made->getBeginLoc());
    } else if (const auto* preset = llvm::dyn_cast<clang::CXXDefaultInitExpr>(&part)) {
      readDefault(*preset->getField(), preset->getUsedLocation());
    } else if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(&part)) {
      if (toolkitCallee(unit_, *cast->getSubExpr()->IgnoreParens()) == "calloc")
        zero(cast->getType()->getPointeeType(), cast->getBeginLoc());
    } else if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&part)) {
      readCall(*call);
    }
  }

  void read(const clang::Decl& declaration) {
    if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
      const auto* made = llvm::dyn_cast_or_null<clang::CXXConstructExpr>(variable->getInit());
      // C needs no cast for calloc, and C++ does.
      const auto* lost = llvm::dyn_cast_or_null<clang::RecoveryExpr>(variable->getInit());
      if (lost != nullptr &&
          anyIn(lost, [&](const clang::Stmt& part) { return toolkitCallee(unit_, part) == "calloc"; }))
        zero(variable->getType()->getPointeeType(), variable->getLocation());
      if (variable->hasGlobalStorage() && variable->isThisDeclarationADefinition() != clang::VarDecl::DeclarationOnly &&
          (!variable->hasInit() || (made != nullptr && made->getNumArgs() == 0)))
        zero(variable->getType(), variable->getLocation());
    } else if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&declaration)) {
      for (const clang::CXXCtorInitializer* initializer : constructor->inits()) {
        if (llvm::isa<clang::ImplicitValueInitExpr>(initializer->getInit()))
          zero(initializer->getInit()->getType(), initializer->getSourceLocation(), initializer->getAnyMember());
      }
    }
  }

 private:
  // Only those that the block makes under no condition, by itself or in a function that it calls.
  void noteAssignments(const clang::CompoundStmt& block) {
    for (const clang::Stmt* statement : block.body()) {
      const clang::SourceRange before(block.getBeginLoc(), statement->getBeginLoc());
      noteAssignment(*statement, before);
      const auto* call = llvm::dyn_cast<clang::CallExpr>(statement->IgnoreContainers());
      const Function* callee = call != nullptr ? unit_.definitionOf(call->getDirectCallee()) : nullptr;
      if (callee == nullptr) continue;
      for (const clang::Stmt* inner : callee->declaration->getBody()->children()) noteAssignment(*inner, before);
    }
  }

  void noteAssignment(const clang::Stmt& statement, clang::SourceRange before) {
    const auto write = asBinaryOperation(statement.IgnoreContainers());
    const auto* field = write && write->kind == clang::BO_Assign
                            ? llvm::dyn_cast<clang::MemberExpr>(write->left->IgnoreParens())
                            : nullptr;
    if (field != nullptr) assignments_[field->getMemberDecl()].push_back(before);
  }

  // Objects are not told apart, so each assignment makes up for one zero.
  bool isAssignedAfter(const clang::FieldDecl* field, clang::SourceLocation token) {
    if (assigned_.contains({field, around_, token})) return true;
    std::vector<clang::SourceRange>& assignments = assignments_[field];
    const auto found = llvm::find_if(assignments, [&](clang::SourceRange before) {
      return unit_.sources().isPointWithin(token, before.getBegin(), before.getEnd());
    });
    if (found == assignments.end()) return false;
    assignments.erase(found);
    return assigned_.insert({field, around_, token}).second;
  }

  // Those of a class template's fields, whose own text has no type yet.
  void readDefaults(clang::QualType type, clang::SourceLocation token) {
    const clang::CXXRecordDecl* record = unit_.context().getBaseElementType(type)->getAsCXXRecordDecl();
    if (record == nullptr) return;
    for (const clang::FieldDecl* field : record->fields()) {
      readDefault(*field, token);
      const llvm::SaveAndRestore inside(around_, field);
      if (!field->hasInClassInitializer()) readDefaults(field->getType(), token);
    }
  }

  void readDefault(const clang::FieldDecl& field, clang::SourceLocation token) {
    const auto* list = llvm::dyn_cast_or_null<clang::InitListExpr>(field.getInClassInitializer());
    if (llvm::isa<clang::ClassTemplateSpecializationDecl>(field.getParent()) && unit_.isUsers(field) &&
        list != nullptr && list->getNumInits() == 0)
      zero(field.getType(), token, &field);
  }

  void readList(const clang::InitListExpr& list) {
    if (list.getNumInits() == 0 || isZeroAlone(list) || list.hasArrayFiller()) zero(list.getType(), list.getBeginLoc());
    const clang::RecordDecl* record = list.getType().isNull() ? nullptr : list.getType()->getAsRecordDecl();
    std::vector<const clang::FieldDecl*> fields;
    if (record != nullptr && !record->isUnion()) fields.assign(record->field_begin(), record->field_end());
    // From the end, since the bases come first.
    for (const auto [place, value] : llvm::enumerate(llvm::reverse(list.inits()))) {
      if (llvm::isa_and_present<clang::ImplicitValueInitExpr>(value))
        zero(value->getType(), list.getBeginLoc(), place < fields.size() ? fields.rbegin()[place] : nullptr);
    }
  }

  void readCall(const clang::CallExpr& call) {
    const llvm::StringRef name = toolkitCallee(unit_, call);
    if (name == "memset" && call.getNumArgs() > 0) {
      const clang::QualType target = call.getArg(0)->IgnoreParenCasts()->getType();
      zero(clang::QualType(target->getPointeeOrArrayElementType(), 0), call.getBeginLoc(), nullptr, true);
    } else if ((name == "make_unique" || name == "make_shared") && call.getNumArgs() == 0) {
      zero(elementOf(call.getType()), call.getBeginLoc());
    } else if (const auto* method = llvm::dyn_cast<clang::CXXMemberCallExpr>(&call);
               method != nullptr && call.getNumArgs() == (name == "resize" ? 1 : 0) &&
               (name == "resize" || name == "emplace_back")) {
      zeroElements(method->getObjectType(), call.getBeginLoc());
    } else if (const auto* lookUp = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&call);
               lookUp != nullptr && lookUp->getOperator() == clang::OO_Subscript) {
      readLookUp(*lookUp);
    }
  }

  // An assignment to a field then sets only one of many.
  void zeroElements(clang::QualType container, clang::SourceLocation token) {
    const llvm::SaveAndRestore none(assignments_, decltype(assignments_)());
    zero(elementOf(container), token);
  }

  // A map makes an element for a key that it lacks. One that starts with a list is taken to hold its keys.
  void readLookUp(const clang::CXXOperatorCallExpr& call) {
    const auto* map = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(call.getArg(0)));
    const bool hasList = map != nullptr && anyIn(map->getInit(), llvm::IsaPred<clang::InitListExpr>);
    if (isKeyed(call.getArg(0)->getType()) && !hasList && !written_.contains(&call) && call.getType()->isEnumeralType())
      zero(call.getType(), call.getBeginLoc());
  }

  // `isBytewise` if no constructor and no field's own initialiser has a say.
  void zero(clang::QualType whole, clang::SourceLocation token, const clang::FieldDecl* field = nullptr,
            bool isBytewise = false) {
    if (whole.isNull() || token.isInvalid() || whole->isReferenceType() || isAssignedAfter(field, token)) return;
    const clang::QualType type = unit_.context().getBaseElementType(whole);
    const NumberedName* enumeration = sharedEnumerationOf(unit_, type);
    if (enumeration != nullptr && enumeration->role != NumberedName::Role::Status)
      unit_.report(token, sharedNumberError(enumeration->type, "zeroes a"));
    const llvm::SaveAndRestore inside(around_, field != nullptr ? field : around_);
    const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
    if (record == nullptr || !record->hasDefinition() || record->isInvalidDecl() ||
        (!isBytewise && record->hasUserProvidedDefaultConstructor()))
      return;
    for (const clang::CXXBaseSpecifier& base : record->getDefinition()->bases())
      zero(base.getType(), token, nullptr, isBytewise);
    for (const clang::FieldDecl* inner : record->fields()) {
      if (isBytewise || !inner->hasInClassInitializer()) zero(inner->getType(), token, inner, isBytewise);
    }
  }

  Unit& unit_;
  const clang::FieldDecl* around_ = nullptr;  // the field whose own fields are being read
  std::set<std::tuple<const clang::Decl*, const clang::Decl*, clang::SourceLocation>> assigned_;
  llvm::DenseSet<const clang::Expr*> written_;
  // For each field, from the start of a block to where that assigns it.
  llvm::DenseMap<const clang::Decl*, std::vector<clang::SourceRange>> assignments_;
};

}  // namespace

void refuseSharedZeros(Unit& unit) {
  if (!sharesEnumerations(unit)) return;
  Zeros zeros(unit);
  for (const Function& function : unit.functions()) {
    for (const clang::Stmt* part : partsOf(*function.declaration)) zeros.read(*part);
  }
  forEachPartOfInitializers(unit, [&](const clang::Stmt& part) { zeros.read(part); });
  for (const clang::Decl* declaration : unit.declarations()) zeros.read(*declaration);
}

}  // namespace hipshift
