#include "ast/parser.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/Sema.h>
#include <llvm/Support/VirtualFileSystem.h>

#include "ast/absent_macros.h"
#include "ast/fork_server.h"
#include "ast/functors.h"
#include "ast/instantiation_choice.h"
#include "ast/names_on_demand.h"
#include "ast/standard_names.h"
#include "ast/unit.h"
#include "support/resources.h"

namespace hipshift {
namespace {

constexpr llvm::StringLiteral kFolder = "/unit/";

// NVPTX is the target that knows the constraints of inline PTX.
constexpr std::array kArguments = {"-triple",
                                   "nvptx64-nvidia-cuda",
                                   "-xcuda",
                                   "-std=gnu++20",
                                   "-fgpu-rdc",
                                   "-fcxx-exceptions",
                                   "-fexceptions",
                                   "-fgnuc-version=11.4.0",
                                   "-fno-builtin",
                                   "-fno-access-control",
                                   "-fno-spell-checking",
                                   "-nostdsysteminc",
                                   "-nobuiltininc",
                                   "-Wno-everything"};

std::string preludeText() {
  std::string text;
  for (const Resource& resource : allResources()) {
    if (resource.name.starts_with("lib/ast/prelude/")) text += resource.text;
  }
  return text;
}

// For each file, the length of the longest chain of includes below it.
std::vector<size_t> includeHeights(const SourceTree& tree) {
  std::vector<size_t> heights(tree.files().size());
  tree.graph().gatherFromIncludes(heights, [](size_t& own, size_t included) { own = std::max(own, included + 1); });
  return heights;
}

// Clang stops at 200 nested includes, so a longer chain is entered at several places, from its far end.
std::vector<FileId> entryPoints(const SourceTree& tree, const std::vector<FileId>& roots,
                                const std::vector<size_t>& heights) {
  constexpr size_t kLongestChain = 190;
  if (std::ranges::all_of(roots, [&](FileId id) { return heights[id] <= kLongestChain; })) return roots;
  std::vector<FileId> files = tree.withIncludes(roots);
  std::erase_if(files, [&](FileId id) {
    return heights[id] == 0 || heights[id] % kLongestChain != 0 || llvm::is_contained(roots, id);
  });
  std::ranges::sort(files, {}, [&](FileId id) { return std::tie(heights[id], tree[id].path); });
  llvm::append_range(files, roots);
  return files;
}

// Makes each of the tree's files when Clang first looks for it.
class FilesOnDemand : public llvm::vfs::InMemoryFileSystem {
 public:
  FilesOnDemand(const ParseInputs& inputs, const ParseRequest& request) : inputs_(inputs), request_(request) {}

  void add(const std::string& name, const std::string& text) {
    addFile(kFolder + name, 0, llvm::MemoryBuffer::getMemBufferCopy(text));
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override {
    const std::string name = path.str();
    const auto id = name.starts_with(kFolder) ? fileNamedInParse(name.substr(kFolder.size())) : std::nullopt;
    if (id && *id < inputs_.tree.files().size() && !status(name))
      add(nameInParse(*id), textForParse(inputs_.tree, *id, inputs_.read(*id), request_));
    return InMemoryFileSystem::openFileForRead(path);
  }

 private:
  const ParseInputs& inputs_;
  const ParseRequest& request_;
};

class ErrorLog : public clang::DiagnosticConsumer {
 public:
  explicit ErrorLog(ParseLog& log) : log_(log) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    if (level != clang::DiagnosticsEngine::Error && level != clang::DiagnosticsEngine::Fatal) return;
    llvm::SmallString<128> message;
    diagnostic.FormatDiagnostic(message);
    // The numbers that name the files must not reach a finding.
    const llvm::StringRef text = message.str().split(kFolder).first;
    ParseError error{.id = diagnostic.getID(), .location = diagnostic.getLocation(), .message = text.str()};
    if (sema != nullptr) {
      error.inInstantiation = sema->inTemplateInstantiation();
      error.inTemplate = error.inInstantiation || sema->CurContext->isDependentContext() ||
                         (sema->getCurScope() != nullptr && sema->getCurScope()->getTemplateParamParent() != nullptr);
    }
    log_.errors.push_back(std::move(error));
  }

  const clang::Sema* sema = nullptr;

 private:
  ParseLog& log_;
};

class PreprocessorLog : public clang::PPCallbacks {
 public:
  PreprocessorLog(clang::Preprocessor& preprocessor, ParseLog& log) : preprocessor_(preprocessor), log_(log) {}

  bool FileNotFound(llvm::StringRef /*name*/) override { return true; }
  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason, clang::SrcMgr::CharacteristicKind /*kind*/,
                        clang::FileID /*previous*/, clang::SourceLocation /*location*/) override {
    if (reason == LexedFileChangeReason::EnterFile) log_.skipped[file];
  }
  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation /*endif*/) override {
    const clang::SourceManager& sources = preprocessor_.getSourceManager();
    const auto [file, begin] = sources.getDecomposedLoc(range.getBegin());
    log_.skipped[file].push_back({begin, sources.getFileOffset(range.getEnd())});
  }
  void MacroExpands(const clang::Token& /*name*/, const clang::MacroDefinition& macro, clang::SourceRange /*range*/,
                    const clang::MacroArgs* /*arguments*/) override {
    if (preprocessor_.isParsingIfOrElifDirective()) log_.macrosInConditions.insert(macro.getMacroInfo());
  }

 private:
  clang::Preprocessor& preprocessor_;
  ParseLog& log_;
};

class Listener : public clang::ASTConsumer {
 public:
  explicit Listener(ParseLog& log) : log_(log) {}

  bool shouldSkipFunctionBody(clang::Decl* function) override {
    return skips && function->getAsFunction() != nullptr && skips(*function->getAsFunction());
  }
  // Sema calls this for each function that it has instantiated.
  bool HandleTopLevelDecl(clang::DeclGroupRef declarations) override {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(*declarations.begin());
    if (skips && function != nullptr) log_.instantiations.push_back(function);
    return true;
  }

  void HandleTagDeclDefinition(clang::TagDecl* type) override {
    if (const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(type); record != nullptr && onClass) onClass(*record);
  }

  std::function<bool(const clang::FunctionDecl&)> skips;
  std::function<void(const clang::CXXRecordDecl&)> onClass;

 private:
  ParseLog& log_;
};

}  // namespace

class Parser::Compiler {
 public:
  explicit Compiler(const ParseInputs& inputs) : inputs_(inputs), errors_(log_) {
    clang::DiagnosticOptions unused;
    clang::DiagnosticsEngine ofArguments(clang::DiagnosticIDs::create(), unused, &errors_, /*ShouldOwnClient=*/false);
    clang::CompilerInvocation::CreateFromArgs(clang_.getInvocation(), kArguments, ofArguments);
    clang_.createVirtualFileSystem(files_);
    clang_.createDiagnostics(&errors_, /*ShouldOwnClient=*/false);
    clang_.getDiagnostics().setFatalsAsError(true);
    clang_.getDiagnostics().setShowOverloads(clang::Ovl_Best);
    clang_.getDiagnostics().setTemplateBacktraceLimit(1);
    clang_.createFileManager();
    clang_.createSourceManager();
    clang_.createTarget();

    // The parser looks ahead, so two declarations keep it from an #include until that part of the unit is known.
    std::string text = preludeText();
    for (size_t part = 0; part <= kMostOpeningSteps; ++part) {
      startsOfParts_.push_back(text.size());
      text += "namespace std {}\nnamespace std {}\n#include \"/unit/." + std::to_string(part) + "\"\n";
    }
    clang::SourceManager& sources = clang_.getSourceManager();
    sources.setMainFileID(sources.createFileID(llvm::MemoryBuffer::getMemBufferCopy(text, "prelude")));
    clang_.createPreprocessor(clang::TU_Complete);
    clang::Preprocessor& preprocessor = clang_.getPreprocessor();
    preprocessor.getBuiltinInfo().initializeBuiltins(preprocessor.getIdentifierTable(), clang_.getLangOpts());
    preprocessor.getIdentifierInfo("__syncthreads")->clearBuiltinID();  // the prelude declares it
    clang_.createASTContext();
    auto consumer = std::make_unique<Listener>(log_);
    listener_ = consumer.get();
    clang_.setASTConsumer(std::move(consumer));
    clang_.createSema(clang::TU_Complete, nullptr);
    errors_.sema = &clang_.getSema();
    parser_.emplace(preprocessor, clang_.getSema(), /*SkipFunctionBodies=*/true);
    preprocessor.EnterMainSourceFile();
    parser_->Initialize();
    parseUpTo(startsOfParts_.front());
  }

  UnitFacts parseUnit(const ParseRequest& request) {
    request_ = request;
    std::string start = request.definitions;
    if (request.part != Part::Opening && request.roots.size() == 1)
      start += absentHeadMacros(inputs_.tree, request.roots.front(), inputs_.read(request.roots.front()));
    for (const FileId root : entryPoints(inputs_.tree, request.roots, heights_))
      start += "#include \"" + nameInParse(root) + "\"\n";
    files_->add('.' + std::to_string(partsDone_), start);
    if (partsDone_++ == 0) startUnit();
    const bool pauses = parseUpTo(request.part == Part::Opening ? startsOfParts_.at(partsDone_) : SIZE_MAX);
    // A header leaves a brace open, so the unit must be parsed as a whole.
    if (request.part == Part::Opening && !pauses) std::abort();
    instantiateFunctions();
    if (mayLock_) functors_.useGenericOperators(clang_.getSema());
    instantiateFunctions();

    unit_->readAst();
    for (const UnitRule rule : inputs_.rules) rule(*unit_);
    if (request.part == Part::Opening) log_ = {.macrosInConditions = std::move(log_.macrosInConditions)};
    return unit_->finishPart();
  }

  [[nodiscard]] std::string errors() const {
    std::string text;
    for (const ParseError& error : log_.errors)
      text += error.location.printToString(clang_.getSourceManager()) + ": " + error.message + '\n';
    return text;
  }

 private:
  void startUnit() {
    clang::Sema& sema = clang_.getSema();
    unit_.emplace(sema.Context, inputs_, request_, log_);
    listener_->skips = [&](const clang::FunctionDecl& function) { return !unit_->needsBodyOf(function); };
    listener_->onClass = [&](const clang::CXXRecordDecl& type) {
      if (namesLibrary_) functors_.noteClass(clang_.getSema(), type);
    };
    sema.addExternalSource(namesOnDemand(sema, *unit_, request_.hasWholeWaves));
    clang::Preprocessor& preprocessor = clang_.getPreprocessor();
    preprocessor.addPPCallbacks(std::make_unique<PreprocessorLog>(preprocessor, log_));
    preprocessor.setTokenWatcher([&](const clang::Token& token) {
      hasProducts_ |= token.is(clang::tok::string_literal) && token.getLiteralData() != nullptr &&
                      llvm::StringRef(token.getLiteralData(), token.getLength()).contains("mma.s");
      namesLibrary_ |= token.is(clang::tok::identifier) &&
                       llvm::is_contained({"thrust", "cub", "hipcub"}, token.getIdentifierInfo()->getName());
      mayLock_ |= token.is(clang::tok::identifier) && token.getIdentifierInfo()->getName().starts_with("atomic");
      log_.tokens.push_back({token.getLocation(), token.getKind(),
                             token.is(clang::tok::identifier) ? token.getIdentifierInfo() : nullptr});
    });
    // This keeps a pointer's cast to 32 bits and a late `static` in the AST, as nvcc does. Set so late, it adds no
    // keywords or macros.
    clang_.getLangOpts().MicrosoftExt = true;
    clang_.getDiagnostics().setSeverity(clang::diag::warn_missing_dependent_template_keyword,
                                        clang::diag::Severity::Error, {});
  }

  void instantiateFunctions() {
    clang::Sema& sema = clang_.getSema();
    constexpr int kMostKernels = 128;
    constexpr size_t kSmallAst = size_t{128} << 20;
    constexpr size_t kLargeAst = size_t{1024} << 20;
    InstantiationChoice choice;
    int kernels = 0;
    while (!sema.PendingInstantiations.empty()) {
      const auto [declaration, location] = sema.PendingInstantiations.front();
      sema.PendingInstantiations.pop_front();
      auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
      const clang::FunctionDecl* pattern = function != nullptr ? function->getTemplateInstantiationPattern() : nullptr;
      if (pattern == nullptr || pattern->getBody() == nullptr) continue;
      const bool onDevice = pattern->hasAttr<clang::CUDAGlobalAttr>() || spacesOf(*pattern).device;
      const size_t before = sema.Context.getASTAllocatedMemory();
      // Products are tuned only if all that their kernel calls has been seen, and best if every instantiation has.
      const bool isWanted =
          hasProducts_ && (pattern->hasAttr<clang::CUDAGlobalAttr>() ? ++kernels < kMostKernels && before < kSmallAst
                                                                     : before < kLargeAst);
      if (onDevice && !isWanted && !choice.takes(*function, *pattern, before)) continue;
      sema.InstantiateFunctionDefinition(location, function);
      if (choice.noteCost(*pattern, sema.Context.getASTAllocatedMemory() - before)) renewCpuTime(kMostCpuTime);
    }
  }

  // To an offset in the prelude's file. False if the end of all text came first.
  bool parseUpTo(size_t offset) {
    const clang::SourceManager& sources = clang_.getSourceManager();
    for (const clang::Token& next = parser_->getCurToken(); next.isNot(clang::tok::eof);) {
      const auto [file, at] = sources.getDecomposedExpansionLoc(next.getLocation());
      if (file == sources.getMainFileID() && at >= offset) return true;
      clang::Parser::DeclGroupPtrTy declarations;
      auto imports = clang::Sema::ModuleImportState::NotACXX20Module;
      parser_->ParseTopLevelDecl(declarations, imports);
      if (!unit_ || !declarations) continue;
      for (const clang::Decl* declaration : declarations.get()) standardNames_.note(*declaration);
    }
    return false;
  }

  ParseInputs inputs_;
  std::vector<size_t> heights_ = includeHeights(inputs_.tree);
  ParseLog log_;
  ErrorLog errors_;
  ParseRequest request_;
  llvm::IntrusiveRefCntPtr<FilesOnDemand> files_ = llvm::makeIntrusiveRefCnt<FilesOnDemand>(inputs_, request_);
  clang::CompilerInstance clang_;
  Listener* listener_ = nullptr;
  std::optional<clang::Parser> parser_;
  std::vector<size_t> startsOfParts_;  // in the prelude's file
  size_t partsDone_ = 0;
  bool hasProducts_ = false;
  bool namesLibrary_ = false;  // one whose kernels call functors
  bool mayLock_ = false;
  Functors functors_;
  StandardNames standardNames_;
  std::optional<Unit> unit_;
};

Parser::Parser(const ParseInputs& inputs) : compiler_(std::make_unique<Compiler>(inputs)) {}

Parser::~Parser() = default;

UnitFacts Parser::parse(const ParseRequest& request) { return compiler_->parseUnit(request); }

std::string Parser::preludeErrors() const { return compiler_->errors(); }

}  // namespace hipshift
