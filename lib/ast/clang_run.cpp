#include "ast/clang_run.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/RecursiveASTVisitor.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace hipshift {
namespace {

class FactCollector : public clang::RecursiveASTVisitor<FactCollector> {
 public:
  FactCollector(clang::ASTContext& context, const ClangRun& run, AstFacts& facts)
      : context_(context), sources_(context.getSourceManager()), run_(run), facts_(facts) {}

  void collect() {
    for (clang::Decl* declaration : context_.getTranslationUnitDecl()->decls()) {
      if (isUsers(declaration->getLocation())) TraverseDecl(declaration);
    }
    for (const uint32_t offset : disputed_) facts_.homes.erase(offset);
  }

  // NOLINTBEGIN(readability-identifier-naming): the visitor's names are Clang's.
  static bool shouldVisitTemplateInstantiations() { return true; }

  bool VisitNamedDecl(clang::NamedDecl* declaration) {
    if (const auto* alias = llvm::dyn_cast<clang::NamespaceAliasDecl>(declaration)) {
      record(alias->getTargetNameLoc(), alias->getAliasedNamespace());
    }
    if (const auto* directive = llvm::dyn_cast<clang::UsingDirectiveDecl>(declaration)) {
      return record(directive->getIdentLocation(), directive->getNominatedNamespaceAsWritten());
    }
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(declaration)) {
      for (const auto* initializer : constructor->inits()) {
        if (initializer->isWritten()) record(initializer->getMemberLocation(), initializer->getAnyMember());
      }
      return record(constructor->getLocation(), constructor->getParent());
    }
    const bool namesItself = declaration->getIdentifier() != nullptr &&
                             !llvm::isa<clang::BaseUsingDecl, clang::UsingShadowDecl>(declaration);
    return !namesItself || record(declaration->getLocation(), declaration);
  }
  bool VisitDeclRefExpr(clang::DeclRefExpr* use) { return record(use->getLocation(), use->getDecl()); }
  bool VisitMemberExpr(clang::MemberExpr* use) { return record(use->getMemberLoc(), use->getMemberDecl()); }
  bool VisitOverloadExpr(clang::OverloadExpr* use) {
    for (const clang::NamedDecl* candidate : use->decls()) record(use->getNameLoc(), candidate->getUnderlyingDecl());
    return true;
  }
  bool VisitTypedefTypeLoc(clang::TypedefTypeLoc use) { return record(use.getNameLoc(), use.getDecl()); }
  bool VisitTagTypeLoc(clang::TagTypeLoc use) { return record(use.getNameLoc(), use.getDecl()); }
  bool VisitTemplateTypeParmTypeLoc(clang::TemplateTypeParmTypeLoc use) {
    return record(use.getNameLoc(), use.getDecl());
  }
  bool VisitTemplateSpecializationTypeLoc(clang::TemplateSpecializationTypeLoc use) {
    return record(use.getTemplateNameLoc(), use.getTypePtr()->getTemplateName().getAsTemplateDecl());
  }
  bool TraverseNestedNameSpecifierLoc(clang::NestedNameSpecifierLoc qualifier) {
    if (const auto named = qualifier.getAsNamespaceAndPrefix();
        llvm::isa_and_present<clang::NamespaceDecl>(named.Namespace)) {
      record(qualifier.getLocalBeginLoc(), named.Namespace);
    }
    return RecursiveASTVisitor::TraverseNestedNameSpecifierLoc(qualifier);
  }
  bool VisitCallExpr(clang::CallExpr* call) {
    const auto offset = offsetInSubject(call->getBeginLoc());
    if (!offset || call->getNumArgs() == 0) return true;
    const clang::Expr* last = call->getArg(call->getNumArgs() - 1)->IgnoreImplicit();
    clang::Expr::EvalResult result;
    if (last->isValueDependent() || !last->getType()->isIntegerType() || !last->EvaluateAsInt(result, context_))
      return true;
    int64_t& greatest = facts_.lastArguments[*offset];
    greatest = std::max(greatest, result.Val.getInt().tryExtValue().value_or(0));
    return true;
  }
  // NOLINTEND(readability-identifier-naming)

 private:
  std::string pathOf(clang::FileID file) const {
    const auto entry = sources_.getFileEntryRefForID(file);
    llvm::SmallString<256> path(entry ? entry->getName() : "");
    llvm::sys::path::remove_dots(path, /*remove_dot_dot=*/true);
    return std::string(path);
  }

  enum class Owner : uint8_t { Toolkit, User, Subject };
  Owner ownerOf(clang::FileID file) {
    const auto [known, isNew] = owners_.try_emplace(file, Owner::Toolkit);
    if (isNew) {
      const std::string path = pathOf(file);
      if (run_.files.contains(path) && !path.starts_with(kPreludeFolder)) known->second = Owner::User;
      if (path == run_.subject) known->second = Owner::Subject;
    }
    return known->second;
  }

  bool isUsers(clang::SourceLocation location) {
    return location.isValid() && ownerOf(sources_.getFileID(sources_.getExpansionLoc(location))) != Owner::Toolkit;
  }

  std::optional<uint32_t> offsetInSubject(clang::SourceLocation location) {
    if (location.isInvalid()) return std::nullopt;
    const auto [file, offset] = sources_.getDecomposedSpellingLoc(location);
    return ownerOf(file) == Owner::Subject ? std::optional(offset) : std::nullopt;
  }

  Home homeOf(const clang::NamedDecl& declaration) {
    if (!isUsers(declaration.getCanonicalDecl()->getLocation())) return Home::Global;
    // `struct cudaArray* p` declares the type only because the toolkit's header is absent.
    const auto* tag = llvm::dyn_cast<clang::TagDecl>(declaration.getCanonicalDecl());
    if (tag != nullptr && tag->getDefinition() == nullptr && !tag->isFreeStanding()) return Home::Global;
    const clang::DeclContext* scope = declaration.getDeclContext()->getRedeclContext();
    while (scope->isNamespace() && llvm::cast<clang::NamespaceDecl>(scope)->isAnonymousNamespace()) {
      scope = scope->getParent()->getRedeclContext();
    }
    if (declaration.isTemplateParameter() || llvm::isa<clang::ParmVarDecl>(declaration) || scope->isFunctionOrMethod())
      return Home::Local;
    if (scope->isTranslationUnit()) return Home::Global;
    return scope->isNamespace() ? Home::Namespace : Home::Member;
  }

  // A token in a macro or a template can mean different things in different uses; then nothing is claimed.
  bool record(clang::SourceLocation location, const clang::NamedDecl* declaration) {
    if (declaration == nullptr || declaration->getIdentifier() == nullptr) return true;
    if (const auto offset = offsetInSubject(location)) {
      const Home home = homeOf(*declaration);
      if (facts_.homes.try_emplace(*offset, home).first->second != home) disputed_.push_back(*offset);
    }
    return true;
  }

  clang::ASTContext& context_;
  const clang::SourceManager& sources_;
  const ClangRun& run_;
  AstFacts& facts_;
  llvm::DenseMap<clang::FileID, Owner> owners_;
  std::vector<uint32_t> disputed_;
};

class FactAction : public clang::ASTFrontendAction {
 public:
  FactAction(const ClangRun& run, AstFacts& facts) : run_(run), facts_(facts) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    struct SkipMissingHeaders : clang::PPCallbacks {
      bool FileNotFound(llvm::StringRef /*name*/) override { return true; }
    };
    struct Consumer : clang::ASTConsumer {
      explicit Consumer(FactAction& action) : action(&action) {}
      void HandleTranslationUnit(clang::ASTContext& context) override {
        FactCollector(context, action->run_, action->facts_).collect();
      }
      FactAction* action;
    };
    compiler.getPreprocessor().addPPCallbacks(std::make_unique<SkipMissingHeaders>());
    return std::make_unique<Consumer>(*this);
  }

 private:
  const ClangRun& run_;
  AstFacts& facts_;
};

}  // namespace

AstFacts runClang(const ClangRun& run) {
  const auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const auto& [path, text] : run.files) memory->addFile(path, 0, llvm::MemoryBuffer::getMemBuffer(text));
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> visible = memory;
  if (run.seesRealFiles) {
    const auto overlay = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
    overlay->pushOverlay(memory);
    visible = overlay;
  }
  const auto files = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), visible);

  std::vector<std::string> command{"clang++"};
  command.insert(command.end(), run.arguments.begin(), run.arguments.end());
  AstFacts facts;
  clang::IgnoringDiagConsumer silence;
  clang::tooling::ToolInvocation invocation(std::move(command), std::make_unique<FactAction>(run, facts), files.get());
  invocation.setDiagnosticConsumer(&silence);
  invocation.run();
  return facts;
}

}  // namespace hipshift
