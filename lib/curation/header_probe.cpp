#include "curation/header_probe.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Parse/ParseAST.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>
#include <fmt/core.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <array>
#include <set>

namespace hipshift {
namespace {

constexpr const char* kVirtualFolder = "/hipshift-probe";
constexpr const char* kMainFile = "/hipshift-probe/probe.hip";
constexpr const char* kTrialsFile = "trials";

// A value that loses bits on its way into a call or a field is as wrong as one that cannot get there.
constexpr std::array kLossyConversions = {"shorten-64-to-32", "implicit-int-conversion", "float-conversion",
                                          "implicit-float-conversion", "array-bounds"};

using File = const clang::FileEntry*;

struct Preprocessing {
  std::map<std::string, File> byName;  // the main file's includes
  llvm::DenseMap<File, std::vector<File>> includes;
  std::set<std::string> present;
  llvm::StringSet<> testedMacros;
  llvm::StringSet<> droppedMacros;
};

class Recorder : public clang::PPCallbacks {
 public:
  Recorder(const clang::SourceManager& sources, Preprocessing& seen) : sources_(sources), seen_(seen) {}

  void InclusionDirective(clang::SourceLocation hash, const clang::Token&, llvm::StringRef name, bool,
                          clang::CharSourceRange, clang::OptionalFileEntryRef file, llvm::StringRef, llvm::StringRef,
                          const clang::Module*, bool, clang::SrcMgr::CharacteristicKind) override {
    if (!file) return;
    seen_.includes[sources_.getFileEntryForID(sources_.getFileID(hash))].push_back(*file);
    if (sources_.isWrittenInMainFile(hash)) seen_.byName[name.str()] = *file;
  }

  void HasInclude(clang::SourceLocation, llvm::StringRef name, bool, clang::OptionalFileEntryRef file,
                  clang::SrcMgr::CharacteristicKind) override {
    if (file) seen_.present.insert(name.str());
  }

  void Defined(const clang::Token& name, const clang::MacroDefinition&, clang::SourceRange) override { test(name); }
  void Ifdef(clang::SourceLocation, const clang::Token& name, const clang::MacroDefinition&) override { test(name); }
  void Ifndef(clang::SourceLocation, const clang::Token& name, const clang::MacroDefinition&) override { test(name); }

  void MacroUndefined(const clang::Token& name, const clang::MacroDefinition& old,
                      const clang::MacroDirective*) override {
    if (old) seen_.droppedMacros.insert(name.getIdentifierInfo()->getName());
  }

 private:
  void test(const clang::Token& name) { seen_.testedMacros.insert(name.getIdentifierInfo()->getName()); }

  const clang::SourceManager& sources_;
  Preprocessing& seen_;
};

// Sorts the errors by the trial that they stand in, or that instantiated the template that they stand in.
class Errors : public clang::DiagnosticConsumer {
 public:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    const bool hasPlace = diagnostic.hasSourceManager() && diagnostic.getLocation().isValid();
    const clang::PresumedLoc place =
        hasPlace ? diagnostic.getSourceManager().getPresumedLoc(diagnostic.getLocation()) : clang::PresumedLoc();
    const std::string_view file = place.isValid() ? place.getFilename() : kMainFile;
    if (level >= clang::DiagnosticsEngine::Error) {
      llvm::SmallString<200> message;
      diagnostic.FormatDiagnostic(message);
      const bool isInHeader = file != kMainFile && file != kTrialsFile;
      all_.push_back({(isInHeader ? fmt::format("{}:{}: ", file, place.getLine()) : "") + message.c_str()});
    }
    if (file == kTrialsFile && !all_.empty() && !all_.back().trial) all_.back().trial = place.getLine() - 1;
  }

  // Without a trial, the first of those that belong to none.
  [[nodiscard]] std::string firstOf(std::optional<size_t> trial) const {
    const auto found = std::ranges::find(all_, trial, &Error::trial);
    return found == all_.end() ? "" : found->text;
  }

 private:
  struct Error {
    std::string text;
    std::optional<size_t> trial;
  };
  std::vector<Error> all_;
};

// Skips the function bodies of ROCm, PyTorch and the standard library, which take most of the time.
class ParseOwnBodies : public clang::ASTFrontendAction {
  class Consumer : public clang::ASTConsumer {
    bool shouldSkipFunctionBody(clang::Decl* function) override {
      const clang::SourceManager& sources = function->getASTContext().getSourceManager();
      return sources.isInSystemHeader(sources.getExpansionLoc(function->getLocation()));
    }
  };

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&, llvm::StringRef) override {
    return std::make_unique<Consumer>();
  }
};

void collectCallees(const clang::Stmt* statement, std::vector<const clang::FunctionDecl*>& callees) {
  if (statement == nullptr) return;
  const auto* call = llvm::dyn_cast<clang::CallExpr>(statement);
  if (call != nullptr && call->getDirectCallee() != nullptr && call->getDirectCallee()->getIdentifier() != nullptr) {
    callees.push_back(call->getDirectCallee());
  }
  for (const clang::Stmt* child : statement->children()) collectCallees(child, callees);
}

bool containsMember(const clang::DeclContext& scope, llvm::StringRef name) {
  return llvm::any_of(scope.decls(), [&](const clang::Decl* declaration) {
    if (const auto* pattern = llvm::dyn_cast<clang::TemplateDecl>(declaration)) {
      if (pattern->getTemplatedDecl() != nullptr) declaration = pattern->getTemplatedDecl();
    }
    const auto* named = llvm::dyn_cast<clang::NamedDecl>(declaration);
    if (scope.isRecord() && named != nullptr && named->getIdentifier() != nullptr && named->getName() == name) {
      return true;
    }
    const auto* inner = llvm::dyn_cast<clang::DeclContext>(declaration);
    return inner != nullptr && !inner->isFunctionOrMethod() && containsMember(*inner, name);
  });
}

clang::DeclContext* scopeOf(clang::NamedDecl* declaration) {
  if (auto* alias = llvm::dyn_cast<clang::NamespaceAliasDecl>(declaration)) return alias->getNamespace();
  if (auto* pattern = llvm::dyn_cast<clang::ClassTemplateDecl>(declaration)) declaration = pattern->getTemplatedDecl();
  if (auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(declaration)) {
    declaration = alias->getUnderlyingType()->getAsTagDecl();
  }
  if (auto* tag = llvm::dyn_cast_or_null<clang::TagDecl>(declaration)) return tag->getDefinition();
  return llvm::dyn_cast_or_null<clang::NamespaceDecl>(declaration);
}

bool takes(const clang::FunctionDecl& function, unsigned arguments) {
  const bool open = function.isVariadic() || llvm::any_of(function.parameters(), [](const clang::ParmVarDecl* p) {
                      return p->isParameterPack();
                    });
  return arguments >= function.getMinRequiredArguments() && (open || arguments <= function.getNumParams());
}

}  // namespace

class HeaderProbe::Unit {
 public:
  Unit(const ProbeSetup& setup, const std::string& source) {
    auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
    files->pushOverlay(memory);
    memory->addFile(kMainFile, 0, llvm::MemoryBuffer::getMemBufferCopy(source));
    for (const auto& [name, text] : setup.virtualHeaders) {
      memory->addFile(kVirtualFolder + ("/" + name), 0, llvm::MemoryBuffer::getMemBufferCopy(text));
    }
    std::vector<const char*> words = {setup.compiler.c_str(),
                                      "--driver-mode=g++",
                                      "-fsyntax-only",
                                      "-Wno-everything",
                                      "-ferror-limit=0",
                                      "-fno-spell-checking",
                                      "-nogpulib",
                                      "--cuda-device-only",
                                      "-I",
                                      kVirtualFolder};
    for (const std::string& flag : setup.flags) words.push_back(flag.c_str());
    words.push_back(kMainFile);

    compiler.setVirtualFileSystem(files);
    compiler.createDiagnostics(&errors, false);
    std::shared_ptr invocation = clang::createInvocation(words, {.Diags = &compiler.getDiagnostics(), .VFS = files});
    if (!invocation) return;
    invocation->getFrontendOpts().DisableFree = false;
    compiler.getInvocation() = *invocation;
    compiler.createDiagnostics(&errors, false);
    compiler.createFileManager();
    begun_ = compiler.createTarget() && action_.BeginSourceFile(compiler, compiler.getFrontendOpts().Inputs.front());
    if (!begun_) return;
    compiler.getPreprocessor().addPPCallbacks(std::make_unique<Recorder>(compiler.getSourceManager(), seen));
    compiler.getFrontendOpts().SkipFunctionBodies = true;
    llvm::consumeError(action_.Execute());
  }
  Unit(const Unit&) = delete;
  Unit& operator=(const Unit&) = delete;
  ~Unit() {
    if (begun_) action_.EndSourceFile();
  }

  const clang::MacroInfo* macro(llvm::StringRef name) {
    clang::Preprocessor& preprocessor = compiler.getPreprocessor();
    return preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(name));
  }

  std::vector<clang::NamedDecl*> lookUp(llvm::StringRef name) {
    clang::DeclContext* scope = compiler.getASTContext().getTranslationUnitDecl();
    name.consume_front("::");
    for (;;) {
      const auto [part, rest] = name.split("::");
      const clang::IdentifierInfo* word = compiler.getPreprocessor().getIdentifierInfo(part);
      if (word->getBuiltinID() != 0 && scope->isTranslationUnit()) {
        // Sema would declare the builtin on the spot, which it cannot do once the parse has ended.
        const auto declared = scope->lookup(word);
        return {declared.begin(), declared.end()};
      }
      clang::LookupResult found(compiler.getSema(), word, {}, clang::Sema::LookupOrdinaryName);
      found.suppressDiagnostics();
      compiler.getSema().LookupQualifiedName(found, scope);
      if (rest.empty() || found.empty()) return {found.begin(), found.end()};
      scope = scopeOf(found.getRepresentativeDecl()->getUnderlyingDecl());
      if (scope == nullptr) return {};
      name = rest;
    }
  }

  bool isSeenFrom(const std::vector<std::string>& headers, clang::SourceLocation place) {
    const auto [cached, isNew] = reached_.try_emplace(headers);
    if (isNew) {
      reach(nullptr, cached->second);  // what the compiler includes unasked
      for (const std::string& header : headers) {
        if (const auto root = seen.byName.find(header); root != seen.byName.end()) reach(root->second, cached->second);
      }
    }
    const clang::SourceManager& sources = compiler.getSourceManager();
    return cached->second.contains(sources.getFileEntryForID(sources.getFileID(sources.getExpansionLoc(place))));
  }

  bool isSeenFrom(const std::vector<std::string>& headers, const clang::Decl& declaration) {
    return llvm::any_of(declaration.redecls(),
                        [&](const clang::Decl* each) { return isSeenFrom(headers, each->getLocation()); });
  }

  Errors errors;
  Preprocessing seen;
  clang::CompilerInstance compiler;

 private:
  void reach(File file, llvm::DenseSet<File>& reached) const {
    if (!reached.insert(file).second) return;
    for (const File included : seen.includes.lookup(file)) reach(included, reached);
  }

  ParseOwnBodies action_;
  bool begun_ = false;
  std::map<std::vector<std::string>, llvm::DenseSet<File>> reached_;
};

HeaderProbe::HeaderProbe(const ProbeSetup& setup, const std::vector<std::string>& headers,
                         const std::vector<std::string>& sought, const std::vector<std::string>& trials) {
  // An absent header would be a fatal error and hide the faults of all other entries.
  std::string source;
  for (const std::string& header : headers) {
    source += fmt::format("#if __has_include(<{0}>)\n#include <{0}>\n#endif\n", header);
  }
  for (const std::string& header : sought) source += "#if __has_include(<" + header + ">)\n#endif\n";
  for (const char* warning : kLossyConversions) {
    source += fmt::format("#pragma clang diagnostic error \"-W{}\"\n", warning);
  }
  source += fmt::format("#line 1 \"{}\"\n", kTrialsFile);
  for (const auto& [index, trial] : llvm::enumerate(trials)) {
    source += fmt::format("__attribute__((host, device)) inline auto hipshiftTrial{}{}\n", index, trial);
  }
  unit_ = std::make_unique<Unit>(setup, source);
}

HeaderProbe::~HeaderProbe() = default;

std::string HeaderProbe::firstError() const { return unit_->errors.firstOf(std::nullopt); }

bool HeaderProbe::hasHeader(const std::string& header) const {
  if (!header.ends_with('/')) return unit_->seen.present.contains(header);
  return llvm::any_of(unit_->compiler.getHeaderSearchOpts().UserEntries, [&](const auto& folder) {
    return unit_->compiler.getVirtualFileSystem().exists(folder.Path + '/' + header);
  });
}

bool HeaderProbe::declares(std::string_view name, const std::vector<std::string>& headers) const {
  if (const clang::MacroInfo* macro = unit_->macro(name)) {
    if (unit_->isSeenFrom(headers, macro->getDefinitionLoc())) return true;
  }
  const clang::IdentifierInfo* word = unit_->compiler.getPreprocessor().getIdentifierInfo(name);
  if (word->getTokenID() != clang::tok::identifier || (word->getBuiltinID() != 0 && name.starts_with("__")))
    return true;
  return llvm::any_of(unit_->lookUp(name),
                      [&](const clang::Decl* found) { return unit_->isSeenFrom(headers, *found); });
}

bool HeaderProbe::testsMacro(std::string_view name) const { return unit_->seen.testedMacros.contains(name); }

bool HeaderProbe::dropsMacro(std::string_view name) const { return unit_->seen.droppedMacros.contains(name); }

bool HeaderProbe::hasMember(std::string_view name) const {
  return containsMember(*unit_->compiler.getASTContext().getTranslationUnitDecl(), name);
}

std::optional<bool> HeaderProbe::accepts(std::string_view name, int arguments) const {
  if (const clang::MacroInfo* macro = unit_->macro(name)) {
    if (macro->isFunctionLike()) return macro->isVariadic() || static_cast<int>(macro->getNumParams()) == arguments;
    if (macro->getNumTokens() != 1 || !macro->getReplacementToken(0).isAnyIdentifier()) return std::nullopt;
    name = macro->getReplacementToken(0).getIdentifierInfo()->getName();  // #define hipblasGemmEx hipblasGemmEx_v2
  }
  std::optional<bool> accepted;
  for (const clang::NamedDecl* found : unit_->lookUp(name)) {
    if (const clang::FunctionDecl* function = found->getUnderlyingDecl()->getAsFunction()) {
      accepted = accepted.value_or(false) || takes(*function, arguments);
    }
  }
  return accepted;
}

std::vector<std::string> HeaderProbe::fieldsOf(std::string_view type) const {
  const std::vector<clang::NamedDecl*> found = unit_->lookUp(type);
  const auto* record = found.empty() ? nullptr : llvm::dyn_cast_or_null<clang::RecordDecl>(scopeOf(found.front()));
  std::vector<std::string> names;
  if (record == nullptr || record->isUnion()) return names;
  for (const clang::FieldDecl* field : record->fields()) names.push_back(field->getNameAsString());
  return names;
}

std::string HeaderProbe::trialError(size_t index, const std::vector<std::string>& headers) const {
  if (std::string error = unit_->errors.firstOf(index); !error.empty()) return error;
  std::vector<const clang::FunctionDecl*> callees;
  for (const clang::NamedDecl* trial : unit_->lookUp(fmt::format("hipshiftTrial{}", index))) {
    collectCallees(trial->getBody(), callees);
  }
  for (const clang::FunctionDecl* callee : callees) {
    if (unit_->isSeenFrom(headers, *callee)) continue;
    return fmt::format("it needs the {} at {}, which is not included", callee->getNameAsString(),
                       callee->getLocation().printToString(unit_->compiler.getSourceManager()));
  }
  return "";
}

}  // namespace hipshift
