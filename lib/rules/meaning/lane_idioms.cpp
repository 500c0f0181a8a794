#include "rules/meaning/lane_idioms.h"

#include "rules/meaning/places.h"
#include "rules/meaning/waits/kernels.h"

namespace hipshift {

bool anyBehind(const clang::Stmt* code, Test test, int depth) {
  constexpr int kLongestTrail = 6;
  return anyIn(code, [&](const clang::Stmt& part) {
    if (test(part)) return true;
    const auto* use = llvm::dyn_cast<clang::DeclRefExpr>(&part);
    const auto* variable = use != nullptr ? llvm::dyn_cast<clang::VarDecl>(use->getDecl()) : nullptr;
    const auto* member = use != nullptr ? llvm::dyn_cast<clang::EnumConstantDecl>(use->getDecl()) : nullptr;
    const clang::Expr* value = member != nullptr ? member->getInitExpr() : nullptr;
    return depth < kLongestTrail &&
           anyBehind(variable != nullptr ? variable->getAnyInitializer() : value, test, depth + 1);
  });
}

bool LaneIdioms::isBuiltIn(const clang::Stmt& statement, llvm::StringRef name) const {
  const clang::ValueDecl* named = namedBy(&statement);
  return named != nullptr && named->getIdentifier() != nullptr && named->getName() == name && !unit_.isUsers(*named);
}

std::optional<Branch> LaneIdioms::spellingBranchOf(clang::SourceLocation token) const {
  const auto place = unit_.placeOf(token);
  if (!place) return std::nullopt;
  const TreeFile& file = unit_.tree()[place->file];
  return file.reached & file.branchAt(place->offset);
}

bool LaneIdioms::isSpeltForAmd(clang::SourceLocation token) const {
  const std::optional<Branch> branch = spellingBranchOf(token);
  return branch && branch->isAmdOnly();
}

// As `64`, `1 << 6` or `true ? 64 : 32`, with a number from an AMD branch that counts.
bool LaneIdioms::is64By(const clang::Stmt& statement, llvm::function_ref<bool(const Branch&)> counts) const {
  const auto* operation = llvm::dyn_cast<clang::BinaryOperator>(&statement);
  const bool hasForm =
      llvm::isa<clang::IntegerLiteral, clang::ConditionalOperator>(statement) ||
      (operation != nullptr && llvm::is_contained({clang::BO_Shl, clang::BO_Mul}, operation->getOpcode()));
  return hasForm && equals(llvm::cast<clang::Expr>(&statement), kWaveLanes) &&
         anyBehind(&statement, [&](const clang::Stmt& part) {
           if (!llvm::isa<clang::IntegerLiteral, clang::CXXBoolLiteralExpr>(part)) return false;
           const std::optional<Branch> branch = spellingBranchOf(part.getBeginLoc());
           return branch && branch->isAmdOnly() && counts(*branch);
         });
}

bool LaneIdioms::isChosenByGpu(const clang::Stmt& statement) const {
  const auto* literal = llvm::dyn_cast<clang::IntegerLiteral>(&statement);
  const auto branch =
      literal != nullptr && literal->getValue() == kWarpLanes ? spellingBranchOf(literal->getLocation()) : std::nullopt;
  return branch && branch->isAmdOnly() && branch->in(Build::AmdDevice) == Truth::Maybe;
}

bool LaneIdioms::isFixedByPort(const clang::Stmt& statement) const {
  return is64By(statement, [](const Branch& branch) {
    return branch.in(Build::AmdDevice) == Truth::Yes && branch.in(Build::AmdHost) == Truth::Yes;
  });
}

bool LaneIdioms::isWrittenForWave(const Function& function) const {
  const auto* body = llvm::dyn_cast<clang::CompoundStmt>(function.declaration->getBody());
  const auto* result =
      body != nullptr && body->size() == 1 ? llvm::dyn_cast<clang::ReturnStmt>(body->body_front()) : nullptr;
  const clang::Expr* passedOn =
      result != nullptr && result->getRetValue() != nullptr ? result->getRetValue()->IgnoreParenCasts() : nullptr;
  return llvm::any_of(function.statements,
                      [&](const clang::Stmt* part) { return part != passedOn && isCallOfPort(*part); });
}

bool LaneIdioms::isOfPort(const clang::Stmt& statement) const {
  const auto* value = llvm::dyn_cast<clang::Expr>(&statement);
  if (value == nullptr) return false;
  if (is64By(statement, [](const Branch&) { return true; })) return true;
  if (const auto* use = llvm::dyn_cast<clang::DeclRefExpr>(value)) {
    const std::string name = unit_.isUsers(*use->getDecl()) ? "" : use->getDecl()->getNameAsString();
    return name == "warpSize"
               ? isSpeltForAmd(use->getLocation())
               : llvm::is_contained({"C10_WARP_SIZE", "HIPCUB_WARP_THREADS", "__AMDGCN_WAVEFRONT_SIZE", "waveSize"},
                                    name);
  }
  if (isWideCollective(statement)) return true;
  const std::string name = cudaCallee(unit_, statement);
  return name.starts_with("WARP_") || name.starts_with("__builtin_amdgcn_wavefrontsize") || name == "warp_size";
}

bool LaneIdioms::isCallOfPort(const clang::Stmt& statement) const {
  const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
  // These have no 32-lane form, and the prelude does not declare them.
  const auto* callee = llvm::dyn_cast<clang::UnresolvedLookupExpr>(&statement);
  const llvm::StringRef name =
      callee != nullptr && callee->getName().isIdentifier() ? callee->getName().getAsIdentifierInfo()->getName() : "";
  if (name.starts_with("__builtin_amdgcn_") &&
      (name.contains("lane") || name.contains("permute") || name.contains("ballot") || name.contains("mbcnt")))
    return true;
  return call != nullptr && (dependsOnWidth(statement) || shufflesOverWave(statement)) &&
         unit_.branchAt(call->getExprLoc()).isAmdOnly();
}

bool LaneIdioms::isWideCollective(const clang::Stmt& statement) const {
  const llvm::StringRef name = toolkitCallee(unit_, statement);
  const auto startsName = [&](const char* start) { return name.starts_with(start); };
  if (llvm::any_of(std::array{"LaneId", "WarpId", "LaneMask", "getLaneId", "getLaneMask", "__lanemask_"}, startsName))
    return true;
  const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&statement);
  if (made == nullptr || !toolkitClass(unit_, made).starts_with("Warp")) return false;
  const auto* type =
      llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(made->getType()->getAsCXXRecordDecl());
  if (type == nullptr || !llvm::is_contained({"WarpReduce", "WarpScan"}, type->getName())) return true;
  const llvm::ArrayRef<clang::TemplateArgument> rest = type->getTemplateArgs().asArray().back().getPackAsArray();
  return rest.empty() || rest.front().getAsIntegral() == kWaveLanes;
}

bool LaneIdioms::splitsByWave(const clang::Stmt& statement) const {
  const auto operation = asBinaryOperation(&statement);
  if (!operation) return false;
  const bool divides =
      llvm::is_contained({clang::BO_Div, clang::BO_Rem}, operation->kind) && equals(operation->right, kWaveLanes);
  return (divides || (operation->kind == clang::BO_And && equals(operation->right, kWaveLanes - 1)) ||
          (operation->kind == clang::BO_Shr && equals(operation->right, 6))) &&
         countsThreads(operation->left);
}

bool LaneIdioms::isShuffleWithoutWidth(const clang::Stmt& statement) const {
  const std::string name = cudaCallee(unit_, statement);
  if (!name.starts_with("__shfl")) return false;
  const auto& call = llvm::cast<clang::CallExpr>(statement);
  const unsigned width = name.ends_with("_sync") ? 3 : 2;
  return call.getNumArgs() <= width || call.getArg(width)->isDefaultArgument();
}

bool LaneIdioms::dependsOnWidth(const clang::Stmt& statement) const {
  const std::string name = cudaCallee(unit_, statement);
  if (name.starts_with("__shfl")) return !name.starts_with("__shfl_xor") && isShuffleWithoutWidth(statement);
  return (name.starts_with("__") && name.ends_with("_sync")) ||
         llvm::is_contained({"__ballot", "__any", "__all", "__activemask", "__lane_id"}, name);
}

bool LaneIdioms::equals(const clang::Expr* expression, int64_t number) const {
  const auto value = expression != nullptr ? constantValueOf(*expression, unit_.context()) : std::nullopt;
  return value && *value == number;
}

bool LaneIdioms::countsThreads(const clang::Expr* value) const {
  return anyBehind(value, [&](const clang::Stmt& part) {
    return isBuiltIn(part, "threadIdx") || isBuiltIn(part, "blockDim") || toolkitCallee(unit_, part) == "thread_rank";
  });
}

bool LaneIdioms::isLaneOf32(const clang::Stmt& statement) const {
  const auto operation = asBinaryOperation(&statement);
  return operation &&
         ((operation->kind == clang::BO_Rem && equals(operation->right, 32)) ||
          (operation->kind == clang::BO_And && equals(operation->right, 31))) &&
         countsThreads(operation->left);
}

bool LaneIdioms::picksLaneOf32(const clang::Stmt& statement) const {
  const auto operation = asBinaryOperation(&statement);
  if (!operation || operation->kind != clang::BO_EQ || !equals(operation->right, 0) ||
      unit_.branchAt(operation->location).isAmdOnly())
    return false;
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(operation->left));
  const clang::Expr* lane = variable != nullptr ? variable->getInit() : operation->left;
  return lane != nullptr && isLaneOf32(*lane->IgnoreParenCasts());
}

bool LaneIdioms::picksFirstOfRow(const clang::Stmt& statement) const {
  const auto* choice = llvm::dyn_cast<clang::IfStmt>(&statement);
  if (choice == nullptr || choice->getCond() == nullptr) return false;
  const clang::Expr* test = choice->getCond()->IgnoreParenImpCasts();
  const auto* negation = llvm::dyn_cast<clang::UnaryOperator>(test);
  const auto operation = asBinaryOperation(test);
  const clang::Expr* lane =
      negation != nullptr && negation->getOpcode() == clang::UO_LNot ? negation->getSubExpr() : nullptr;
  if (operation && operation->kind == clang::BO_EQ && equals(operation->right, 0)) lane = operation->left;
  if (const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(lane != nullptr ? namedBy(lane) : nullptr))
    lane = variable->getInit();
  const auto* axis = lane != nullptr ? llvm::dyn_cast<clang::MemberExpr>(lane->IgnoreParenCasts()) : nullptr;
  return axis != nullptr && isBuiltIn(*axis->getBase(), "threadIdx") && axis->getMemberDecl()->getName() == "x";
}

bool LaneIdioms::picksFirstWarp(const clang::Stmt& statement) const {
  const auto operation = asBinaryOperation(&statement);
  return operation && llvm::is_contained({clang::BO_LT, clang::BO_GE}, operation->kind) &&
         equals(operation->right, 32) && countsThreads(operation->left);
}

const clang::Expr* LaneIdioms::firstStepOfShuffles(const clang::Stmt& statement) const {
  const auto* loop = llvm::dyn_cast<clang::ForStmt>(&statement);
  const auto* start = loop != nullptr ? llvm::dyn_cast_or_null<clang::DeclStmt>(loop->getInit()) : nullptr;
  const auto* step = start != nullptr ? llvm::dyn_cast<clang::VarDecl>(*start->decl_begin()) : nullptr;
  const auto shuffles = [&](const clang::Stmt& part) {
    return isShuffleWithoutWidth(part) || toolkitCallee(unit_, part).starts_with("WARP_SHFL");
  };
  return step != nullptr && anyIn(loop->getBody(), shuffles) ? step->getInit() : nullptr;
}

const clang::Expr* LaneIdioms::widthOfShuffle(const clang::Stmt& statement) const {
  if (!cudaCallee(unit_, statement).starts_with("__shfl") || isShuffleWithoutWidth(statement)) return nullptr;
  const auto& call = llvm::cast<clang::CallExpr>(statement);
  return call.getArg(call.getNumArgs() - 1);
}

const clang::CallExpr* LaneIdioms::shuffleOfWidth(const clang::Stmt& statement, int64_t width) const {
  const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
  // CUDA code's own warpSize follows whichever width its kernel gets.
  const auto isWidth = [&](const clang::Expr* given) {
    const auto* unwritten = llvm::dyn_cast_or_null<clang::CXXDefaultArgExpr>(given);
    return equals(given, width) &&
           !anyBehind(unwritten != nullptr ? unwritten->getExpr() : given, [&](const clang::Stmt& part) {
             return isBuiltIn(part, "warpSize") && !isSpeltForAmd(part.getBeginLoc());
           });
  };
  if (call == nullptr || isWidth(widthOfShuffle(statement))) return call;
  for (const Function* callee : unit_.targetsOf(*call)) {
    for (const auto* inner : callee->all<clang::CallExpr>()) {
      const clang::Expr* given = widthOfShuffle(*inner);
      const auto* parameter = llvm::dyn_cast_or_null<clang::ParmVarDecl>(given != nullptr ? namedBy(given) : nullptr);
      const llvm::ArrayRef<const clang::Expr*> arguments = argumentsOf(*call);
      if (parameter != nullptr && parameter->getFunctionScopeIndex() < arguments.size() &&
          isWidth(arguments[parameter->getFunctionScopeIndex()]))
        return inner;
    }
  }
  return nullptr;
}

bool LaneIdioms::shufflesOverWave(const clang::Stmt& statement) const {
  const std::string name = cudaCallee(unit_, statement);
  if (name.starts_with("__shfl_xor") || name.starts_with("__shfl_down")) {
    const auto& call = llvm::cast<clang::CallExpr>(statement);
    const unsigned distance = name.ends_with("_sync") ? 2 : 1;
    if (distance < call.getNumArgs() && equals(call.getArg(distance), kWarpLanes) &&
        unit_.branchAt(call.getExprLoc()).isAmdOnly())
      return true;
  }
  return shuffleOfWidth(statement, kWaveLanes) != nullptr || equals(firstStepOfShuffles(statement), kWaveLanes / 2);
}

bool LaneIdioms::broadcastsOverWave(const clang::Stmt& statement) const {
  const clang::CallExpr* shuffle = shuffleOfWidth(statement, kWaveLanes);
  return shuffle != nullptr && llvm::is_contained({"__shfl", "__shfl_sync"}, cudaCallee(unit_, *shuffle));
}

bool LaneIdioms::shufflesOver32(const clang::Stmt& statement) const {
  return shuffleOfWidth(statement, kWarpLanes) != nullptr || equals(firstStepOfShuffles(statement), kWarpLanes / 2);
}

bool LaneIdioms::shufflesOverUnknownWidth(const clang::Stmt& statement) const {
  const clang::Expr* step = firstStepOfShuffles(statement);
  return step != nullptr && !constantValueOf(*step, unit_.context());
}

bool LaneIdioms::countsOn32(const clang::Stmt& statement) const {
  // The translation of PTX always has 32 lanes.
  const auto* assembly = llvm::dyn_cast<clang::GCCAsmStmt>(&statement);
  const std::string ptx = assembly != nullptr ? assembly->getAsmString() : "";
  return (llvm::StringRef(ptx).contains("%lane") || !assumptionOf(statement).empty() || picksFirstWarp(statement)) &&
         !unit_.branchAt(statement.getBeginLoc()).isAmdOnly();
}

bool LaneIdioms::splitsBy32(const clang::Stmt& statement) const {
  const auto operation = asBinaryOperation(&statement);
  const bool divides = operation && ((operation->kind == clang::BO_Div && equals(operation->right, 32)) ||
                                     (operation->kind == clang::BO_Shr && equals(operation->right, 5)));
  return (divides && countsThreads(operation->left)) || isLaneOf32(statement);
}

std::string_view LaneIdioms::assumptionOf(const clang::Stmt& statement) const {
  if (splitsBy32(statement)) return "this splits threads into groups of 32";
  if (equals(firstStepOfShuffles(statement), kWarpLanes / 2)) return "this loop covers 32 lanes";
  return keepsMaskIn32Bits(statement) ? "this keeps a mask in 32 bits" : "";
}

bool LaneIdioms::keepsMaskIn32Bits(const clang::Stmt& statement) const {
  const auto isMask = [&](const clang::Expr* value) {
    return value != nullptr && llvm::is_contained({"__ballot_sync", "__ballot", "__activemask", "__match_any_sync"},
                                                  cudaCallee(unit_, *value->IgnoreParenCasts()));
  };
  if (toolkitCallee(unit_, statement) == "__popc") {
    return anyIn(&statement, [&](const clang::Stmt& part) { return isMask(llvm::dyn_cast<clang::CallExpr>(&part)); });
  }
  const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement);
  const auto* variable =
      declarations != nullptr ? llvm::dyn_cast<clang::VarDecl>(*declarations->decl_begin()) : nullptr;
  return variable != nullptr && isMask(variable->getInit()) &&
         variable->getType()->getContainedDeducedType() == nullptr &&
         (variable->getType()->isSpecificBuiltinType(clang::BuiltinType::UInt) ||
          variable->getType()->isSpecificBuiltinType(clang::BuiltinType::Int));
}

}  // namespace hipshift
