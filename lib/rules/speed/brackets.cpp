#include "rules/speed/brackets.h"

#include <clang/Lex/Lexer.h>

#include "rules/meaning/device_code.h"
#include "rules/meaning/waits/events.h"
#include "rules/speed/addresses.h"

namespace hipshift {
namespace {

struct Reach {
  bool byProduct = false;
  bool otherwise = false;

  Reach& operator|=(Reach other) { return *this = {byProduct || other.byProduct, otherwise || other.otherwise}; }
};

const clang::Stmt* withoutPragma(const clang::Stmt* statement) {
  const auto* marked = llvm::dyn_cast_or_null<clang::AttributedStmt>(statement);
  return marked != nullptr ? withoutPragma(marked->getSubStmt()) : statement;
}

const clang::CXXMethodDecl* lambdaOf(clang::QualType type) {
  const clang::CXXRecordDecl* record = type.isNull() ? nullptr : type.getNonReferenceType()->getAsCXXRecordDecl();
  return record != nullptr && record->isLambda() ? record->getLambdaCallOperator() : nullptr;
}

class Placer {
 public:
  Placer(const Unit& unit, const clang::VarDecl& sums, const Uniformity& uniformity,
         const llvm::DenseSet<const clang::Stmt*>& inProducts)
      : unit_(unit), sums_(sums), uniformity_(uniformity), inProducts_(inProducts) {}

  Brackets run() && {
    const auto* owner = llvm::cast<clang::FunctionDecl>(sums_.getParentFunctionOrMethod());
    const clang::CompoundStmt* scope = nullptr;
    anyIn(owner->getBody(), [&](const clang::Stmt& part) {
      if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&part)) {
        for (const clang::Decl* other : declarations->decls()) noteDeclaration(*other);
      }
      if (const auto* block = llvm::dyn_cast<clang::CompoundStmt>(&part); block != nullptr && declaresSums(*block))
        scope = block;
      return false;
    });
    if (scope == nullptr) refuse(sums_.getLocation(), "they are not declared in a block");
    if (scope != nullptr) placeIn(*scope, /*isScope=*/true);
    return std::move(result_);
  }

 private:
  void refuse(clang::SourceLocation at, const char* reason) {
    if (result_.reason == nullptr) result_ = {.obstacle = at, .reason = reason};
  }

  void noteDeclaration(const clang::Decl& other) {
    if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&other); variable != nullptr && variable->hasInit())
      initializers_.insert(variable->getInit()->IgnoreImplicit());
    const auto* named = llvm::dyn_cast<clang::NamedDecl>(&other);
    if (named != nullptr && named != &sums_ && named->getDeclName() == sums_.getDeclName())
      refuse(other.getLocation(), "another variable has their name");
  }

  [[nodiscard]] bool declaresSums(const clang::CompoundStmt& block) const {
    return llvm::any_of(block.body(), [&](const clang::Stmt* statement) {
      const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(statement);
      return declarations != nullptr && llvm::is_contained(declarations->decls(), &sums_);
    });
  }

  // A lambda reaches the sums where it is called, and so it may only be called.
  Reach reachOf(const clang::Stmt* code) {
    if (code == nullptr) return {};
    if (const auto known = reaches_.find(code); known != reaches_.end()) return known->second;
    Reach reach;
    const auto* call = llvm::dyn_cast<clang::CXXOperatorCallExpr>(code);
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(code);
    if (const auto* lambda = llvm::dyn_cast<clang::LambdaExpr>(code)) {
      checkCaptures(*lambda);
    } else if (call != nullptr && calledLambda(*call) != nullptr) {
      reach = reachOfLambda(*calledLambda(*call));
      for (const clang::Expr* argument : llvm::drop_begin(call->arguments())) reach |= reachOf(argument);
    } else if (name != nullptr && (name->getDecl() == &sums_ || inProducts_.contains(name))) {
      reach = {.byProduct = inProducts_.contains(name), .otherwise = !inProducts_.contains(name)};
    } else if (const clang::CXXMethodDecl* passed = name != nullptr ? lambdaOf(name->getType()) : nullptr) {
      const Reach inside = reachOf(passed->getBody());
      if (inside.byProduct || inside.otherwise) refuse(code->getBeginLoc(), "a lambda that reaches them is passed on");
    } else if (const auto* hidden = llvm::dyn_cast<clang::OpaqueValueExpr>(code)) {
      const Reach inside = reachOf(hidden->getSourceExpr());
      if (inside.byProduct || inside.otherwise) refuse(code->getBeginLoc(), "they are copied as a whole");
    } else {
      for (const clang::Stmt* part : code->children()) reach |= reachOf(part);
    }
    return reaches_[code] = reach;
  }

  static const clang::CXXMethodDecl* calledLambda(const clang::CXXOperatorCallExpr& call) {
    const clang::ValueDecl* object = call.getOperator() == clang::OO_Call ? namedBy(call.getArg(0)) : nullptr;
    return object != nullptr ? lambdaOf(object->getType()) : nullptr;
  }

  void checkCaptures(const clang::LambdaExpr& lambda) {
    const auto takesSums = [&](const clang::Stmt& part) { return namedBy(&part) == &sums_; };
    for (const auto [capture, value] : llvm::zip(lambda.captures(), lambda.capture_inits())) {
      const bool isPlain = capture.getCaptureKind() == clang::LCK_ByRef && !lambda.isInitCapture(&capture);
      if (!isPlain && (anyIn(value, takesSums) || (capture.capturesVariable() && capture.getCapturedVar() == &sums_)))
        refuse(lambda.getBeginLoc(), "a lambda keeps a copy of them");
    }
    const Reach inside = reachOf(lambda.getBody());
    if ((inside.byProduct || inside.otherwise) && (!initializers_.contains(&lambda) || lambda.isGenericLambda()))
      refuse(lambda.getBeginLoc(), "a lambda that reaches them is generic, or has no name");
  }

  // One that multiplies is called while the sums are held, and releases them for itself.
  Reach reachOfLambda(const clang::CXXMethodDecl& lambda) {
    const Reach reach = reachOf(lambda.getBody());
    if (!reach.byProduct) return reach;
    for (const clang::ParmVarDecl* parameter : lambda.parameters()) noteDeclaration(*parameter);
    if (reach.otherwise) placeInMixed(lambda.getBody());
    return {.byProduct = true};
  }

  void placeIn(const clang::CompoundStmt& block, bool isScope = false) {
    const llvm::ArrayRef<const clang::Stmt*> all(block.body_begin(), block.size());
    std::vector<size_t> products;
    for (const auto [index, statement] : llvm::enumerate(all)) {
      if (!reachOf(statement).byProduct) continue;
      products.push_back(index);
      if (reachOf(statement).otherwise) placeInMixed(statement);
    }
    size_t begin = 0;
    if (isScope && !products.empty()) {
      checkAddresses(all.take_front(products.front()));
      add(block, products.front(), /*holds=*/true);
      begin = products.front();
    }
    for (const size_t end : products) bracket(block, std::exchange(begin, end + 1), end);
    if (!isScope) {
      bracket(block, begin, all.size());
    } else if (llvm::any_of(all.drop_front(begin), [&](const clang::Stmt* rest) { return reachOf(rest).otherwise; })) {
      add(block, begin, /*holds=*/false);
    }
  }

  void placeInMixed(const clang::Stmt* statement) {
    statement = withoutPragma(statement);
    if (const auto* block = llvm::dyn_cast<clang::CompoundStmt>(statement)) {
      placeIn(*block);
      return;
    }
    if (!llvm::isa<clang::IfStmt, clang::ForStmt, clang::WhileStmt, clang::DoStmt>(statement)) {
      refuse(statement->getBeginLoc(), "one statement multiplies into them and uses them otherwise");
      return;
    }
    for (const clang::Stmt* part : statement->children()) {
      if (reachOf(part).otherwise) placeInMixed(part);
    }
  }

  // The statements from `begin` to `end` hold no product.
  void bracket(const clang::CompoundStmt& block, size_t begin, size_t end) {
    const llvm::ArrayRef<const clang::Stmt*> all(block.body_begin(), block.size());
    while (begin < end && !reachOf(all[begin]).otherwise) ++begin;
    while (begin < end && !reachOf(all[end - 1]).otherwise) --end;
    if (begin >= end) return;
    // Around an `if`, the change would be paid for in every round of a loop.
    if (end - begin == 1 && isEnteredByAll(all[begin])) {
      placeInMixed(all[begin]);
      return;
    }
    const auto run = all.slice(begin, end - begin);
    for (const clang::Stmt* statement : run) {
      if (jumpsOutOf(statement)) refuse(statement->getBeginLoc(), "a jump leaves a statement that uses them");
    }
    checkAddresses(run);
    add(block, begin, /*holds=*/false);
    add(block, end, /*holds=*/true);
  }

  bool isEnteredByAll(const clang::Stmt* statement) {
    const auto* choice = llvm::dyn_cast<clang::IfStmt>(statement);
    return choice != nullptr && !choice->isConstexpr() &&
           llvm::all_of(choice->children(), [&](const clang::Stmt* part) {
             return !reachOf(part).otherwise ||
                    (llvm::isa<clang::CompoundStmt>(part) && uniformity_.isReachedByAll(*part));
           });
  }

  void checkAddresses(llvm::ArrayRef<const clang::Stmt*> run) {
    if (const clang::Stmt* use = keptAddressIn(unit_, run, sums_))
      refuse(use->getBeginLoc(), "their address may be kept");
  }

  // Before the statement with this index, but after the one before it, since a #pragma must stay with its loop.
  void add(const clang::CompoundStmt& block, size_t index, bool holds) {
    const clang::SourceManager& sources = unit_.sources();
    const clang::SourceLocation last = index == 0 ? block.getLBracLoc() : block.body_begin()[index - 1]->getEndLoc();
    const clang::Stmt& beside = *block.body_begin()[std::min<size_t>(index, block.size() - 1)];
    const clang::SourceLocation next =
        index < block.size() ? withoutPragma(&beside)->getBeginLoc() : block.getRBracLoc();
    const clang::SourceLocation written = sources.getExpansionRange(last).getEnd();
    auto extent = unit_.extentOf(written);
    if (!extent || block.getLBracLoc().isMacroID() || !(written < sources.getExpansionLoc(next))) {
      refuse(beside.getBeginLoc(), "a macro writes the statements that use them");
      return;
    }
    if (!uniformity_.isReachedByAll(beside)) refuse(beside.getBeginLoc(), "only some threads get to a use of them");
    const auto semicolon = clang::Lexer::findNextToken(written, sources, unit_.context().getLangOpts());
    if (index > 0 && semicolon && semicolon->is(clang::tok::semi)) extent = unit_.extentOf(semicolon->getLocation());
    if (result_.reason == nullptr) result_.places.insert({extent->file, extent->range.end, holds});
  }

  const Unit& unit_;
  const clang::VarDecl& sums_;
  const Uniformity& uniformity_;
  const llvm::DenseSet<const clang::Stmt*>& inProducts_;
  llvm::DenseMap<const clang::Stmt*, Reach> reaches_;
  llvm::DenseSet<const clang::Stmt*> initializers_;
  Brackets result_;
};

}  // namespace

Brackets bracketsFor(const Unit& unit, const clang::VarDecl& sums, const Uniformity& uniformity,
                     const llvm::DenseSet<const clang::Stmt*>& inProducts) {
  return Placer(unit, sums, uniformity, inProducts).run();
}

}  // namespace hipshift
