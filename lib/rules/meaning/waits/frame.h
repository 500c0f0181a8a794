// A function as one call of it sees the world. Following calls from a kernel down gives a tree of these, in which a
// parameter leads back to the caller's argument.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "ast/unit.h"
#include "rules/meaning/waits/assignments.h"

namespace hipshift {

struct Frame {
  const Function* function = nullptr;
  const Frame* caller = nullptr;  // null for the kernel
  const clang::Expr* object = nullptr;
  llvm::ArrayRef<const clang::Expr*> arguments;
  int depth = 0;

  // This frame or, for what a lambda captured, that of the function around it. Null if there is none.
  [[nodiscard]] const Frame* ownerOf(const clang::VarDecl& variable) const;
};

// An expression with the call in which it is evaluated.
struct Code {
  const clang::Expr* expression = nullptr;
  const Frame* frame = nullptr;

  explicit operator bool() const { return expression != nullptr && frame != nullptr; }
  [[nodiscard]] Code with(const clang::Expr* other) const { return {other, frame}; }
};

// What an address points into: a member of some object, a variable, or what a kernel's parameter points to.
struct Place {
  const clang::Decl* name = nullptr;  // null if it is not known, or if it is a thread's own memory
  bool isShared = false;
  const clang::Decl* origin = name;  // for a member that points or refers elsewhere, the name of what it was given

  [[nodiscard]] bool isSameAs(const Place& other) const { return name == other.name || origin == other.origin; }
};

class Frames {
 public:
  // `twins` has, for each parameter, a name of an earlier one that a launch gives the same pointer, or null.
  Frames(const Unit& unit, const Function& kernel, llvm::ArrayRef<const clang::Expr*> twins = {});

  [[nodiscard]] const Unit& unit() const { return unit_; }
  [[nodiscard]] const Frame& kernel() const { return frames_.front(); }
  // For a call or a construction. Null if it is not of the user's, or recursive.
  const Frame* enter(Code call);
  // One for each function that a call through a pointer, or of a virtual function, may reach.
  std::vector<const Frame*> enterIndirectly(const clang::CallExpr& call, const Frame& frame);
  const Frame* enterDestructor(const clang::VarDecl& variable, const Frame& frame);
  const Frame* enterDestructor(const clang::CXXBindTemporaryExpr& temporary, const Frame& frame);

  // A parameter's argument, or a local variable's initialiser.
  [[nodiscard]] static Code firstValueOf(const clang::VarDecl& variable, const Frame& frame);
  // What a member of a thread's own object is constructed with.
  Code firstValueOf(const clang::ValueDecl& member, Code object, int depth = 0);
  const std::vector<Assignment>& assignmentsTo(const clang::VarDecl& variable, const Frame& owner);
  // Of an address or an object.
  Place placeOf(Code code, int depth = 0);

 private:
  [[nodiscard]] const Function* onlyCandidateOf(const clang::CallExpr& call) const;
  const Frame* add(const void* site, Frame frame);

  const Unit& unit_;
  std::deque<Frame> frames_;
  std::map<std::tuple<const Frame*, const void*, const Function*>, const Frame*> entered_;
  std::map<const Function*, Assignments> assignments_;
};

// CUDA's name for a function of the toolkit, also where an earlier translation has renamed it. Else empty.
std::string cudaCallee(const Unit& unit, const clang::Stmt& statement);

// The name of a toolkit's class, through references and pointers. Else empty.
llvm::StringRef toolkitClass(const Unit& unit, const clang::Expr* object);

// The first template argument of that class, if it is a number.
std::optional<int64_t> classArgument(const clang::Expr& object);

// The object of a call that is written `object.name()`, whether or not the function is static. Else null.
const clang::Expr* objectOf(const clang::CallExpr& call);

}  // namespace hipshift
