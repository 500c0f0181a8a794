// After cudaDeviceReset, CUDA loads the program again and its device variables have their first values. ROCm's
// hip::Device::Reset frees memory and streams, and leaves those variables as they are.
#include <fmt/core.h>

#include "rules/meaning/places.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

constexpr std::array<llvm::StringRef, 3> kResets{"cudaDeviceReset", "cudaThreadExit", "cuDevicePrimaryCtxReset"};

using Variables = llvm::SetVector<const clang::VarDecl*>;

// The device variable that the place is a part of, or null.
const clang::VarDecl* deviceVariableAt(const clang::Expr* place, bool isInDeviceCode) {
  const Root root = place != nullptr ? rootOf(place) : Root{};
  const clang::VarDecl* variable = root.variable;
  if (variable == nullptr || root.isIndirect || !variable->hasGlobalStorage() || isMarked(*variable, "shared") ||
      variable->getType().isConstQualified())
    return nullptr;
  const auto has = [&](const char* mark) { return isMarked(*variable, mark); };
  return has("device") || has("managed") || has("constant") || (isInDeviceCode && variable->isStaticLocal()) ? variable
                                                                                                             : nullptr;
}

// What some kernels do with device variables.
struct Accesses {
  Variables read;
  Variables written;

  Accesses(const Unit& unit, std::vector<const Function*> kernels) {
    llvm::DenseSet<const clang::Stmt*> assigned;
    for (const Function* function : Unit::reachedFrom(std::move(kernels))) {
      for (const clang::Stmt* part : function->statements) {
        const clang::Expr* place = placeWrittenBy(unit, *part);
        written.insert(deviceVariableAt(place, true));
        if (const auto write = asBinaryOperation(part); write && write->kind == clang::BO_Assign)
          assigned.insert(rootOf(place).start);
        if (llvm::isa<clang::DeclRefExpr>(part) && !assigned.contains(part))
          read.insert(deviceVariableAt(llvm::cast<clang::Expr>(part), true));
      }
    }
    written.remove(nullptr);
  }

  static const clang::Expr* placeWrittenBy(const Unit& unit, const clang::Stmt& part) {
    if (const auto write = asBinaryOperation(&part))
      return clang::BinaryOperator::isAssignmentOp(write->kind) ? write->left : nullptr;
    if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&part))
      return unary->isIncrementDecrementOp() || unary->getOpcode() == clang::UO_AddrOf ? unary->getSubExpr() : nullptr;
    const bool isAtomic =
        toolkitCallee(unit, part).starts_with("atomic") && llvm::cast<clang::CallExpr>(part).getNumArgs() > 0;
    return isAtomic ? llvm::cast<clang::CallExpr>(part).getArg(0) : nullptr;
  }
};

// Goes through a host function in the order in which it may run.
class Resets {
 public:
  explicit Resets(Unit& unit) : unit_(unit) {}

  void run(const Function& function) {
    constexpr size_t kDeepest = 8;
    constexpr size_t kMostCalls = 10'000;
    if (running_.size() == kDeepest || ++calls_ > kMostCalls || !running_.insert(&function).second) return;
    run(function.declaration->getBody());
    running_.erase(&function);
  }

 private:
  // Whether the statement is sure to leave its function or the program.
  [[nodiscard]] bool ends(const clang::Stmt* statement) const {
    if (const auto* block = llvm::dyn_cast_or_null<clang::CompoundStmt>(statement)) return ends(block->body_back());
    return statement != nullptr && (llvm::isa<clang::ReturnStmt>(statement) ||
                                    llvm::is_contained({"exit", "abort"}, toolkitCallee(unit_, *statement)));
  }

  void run(const clang::Stmt* statement) {
    if (statement == nullptr) return;
    const auto* choice = llvm::dyn_cast<clang::IfStmt>(statement);
    const int rounds =
        llvm::isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt, clang::CXXForRangeStmt>(statement) && loops_ < 2 ? 2
                                                                                                                    : 1;
    loops_ += rounds - 1;
    for (int round = 0; round < rounds; ++round) {
      for (const clang::Stmt* child : statement->children()) {
        const auto before = stale_;
        run(child);
        // A reset on the way out, as after an error.
        if (choice != nullptr && ends(child)) stale_ = before;
      }
    }
    loops_ -= rounds - 1;
    if (const auto* call = llvm::dyn_cast<clang::CallExpr>(statement)) runCall(*call);
    // The host reaches a managed variable by its name.
    if (const auto write = asBinaryOperation(statement); write && write->kind == clang::BO_Assign)
      set(deviceVariableAt(write->left, false));
  }

  void runCall(const clang::CallExpr& call) {
    const llvm::StringRef name = toolkitCallee(unit_, call);
    if (llvm::is_contained(kResets, name)) {
      for (const clang::VarDecl* variable : changed_) stale_[variable] = &call;
    } else if (llvm::isa<clang::CUDAKernelCallExpr>(call)) {
      launch(unit_.targetsOf(call));
    } else if (name.contains("Launch") && name.contains("Kernel") && call.getNumArgs() > 0) {
      const auto* kernel = llvm::dyn_cast_or_null<clang::FunctionDecl>(namedBy(rootOf(call.getArg(0)).start));
      if (const Function* definition = unit_.definitionOf(kernel)) launch({definition});
    } else if (name.contains("MemcpyToSymbol") && call.getNumArgs() > 0) {
      set(deviceVariableAt(call.getArg(0), false));
    } else if (name.contains("MemcpyFromSymbol") && call.getNumArgs() > 1) {
      read(deviceVariableAt(call.getArg(1), false));
    } else {
      for (const Function* callee : unit_.targetsOf(call)) run(*callee);
    }
  }

  void launch(const std::vector<const Function*>& kernels) {
    const Accesses& accesses = accesses_.try_emplace(kernels, unit_, kernels).first->second;
    for (const clang::VarDecl* variable : accesses.read) read(variable);
    for (const clang::VarDecl* variable : accesses.written) set(variable);
  }

  void set(const clang::VarDecl* variable) {
    if (variable != nullptr) changed_.insert(variable);
    stale_.erase(variable);
  }

  void read(const clang::VarDecl* variable) {
    const clang::CallExpr* reset = stale_.lookup(variable);
    if (reset == nullptr) return;
    unit_.report(reset->getBeginLoc(),
                 {"behaviour-differs", Severity::Error,
                  fmt::format("in CUDA this gives {} its first value again, and ROCm keeps its last",
                              variable->getNameAsString()),
                  "set the variable with cudaMemcpyToSymbol after the reset", "cudaDeviceReset"});
  }

  Unit& unit_;
  llvm::DenseSet<const Function*> running_;
  size_t calls_ = 0;
  int loops_ = 0;
  std::map<std::vector<const Function*>, Accesses> accesses_;
  Variables changed_;
  llvm::DenseMap<const clang::VarDecl*, const clang::CallExpr*> stale_;  // with the reset that they have come through
};

}  // namespace

void refuseResetsOfVariables(Unit& unit) {
  const clang::IdentifierTable& names = unit.context().Idents;
  if (llvm::none_of(kResets, [&](llvm::StringRef name) { return names.find(name) != names.end(); })) return;
  for (const Function& function : unit.functions()) {
    if (function.onHost && !function.onDevice) Resets(unit).run(function);
  }
}

}  // namespace hipshift
