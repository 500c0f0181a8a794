// One parsed unit, as a rule on the AST sees it. The rule reads the AST of the user's files, and answers with edits and
// findings. Those of all units that include a file are merged, so an edit in a header, a macro or a template must be
// right for every use.
//
// A template is there both as it is written and in each instantiation. The same edit from several of them is made once.
//
// The rules run once on the includes that a unit opens with, and once on its rest; see `Part`. The lists of a Unit hold
// the current part, while the AST and the call graph lead into the earlier one too.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/SetVector.h>

#include <any>
#include <deque>

#include "ast/parser.h"

namespace clang {
class MacroInfo;
}

namespace hipshift {

struct ParseError {
  unsigned id = 0;  // one of clang::diag
  clang::SourceLocation location;
  std::string message;
  bool inTemplate = false;
  bool inInstantiation = false;
};

// As the parser got it, with all macros expanded.
struct ParsedToken {
  clang::SourceLocation location;
  clang::tok::TokenKind kind = clang::tok::unknown;
  const clang::IdentifierInfo* name = nullptr;  // of an identifier
};

// What happened during the parse and is not in the AST.
struct ParseLog {
  std::vector<ParseError> errors;
  std::map<clang::FileID, std::vector<ByteRange>> skipped;  // for each reading of a file
  std::vector<ParsedToken> tokens;
  std::vector<const clang::FunctionDecl*> instantiations;
  std::set<const clang::MacroInfo*> macrosInConditions;
};

// The execution spaces that one declaration names itself.
struct Spaces {
  bool host = false;
  bool device = false;

  Spaces& operator|=(Spaces other) { return *this = {host || other.host, device || other.device}; }
};

// A function or a lambda of the user's that has a body.
struct Function {
  const clang::FunctionDecl* declaration = nullptr;
  std::vector<const clang::Stmt*> statements;  // and expressions; outer ones first, and none of its lambdas'
  std::vector<const Function*> callees;        // with its lambdas, and every candidate of a call that is not resolved
  bool isKernel = false;
  bool onDevice = false;  // as marked; a lambda and a constexpr function also where device code holds or calls them
  bool onHost = false;
  bool isInstantiation = false;  // or written inside one
  std::string problem;           // why error recovery dropped some of it; empty if it is whole

  // Its statements or expressions of one class, as in `for (const auto* call : function.all<clang::CallExpr>())`.
  template <class Node>
  [[nodiscard]] std::vector<const Node*> all() const {
    std::vector<const Node*> nodes;
    for (const clang::Stmt* statement : statements) {
      if (const auto* node = llvm::dyn_cast<Node>(statement)) nodes.push_back(node);
    }
    return nodes;
  }
};

// A name that the user may declare although CUDA has it too, with what it declares or refers to.
struct NameUse {
  clang::SourceLocation location;
  const clang::NamedDecl* declaration = nullptr;  // null for a call such as `T::name()`
};

// Bytes of one of the user's files.
struct Extent {
  FileId file = 0;
  ByteRange range;
};

// What the earlier parts declare. It is sorted out once, since each of many units would else go through all of it.
struct EarlierParts {
  llvm::DenseMap<clang::DeclarationName, std::vector<const clang::NamedDecl*>> byName;
  std::vector<const clang::Decl*> templates;  // of classes and variables
  std::vector<const Function*> kernelsAndHostFunctions;

  [[nodiscard]] llvm::ArrayRef<const clang::NamedDecl*> named(clang::DeclarationName name) const {
    const auto found = byName.find(name);
    if (found == byName.end()) return {};
    return found->second;
  }
};

class Unit {
 public:
  Unit(clang::ASTContext& context, const ParseInputs& inputs, const ParseRequest& request, const ParseLog& log);

  [[nodiscard]] const Options& options() const { return inputs_.options; }
  [[nodiscard]] clang::ASTContext& context() const { return context_; }
  [[nodiscard]] const SourceTree& tree() const { return inputs_.tree; }
  [[nodiscard]] const MappingTable& mappings() const { return inputs_.mappings; }
  [[nodiscard]] const clang::SourceManager& sources() const { return sources_; }
  [[nodiscard]] const ParseLog& log() const { return log_; }

  [[nodiscard]] const std::deque<Function>& functions() const { return functions_; }
  [[nodiscard]] const std::deque<std::deque<Function>>& earlierFunctions() const { return earlierFunctions_; }
  [[nodiscard]] const std::vector<const Function*>& deviceFunctions() const { return deviceFunctions_; }
  // The user's declarations of every kind, local ones too.
  [[nodiscard]] const std::vector<const clang::Decl*>& declarations() const { return declarations_; }
  [[nodiscard]] const EarlierParts& earlier() const { return earlier_; }
  [[nodiscard]] const std::vector<NameUse>& names() const { return names_; }
  // The definition of a function, if the user's files have it.
  [[nodiscard]] const Function* definitionOf(const clang::FunctionDecl* declaration) const;
  // The function that a call or a launch reaches or, in a template, the candidates.
  [[nodiscard]] std::vector<const Function*> targetsOf(const clang::CallExpr& call) const;
  // What a call through a pointer or of a virtual function may reach, besides those.
  [[nodiscard]] std::vector<const Function*> indirectTargetsOf(const clang::CallExpr& call) const;
  // These functions and all that they call, directly or not.
  [[nodiscard]] static std::vector<const Function*> reachedFrom(std::vector<const Function*> functions);

  // What `find` says of this part of the unit. It runs once, however many rules ask.
  template <auto find>
  const auto& remembered() const {
    using Result = decltype(find(*this));
    std::any& result = remembered_[reinterpret_cast<void (*)()>(find)];
    if (!result.has_value()) result = find(*this);
    return *std::any_cast<Result>(&result);
  }

  // False for what the prelude and the mappings declare.
  [[nodiscard]] bool isUsers(const clang::Decl& declaration) const;
  // Where a token is spelt, which may be in a macro's body. Nothing for the prelude's tokens and for pasted ones.
  [[nodiscard]] std::optional<FilePlace> placeOf(clang::SourceLocation token) const;
  // The same outside all macros: for a token of a macro's body, where the macro is used.
  [[nodiscard]] std::optional<FilePlace> placeOfUse(clang::SourceLocation token) const;
  // The text of a node, in the file or the macro's body that spells `beside`: a token in or next to the node, such as
  // its operator. Nothing if the node starts or ends in the middle of another macro.
  [[nodiscard]] std::optional<Extent> extentOf(clang::SourceRange node, clang::SourceLocation beside) const;
  [[nodiscard]] std::optional<Extent> extentOf(clang::SourceLocation token) const { return extentOf(token, token); }
  [[nodiscard]] std::string_view textOf(const Extent& extent) const;
  // From the first specifier of a function, after any template parameters, to its opening parenthesis.
  [[nodiscard]] std::optional<Extent> headOf(const clang::FunctionDecl& function) const;
  // Who compiles the place where the token is used.
  [[nodiscard]] Branch branchAt(clang::SourceLocation token) const;
  // The unit's own file, or the headers that are parsed in place of one.
  [[nodiscard]] const std::vector<FileId>& roots() const { return request_.roots; }
  [[nodiscard]] bool isOpening() const { return request_.part == Part::Opening; }
  // Whether some branches were taken against their conditions, to read them too.
  [[nodiscard]] bool isRepeatedParse() const { return !request_.forcedBranches.empty(); }
  // Such a parse may mix branches that no build does. An edit that is not right in every build belongs only in them.
  [[nodiscard]] bool speaksFor(clang::SourceLocation token) const;

  // Each does nothing and gives false without an extent, or in a macro that an #if uses too. `header` is what the new
  // text needs, as in "hipshift/math/shift.h".
  bool wrap(const std::optional<Extent>& extent, std::string before, std::string after, std::string header = {});
  bool replace(const std::optional<Extent>& extent, std::string text, std::string header = {});
  bool insertBefore(const std::optional<Extent>& extent, std::string text, std::string header = {});
  bool add(const std::optional<Extent>& extent, Fix fix);
  // At the token or, if a macro's body holds it, where the macro is used.
  void report(clang::SourceLocation token, Report report);
  FileFacts& factsOf(FileId file) { return facts_.files[file]; }
  [[nodiscard]] std::vector<FileId> editedFiles() const;
  NumberFlow& numberFlow() { return facts_.numberFlow; }
  std::set<OwnName>& ownNames() { return facts_.ownNames; }

  // For the parser.
  [[nodiscard]] bool needsBodyOf(const clang::FunctionDecl& function) const;
  void readAst();
  UnitFacts finishPart();

 private:
  class Reader;
  [[nodiscard]] std::optional<FilePlace> placeInFile(clang::SourceLocation location) const;
  // False if the parse skips some bodies of the file's functions.
  [[nodiscard]] bool readsAllOf(FileId file) const;
  void connectCalls();
  void findProblems();

  clang::ASTContext& context_;
  const clang::SourceManager& sources_;
  const ParseInputs& inputs_;
  const ParseRequest& request_;
  const ParseLog& log_;
  const clang::Decl* lastRead_ = nullptr;  // of the top level
  std::deque<std::deque<Function>> earlierFunctions_;
  EarlierParts earlier_;
  std::vector<std::pair<Function*, const clang::FunctionDecl*>> callsOfUndefined_;
  std::deque<Function> functions_;
  std::vector<const Function*> deviceFunctions_;
  llvm::SetVector<const clang::FunctionDecl*> reachableIndirectly_;    // virtual, or with their address taken
  llvm::DenseMap<const clang::FunctionDecl*, Function*> definitions_;  // by first declaration
  std::vector<const clang::Decl*> declarations_;
  std::vector<NameUse> names_;
  mutable llvm::DenseMap<clang::FileID, std::optional<FileId>> files_;
  mutable llvm::DenseMap<FileId, llvm::StringRef> texts_;
  mutable std::map<void (*)(), std::any> remembered_;
  UnitFacts facts_;
};

// Whether this very declaration has a qualifier: "host", "device", "shared", "constant" or "managed".
bool isMarked(const clang::Decl& declaration, llvm::StringRef qualifier);
Spaces spacesWrittenOn(const clang::FunctionDecl& declaration);
// Those of all declarations together, as nvcc takes them. An unmarked specialisation has its template's.
Spaces spacesOf(const clang::FunctionDecl& function);

// The mark of __device__ or __global__ on this very declaration, or null.
const clang::Attr* deviceMarkOf(const clang::Decl& declaration);

// The name that a call is written with, resolved or not; empty for an operator or a call through an expression.
llvm::StringRef calleeName(const clang::CallExpr& call);

// The same, but empty too if the call may reach a function of the user's.
llvm::StringRef toolkitCallee(const Unit& unit, const clang::Stmt& statement);

// A built-in or overloaded operator with two operands. In a template, Clang has either form for the same text.
struct BinaryOperation {
  clang::BinaryOperatorKind kind = clang::BO_Comma;
  const clang::Expr* left = nullptr;
  const clang::Expr* right = nullptr;
  clang::SourceLocation location;
};
std::optional<BinaryOperation> asBinaryOperation(const clang::Stmt* statement);

std::optional<llvm::APSInt> constantValueOf(const clang::Expr& expression, const clang::ASTContext& context);

// Whether the two say the same, apart from parentheses and implicit casts around them.
bool areSame(const clang::Expr* first, const clang::Expr* second, const clang::ASTContext& context);

// The variable or function that an expression names, apart from parentheses and implicit casts, or null.
const clang::ValueDecl* namedBy(const clang::Stmt* expression);

// Whether the test holds for the statement or anything in it.
bool anyIn(const clang::Stmt* statement, llvm::function_ref<bool(const clang::Stmt&)> test);

}  // namespace hipshift
