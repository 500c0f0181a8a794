// How numbers flow through a unit that shares an enumeration, and where they are used; see ast/number_flow.h.
#include "rules/meaning/device_code.h"
#include "rules/meaning/host_statements.h"
#include "rules/meaning/places.h"
#include "rules/meaning/ports/number_sources.h"
#include "rules/meaning/ports/shared_members.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

using Use = NumberUse::Kind;
using Arguments = llvm::ArrayRef<const clang::Expr*>;

bool prints(llvm::StringRef function) {
  return function.ends_with("printf") ||
         llvm::is_contained({"to_string", "exit", "hipshiftPrintf", "TORCH_CHECK", "TORCH_WARN",
                             "TORCH_INTERNAL_ASSERT", "AT_ASSERTM", "AT_ERROR"},
                            function);
}

// A pointer or a reference through which the other side may be written.
bool isHandle(clang::QualType type) {
  return type->isPointerOrReferenceType() && !type->getPointeeType().isConstQualified();
}

bool isScalar(const clang::Expr* value) { return value->getType()->isIntegralOrEnumerationType(); }

// Of a pointer to a function, or of a std::function. Else null.
const clang::FunctionProtoType* signatureOf(clang::QualType type) {
  const auto* wrapper = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
  if (wrapper != nullptr && wrapper->isInStdNamespace() && wrapper->getName() == "function" &&
      wrapper->getTemplateArgs()[0].pack_size() == 1)
    type = wrapper->getTemplateArgs()[0].pack_begin()->getAsType();
  return type->getPointeeOrArrayElementType()->getAs<clang::FunctionProtoType>();
}

class Flows {
 public:
  explicit Flows(Unit& unit) : unit_(unit), flow_(unit.numberFlow()) {}

  void read(const clang::Decl& declaration) {
    if (declaration.isTemplated()) return;
    if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
      if (!variable->isLocalVarDeclOrParm()) initialize(*variable, variable->getInit());
    } else if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(&declaration)) {
      initialize(*field, field->getInClassInitializer());
    } else if (const auto* constant = llvm::dyn_cast<clang::EnumConstantDecl>(&declaration)) {
      const clang::Expr* value = constant->getInitExpr();
      store(holderOf(unit_, *constant), value != nullptr ? of(value) : kOwn, constant->getLocation());
    }
  }

  void read(const clang::FunctionDecl& function) {
    if (function.isDependentContext()) return;
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function)) {
      for (const clang::CXXCtorInitializer* initializer : constructor->inits()) {
        if (initializer->isWritten() && initializer->isAnyMemberInitializer())
          initialize(*initializer->getAnyMember(), initializer->getInit());
      }
    }
    for (const clang::Stmt* part : partsOf(function)) {
      if (const auto* result = llvm::dyn_cast<clang::ReturnStmt>(part)) {
        if (function.isMain()) print(result->getRetValue(), result->getReturnLoc());
        initialize(function, result->getRetValue());
      }
      read(*part);
    }
  }

  void read(const clang::Stmt& part) {
    if (const auto operation = asBinaryOperation(&part); operation && !callsUsers(part)) {
      readOperation(*operation);
    } else if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&part)) {
      readCall(*call);
    } else if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&part)) {
      pass(*made->getConstructor(), {made->getArgs(), made->getNumArgs()});
    } else if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(&part)) {
      readCast(*cast);
    } else if (const auto* list = llvm::dyn_cast<clang::InitListExpr>(&part)) {
      readList(*list);
    } else if (const auto* locals = llvm::dyn_cast<clang::DeclStmt>(&part)) {
      for (const auto* local : llvm::map_range(locals->decls(), llvm::DynCastTo<clang::VarDecl>)) {
        if (local != nullptr) initialize(*local, local->getInit());
      }
    } else if (const auto* loop = llvm::dyn_cast<clang::CXXForRangeStmt>(&part)) {
      readOrder(*loop->getRangeInit());
      store(holderOf(unit_, *loop->getLoopVariable()), keysOf(*loop->getRangeInit()), loop->getForLoc());
    } else if (const auto* choice = llvm::dyn_cast<clang::SwitchStmt>(&part)) {
      for (const auto* label = choice->getSwitchCaseList(); label != nullptr; label = label->getNextSwitchCase()) {
        if (const auto* numbered = llvm::dyn_cast<clang::CaseStmt>(label))
          use(Use::Comparison, of(choice->getCond()), of(numbered->getLHS()), label->getKeywordLoc());
      }
    } else if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(&part)) {
      index(*element->getBase(), *element->getIdx());
    } else if (const auto* step = llvm::dyn_cast<clang::UnaryOperator>(&part)) {
      if (step->isIncrementDecrementOp()) change(*step->getSubExpr(), nullptr);
    } else if (const auto* lambda = llvm::dyn_cast<clang::LambdaExpr>(&part)) {
      offer(*lambda->getCallOperator());
    } else if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&part)) {
      if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(name->getDecl());
          function != nullptr && name != lastCallee_)
        offer(*function);
      for (const auto [place, argument] : llvm::enumerate(name->template_arguments())) {
        if (argument.getArgument().getKind() == clang::TemplateArgument::Expression)
          store({templateParameterOf(*name->getDecl(), place)}, of(argument.getSourceExpression()),
                name->getLocation());
      }
    } else if (const auto* lost = llvm::dyn_cast<clang::RecoveryExpr>(&part)) {
      if (isOfAbsentFunction(*lost)) fill(lost->subExpressions());
      readLost(lost->subExpressions());
    }
  }

 private:
  static inline const NumberSources kOwn{{NumberSource::Kind::Own}};
  static inline const NumberSources kOperations{{NumberSource::Kind::Member, "hipblasOperation_t"}};

  [[nodiscard]] NumberSources of(const clang::Expr* value) const { return sourcesOf(unit_, value); }

  [[nodiscard]] bool callsUsers(const clang::Stmt& part) const {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&part);
    return call != nullptr && call->getDirectCallee() != nullptr && unit_.isUsers(*call->getDirectCallee());
  }

  [[nodiscard]] bool isPorts(clang::SourceLocation token) const { return unit_.branchAt(token).isAmdOnly(); }

  void note(NumberUse use, clang::SourceLocation token) {
    const auto place = unit_.placeOfUse(token);
    if (!place || use.value.empty() || isPorts(token)) return;
    use.file = place->file;
    use.offset = place->offset;
    flow_.uses.insert(std::move(use));
  }

  void use(Use kind, NumberSources value, NumberSources other, clang::SourceLocation token) {
    note({.kind = kind, .value = std::move(value), .other = std::move(other)}, token);
  }

  void store(const NumberSources& places, const NumberSources& value, clang::SourceLocation token) {
    for (const NumberSource& place : places) {
      if (place.kind == NumberSource::Kind::Member) use(Use::MakingMember, value, {place}, token);
      if (place.kind >= NumberSource::Kind::Holder) flow_.stores[place.name].insert(value.begin(), value.end());
    }
  }

  void initialize(const clang::ValueDecl& holder, const clang::Expr* value) {
    if (value == nullptr) return;
    // C needs no cast to make a member. The parse is in C++, and keeps the parts of what it refuses.
    const auto* lost = llvm::dyn_cast<clang::RecoveryExpr>(value);
    if (lost != nullptr && lost->subExpressions().size() == 1) value = lost->subExpressions().front();
    const NumberSources place = holderOf(unit_, holder);
    if (place.empty() || llvm::isa<clang::ImplicitValueInitExpr>(value)) return;
    store(place, of(value), value->getBeginLoc());
    checkWidth(&holder, *value);
    if (isHandle(holder.getType())) store(of(value), place, value->getBeginLoc());
  }

  void readLost(Arguments parts) {
    const auto* callee = parts.empty() ? nullptr : llvm::dyn_cast<clang::OverloadExpr>(parts.front());
    if (callee != nullptr && callee->getNumDecls() == 1 && callee->decls_begin()->getAsFunction() != nullptr) {
      pass(*callee->decls_begin()->getAsFunction(), parts.drop_front());
    } else if (parts.size() == 2) {
      store(membersOf(unit_, parts.front()->getType()), of(parts.back()), parts.back()->getBeginLoc());
    }
  }

  void pass(const clang::FunctionDecl& callee, Arguments arguments) {
    if (!unit_.isUsers(callee)) return;
    for (const auto [parameter, argument] : llvm::zip(callee.parameters(), arguments)) initialize(*parameter, argument);
    for (const clang::Expr* further : arguments.drop_front(std::min(callee.param_size(), arguments.size())))
      print(further, further->getExprLoc());
  }

  // It may be called through a pointer.
  void offer(const clang::FunctionDecl& function) {
    const auto* signature = function.getType()->getAs<clang::FunctionProtoType>();
    if (signature == nullptr || !unit_.isUsers(function)) return;
    for (const auto [place, parameter] : llvm::enumerate(function.parameters()))
      store(holderOf(unit_, *parameter), {indirectParameterOf(*signature, place)}, parameter->getLocation());
  }

  // To the constructors of a container's or a smart pointer's element.
  bool emplace(clang::QualType owner, Arguments arguments) {
    const clang::QualType element = elementOf(owner);
    const clang::CXXRecordDecl* record = element.isNull() ? nullptr : element->getAsCXXRecordDecl();
    if (record == nullptr || !record->hasDefinition() || !unit_.isUsers(*record)) return false;
    for (const clang::CXXConstructorDecl* constructor : record->ctors()) {
      if (constructor->getMinRequiredArguments() <= arguments.size() && arguments.size() <= constructor->param_size())
        pass(*constructor, arguments);
    }
    return true;
  }

  void change(const clang::Expr& place, const clang::Expr* operand) {
    if (place.getType()->isPointerType()) return;
    NumberSources computed;
    for (const NumberSources& sources : {of(&place), of(operand)}) {
      for (const NumberSource& source : sources) computed.insert({source.kind, source.name, true});
    }
    store(of(&place), computed, place.getBeginLoc());
  }

  void print(const clang::Expr* written, clang::SourceLocation beside) {
    if (written == nullptr) return;
    const clang::Expr* value = written->IgnoreParenImpCasts();
    const clang::Expr* inner = written->IgnoreParenCasts();
    if (!value->getType()->isIntegralOrEnumerationType() && !value->getType()->isRecordType()) return;
    const bool hasMembersType = sharedEnumerationOf(unit_, inner->getType()) != nullptr;
    // A template's other instantiations must come to the same text.
    if (inner->getType()->isIntegralOrEnumerationType()) value = inner;
    const auto extent =
        extentAround(unit_, *value,
                     value == written->IgnoreParenImpCasts() ? beside : written->IgnoreParenImpCasts()->getBeginLoc());
    if (extent && unit_.tree()[extent->file].branchAt(extent->range.begin).isAmdOnly()) return;
    NumberUse output{.kind = Use::Output, .value = of(value), .hasMembersType = hasMembersType};
    // The edit gives an int.
    if (extent && unit_.context().getTypeSize(value->getType()) <= 32) output.text = {extent->file, extent->range};
    note(std::move(output), value->getBeginLoc());
  }

  void index(const clang::Expr& table, const clang::Expr& place) {
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(&table));
    const auto* list = llvm::dyn_cast_or_null<clang::InitListExpr>(variable != nullptr ? variable->getInit() : nullptr);
    if (list != nullptr && list->getSyntacticForm() != nullptr) list = list->getSyntacticForm();
    const auto remainder = asBinaryOperation(place.IgnoreParenImpCasts());
    // A hash finds its bucket in any numbering, and a member the row that is marked with it.
    if ((remainder && remainder->kind == clang::BO_Rem) || (list != nullptr && list->hasDesignatedInit()) ||
        (variable != nullptr && isPorts(variable->getLocation())))
      return;
    use(Use::Index, of(&place), {}, place.getBeginLoc());
  }

  void readCast(const clang::CastExpr& cast) {
    const clang::Expr* operand = cast.getSubExpr();
    if (cast.getCastKind() == clang::CK_IntegralToBoolean)
      use(Use::Comparison, of(operand), {{NumberSource::Kind::Zero}}, cast.getBeginLoc());
    if (!llvm::isa<clang::ExplicitCastExpr>(cast) || operand->getType()->isVoidPointerType()) return;
    const clang::EnumDecl* own = cast.getType()->getAsEnumDecl();
    store(own != nullptr && unit_.isUsers(*own) ? holderOf(unit_, *own) : membersOf(unit_, cast.getType()), of(operand),
          cast.getBeginLoc());
  }

  void readList(const clang::InitListExpr& list) {
    const clang::CXXRecordDecl* record = list.getType().isNull() ? nullptr : list.getType()->getAsCXXRecordDecl();
    if (record == nullptr || !unit_.isUsers(*record) || list.getNumInits() < record->getNumBases() ||
        list.isTransparent() || isZeroAlone(list))
      return;
    for (const auto [field, value] : llvm::zip(record->fields(), list.inits().drop_front(record->getNumBases())))
      initialize(*field, value);
  }

  void readOperation(const BinaryOperation& operation) {
    const bool isOfStream =
        !operation.left->getType()->isArithmeticType() && !operation.left->getType()->isEnumeralType();
    if (operation.kind == clang::BO_Assign) {
      store(of(operation.left), of(operation.right), operation.location);
      if (const auto* field = llvm::dyn_cast<clang::MemberExpr>(operation.left->IgnoreParens()))
        checkWidth(field->getMemberDecl(), *operation.right);
      if (isHandle(operation.left->getType())) store(of(operation.right), of(operation.left), operation.location);
    } else if (clang::BinaryOperator::isCompoundAssignmentOp(operation.kind)) {
      change(*operation.left, operation.right);
    } else if (clang::BinaryOperator::isComparisonOp(operation.kind) &&
               llvm::any_of(Arguments{operation.left, operation.right}, isScalar)) {
      use(Use::Comparison, of(operation.left), of(operation.right), operation.location);
    } else if (operation.kind == clang::BO_Shl && isOfStream) {
      print(operation.right, operation.location);
    } else if (operation.kind == clang::BO_Shr && isOfStream) {
      store(of(operation.right), kOwn, operation.location);
    }
  }

  void readCall(const clang::CallExpr& call) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    const Arguments arguments = argumentsOf(call);
    const llvm::StringRef name = calleeName(call);
    const clang::Expr* object = receiverOf(call);
    lastCallee_ = call.getCallee()->IgnoreParenImpCasts();
    const bool isIndirect = callee == nullptr || (object != nullptr && name.empty());
    if (callsUsers(call)) {
      pass(*callee, arguments);
    } else if (const auto* signature =
                   isIndirect
                       ? signatureOf((object != nullptr ? object->IgnoreParenImpCasts() : lastCallee_)->getType())
                       : nullptr) {
      for (const auto [place, argument] : llvm::enumerate(arguments))
        store({indirectParameterOf(*signature, place)}, of(argument), argument->getBeginLoc());
    } else if (name == "make_unique" || name == "make_shared") {
      emplace(call.getType(), arguments);
    } else if (prints(name)) {
      for (const clang::Expr* argument : arguments) print(argument, call.getRParenLoc());
    } else if (const NumberedName* function = sharedNameOf(unit_, callee)) {
      readToolkitCall(*function, arguments);
    } else if (object != nullptr) {
      readLibrarysMethod(*object, name, arguments);
    } else if (name == "fwrite" && !arguments.empty()) {
      use(Use::Output, of(arguments.front()), {}, call.getBeginLoc());
    } else if (name == "memcpy" || name == "memmove") {
      if (arguments.size() > 1) store(of(arguments[0]), of(arguments[1]), call.getBeginLoc());
    } else if (callee != nullptr && callee->isInStdNamespace()) {
      readAlgorithm(arguments);
    } else if (name == "fread") {
      fill(arguments);
    }
  }

  // A function such as scanf writes numbers of its own through its pointers.
  void fill(Arguments arguments) {
    for (const clang::Expr* argument : arguments) {
      const clang::QualType type = argument->getType();
      if (type->isPointerType() && isHandle(type) && type->getPointeeType()->isBuiltinType() &&
          !isPorts(argument->getBeginLoc()))
        store(of(argument), kOwn, argument->getBeginLoc());
    }
  }

  // Those that a map has been asked for.
  [[nodiscard]] NumberSources keysOf(const clang::Expr& map) const {
    NumberSources keys;
    for (const NumberSource& source : isKeyed(map.getType()) ? of(&map) : NumberSources())
      keys.insert({NumberSource::Kind::Holder, source.name + 'k'});
    return keys;
  }

  // Only the operations have one order in both.
  void readOrder(const clang::Expr& range) {
    const auto* sorted =
        llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(range.getType()->getAsCXXRecordDecl());
    if (sorted == nullptr || !isKeyed(range.getType()) || sorted->getName().starts_with("unordered")) return;
    const NumberSources keys = membersOf(unit_, sorted->getTemplateArgs()[0].getAsType());
    if (keys != kOperations) use(Use::Order, keys, {}, range.getBeginLoc());
  }

  // ROCm's numbers go past 127.
  void checkWidth(const clang::ValueDecl* holder, const clang::Expr& value) {
    constexpr unsigned kEnoughBits = 9;
    const auto* field = llvm::dyn_cast_or_null<clang::FieldDecl>(holder);
    if (field != nullptr && field->isBitField() && !field->getBitWidth()->isValueDependent() &&
        field->getBitWidthValue() < kEnoughBits)
      use(Use::Narrowing, of(&value), {}, value.getBeginLoc());
  }

  void readToolkitCall(const NumberedName& function, Arguments arguments) {
    for (const auto [place, type] : llvm::zip(function.places, function.typesAtPlaces)) {
      if (place >= arguments.size()) continue;
      const clang::Expr& argument = *arguments[place];
      store({{NumberSource::Kind::Member, std::string(type)}}, of(&argument), argument.getBeginLoc());
      // An attribute of cuBLASLt's may be a member in an int32_t.
      const clang::ValueDecl* attribute = namedBy(&argument);
      if (attribute == nullptr || !attribute->getName().contains("_MATMUL_DESC_TRANS") || place + 1 == arguments.size())
        continue;

      store(kOperations, of(arguments[place + 1]), argument.getBeginLoc());
      store(of(arguments[place + 1]), kOperations, argument.getBeginLoc());
    }
  }

  void readLibrarysMethod(const clang::Expr& object, llvm::StringRef name, Arguments arguments) {
    if (arguments.empty() || name == "resize" || name == "reserve") return;
    const clang::SourceLocation token = arguments.front()->getBeginLoc();
    const bool looksUp = name.empty() || llvm::is_contained({"at", "find", "count", "contains", "erase"}, name);
    if (looksUp && isKeyed(object.getType())) {
      // Its values would be taken for keys.
      const auto* map = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(object.getType()->getAsCXXRecordDecl());
      const bool hasNumbers = map->getName().ends_with("map") &&
                              !map->getTemplateArgs()[1].getAsType()->isPointerType() &&
                              map->getTemplateArgs()[1].getAsType()->isScalarType();
      store(keysOf(object), of(arguments.front()), token);
      if (!hasNumbers) use(Use::Comparison, of(&object), of(arguments.front()), token);
    } else if (looksUp) {
      const clang::CXXRecordDecl* record = object.getType()->getAsCXXRecordDecl();
      if (record != nullptr && llvm::is_contained({"vector", "array", "span"}, record->getName()))
        index(object, *arguments.front());
    } else if (!name.starts_with("emplace") || !emplace(object.getType(), arguments)) {
      store(of(&object), of(arguments.back()), token);
    }
  }

  // The standard library's code is not read. What a range holds may get into the other ranges and into a lambda.
  void readAlgorithm(Arguments arguments) {
    if (arguments.size() < 2) return;
    const NumberSources elements = of(arguments.front());
    for (const clang::Expr* argument : arguments.drop_front()) {
      const clang::CXXRecordDecl* record = argument->getType()->getAsCXXRecordDecl();
      if (record != nullptr && record->isLambda()) {
        for (const clang::ParmVarDecl* parameter : record->getLambdaCallOperator()->parameters())
          store(holderOf(unit_, *parameter), elements, argument->getBeginLoc());
      } else if (argument->getType()->isPointerType()) {
        store(of(argument), elements, argument->getBeginLoc());
      }
    }
  }

  Unit& unit_;
  NumberFlow& flow_;
  const clang::Expr* lastCallee_ = nullptr;
};

}  // namespace

void describeNumberFlow(Unit& unit) {
  if (!sharesEnumerations(unit)) return;
  Flows flows(unit);
  for (const clang::Decl* declaration : unit.declarations()) flows.read(*declaration);
  for (const Function& function : unit.functions()) flows.read(*function.declaration);
  forEachPartOfInitializers(unit, [&](const clang::Stmt& part) { flows.read(part); });
}

}  // namespace hipshift
