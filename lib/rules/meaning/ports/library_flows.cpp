// What the C and C++ libraries, the toolkit and calls through pointers do with numbers.
#include "rules/meaning/places.h"
#include "rules/meaning/ports/number_recorder.h"
#include "rules/meaning/ports/shared_members.h"

namespace hipshift {
namespace {

bool prints(llvm::StringRef function) {
  return function.ends_with("printf") ||
         llvm::is_contained({"to_string", "exit", "hipshiftPrintf", "TORCH_CHECK", "TORCH_WARN",
                             "TORCH_INTERNAL_ASSERT", "AT_ASSERTM", "AT_ERROR"},
                            function);
}

// Of a pointer to a function, or of a std::function. Else null.
const clang::FunctionProtoType* signatureOf(clang::QualType type) {
  const auto* wrapper = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
  if (wrapper != nullptr && wrapper->isInStdNamespace() && wrapper->getName() == "function" &&
      wrapper->getTemplateArgs()[0].pack_size() == 1)
    type = wrapper->getTemplateArgs()[0].pack_begin()->getAsType();
  return type->getPointeeOrArrayElementType()->getAs<clang::FunctionProtoType>();
}

class LibraryFlows : public NumberRecorder {
 public:
  using NumberRecorder::NumberRecorder;

  void readCall(const clang::CallExpr& call) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    const Arguments arguments = argumentsOf(call);
    const llvm::StringRef name = calleeName(call);
    const clang::Expr* object = receiverOf(call);
    const bool isIndirect = callee == nullptr || (object != nullptr && name.empty());
    const clang::Expr& target = *(object != nullptr ? object : call.getCallee())->IgnoreParenImpCasts();
    if (const auto* signature = isIndirect ? signatureOf(target.getType()) : nullptr) {
      for (const auto [place, argument] : llvm::enumerate(arguments))
        store({indirectParameterOf(*signature, place)}, of(argument), argument->getBeginLoc());
    } else if (name == "make_unique" || name == "make_shared") {
      emplace(call.getType(), arguments);
    } else if (prints(name)) {
      for (const clang::Expr* argument : arguments) print(argument, call.getRParenLoc());
    } else if (const NumberedName* function = sharedNameOf(unit(), callee)) {
      readToolkitCall(*function, arguments);
    } else if (object != nullptr) {
      readLibrarysMethod(*object, name, arguments);
    } else if (name == "fwrite" && !arguments.empty()) {
      use(Use::Output, of(arguments.front()), {}, call.getBeginLoc());
    } else if (name == "memcpy" || name == "memmove") {
      if (arguments.size() > 1) store(of(arguments[0]), of(arguments[1]), call.getBeginLoc());
    } else if (callee != nullptr && callee->isInStdNamespace()) {
      readAlgorithm(arguments);
    } else if (name == "fread" || name.ends_with("scanf")) {
      fill(arguments);
    }
  }

 private:
  // To the constructors of a container's or a smart pointer's element.
  bool emplace(clang::QualType owner, Arguments arguments) {
    const clang::QualType element = elementOf(owner);
    const clang::CXXRecordDecl* record = element.isNull() ? nullptr : element->getAsCXXRecordDecl();
    if (record == nullptr || !record->hasDefinition() || !unit().isUsers(*record)) return false;
    for (const clang::CXXConstructorDecl* constructor : record->ctors()) {
      if (constructor->getMinRequiredArguments() <= arguments.size() && arguments.size() <= constructor->param_size())
        pass(*constructor, arguments);
    }
    return true;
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
    if (holdsErrorCode(object.getType()->getAsCXXRecordDecl())) {
      store(kErrorCodes, of(arguments.front()), token);
    } else if (looksUp && isKeyed(object.getType())) {
      // Its values would be taken for keys.
      const auto* map = llvm::cast<clang::ClassTemplateSpecializationDecl>(object.getType()->getAsCXXRecordDecl());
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
          store(holderOf(unit(), *parameter), elements, argument->getBeginLoc());
      } else if (argument->getType()->isPointerType()) {
        store(of(argument), elements, argument->getBeginLoc());
      }
    }
  }
};

}  // namespace

void describeLibraryCall(Unit& unit, const clang::CallExpr& call) { LibraryFlows(unit).readCall(call); }

}  // namespace hipshift
