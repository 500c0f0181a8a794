// The parts of the rule that lets a kernel keep its dynamic shared memory in global memory, where the GPU has too
// little. <hipshift/spill/kernel.h> shows what they write.
#pragma once

#include <llvm/ADT/EquivalenceClasses.h>
#include <llvm/ADT/MapVector.h>

#include "ast/unit.h"

namespace hipshift::spills {

// What the smallest target gives a block. The output may be compiled for any.
constexpr int64_t kLeastBytes = 64 * 1024;

// Of all parts of the unit.
struct Contents {
  std::vector<const Function*> functions;
  std::vector<const clang::Decl*> declarations;
};

// A call that raises the shared memory of kernels, in one instantiation and for one caller.
struct Request {
  const Function* function = nullptr;
  FilePlace attribute;
  std::vector<const clang::FunctionDecl*> kernels;
  bool hasUnknownKernel = false;  // it may be any whose address is taken
  std::optional<int64_t> bytes;
  bool isOfDriver = false;
  bool isDependent = false;  // in a template that the unit does not instantiate
};

// requests.cpp
bool namesSharedLimit(const Unit& unit);
std::vector<Request> findRequests(const Unit& unit, const Contents& contents);
// The size of a call that raises shared memory, or null.
const clang::Expr* raisedSize(const clang::Stmt& call);

struct StaticSize {
  int64_t bytes = 0;
  bool isExact = true;  // or else a least size
};
StaticSize staticSizeOf(const Unit& unit, const Function& kernel);

// An edit there would reach the output.
bool isEditable(const Unit& unit, const std::optional<Extent>& extent);

// twins.cpp. The edits that give a kernel, as it is written, a twin.
class Twin {
 public:
  Twin(const Unit& unit, const clang::FunctionDecl& kernel);
  // Empty if it can be made.
  [[nodiscard]] const std::string& obstacle() const { return obstacle_; }
  void write(Unit& unit, std::optional<unsigned> mostThreads) const;
  // By an earlier translation.
  static bool isWritten(const Unit& unit, const Extent& body);

 private:
  std::string spell(clang::SourceLocation token, llvm::StringRef name);
  std::string nameOf(const clang::NamedDecl& parameter);
  std::string templateArguments(const clang::FunctionDecl& kernel);
  void refuseConditions(clang::SourceRange list);

  const Unit& unit_;
  clang::SourceLocation brace_;
  std::optional<Extent> body_;
  std::optional<Extent> specializedFor_;
  std::string opening_;
  std::string closing_;
  std::vector<std::pair<Extent, std::string>> newNames_;
  std::string obstacle_;
};

// variables.cpp. The unit's `extern __shared__` variables.
bool isDynamicShared(const clang::ValueDecl* declaration);

class Variables {
 public:
  Variables(const Unit& unit, const Contents& contents);
  // Why these functions might use LDS in a twin; empty if they cannot.
  [[nodiscard]] std::string obstacleIn(const std::vector<const Function*>& functions) const;
  // Sends each to the memory of the running launch. Code that `stays` is that of a kernel without a twin.
  void redirect(Unit& unit, llvm::function_ref<bool(const clang::DeclContext*, clang::SourceLocation)> stays) const;

 private:
  struct Use {
    const clang::DeclRefExpr* name = nullptr;
    const clang::DeclContext* scope = nullptr;
    bool isRedirected = false;
  };
  struct Variable {
    std::vector<Use> uses;
    std::optional<Extent> semicolon;  // if a reference can follow the declaration, and serve all uses
  };
  void readUses(llvm::ArrayRef<const clang::Stmt*> statements, const clang::DeclContext* scope);
  void placeReference(const clang::VarDecl& declaration, Variable& variable) const;

  const Unit& unit_;
  llvm::MapVector<const clang::VarDecl*, Variable> variables_;
};

// maximum.cpp. Follows the most shared memory that the device reports through the unit's variables, members, parameters
// and results. All that are copied into each other form a group.
class Maximum {
 public:
  Maximum(Unit& unit, const Contents& contents);

  // Edits those that may be given the number, with nothing compared to it. True if one is for certain.
  bool cureLaunchesIn(const Function& function);
  // Lets such launches, in any unit, know a half or another share of the number when they get it.
  void noteShares();

 private:
  bool isInGroupWith(const clang::Expr* value, const llvm::DenseSet<const void*>& others);
  const void* sourceOf(const clang::Expr* value);
  void join(const void* holder, const clang::Expr* value);
  void copy(const clang::Decl* holder, const clang::Expr* value);
  void compare(const clang::Expr* one, const clang::Expr* other);
  void pass(const clang::FunctionDecl& callee, llvm::ArrayRef<const clang::Expr*> arguments);
  void read(const clang::Stmt& statement, const Function& function);

  Unit& unit_;
  llvm::EquivalenceClasses<const void*> copies_;
  // Those that get a value in this unit, from the device, and through their address from code that is not seen.
  llvm::DenseSet<const void*> filled_, asked_, lent_;
  llvm::DenseSet<const void*> lookedAt_;
  std::vector<const clang::Expr*> shares_, shrinkings_;  // `size / 2` that is handed on, and `size /= 2`
  bool canNote_ = true;                                  // what is being read runs only on the host, and at run time
  llvm::DenseSet<const clang::Expr*> noted_;             // by an earlier translation
};

}  // namespace hipshift::spills
