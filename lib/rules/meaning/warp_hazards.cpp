// CUDA's warps run independently. The two warps of a 64-lane wave do not: where they part, one waits until the other
// has run its whole branch. That breaks a barrier in such a branch, and a loop that waits for another thread.
//
// In a program that keeps whole waves, the hazard is code that still counts on 32 lanes.
#include <fmt/core.h>

#include "ast/unit.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

using Variables = llvm::DenseSet<const clang::ValueDecl*>;

bool mentions(const clang::Stmt* code, const Variables& variables) {
  return anyIn(code, [&](const clang::Stmt& part) { return variables.contains(namedBy(&part)); });
}

bool isOneOf(const clang::Stmt& statement, std::initializer_list<clang::BinaryOperatorKind> kinds) {
  const auto operation = asBinaryOperation(&statement);
  return operation && llvm::is_contained(kinds, operation->kind);
}

class WarpHazards {
 public:
  WarpHazards(Unit& unit, const Function& function) : unit_(unit), function_(function) {}

  void run() {
    const auto place = unit_.placeOfUse(function_.declaration->getLocation());
    const bool hasWholeWaves = place && unit_.tree()[place->file].dialect == Dialect::Native;
    // Statements come in the order of the text, so each condition sees the assignments before it.
    for (const clang::Stmt* statement : function_.statements) {
      follow(*statement);
      if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(statement))
        checkBranches(choice->getCond(), {choice->getThen(), choice->getElse()});
      if (const auto* choice = llvm::dyn_cast<clang::SwitchStmt>(statement))
        checkBranches(choice->getCond(), {choice->getBody()});
      if (llvm::isa<clang::WhileStmt, clang::DoStmt>(statement)) checkLoop(*statement);
      if (hasWholeWaves) checkWidth(*statement);
    }
  }

 private:
  [[nodiscard]] bool isBuiltIn(const clang::Stmt& statement, llvm::StringRef name) const {
    const clang::ValueDecl* named = namedBy(&statement);
    return named != nullptr && named->getIdentifier() != nullptr && named->getName() == name && !unit_.isUsers(*named);
  }

  [[nodiscard]] bool isPerThread(const clang::Stmt* value) const {
    return anyIn(value, [&](const clang::Stmt& part) {
      return perThread_.contains(namedBy(&part)) || isBuiltIn(part, "threadIdx");
    });
  }

  // A lane's or a warp's number is the same for several threads of a block.
  [[nodiscard]] bool groupsThreads(const clang::Stmt* value) const {
    return mentions(value, grouped_) || anyIn(value, [](const clang::Stmt& part) {
             return isOneOf(part, {clang::BO_Rem, clang::BO_Div, clang::BO_And, clang::BO_Shr});
           });
  }

  [[nodiscard]] bool isBarrier(const clang::Stmt& statement) const {
    const llvm::StringRef name = toolkitCallee(unit_, statement);
    return name.starts_with("__syncthreads") ||
           (name == "sync" && anyIn(&statement, [](const clang::Stmt& part) {
              const clang::ValueDecl* group = namedBy(&part);
              const auto* type =
                  group != nullptr ? group->getType().getNonReferenceType()->getAsCXXRecordDecl() : nullptr;
              return type != nullptr && type->getName() == "thread_block";
            }));
  }

  [[nodiscard]] bool holdsBarrier(const clang::Stmt* code) const {
    return anyIn(code, [&](const clang::Stmt& part) { return isBarrier(part); });
  }

  void assign(const clang::ValueDecl& variable, const clang::Expr* value) {
    // All threads see the same value of a shared variable, whichever stored it.
    if (isMarked(variable, "shared")) {
      shared_.insert(&variable);
      return;
    }
    if (variable.getType()->isPointerOrReferenceType() && mentions(value, shared_)) shared_.insert(&variable);
    if (!isPerThread(value) || holdsBarrier(value)) return;
    perThread_.insert(&variable);
    if (groupsThreads(value)) grouped_.insert(&variable);
  }

  void follow(const clang::Stmt& statement) {
    if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement)) {
      for (const clang::Decl* declaration : declarations->decls()) {
        if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration)) assign(*variable, variable->getInit());
      }
    } else if (const auto operation = asBinaryOperation(&statement); operation && operation->kind == clang::BO_Assign) {
      if (const clang::ValueDecl* variable = namedBy(operation->left)) assign(*variable, operation->right);
    }
  }

  void checkBranches(const clang::Expr* condition, std::initializer_list<const clang::Stmt*> branches) {
    if (!isPerThread(condition) || holdsBarrier(condition)) return;
    const bool picksOneThread = !groupsThreads(condition) && anyIn(condition, [](const clang::Stmt& part) {
      const auto* negation = llvm::dyn_cast<clang::UnaryOperator>(&part);
      return isOneOf(part, {clang::BO_EQ}) || (negation != nullptr && negation->getOpcode() == clang::UO_LNot);
    });
    if (picksOneThread) inOneThread_.push_back(*branches.begin());
    const auto reportBarrier = [&](const clang::Stmt& part) {
      if (!isBarrier(part)) return false;
      unit_.report(llvm::cast<clang::Expr>(part).getExprLoc(),
                   {"divergent-barrier", Severity::Warning,
                    "this barrier is in a branch that depends on the thread; two warps that share a wave cannot wait "
                    "in different branches",
                    "move the barrier out of the branch, or make the condition the same for each 64 threads"});
      return true;
    };
    for (const clang::Stmt* branch : branches) {
      if (anyIn(branch, reportBarrier)) return;
    }
  }

  [[nodiscard]] bool polls(const clang::Stmt& part) const {
    const auto* value = llvm::dyn_cast<clang::Expr>(&part);
    return toolkitCallee(unit_, part).starts_with("atomic") ||
           (value != nullptr && !value->getType().isNull() &&
            (value->getType().isVolatileQualified() ||
             (value->getType()->isPointerType() && value->getType()->getPointeeType().isVolatileQualified())));
  }

  [[nodiscard]] bool advances(const clang::Stmt& part) const {
    if (const auto* step = llvm::dyn_cast<clang::UnaryOperator>(&part)) return step->isIncrementDecrementOp();
    if (const auto operation = asBinaryOperation(&part)) {
      if (operation->kind != clang::BO_Assign) return clang::BinaryOperator::isCompoundAssignmentOp(operation->kind);
      // `slot = (slot + 1) % size`
      const clang::ValueDecl* variable = namedBy(operation->left);
      return variable != nullptr && anyIn(operation->right, [&](const clang::Stmt& sum) {
               return isOneOf(sum, {clang::BO_Add, clang::BO_Sub}) && mentions(&sum, {variable});
             });
    }
    // Retrying with the value just read makes progress by itself; comparing with a constant takes a lock.
    if (toolkitCallee(unit_, part).starts_with("atomicCAS")) {
      const auto& call = llvm::cast<clang::CallExpr>(part);
      return call.getNumArgs() == 3 && !constantValueOf(*call.getArg(1), unit_.context());
    }
    return llvm::isa<clang::ForStmt, clang::AsmStmt>(part) || isBarrier(part);
  }

  void checkLoop(const clang::Stmt& loop) {
    constexpr size_t kLongestWait = 3;
    size_t statements = 0;
    const bool doesMore = anyIn(&loop, [&](const clang::Stmt& part) {
      if (const auto* block = llvm::dyn_cast<clang::CompoundStmt>(&part)) statements += block->size();
      return statements > kLongestWait || advances(part);
    });
    const auto* once = llvm::dyn_cast<clang::DoStmt>(&loop);
    const auto repeats = once != nullptr ? constantValueOf(*once->getCond(), unit_.context()) : std::nullopt;
    if (doesMore || (repeats && repeats->isZero()) ||
        !anyIn(&loop, [&](const clang::Stmt& part) { return polls(part); }))
      return;
    // `if (threadIdx.x == 0)` around a loop on global memory is the usual wait for another block, which is safe.
    const auto holdsLoop = [&](const clang::Stmt* branch) {
      return anyIn(branch, [&](const clang::Stmt& part) { return &part == &loop; });
    };
    if (!mentions(&loop, shared_) && llvm::any_of(inOneThread_, holdsLoop)) return;
    unit_.report(
        loop.getBeginLoc(),
        {"warp-wait", Severity::Warning,
         "this loop waits for another thread; if that thread is in the same wave, it never runs and the kernel hangs",
         "use __syncthreads(), or keep the waiting and the signalling threads 64 apart"});
  }

  [[nodiscard]] bool equals(const clang::Expr* expression, int64_t number) const {
    const auto value = expression != nullptr ? constantValueOf(*expression, unit_.context()) : std::nullopt;
    return value && *value == number;
  }

  // What the statement takes for granted, or nothing.
  [[nodiscard]] std::string_view assumptionOf(const clang::Stmt& statement) const {
    if (const auto operation = asBinaryOperation(&statement)) {
      const bool splits = (isOneOf(statement, {clang::BO_Rem, clang::BO_Div}) && equals(operation->right, 32)) ||
                          (operation->kind == clang::BO_Shr && equals(operation->right, 5)) ||
                          (operation->kind == clang::BO_And && equals(operation->right, 31));
      const auto countsThreads = [&](const clang::Stmt& part) { return isBuiltIn(part, "blockDim"); };
      if (splits && (isPerThread(operation->left) || anyIn(operation->left, countsThreads)))
        return "this splits threads into groups of 32";
    }
    if (const auto* loop = llvm::dyn_cast<clang::ForStmt>(&statement)) {
      const auto* start = llvm::dyn_cast_or_null<clang::DeclStmt>(loop->getInit());
      const auto* step = start != nullptr ? llvm::dyn_cast<clang::VarDecl>(*start->decl_begin()) : nullptr;
      const auto shuffles = [&](const clang::Stmt& part) {
        return toolkitCallee(unit_, part).contains_insensitive("shfl");
      };
      if (step != nullptr && equals(step->getInit(), 16) && anyIn(loop->getBody(), shuffles))
        return "this loop covers 32 lanes";
    }
    return keepsMaskIn32Bits(statement) ? "this keeps a mask in 32 bits" : "";
  }

  [[nodiscard]] bool keepsMaskIn32Bits(const clang::Stmt& statement) const {
    const auto isMask = [&](const clang::Expr* value) {
      return value != nullptr && llvm::is_contained({"__ballot_sync", "__ballot", "__activemask", "__match_any_sync"},
                                                    toolkitCallee(unit_, *value->IgnoreParenCasts()));
    };
    if (toolkitCallee(unit_, statement) == "__popc")
      return llvm::any_of(llvm::cast<clang::CallExpr>(statement).arguments(), isMask);
    const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement);
    const auto* variable =
        declarations != nullptr ? llvm::dyn_cast<clang::VarDecl>(*declarations->decl_begin()) : nullptr;
    return variable != nullptr && isMask(variable->getInit()) &&
           variable->getType()->getContainedDeducedType() == nullptr &&
           (variable->getType()->isSpecificBuiltinType(clang::BuiltinType::UInt) ||
            variable->getType()->isSpecificBuiltinType(clang::BuiltinType::Int));
  }

  void checkWidth(const clang::Stmt& statement) {
    const std::string_view assumption = assumptionOf(statement);
    if (assumption.empty()) return;
    unit_.report(
        statement.getBeginLoc(),
        {"wave-width", Severity::Warning, fmt::format("{}, in a program whose warps are whole waves", assumption),
         "write it in terms of warpSize and 64-bit masks, or translate with --warp=32"});
  }

  Unit& unit_;
  const Function& function_;
  Variables perThread_;  // whose value follows from threadIdx
  Variables grouped_;
  Variables shared_;  // or pointing into shared memory
  std::vector<const clang::Stmt*> inOneThread_;
};

}  // namespace

void findWarpHazards(Unit& unit) {
  for (const Function* function : unit.deviceFunctions()) {
    if (!function->isInstantiation) WarpHazards(unit, *function).run();
  }
}

}  // namespace hipshift
