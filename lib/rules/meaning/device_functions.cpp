// Says where device code is, for the rules on tokens, and which of it Clang could not read. It goes by the tokens that
// the parser was given, so that it also sees what error recovery dropped.
#include <clang/AST/ASTLambda.h>

#include "ast/unit.h"
#include "rules/meaning/device_code.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

namespace tok = clang::tok;

class Work {
 public:
  explicit Work(const Unit& unit) : unit_(unit) {}

  // Whether it stores, calls or returns something, other than to complain.
  bool isDoneBy(const Function& function) {
    if (const auto [known, isNew] = known_.try_emplace(&function, true); !isNew) return known->second;
    return known_[&function] = !function.problem.empty() || isInBody(*function.declaration);
  }

 private:
  bool isInBody(const clang::FunctionDecl& function) {
    if (llvm::isa<clang::CXXConstructorDecl>(function)) return true;
    for (const clang::Stmt* statement : function.getBody()->children()) {
      if (anyIn(statement, [&](const clang::Stmt& part) { return isWork(part); })) return true;
      if (llvm::isa_and_present<clang::ReturnStmt>(statement)) break;
    }
    return false;
  }

  bool isWork(const clang::Stmt& statement) {
    if (const auto* assembly = llvm::dyn_cast<clang::GCCAsmStmt>(&statement))
      return !assembly->getAsmString().starts_with("trap");
    if (const auto* result = llvm::dyn_cast<clang::ReturnStmt>(&statement)) {
      const clang::Expr* value = result->getRetValue();
      return value != nullptr &&
             !llvm::isa<clang::IntegerLiteral, clang::FloatingLiteral>(value->IgnoreParenImpCasts());
    }
    if (const auto operation = asBinaryOperation(&statement))
      return clang::BinaryOperator::isAssignmentOp(operation->kind);
    if (const auto* step = llvm::dyn_cast<clang::UnaryOperator>(&statement))
      return step->isIncrementDecrementOp() && namedBy(step->getSubExpr()) == nullptr;
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
    if (call == nullptr) return false;
    const std::vector<const Function*> targets = unit_.targetsOf(*call);
    if (!targets.empty()) return llvm::any_of(targets, [&](const Function* target) { return isDoneBy(*target); });
    return !llvm::is_contained({"printf", "__assert_fail", "__trap", "__brkpt", "__builtin_trap", "__syncthreads"},
                               calleeName(*call));
  }

  const Unit& unit_;
  llvm::DenseMap<const Function*, bool> known_;
};

// A library has hundreds of these for newer GPUs, and a call of one would stop the kernel.
bool isUnusedStub(const Function& function) {
  const auto stops = [](const clang::CallExpr* call) {
    return call->getDirectCallee() != nullptr && call->getDirectCallee()->isNoReturn();
  };
  return !function.isKernel && !function.declaration->isReferenced() &&
         llvm::any_of(function.all<clang::CallExpr>(), stops);
}

class DeviceFunctions {
 public:
  explicit DeviceFunctions(Unit& unit) : unit_(unit), tokens_(unit.log().tokens), work_(unit) {}

  void run() {
    for (const Function* function : unit_.deviceFunctions()) {
      if (!function->isInstantiation) describe(*function);
    }
    for (const clang::Decl* declaration : unit_.declarations()) {
      for (const clang::Attr* mark : declaration->attrs()) {
        if (mark->getLocation().isValid()) readMarks_.insert(unit_.sources().getFileID(mark->getLocation()));
      }
    }
    for (size_t at = 0; at < tokens_.size(); ++at) {
      if (tokens_[at].kind == tok::lesslessless) checkLaunch(tokens_[at].location);
      if (tokens_[at].kind == tok::kw___attribute && !unit_.log().errors.empty()) checkMark(at);
      if (raisesQuestion(at) && !judged_.contains(tokens_[at].location)) noteUnjudged(tokens_[at]);
    }
    excuseCuredFunctions();
  }

 private:
  // The translation that lowered their PTX has judged them.
  void excuseCuredFunctions() {
    const llvm::DenseSet<const Function*> curable(llvm::from_range, curableFunctions(unit_));
    for (const Function* function : unit_.deviceFunctions()) {
      if (function->isInstantiation || curable.contains(function)) continue;
      DeviceFunction* described = functionAround(unit_.placeOfUse(function->declaration->getBody()->getBeginLoc()));
      if (described != nullptr) described->unjudged.reset();
    }
  }

  void describe(const Function& function) {
    const clang::FunctionDecl& declaration = *function.declaration;
    const auto begin = unit_.placeOfUse(declaration.getBody()->getBeginLoc());
    const auto end = unit_.placeOfUse(declaration.getBody()->getEndLoc());
    const auto name = unit_.placeOfUse(declaration.getLocation());
    if (!begin || !end || !name || begin->file != end->file || begin->file != name->file) return;
    const DeviceFunction described{
        .name = name->offset,
        .body = {begin->offset, end->offset + 1},
        .isKernel = function.isKernel,
        .isLambda = clang::isLambdaCallOperator(&declaration) || declaration.getParentFunctionOrMethod() != nullptr,
        .runsOnHost = function.onHost,
        .doesWork = work_.isDoneBy(function) || isUnusedStub(function),
        .isInInactiveBranch = unit_.isRepeatedParse(),
        .problem = function.problem};
    unit_.factsOf(begin->file).deviceFunctions.try_emplace(begin->offset, described);
    for (const clang::Stmt* statement : function.statements) {
      if (const auto operation = asBinaryOperation(statement)) judged_.insert(operation->location);
      if (const auto* use = llvm::dyn_cast<clang::OverloadExpr>(statement)) judged_.insert(use->getNameLoc());
      if (const auto* loop = llvm::dyn_cast<clang::WhileStmt>(statement)) judged_.insert(loop->getWhileLoc());
      if (const auto* loop = llvm::dyn_cast<clang::DoStmt>(statement)) judged_.insert(loop->getWhileLoc());
      if (const auto* use = llvm::dyn_cast<clang::DeclRefExpr>(statement)) judged_.insert(use->getLocation());
    }
  }

  DeviceFunction* functionAround(const std::optional<FilePlace>& place) {
    return place ? const_cast<DeviceFunction*>(unit_.factsOf(place->file).deviceFunctionAt(place->offset)) : nullptr;
  }

  void checkLaunch(clang::SourceLocation chevrons) {
    const DeviceFunction* function = functionAround(unit_.placeOfUse(chevrons));
    const Branch branch = unit_.branchAt(chevrons);
    if (function == nullptr || branch.in(Build::AmdDevice) == Truth::No) return;
    if (function->runsOnHost && branch.in(Build::AmdHost) != Truth::No) return;
    // One use of a macro may make a kernel and the host function that launches it.
    const auto holdsLaunch = [&](const Function* each) {
      const clang::Stmt& body = *each->declaration->getBody();
      return unit_.sources().isPointWithin(chevrons, body.getBeginLoc(), body.getEndLoc());
    };
    if (chevrons.isMacroID() && llvm::none_of(unit_.deviceFunctions(), holdsLaunch)) return;
    unit_.report(chevrons, {"device-launch", Severity::Error, "AMD GPUs cannot launch a kernel from device code",
                            "launch it from the host, or call its body as a __device__ function"});
  }

  // Shifts, loops that may wait, and barriers.
  [[nodiscard]] bool raisesQuestion(size_t at) const {
    const ParsedToken& token = tokens_[at];
    if (at > 0 && llvm::is_contained({tok::kw_operator, tok::ellipsis}, tokens_[at - 1].kind)) return false;
    const bool isShift = token.kind == tok::lessless || token.kind == tok::greatergreater;
    if (isShift && at + 2 < tokens_.size() && tokens_[at + 1].kind == tok::numeric_constant &&
        llvm::is_contained({tok::r_paren, tok::r_square, tok::semi, tok::comma}, tokens_[at + 2].kind))
      return false;
    if (token.kind == tok::lessless) return at + 1 < tokens_.size() && tokens_[at + 1].kind != tok::ellipsis;
    if (token.kind == tok::kw_while) return true;
    if (token.name != nullptr) return token.name->getName().starts_with("__syncthreads");
    if (token.kind != tok::greatergreater) return false;
    // In `A<B<int>>`, it is no shift.
    int angles = 0;
    for (; at > 0 && !llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace}, tokens_[at].kind); --at)
      angles += static_cast<int>(tokens_[at].kind == tok::less);
    return angles < 2;
  }

  void noteUnjudged(const ParsedToken& token) {
    const auto place = unit_.placeOfUse(token.location);
    DeviceFunction* function = functionAround(place);
    if (function == nullptr || function->unjudged) return;
    // Such a statement is dropped without an error of its own. A >> is too often no shift to prove that.
    if (function->problem.empty() && token.kind != tok::greatergreater)
      function->problem = "it uses a declaration that could not be read";
    if (!function->problem.empty()) function->unjudged = place->offset;
  }

  // A __device__ or __global__ that starts a definition, and that is on no declaration of the AST.
  void checkMark(size_t at) {
    const clang::SourceManager& sources = unit_.sources();
    const clang::SourceLocation mark = tokens_[at].location;
    if (mark.isFileID() || readMarks_.contains(sources.getFileID(mark)) || unit_.isRepeatedParse()) return;
    const auto [file, offset] = sources.getDecomposedSpellingLoc(mark);
    const llvm::StringRef text = sources.getBufferData(file).substr(offset);
    if (!text.starts_with("__attribute__((global") && !text.starts_with("__attribute__((annotate(\"device")) return;
    while (at + 1 < tokens_.size() && tokens_[at].kind != tok::l_brace && tokens_[at].kind != tok::semi) ++at;
    const auto place = unit_.placeOfUse(mark);
    if (tokens_[at].kind != tok::l_brace || !place) return;
    // The error that lost it is the last one before its body. With none in its file, it is in a body that was skipped.
    const ParseError* cause = nullptr;
    const clang::SourceLocation brace = sources.getExpansionLoc(tokens_[at].location);
    for (const ParseError& error : unit_.log().errors) {
      const clang::SourceLocation written = sources.getExpansionLoc(error.location);
      if (!error.inInstantiation && written <= brace && sources.isWrittenInSameFile(written, brace)) cause = &error;
    }
    if (cause == nullptr) return;
    unit_.factsOf(place->file).lostDefinitions.try_emplace(place->offset, cause->message, bodyRaisesQuestion(at));
  }

  [[nodiscard]] bool bodyRaisesQuestion(size_t at) const {
    for (int depth = 0; at < tokens_.size(); ++at) {
      depth += static_cast<int>(tokens_[at].kind == tok::l_brace) - static_cast<int>(tokens_[at].kind == tok::r_brace);
      if (depth == 0) break;
      if (raisesQuestion(at)) return true;
    }
    return false;
  }

  Unit& unit_;
  const std::vector<ParsedToken>& tokens_;
  Work work_;
  llvm::DenseSet<clang::SourceLocation> judged_;
  llvm::DenseSet<clang::FileID> readMarks_;  // each use of a qualifier is an expansion of its own
};

}  // namespace

void describeDeviceFunctions(Unit& unit) { DeviceFunctions(unit).run(); }

}  // namespace hipshift
