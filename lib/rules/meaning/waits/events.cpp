#include "rules/meaning/waits/events.h"

#include <llvm/Support/Regex.h>
#include <llvm/Support/SaveAndRestore.h>

#include "rules/meaning/device_code.h"

namespace hipshift {
namespace {

using Kind = Event::Kind;

constexpr size_t kMostSteps = 2000000;
constexpr size_t kMostEvents = 100000;
constexpr size_t kLongestPath = 2000;

bool runsDestructor(const clang::DeclStmt& declarations) {
  const auto* variable = llvm::dyn_cast<clang::VarDecl>(*declarations.decl_begin());
  return variable != nullptr && variable->getType().isDestructedType() != clang::QualType::DK_none;
}

// Those of `int turn = take();` in a class are not among its constructor's statements.
bool callsInMemberDefault(const clang::FunctionDecl& function) {
  const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function);
  return constructor != nullptr && llvm::any_of(constructor->inits(), [](const clang::CXXCtorInitializer* member) {
           const auto* initializer = llvm::dyn_cast<clang::CXXDefaultInitExpr>(member->getInit());
           return initializer != nullptr && anyIn(initializer->getExpr(), llvm::IsaPred<clang::CallExpr>);
         });
}

bool endsWithJump(const clang::Stmt* arm) {
  if (const auto* block = llvm::dyn_cast_or_null<clang::CompoundStmt>(arm))
    return !block->body_empty() && endsWithJump(block->body_back());
  return llvm::isa_and_present<clang::ReturnStmt, clang::BreakStmt, clang::ContinueStmt>(arm);
}

bool jumpsOut(const clang::Stmt* code, bool countsReturns, bool keepsBreak, bool keepsContinue) {
  if (code == nullptr || llvm::isa<clang::LambdaExpr>(code)) return false;
  if (llvm::isa<clang::GotoStmt>(code) || (countsReturns && llvm::isa<clang::ReturnStmt>(code))) return true;
  if (llvm::isa<clang::BreakStmt>(code)) return !keepsBreak;
  if (llvm::isa<clang::ContinueStmt>(code)) return !keepsContinue;
  return llvm::any_of(code->children(), [&](const clang::Stmt* child) {
    return jumpsOut(child, countsReturns, keepsBreak || isLoop(*code) || llvm::isa<clang::SwitchStmt>(code),
                    keepsContinue || isLoop(*code));
  });
}

}  // namespace

class Events::Walk {
 public:
  Walk(Events& result, Frames& frames, bool notesWrites)
      : result_(result), frames_(frames), unit_(frames.unit()), notesWrites_(notesWrites) {}

  void enter(const Frame* callee) {
    if (callee == nullptr || !mayHaveEvents(*callee->function)) return;
    const llvm::SaveAndRestore inside(frame_, callee);
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(callee->function->declaration)) {
      for (const clang::CXXCtorInitializer* member : constructor->inits()) visit(member->getInit());
    }
    visit(callee->function->declaration->getBody());
  }

 private:
  // Most functions of a template library only work out numbers.
  bool mayHaveEvents(const Function& function) {
    if (const auto [known, isNew] = eventful_.try_emplace(&function, true); !isNew) return known->second;
    const auto mayBeEvent = [&](const clang::Stmt* part) {
      const auto* value = llvm::dyn_cast<clang::Expr>(part);
      const auto* call = llvm::dyn_cast<clang::CallExpr>(part);
      const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(part);
      const clang::Expr* written = assignedBy(part);
      return llvm::isa<clang::GCCAsmStmt, clang::CXXBindTemporaryExpr>(part) ||
             (declarations != nullptr && runsDestructor(*declarations)) ||
             (value != nullptr && !value->getType().isNull() && value->getType().isVolatileQualified()) ||
             (call != nullptr && mayLeaveUsersCode(*call)) ||
             (notesWrites_ && written != nullptr && variableHolding(written) == nullptr);
    };
    const bool has = llvm::any_of(function.statements, mayBeEvent) || callsInMemberDefault(*function.declaration) ||
                     llvm::any_of(function.callees, [&](const Function* callee) { return mayHaveEvents(*callee); });
    return eventful_[&function] = has;
  }

  [[nodiscard]] bool mayLeaveUsersCode(const clang::CallExpr& call) const {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    if (callee == nullptr || !unit_.indirectTargetsOf(call).empty()) return true;
    return unit_.definitionOf(callee) == nullptr && !callee->isConstexpr() &&
           !calleeName(call).starts_with("__builtin");
  }

  void visit(const clang::Stmt* statement) {
    if (statement == nullptr || llvm::isa<clang::LambdaExpr, clang::UnaryExprOrTypeTraitExpr>(statement)) return;
    result_.isCutShort_ |= ++steps_ > kMostSteps || path_.size() > kLongestPath || result_.events_.size() > kMostEvents;
    if (result_.isCutShort_) return;
    path_.push_back({statement, frame_});
    if (const auto* block = llvm::dyn_cast<clang::CompoundStmt>(statement)) {
      visitBlock(*block);
    } else if (const auto* initializer = llvm::dyn_cast<clang::CXXDefaultInitExpr>(statement)) {
      visit(initializer->getExpr());
    } else if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(statement)) {
      visit(choice->getInit());
      visit(choice->getConditionVariableDeclStmt());
      visit(choice->getCond());
      for (const bool holds : {true, false}) {
        const llvm::SaveAndRestore guarded(guard_, guarding({choice, {choice->getCond(), frame_}, holds}));
        visit(holds ? choice->getThen() : choice->getElse());
      }
    } else if (const auto* loop = llvm::dyn_cast<clang::WhileStmt>(statement)) {
      {
        // `while (*flag == 0) __threadfence();` reads anew in each round.
        const llvm::SaveAndRestore fenced(allReadsPoll_, isOnlyFence(loop->getBody()));
        visit(loop->getCond());
      }
      visit(loop->getBody());
    } else {
      for (const clang::Stmt* child : statement->children()) visit(child);
      read(*statement);
      if (llvm::isa<clang::ExprWithCleanups>(statement)) destroyTemporaries(*llvm::cast<clang::Expr>(statement));
    }
    path_.pop_back();
  }

  void destroyTemporaries(const clang::Expr& whole) {
    anyIn(&whole, [&](const clang::Stmt& part) {
      // The value itself lives on, as a variable or a result.
      const auto* temporary = llvm::dyn_cast<clang::CXXBindTemporaryExpr>(&part);
      if (temporary != nullptr && temporary->getSubExpr()->IgnoreParenCasts()->IgnoreImplicit() !=
                                      whole.IgnoreParenCasts()->IgnoreImplicit()->IgnoreParenCasts()->IgnoreImplicit())
        enter(frames_.enterDestructor(*temporary, *frame_));
      return false;
    });
  }

  [[nodiscard]] bool isOnlyFence(const clang::Stmt* body) const {
    if (const auto* block = llvm::dyn_cast<clang::CompoundStmt>(body))
      return block->size() <= 2 && llvm::any_of(block->body(), [&](const auto* part) { return isOnlyFence(part); });
    return toolkitCallee(unit_, *body).starts_with("__threadfence");
  }

  const Guard* guarding(Guard guard) {
    guard.outer = guard_;
    return &result_.guards_.emplace_back(guard);
  }

  void visitBlock(const clang::CompoundStmt& block) {
    const Guard* const outer = guard_;
    const auto* cases = path_.size() > 1 ? llvm::dyn_cast<clang::SwitchStmt>(path_.end()[-2].statement) : nullptr;
    for (const clang::Stmt* child : block.body()) {
      if (const auto* label = llvm::dyn_cast<clang::SwitchCase>(child); label != nullptr && cases != nullptr) {
        guard_ = outer;
        guard_ = guarding({cases, {cases->getCond(), frame_}, true, label});
      }
      visit(child);
      const auto* choice = llvm::dyn_cast<clang::IfStmt>(child);
      if (choice != nullptr && endsWithJump(choice->getThen()) != endsWithJump(choice->getElse()))
        guard_ = guarding({choice, {choice->getCond(), frame_}, !endsWithJump(choice->getThen()), nullptr, true});
    }
    for (const clang::Stmt* child : block.body()) {
      const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(child);
      const auto* variable =
          declarations != nullptr ? llvm::dyn_cast<clang::VarDecl>(*declarations->decl_begin()) : nullptr;
      if (variable == nullptr) continue;
      path_.push_back({block.body_back(), frame_});
      enter(frames_.enterDestructor(*variable, *frame_));
      path_.pop_back();
    }
    guard_ = outer;
  }

  Event& add(Kind kind, const clang::Expr* target = nullptr, std::string name = {}) {
    const bool isPointer = target != nullptr && !target->getType().isNull() && target->getType()->isPointerType();
    return result_.events_.emplace_back(Event{kind, path_, guard_, std::move(name), {target, frame_}, isPointer});
  }

  void access(Kind kind, const clang::Expr* object) {
    if (variableHolding(object) == nullptr && (kind != Kind::Write || notesWrites_))
      add(kind, object).isPointer = false;
  }

  void read(const clang::Stmt& statement) {
    if (const auto* assembly = llvm::dyn_cast<clang::GCCAsmStmt>(&statement)) return readAsm(*assembly);
    const auto* expression = llvm::dyn_cast<clang::Expr>(&statement);
    if (expression == nullptr) return;
    if (const auto* call = llvm::dyn_cast<clang::CallExpr>(expression)) {
      if (std::string name = importedBy(unit_, *call); !name.empty()) add(Kind::Import, nullptr, std::move(name));
      const clang::Expr* chooser = llvm::isa<clang::CXXMemberCallExpr>(call) ? objectOf(*call) : call->getCallee();
      for (const Frame* callee : frames_.enterIndirectly(*call, *frame_)) {
        const llvm::SaveAndRestore guarded(
            guard_, guarding({.choice = call, .condition = {chooser, frame_}, .target = callee}));
        enter(callee);
      }
    }
    if (const auto* cast = llvm::dyn_cast<clang::ImplicitCastExpr>(expression)) {
      const clang::Expr* object = cast->getSubExpr();
      if (cast->getCastKind() == clang::CK_LValueToRValue && (allReadsPoll_ || object->getType().isVolatileQualified()))
        access(Kind::Read, object);
    } else if (const Frame* callee = frames_.enter({expression, frame_})) {
      enter(callee);
    } else if (const auto operation = asBinaryOperation(expression)) {
      if (clang::BinaryOperator::isAssignmentOp(operation->kind)) access(Kind::Write, operation->left);
    } else if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(expression)) {
      if (unary->isIncrementDecrementOp()) access(Kind::Write, unary->getSubExpr());
    } else if (const auto* call = llvm::dyn_cast<clang::CallExpr>(expression)) {
      readCall(*call);
    }
  }

  void readAsm(const clang::GCCAsmStmt& assembly) {
    static const llvm::Regex kBarrier(R"((^|[^a-z.])bar(rier)?(\.cta)?\.(sync|arrive)[^;,]*(,)?)");
    static const llvm::Regex kPoll(R"((^|[^a-z.])ld[a-z.:]*\.(volatile|acquire|relaxed|cv))");
    static const llvm::Regex kSwap(R"(atom[a-z.:]*\.(cas|exch))");
    static const llvm::Regex kWrite(R"((^|[^a-z.])(st|red|atom)\.)");
    const std::string text = assembly.getAsmString();
    if (llvm::SmallVector<llvm::StringRef> parts; text.find("bar") != text.npos && kBarrier.match(text, &parts)) {
      if (parts.back().empty()) return void(add(Kind::BlockBarrier));
      add(Kind::Arrival);
      if (parts[4] == "sync") add(Kind::Wait);
      return;
    }
    if (text.find(".sync") != text.npos) return void(add(Kind::Collective));
    if (assembly.getNumInputs() == 0) return;
    const clang::Expr* address = assembly.getInputExpr(0);
    // A branch back to a label, with nothing worked out on the way, is a wait.
    static const llvm::Regex kBranchBack(R"(([A-Za-z_$][A-Za-z0-9_$%=]*):(.*)bra(\.uni)?[[:space:]]+\1)");
    static const llvm::Regex kWork(R"((^|[^a-z.])(add|sub|mul|fma|min|max|mov)\.)");
    llvm::SmallVector<llvm::StringRef> loop;
    const std::string name =
        text.find("bra") != text.npos && kBranchBack.match(text, &loop) && !kWork.match(loop[2]) ? "wait" : "";
    if (kSwap.match(text)) {
      const bool compares = assembly.getNumInputs() == 3;
      add(Kind::Swap, address, name).expected = {compares ? assembly.getInputExpr(1) : nullptr, frame_};
    } else if (kPoll.match(text)) {
      add(Kind::Read, address, name);
    } else if (notesWrites_ && kWrite.match(text)) {
      add(Kind::Write, address);
    }
  }

  void readCall(const clang::CallExpr& call) {
    const std::string spelling = cudaCallee(unit_, call);
    const llvm::StringRef name = spelling;
    const clang::Expr* first = call.getNumArgs() > 0 ? call.getArg(0) : nullptr;
    const clang::Expr* object = objectOf(call);
    const llvm::StringRef type = toolkitClass(unit_, object != nullptr ? object : first);
    if (type.starts_with("atomic") && object != nullptr) return readAtomic(call, name, object, 0);
    if (name.starts_with("atomic") && call.getNumArgs() >= 2) return readAtomic(call, name, first, 1);
    if (type == "barrier" || type == "pipeline") return readMeeting(name, object, type);
    if (name.starts_with("__syncthreads") || name == "barSync" ||
        (name == "sync" && (type == "thread_block" || type == "grid_group"))) {
      add(Kind::BlockBarrier);
    } else if (name.starts_with("barArrive")) {
      add(Kind::Arrival);
      if (name == "barArriveAndWait") add(Kind::Wait);
    } else if (name == "__ldcv") {
      add(Kind::Read, first);
    } else if (name == "__syncwarp" || name.ends_with("_sync") || name.starts_with("__shfl") || name == "inStep" ||
               (type == "thread_block_tile" && call.getNumArgs() > 0) || name == "sync" || type.starts_with("Warp") ||
               type.starts_with("Block") || name.starts_with("WARP_")) {
      add(Kind::Collective, object != nullptr ? object : first, spelling);
    }
  }

  // A semaphore: `while (atomicSub(count, 1) <= 0) atomicAdd(count, 1);`
  [[nodiscard]] bool isUndoneInLoop(const clang::CallExpr& call, llvm::StringRef name,
                                    const clang::Expr* target) const {
    const auto counts = [](llvm::StringRef operation) {
      return operation.contains_insensitive("add") || operation.contains_insensitive("sub");
    };
    const auto around =
        llvm::find_if(llvm::reverse(path_), [](const Step& step) { return !llvm::isa<clang::Expr>(step.statement); });
    const auto* loop = around != path_.rend() ? llvm::dyn_cast<clang::WhileStmt>(around->statement) : nullptr;
    return loop != nullptr && counts(name) &&
           anyIn(loop->getCond(), [&](const clang::Stmt& part) { return &part == &call; }) &&
           anyIn(loop->getBody(), [&](const clang::Stmt& part) {
             const auto* other = llvm::dyn_cast<clang::CallExpr>(&part);
             if (other == nullptr || other->getNumArgs() == 0 || !counts(cudaCallee(unit_, part))) return false;
             return areSame(objectOf(*other) != nullptr ? objectOf(*other) : other->getArg(0), target, unit_.context());
           });
  }

  // `first` is the index of the first operand after the address.
  void readAtomic(const clang::CallExpr& call, llvm::StringRef name, const clang::Expr* target, unsigned first) {
    const auto operand = [&](unsigned index) {
      return Code{first + index < call.getNumArgs() ? call.getArg(first + index) : nullptr, frame_};
    };
    const auto constant = [&](unsigned index) -> std::optional<int64_t> {
      const auto value = operand(index) ? constantValueOf(*operand(index).expression, unit_.context()) : std::nullopt;
      return value ? value->tryExtValue() : std::nullopt;
    };
    const auto has = [&](llvm::StringRef word) { return name.contains_insensitive(word); };
    const bool compares = has("CAS") || has("compare_exchange");
    const bool changesNothing = compares ? constant(0) && constant(0) == constant(1)
                                         : (has("add") || has("cOr") || has("_or") || has("max")) && constant(0) == 0;
    if (name.empty() || name == "load" || changesNothing) {
      add(Kind::Read, target);
    } else if (name == "wait") {
      add(Kind::Read, target, name.str());
    } else if (isUndoneInLoop(call, name, target)) {
      add(Kind::Swap, target, "claim");
    } else if (compares || has("exch") || has("cOr") || has("_or") || has("test_and_set")) {
      Event& swap = add(Kind::Swap, target, name.str());
      swap.expected = compares ? operand(0) : Code{};
      swap.stored = operand(compares ? 1 : 0);
    } else if (notesWrites_ && !has("notify")) {
      add(Kind::Write, target);
    }
  }

  void readMeeting(llvm::StringRef name, const clang::Expr* object, llvm::StringRef type) {
    constexpr int64_t kThreadScope = 3;
    if (object == nullptr || classArgument(*object) == kThreadScope) return;
    if (type == "pipeline") object = nullptr;  // each thread has a handle of its own
    if (name.starts_with("arrive") || name == "producer_commit" || name == "consumer_release")
      add(Kind::Arrival, object, name.str());
    if (name.contains("wait") || name == "producer_acquire") add(Kind::Wait, object, name.str());
  }

  Events& result_;
  Frames& frames_;
  const Unit& unit_;
  bool notesWrites_;
  const Frame* frame_ = nullptr;
  const Guard* guard_ = nullptr;
  std::vector<Step> path_;
  size_t steps_ = 0;
  bool allReadsPoll_ = false;
  llvm::DenseMap<const Function*, bool> eventful_;
};

// Writes matter only where something polls, which is rare.
Events::Events(Frames& frames) {
  Walk(*this, frames, /*notesWrites=*/false).enter(&frames.kernel());
  if (of({Kind::Read, Kind::Swap}).empty()) return;
  events_.clear();
  guards_.clear();
  Walk(*this, frames, /*notesWrites=*/true).enter(&frames.kernel());
}

std::vector<const Event*> Events::of(std::initializer_list<Event::Kind> kinds) const {
  std::vector<const Event*> found;
  for (const Event& event : events_) {
    if (llvm::is_contained(kinds, event.kind)) found.push_back(&event);
  }
  return found;
}

clang::SourceLocation Event::location() const {
  const auto* expression = llvm::dyn_cast<clang::Expr>(path.back().statement);
  return expression != nullptr ? expression->getExprLoc() : path.back().statement->getBeginLoc();
}

Meetings Event::meetings() const {
  if (kind == Kind::Import) return {.calls = {name}};
  return {.ofBlock = kind == Kind::BlockBarrier || kind == Kind::Arrival || kind == Kind::Wait,
          .ofWarp = kind == Kind::Collective};
}

bool goesBackByGoto(const clang::Stmt& block) {
  if (!llvm::isa<clang::CompoundStmt>(block)) return false;
  llvm::DenseSet<const clang::LabelDecl*> labels;
  return llvm::any_of(block.children(), [&](const clang::Stmt* statement) {
    if (const auto* label = llvm::dyn_cast<clang::LabelStmt>(statement)) labels.insert(label->getDecl());
    return !labels.empty() && anyIn(statement, [&](const clang::Stmt& part) {
      const auto* jump = llvm::dyn_cast<clang::GotoStmt>(&part);
      return jump != nullptr && labels.contains(jump->getLabel());
    });
  });
}

bool isLoop(const clang::Stmt& statement) {
  return llvm::isa<clang::WhileStmt, clang::DoStmt, clang::ForStmt, clang::CXXForRangeStmt>(statement);
}

bool jumpsOutOf(const clang::Stmt* code, bool countsReturns) { return jumpsOut(code, countsReturns, false, false); }

}  // namespace hipshift
