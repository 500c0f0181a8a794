#include "ast/names_on_demand.h"

#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>

#include "ast/toolkit_names.h"
#include "mapping/numbered_names.h"

namespace hipshift {
namespace {

class NamesOnDemand : public clang::ExternalSemaSource {
 public:
  NamesOnDemand(clang::Sema& sema, const Unit& unit, bool hasWholeWaves)
      : context_(sema.Context),
        global_(context_.getTranslationUnitDecl()),
        mappings_(unit.mappings()),
        optional_(llvm::cast<clang::NamespaceDecl>(declared("__unless_declared"))),
        widths_(llvm::cast<clang::NamespaceDecl>(declared(hasWholeWaves ? "__whole_waves" : "__warps"))),
        constants_(llvm::cast<clang::EnumDecl>(declared("__toolkit_constant"))),
        unknown_(context_.getCanonicalTagType(llvm::cast<clang::TagDecl>(declared("__unknown")))),
        shared_(unit.tree()[0].numbering.shared) {}

  bool LookupUnqualified(clang::LookupResult& result, clang::Scope* /*scope*/) override {
    clang::IdentifierInfo* name = result.getLookupName().getAsIdentifierInfo();
    const bool isUse = result.getLookupKind() == clang::Sema::LookupOrdinaryName ||
                       result.getLookupKind() == clang::Sema::LookupNestedNameSpecifierName;
    if (name == nullptr || !isUse || result.isForRedeclaration()) return false;
    const auto [known, isNew] = found_.try_emplace(name);
    if (isNew) known->second = find(*name);
    for (clang::NamedDecl* declaration : known->second) {
      if (result.getAcceptableDecl(declaration) != nullptr) result.addDecl(declaration);
    }
    result.resolveKind();
    return !result.empty();
  }

 private:
  using Declarations = llvm::SmallVector<clang::NamedDecl*, 1>;

  clang::NamedDecl* declared(llvm::StringRef name) { return global_->lookup(&context_.Idents.get(name)).front(); }

  Declarations find(clang::IdentifierInfo& name) {
    std::vector<std::string> spellings = cudaSpellingsOf(name.getName());
    if (const NumberedName* numbered = numberedName(name.getName())) spellings.emplace_back(numbered->cuda);
    for (const std::string& spelling : spellings) {
      for (const clang::DeclContext* scope : std::array<clang::DeclContext*, 3>{optional_, widths_, global_}) {
        if (scope == global_ && name.getName() == spelling) continue;  // the lookup has been there
        const auto found = scope->lookup(&context_.Idents.get(spelling));
        if (!found.empty()) return {found.begin(), found.end()};
      }
    }
    for (const std::string& spelling : spellings) {
      if (!mappings_.has(spelling)) continue;
      if (clang::NamedDecl* made = declare(name, *mappings_.entriesFor(spelling).front())) return {made};
    }
    return {};
  }

  // One that has ROCm's numbers is a type of its own, so that a rule can follow its members. Null for other names.
  clang::EnumDecl* sharedEnumerationOf(const Entry& entry) {
    const NumberedName* numbered = numberedName(entry.cuda);
    if (numbered == nullptr || (numbered->family & shared_) == 0 || numbered->type == "-") return nullptr;
    clang::EnumDecl*& enumeration = enumerations_[numbered->type];
    if (enumeration == nullptr) {
      enumeration = clang::EnumDecl::Create(context_, global_, {}, {}, &context_.Idents.get(numbered->type), nullptr,
                                            /*IsScoped=*/false, /*IsScopedUsingClassTag=*/false, /*IsFixed=*/true);
      enumeration->startDefinition();
      enumeration->completeDefinition(context_.IntTy, context_.IntTy, 31, 32);
    }
    return enumeration;
  }

  clang::NamedDecl* declare(clang::IdentifierInfo& name, const Entry& entry) {
    clang::EnumDecl* shared = sharedEnumerationOf(entry);
    clang::EnumDecl* constants = shared != nullptr ? shared : constants_;
    const clang::QualType given = shared != nullptr ? context_.getCanonicalTagType(shared) : unknown_;
    switch (entry.kind) {
      case EntryKind::Type:
        return clang::TypedefDecl::Create(context_, global_, {}, {}, &name, context_.getTrivialTypeSourceInfo(given));
      case EntryKind::Constant:
        // Different values keep the labels of a switch apart.
        return clang::EnumConstantDecl::Create(context_, constants, {}, &name, context_.getCanonicalTagType(constants),
                                               nullptr,
                                               llvm::APSInt::get(static_cast<int64_t>(found_.size())).trunc(32));
      case EntryKind::Function: {
        clang::FunctionProtoType::ExtProtoInfo anyArguments;
        anyArguments.Variadic = true;
        const clang::QualType type = context_.getFunctionType(given, {}, anyArguments);
        auto* function = clang::FunctionDecl::Create(context_, global_, {}, {}, &name, type,
                                                     context_.getTrivialTypeSourceInfo(type), clang::SC_Extern);
        function->addAttr(clang::CUDAHostAttr::CreateImplicit(context_));
        function->addAttr(clang::CUDADeviceAttr::CreateImplicit(context_));
        return function;
      }
      case EntryKind::Macro:
      case EntryKind::Variable:
        return clang::VarDecl::Create(context_, global_, {}, {}, &name, unknown_, nullptr, clang::SC_Extern);
      default: return nullptr;
    }
  }

  clang::ASTContext& context_;
  clang::TranslationUnitDecl* global_;
  const MappingTable& mappings_;
  clang::NamespaceDecl* optional_;
  clang::NamespaceDecl* widths_;
  clang::EnumDecl* constants_;
  clang::QualType unknown_;
  Families shared_;
  llvm::StringMap<clang::EnumDecl*> enumerations_;
  llvm::DenseMap<const clang::IdentifierInfo*, Declarations> found_;
};

}  // namespace

llvm::IntrusiveRefCntPtr<clang::ExternalSemaSource> namesOnDemand(clang::Sema& sema, const Unit& unit,
                                                                  bool hasWholeWaves) {
  return llvm::makeIntrusiveRefCnt<NamesOnDemand>(sema, unit, hasWholeWaves);
}

}  // namespace hipshift
