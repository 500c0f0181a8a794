#include "ast/instantiation_choice.h"

#include <clang/AST/DeclTemplate.h>

namespace hipshift {
namespace {

constexpr unsigned kAlwaysTaken = 8;
// Types that nest without end, such as lists of types, must not make every instantiation a new one.
constexpr unsigned kMostPlaces = 64;

}  // namespace

void InstantiationChoice::note(const clang::TemplateArgument& argument, unsigned& place, Seen& seen) {
  if (++place > kMostPlaces) return;
  if (argument.getKind() == clang::TemplateArgument::Pack) {
    for (const clang::TemplateArgument& element : argument.pack_elements()) note(element, place, seen);
  } else if (argument.getKind() == clang::TemplateArgument::Integral) {
    seen.arguments.emplace(place, nullptr, argument.getAsIntegral().getLimitedValue());
  } else if (argument.getKind() == clang::TemplateArgument::Declaration) {
    seen.arguments.emplace(place, argument.getAsDecl()->getCanonicalDecl(), 0);
  } else if (argument.getKind() == clang::TemplateArgument::Type) {
    const clang::QualType type = argument.getAsType().getCanonicalType();
    const auto* nested = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
    seen.arguments.emplace(place, nested != nullptr ? nested->getSpecializedTemplate() : type.getAsOpaquePtr(), 0);
    if (nested == nullptr) return;
    for (const clang::TemplateArgument& inner : nested->getTemplateArgs().asArray()) note(inner, place, seen);
  }
}

bool InstantiationChoice::takes(const clang::FunctionDecl& function, const clang::FunctionDecl& pattern) {
  Seen& seen = byPattern_[&pattern];
  const size_t before = seen.arguments.size();
  unsigned place = 0;
  for (const clang::DeclContext* scope = &function; scope != nullptr; scope = scope->getParent()) {
    const auto* inFunction = llvm::dyn_cast<clang::FunctionDecl>(scope);
    const auto* inClass = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(scope);
    const clang::TemplateArgumentList* arguments = inClass != nullptr ? &inClass->getTemplateArgs() : nullptr;
    if (inFunction != nullptr) arguments = inFunction->getTemplateSpecializationArgs();
    if (arguments == nullptr) continue;
    for (const clang::TemplateArgument& argument : arguments->asArray()) note(argument, place, seen);
  }
  return ++seen.instantiations <= kAlwaysTaken || seen.arguments.size() > before;
}

}  // namespace hipshift
