#include "rules/meaning/waits/kernels.h"

#include <llvm/ADT/SetVector.h>

#include <array>

#include "program/run_time_units.h"

namespace hipshift {
namespace {

class KernelFinder {
 public:
  explicit KernelFinder(const Unit& unit) : unit_(unit) {}

  std::vector<Kernel> run() {
    llvm::SetVector<const Function*> functions;
    functions.insert_range(unit_.earlier().kernelsAndHostFunctions);
    for (const Function& function : unit_.functions()) functions.insert(&function);
    for (const Function* function : functions) {
      if (!function->isKernel) continue;
      Kernel& kernel = kernels_[keyOf(*function)];
      if (function->isInstantiation) {
        kernel.instances.push_back(function);
      } else {
        kernel.written = function;
      }
    }
    if (kernels_.empty()) return {};
    for (const Function* function : functions) {
      if (function->onHost) readUses(*function);
    }
    std::vector<Kernel> found;
    for (auto& [key, kernel] : kernels_) {
      if (kernel.written == nullptr) continue;
      const auto place = unit_.placeOfUse(kernel.written->declaration->getLocation());
      const bool isOwn = place && (llvm::is_contained(unit_.roots(), place->file) || isCompiledAtRunTime(unit_.tree()));
      if (!isOwn && kernel.launches.empty() && kernel.escape.isInvalid() && kernel.instances.empty()) continue;
      if (kernel.instances.empty()) kernel.instances = {kernel.written};
      found.push_back(std::move(kernel));
    }
    return found;
  }

 private:
  // An instantiation has the places of its template.
  static clang::SourceLocation keyOf(const Function& function) {
    return function.declaration->getBody()->getBeginLoc();
  }

  // Those that the expression names. `auto kernel = &scan<T>;` makes `kernel` a name too.
  std::vector<Kernel*> kernelsNamedBy(const clang::Expr* name, llvm::DenseSet<const clang::Stmt*>& explained) {
    name = name->IgnoreParenCasts();
    explained.insert(name);
    if (const auto* address = llvm::dyn_cast<clang::UnaryOperator>(name))
      return kernelsNamedBy(address->getSubExpr(), explained);
    std::vector<const clang::NamedDecl*> candidates;
    if (const auto* overloads = llvm::dyn_cast<clang::OverloadExpr>(name))
      candidates.assign(overloads->decls_begin(), overloads->decls_end());
    if (const clang::ValueDecl* named = namedBy(name)) candidates.push_back(named);
    std::vector<Kernel*> kernels;
    for (const clang::NamedDecl* candidate : candidates) {
      const auto* pointer = llvm::dyn_cast<clang::VarDecl>(candidate);
      if (pointer != nullptr && pointer->isLocalVarDecl() && pointer->hasInit() && !isChanged(*pointer) &&
          !mentions(pointer->getInit(), *pointer))
        return kernelsNamedBy(pointer->getInit(), explained);
      const Function* function = unit_.definitionOf(candidate->getUnderlyingDecl()->getAsFunction());
      if (function != nullptr && function->isKernel) kernels.push_back(&kernels_[keyOf(*function)]);
    }
    return kernels;
  }

  bool isChanged(const clang::VarDecl& variable) {
    const auto* function = llvm::dyn_cast_or_null<clang::FunctionDecl>(variable.getParentFunctionOrMethod());
    if (function == nullptr) return !variable.getType().isConstQualified();
    const auto [known, isNew] = assignments_.try_emplace(function);
    if (isNew) known->second = assignmentsIn(function->getBody());
    return known->second.contains(&variable);
  }

  std::optional<BlockShape> shapeOf(const clang::Expr* block) {
    block = block->IgnoreUnlessSpelledInSource()->IgnoreParenCasts();
    if (const auto threads = constantValueOf(*block, unit_.context())) {
      if (*threads < 1 || *threads > kMostThreads) return std::nullopt;
      return BlockShape{static_cast<unsigned>(threads->getExtValue())};
    }
    if (const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(block))) {
      const bool isSettled = variable->hasInit() && !llvm::isa<clang::ParmVarDecl>(variable) && !isChanged(*variable) &&
                             !mentions(variable->getInit(), *variable);
      return isSettled ? shapeOf(variable->getInit()) : std::nullopt;
    }
    if (cudaCallee(unit_, *block) == "ownWaves") return shapeOf(llvm::cast<clang::CallExpr>(block)->getArg(0));
    const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(block);
    if (made == nullptr || toolkitClass(unit_, made) != "dim3") return std::nullopt;
    if (made->getNumArgs() != 3) return made->getNumArgs() == 1 ? shapeOf(made->getArg(0)) : std::nullopt;
    std::array<unsigned, 3> sizes{};
    for (unsigned axis = 0; axis < 3; ++axis) {
      const auto size = made->getArg(axis)->isDefaultArgument() ? BlockShape{} : shapeOf(made->getArg(axis));
      if (!size) return std::nullopt;
      sizes.at(axis) = size->x;
    }
    const BlockShape shape{sizes[0], sizes[1], sizes[2]};
    return shape.threads() <= kMostThreads ? std::optional(shape) : std::nullopt;
  }

  std::optional<unsigned> depthOf(const clang::Expr* block) {
    block = block->IgnoreUnlessSpelledInSource()->IgnoreParenCasts();
    // In a template, `dim3 block(n)` has no type yet.
    if (const auto* list = llvm::dyn_cast<clang::ParenListExpr>(block)) {
      if (list->getNumExprs() == 1) return depthOf(list->getExpr(0));
      return list->getNumExprs() == 2 ? std::optional(1U) : std::nullopt;
    }
    if (block->getType()->isArithmeticType()) return 1;
    if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(block); made != nullptr && made->getNumArgs() > 0) {
      if (made->getNumArgs() != 3) return depthOf(made->getArg(0));
      const auto size = made->getArg(2)->isDefaultArgument() ? BlockShape{} : shapeOf(made->getArg(2));
      return size ? std::optional(size->x) : std::nullopt;
    }
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(block));
    if (variable == nullptr || !variable->isLocalVarDecl() || !variable->hasInit() ||
        mentions(variable->getInit(), *variable))
      return std::nullopt;
    // `dim3 block; block.x = threads;`
    const auto keepsDepth = [](const Assignment& assignment) {
      const auto operation = asBinaryOperation(assignment.statement);
      const auto* member = operation ? llvm::dyn_cast<clang::MemberExpr>(operation->left) : nullptr;
      return member != nullptr && member->getMemberDecl()->getNameAsString() != "z";
    };
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(variable->getParentFunctionOrMethod());
    if (isChanged(*variable) && !llvm::all_of(assignments_[function][variable], keepsDepth)) return std::nullopt;
    return depthOf(variable->getInit());
  }

  void readUses(const Function& function) {
    llvm::DenseSet<const clang::Stmt*> explained;
    const auto addLaunch = [&](Launch launch) {
      launch.shape = shapeOf(launch.block);
      launch.depth = launch.shape ? launch.shape->z : depthOf(launch.block);
      for (Kernel* kernel : kernelsNamedBy(launch.kernel, explained)) kernel->launches.push_back(launch);
    };
    for (const auto* call : function.all<clang::CallExpr>()) {
      if (const auto* launch = llvm::dyn_cast<clang::CUDAKernelCallExpr>(call)) {
        const clang::CallExpr* configuration = launch->getConfig();
        if (configuration != nullptr && configuration->getNumArgs() >= 2)
          addLaunch({call, call->getCallee(), configuration->getArg(1), configuration->getRParenLoc()});
        continue;
      }
      const llvm::StringRef name = toolkitCallee(unit_, *call);
      if ((name.ends_with("LaunchKernel") || name.ends_with("LaunchCooperativeKernel")) && call->getNumArgs() >= 4) {
        addLaunch({call, call->getArg(0), call->getArg(2), call->getRParenLoc()});
      } else if (name.contains("Occupancy") || name.contains("FuncSet") || name.contains("FuncGet")) {
        for (const clang::Expr* argument : call->arguments()) {
          for (Kernel* kernel : kernelsNamedBy(argument, explained)) {
            if (name.contains("MaxActiveBlocks") && call->getNumArgs() >= 4) kernel->occupancyQueries.push_back(call);
          }
        }
      }
    }
    // The initialiser of `auto kernel = scan<T>;` is judged by the uses of `kernel`.
    for (const auto* declarations : function.all<clang::DeclStmt>()) {
      const auto* pointer = llvm::dyn_cast<clang::VarDecl>(*declarations->decl_begin());
      if (pointer != nullptr && pointer->hasInit() && mayBeKernel(pointer->getType()) && !isChanged(*pointer))
        kernelsNamedBy(pointer->getInit(), explained);
    }
    for (const auto* use : function.all<clang::Expr>()) {
      const bool isName =
          llvm::isa<clang::OverloadExpr>(use) || (llvm::isa<clang::DeclRefExpr>(use) && mayBeKernel(use->getType()));
      if (!isName || explained.contains(use)) continue;
      llvm::DenseSet<const clang::Stmt*> unused;
      for (Kernel* kernel : kernelsNamedBy(use, unused)) {
        kernel->escape = use->getExprLoc();
        kernel->escapesInBuild |= !function.declaration->isTemplated();
      }
    }
  }

  static bool mayBeKernel(clang::QualType type) {
    return type->isFunctionType() || type->isFunctionPointerType() || type->isVoidPointerType() ||
           type->isDependentType();
  }

  const Unit& unit_;
  std::map<clang::SourceLocation, Kernel> kernels_;
  std::map<const clang::FunctionDecl*, Assignments> assignments_;
};

std::vector<Kernel> findKernels(const Unit& unit) {
  return unit.isOpening() ? std::vector<Kernel>{} : KernelFinder(unit).run();
}

}  // namespace

const std::vector<Kernel>& kernelsOf(const Unit& unit) { return unit.remembered<findKernels>(); }

std::optional<Extent> startOfBody(const Unit& unit, const Function& function) {
  const auto* body = llvm::dyn_cast<clang::CompoundStmt>(function.declaration->getBody());
  const auto brace = body != nullptr ? unit.extentOf(body->getLBracLoc()) : std::nullopt;
  return brace ? std::optional(Extent{brace->file, {brace->range.end, brace->range.end}}) : std::nullopt;
}

void openWith(Unit& unit, const Function& function, llvm::StringRef mark, const char* header) {
  const std::optional<Extent> start = startOfBody(unit, function);
  if (!start) return;
  const llvm::StringRef next = unit.textOf({start->file, {start->range.begin, start->range.begin + 1}});
  const bool wouldJoin = !mark.ends_with(";") && next.trim() == next;
  unit.insertBefore(start, " " + mark.str() + (wouldJoin ? " " : ""), header);
}

bool opensWith(const Unit& unit, const Function& function, llvm::StringRef mark) {
  const auto statements = function.declaration->getBody()->children();
  return !statements.empty() && *statements.begin() != nullptr && toolkitCallee(unit, **statements.begin()) == mark;
}

std::optional<Extent> extentOfStatements(const Unit& unit, const clang::Stmt& first, const clang::Stmt& last,
                                         clang::SourceLocation beside) {
  constexpr uint32_t kLongestGap = 200;
  auto extent = unit.extentOf({first.getBeginLoc(), last.getEndLoc()}, beside);
  if (!extent) return std::nullopt;
  const llvm::StringRef text = unit.textOf(*extent);
  for (llvm::StringRef rest = text; !(rest = rest.split('\n').second).empty();) {
    if (rest.ltrim().starts_with("#") && !rest.ltrim().starts_with("#pragma")) return std::nullopt;
  }
  const llvm::StringRef after = unit.textOf({extent->file, {extent->range.end, extent->range.end + kLongestGap}});
  if (!text.ends_with(";") && after.ltrim().starts_with(";")) extent->range.end += after.find(';') + 1;
  return extent;
}

bool declaresFor(llvm::ArrayRef<const clang::Stmt*> first, llvm::ArrayRef<const clang::Stmt*> others) {
  return llvm::any_of(first, [&](const clang::Stmt* statement) {
    const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(statement);
    return declarations != nullptr && llvm::any_of(declarations->decls(), [&](const clang::Decl* declaration) {
             const auto* variable = llvm::dyn_cast<clang::ValueDecl>(declaration);
             return llvm::any_of(
                 others, [&](const clang::Stmt* other) { return variable == nullptr || mentions(other, *variable); });
           });
  });
}

}  // namespace hipshift
