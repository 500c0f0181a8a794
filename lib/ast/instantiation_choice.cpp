#include "ast/instantiation_choice.h"

#include <clang/AST/DeclTemplate.h>

namespace hipshift {
namespace {

constexpr unsigned kAlwaysTaken = 8;
// Types that nest without end, such as lists of types, must not make every instantiation a new one.
constexpr unsigned kMostPlaces = 64;
constexpr size_t kLargeInstantiation = size_t{16} << 20;
constexpr size_t kVeryLargeAst = size_t{1536} << 20;

}  // namespace

class InstantiationChoice::Reading {
 public:
  explicit Reading(Seen& seen) : seen_(seen) {}

  void read(llvm::ArrayRef<clang::TemplateArgument> arguments) {
    for (const clang::TemplateArgument& argument : arguments) {
      if (++place_ > kMostPlaces) return;
      switch (argument.getKind()) {
        case clang::TemplateArgument::Pack: read(argument.pack_elements()); break;
        case clang::TemplateArgument::Integral:
          hasNewValue_ |= seen_.values.emplace(place_, argument.getAsIntegral().getLimitedValue()).second;
          break;
        case clang::TemplateArgument::Declaration: types_.push_back(argument.getAsDecl()->getCanonicalDecl()); break;
        case clang::TemplateArgument::Type: readType(argument.getAsType().getCanonicalType()); break;
        default: break;
      }
    }
  }

  bool finishAsNew(bool countsValues) {
    return seen_.typeLists.insert(std::move(types_)).second || (countsValues && hasNewValue_);
  }

 private:
  void readType(clang::QualType type) {
    const auto* nested = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
    types_.push_back(nested != nullptr ? nested->getSpecializedTemplate() : type.getAsOpaquePtr());
    if (nested != nullptr) read(nested->getTemplateArgs().asArray());
  }

  Seen& seen_;
  std::vector<const void*> types_;
  unsigned place_ = 0;
  bool hasNewValue_ = false;
};

bool InstantiationChoice::takes(const clang::FunctionDecl& function, const clang::FunctionDecl& pattern,
                                size_t bytesOfAst) {
  Seen& seen = byPattern_[&pattern];
  Reading reading(seen);
  for (const clang::DeclContext* scope = &function; scope != nullptr; scope = scope->getParent()) {
    const auto* inFunction = llvm::dyn_cast<clang::FunctionDecl>(scope);
    const auto* inClass = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(scope);
    const clang::TemplateArgumentList* arguments = inClass != nullptr ? &inClass->getTemplateArgs() : nullptr;
    if (inFunction != nullptr) arguments = inFunction->getTemplateSpecializationArgs();
    if (arguments != nullptr) reading.read(arguments->asArray());
  }
  const bool isNew = reading.finishAsNew(/*countsValues=*/!seen.isLarge || bytesOfAst < kVeryLargeAst);
  return (++seen.instantiations <= kAlwaysTaken && !seen.isLarge) || isNew;
}

bool InstantiationChoice::noteCost(const clang::FunctionDecl& pattern, size_t bytes) {
  if (bytes < kLargeInstantiation) return false;
  byPattern_[&pattern].isLarge = true;
  return true;
}

}  // namespace hipshift
