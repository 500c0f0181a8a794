// Has every access checked, and turns the program's pointers into the host addresses of their bytes where they are
// used.
#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/ReplaceConstant.h>

#include <map>

#include "sim/jit/access_checks.h"
#include "sim/jit/unwritten_values.h"
#include "sim/machine/memory.h"
#include "sim/machine/window.h"
#include "sim/machine/written.h"
#include "sim/settings.h"

namespace hipshift::sim {
namespace {

using namespace llvm;

Value* sharedBase(Builder& builder) {
  return Lowering::blockField(builder, offsetof(BlockRegisters, shared), builder.getPtrTy());
}

Value* sharedToHost(Builder& builder, Value* pointer) {
  return builder.CreateGEP(builder.getInt8Ty(), sharedBase(builder),
                           builder.CreatePtrToInt(pointer, builder.getInt64Ty()));
}

// The null pointer of shared memory is -1.
void lowerSharedCast(AddrSpaceCastInst& cast) {
  Value* source = cast.getPointerOperand();
  if (cast.getType()->isVectorTy() || (!isShared(*source) && !isShared(cast))) return;
  Builder builder(&cast);
  Value* sharedNull = builder.CreateIntToPtr(builder.getInt32(-1), builder.getPtrTy(kSharedSpace));
  if (isShared(*source)) {
    Value* address = builder.CreateAddrSpaceCast(sharedToHost(builder, source), cast.getType());
    replaceInstruction(cast, builder.CreateSelect(builder.CreateICmpEQ(source, sharedNull),
                                                  Constant::getNullValue(cast.getType()), address));
    return;
  }
  Value* offset = builder.CreateSub(builder.CreatePtrToInt(source, builder.getInt32Ty()),
                                    builder.CreatePtrToInt(sharedBase(builder), builder.getInt32Ty()));
  replaceInstruction(cast, builder.CreateSelect(builder.CreateIsNull(source), sharedNull,
                                                builder.CreateIntToPtr(offset, cast.getType())));
}

void findSharedCasts(Value* value, SmallVectorImpl<Constant*>& casts) {
  if (!isa<ConstantExpr, ConstantAggregate>(value)) return;
  auto* constant = cast<Constant>(value);
  if (isa<AddrSpaceCastOperator>(constant) && (isShared(*constant) || isShared(*constant->getOperand(0)))) {
    casts.push_back(constant);
  }
  for (Value* operand : constant->operand_values()) findSharedCasts(operand, casts);
}

SmallVector<Constant*> constantSharedCasts(const Lowering& lowering) {
  SmallVector<Constant*> casts;
  for (Instruction* instruction : lowering.instructions()) {
    for (Value* operand : instruction->operand_values()) findSharedCasts(operand, casts);
  }
  return casts;
}

// Whether the memory may have states, and may be stored at another address.
bool mayBeWatched(const Value& pointer) {
  if (!checksHazards() || pointer.getType()->getPointerAddressSpace() == kPrivateSpace) return false;
  const Value* object = getUnderlyingObject(&pointer, 0);
  if (const auto* variable = dyn_cast<GlobalVariable>(object)) return isShared(*variable);
  // Only a kernel's own arguments are passed in constant memory.
  if (isa<Argument>(object)) return object->getType()->getPointerAddressSpace() != kConstantSpace;
  return !isa<AllocaInst>(object);
}

Value* toHost(Instruction& before, Value* pointer) {
  Builder builder(&before);
  if (isShared(*pointer)) return sharedToHost(builder, pointer);
  Value* flat = builder.CreateAddrSpaceCast(pointer, builder.getPtrTy());
  if (!mayBeWatched(*pointer)) return flat;
  return builder.CreatePtrAdd(flat, granuleField(builder, pointer, offsetof(Granule, toStorage)));
}

// Null for memory that has no states.
Value* toStates(Builder& builder, Value* pointer) {
  Value* none = ConstantPointerNull::get(builder.getPtrTy());
  if (!mayBeWatched(*pointer)) return none;
  if (isShared(*pointer)) {
    Value* base = Lowering::blockField(builder, offsetof(BlockRegisters, sharedStates), builder.getPtrTy());
    return builder.CreatePtrAdd(base, builder.CreatePtrToInt(pointer, builder.getInt64Ty()));
  }
  Value* distance = granuleField(builder, pointer, offsetof(Granule, toStates));
  Value* states = builder.CreatePtrAdd(builder.CreateAddrSpaceCast(pointer, builder.getPtrTy()), distance);
  return builder.CreateSelect(builder.CreateIsNull(distance), none, states);
}

// A constant, if the code shows it.
Value* isInSharedMemory(Builder& builder, Value* pointer, bool flatMayBeShared) {
  if (!flatMayBeShared || pointer->getType()->getPointerAddressSpace() != 0) return builder.getInt1(isShared(*pointer));
  Value* offset = builder.CreatePtrDiff(builder.getInt8Ty(), pointer, sharedBase(builder));
  return builder.CreateICmpULT(offset, builder.getInt64(kMaxSharedBytes));
}

void updateStates(Lowering& lowering, MemIntrinsic& call) {
  if (!mayBeWatched(*call.getRawDest())) return;
  Builder builder(&call);
  Value* none = ConstantPointerNull::get(builder.getPtrTy());
  auto* copy = dyn_cast<MemTransferInst>(&call);
  Lowering::callMachine(
      builder, machineFunction(copyStatesInKernel), lowering.addSite(call, ""),
      {toStates(builder, call.getRawDest()), copy != nullptr ? toStates(builder, copy->getRawSource()) : none,
       builder.CreateZExt(call.getLength(), builder.getInt64Ty())});
}

void lowerCopyOrFill(Lowering& lowering, MemIntrinsic& call) {
  const auto checked = [&](Value* pointer, const char* verb) {
    checkAccess(lowering, {&call, pointer, call.getLength(), verb}, call);
    return toHost(call, pointer);
  };
  auto* copy = dyn_cast<MemTransferInst>(&call);
  Value* source = copy != nullptr ? checked(copy->getRawSource(), "read") : nullptr;
  Value* destination = checked(call.getRawDest(), "write");
  updateStates(lowering, call);
  Builder builder(&call);
  if (copy != nullptr) {
    builder.CreateMemMove(destination, {}, source, {}, call.getLength());
  } else {
    builder.CreateMemSet(destination, call.getArgOperand(1), call.getLength(), {});
  }
  call.eraseFromParent();
}

// A block stays on one core, so a fence within it only has to hold the compiler back.
void lowerFence(FenceInst& fence) {
  SmallVector<StringRef> scopes;
  fence.getContext().getSyncScopeNames(scopes);
  const StringRef scope = scopes[fence.getSyncScopeID()];
  const bool local = scope.starts_with("workgroup") || scope.starts_with("wavefront");
  fence.setSyncScopeID(local ? SyncScope::SingleThread : SyncScope::System);
}

// Accesses that run together, a constant distance apart, as after unrolling. Only the outermost two need a check.
struct Member {
  Use* pointer;
  std::int64_t offset;
  std::int64_t bytes;
  const char* verb;
};
using Group = std::vector<Member>;

// An address without its constant part: the base, each variable index with its scale, and a window narrower than the
// gap between allocations.
using AddressKey = std::vector<std::pair<const Value*, std::int64_t>>;

std::pair<AddressKey, std::int64_t> splitAddress(const Value* pointer, const DataLayout& layout) {
  const unsigned bits = layout.getIndexTypeSizeInBits(pointer->getType());
  SmallMapVector<Value*, APInt, 4> indices;
  APInt offset(bits, 0);
  while (const auto* step = dyn_cast<GEPOperator>(pointer)) {
    step->collectOffset(layout, bits, indices, offset);
    pointer = step->getPointerOperand();
  }
  AddressKey key{{pointer, offset.getSExtValue() >> (kGranuleBits - 1)}};
  for (const auto& [index, scale] : indices) key.emplace_back(index, scale.getSExtValue());
  return {key, offset.getSExtValue()};
}

// AMD's loads and stores take any address, whatever alignment the IR claims; some of x86's do not.
std::optional<Member> asMember(Instruction& instruction) {
  const auto member = [&](unsigned operand, Type* type, const char* verb) {
    const std::uint64_t bytes = instruction.getDataLayout().getTypeStoreSize(type);
    return Member{&instruction.getOperandUse(operand), 0, static_cast<std::int64_t>(bytes), verb};
  };
  if (auto* load = dyn_cast<LoadInst>(&instruction)) {
    if (!load->isAtomic()) load->setAlignment(Align(1));
    return member(0, load->getType(), "read");
  }
  if (auto* store = dyn_cast<StoreInst>(&instruction)) {
    if (!store->isAtomic()) store->setAlignment(Align(1));
    return member(1, store->getValueOperand()->getType(), "write");
  }
  if (!isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) return std::nullopt;
  return member(0, instruction.getOperand(1)->getType(), "atomic update");
}

std::vector<Group> groupAccesses(const std::vector<Instruction*>& instructions) {
  std::vector<Group> groups;
  std::map<AddressKey, std::size_t> open;
  for (Instruction* instruction : instructions) {
    if (endsStretch(*instruction)) open.clear();
    std::optional<Member> member = asMember(*instruction);
    if (!member || Lowering::isSimulatorsOwn(**member->pointer)) continue;
    const auto [key, offset] = splitAddress(*member->pointer, instruction->getDataLayout());
    member->offset = offset;
    const auto [entry, isNew] = open.emplace(key, groups.size());
    (isNew ? groups.emplace_back() : groups[entry->second]).push_back(*member);
  }
  return groups;
}

Instruction* userOf(const Member& member) { return cast<Instruction>(member.pointer->getUser()); }

Value* advance(Instruction& before, Value* pointer, std::int64_t bytes) {
  Builder builder(&before);
  return bytes == 0 ? pointer : builder.CreatePtrAdd(pointer, builder.getInt64(bytes));
}

struct Located {
  Value* bytes;
  Value* states;
};

// Checks a group as well.
Located locateInWindow(Lowering& lowering, Instruction& before, Value* start, const Member& lowest,
                       const Member& highest) {
  Builder builder(&before);
  Type* word = builder.getInt64Ty();
  Value* window = advance(before, Lowering::blockField(builder, offsetof(BlockRegisters, windows), builder.getPtrTy()),
                          lowering.kernel().windows++ * sizeof(Window));
  const auto field = [&](std::size_t offset) { return builder.CreateLoad(word, advance(before, window, offset)); };
  const auto siteOf = [&](const Member& member) -> const Site& {
    Site& site = lowering.addSite(*userOf(member), member.verb);
    site.operands.emplace_back(member.offset - lowest.offset, member.bytes);
    return site;
  };
  Value* address = builder.CreatePtrToInt(start, word);
  Value* offset = builder.CreateSub(address, field(offsetof(Window, first)));
  Lowering::branchAside(builder, before, builder.CreateICmpUGE(offset, field(offsetof(Window, count))));
  Lowering::callMachine(builder, machineFunction(moveWindow), siteOf(lowest),
                        {hostAddress(&siteOf(highest), builder.getPtrTy()), window, address});
  builder.SetInsertPoint(&before);
  Value* masked = builder.CreateAnd(address, field(offsetof(Window, statesMask)));
  return {
      builder.CreatePtrAdd(builder.CreateAddrSpaceCast(start, builder.getPtrTy()), field(offsetof(Window, toStorage))),
      builder.CreateIntToPtr(builder.CreateAdd(masked, field(offsetof(Window, toStates))), builder.getPtrTy())};
}

void lowerGroup(Lowering& lowering, const Group& group, bool flatMayBeShared, std::vector<WatchedAccess>& watched) {
  Instruction& first = *userOf(group.front());
  const Member& lowest = *std::ranges::min_element(group, {}, &Member::offset);
  const Member& highest =
      *std::ranges::max_element(group, {}, [](const Member& one) { return one.offset + one.bytes; });
  Value* start = advance(first, *group.front().pointer, lowest.offset - group.front().offset);
  const auto check = [&](const Member& member) {
    Value* pointer = advance(first, start, member.offset - lowest.offset);
    checkAccess(lowering, {userOf(member), pointer, Builder(&first).getInt64(member.bytes), member.verb}, first);
  };
  const bool isWatched = mayBeWatched(*start);
  Located located{};
  if (isWatched && !isShared(*start)) {
    located = locateInWindow(lowering, first, start, lowest, highest);
  } else {
    check(lowest);
    if (&highest != &lowest) check(highest);
    Builder builder(&first);
    located = {toHost(first, start), toStates(builder, start)};
  }
  Builder builder(&first);
  Value* inShared = isWatched ? isInSharedMemory(builder, start, flatMayBeShared) : nullptr;
  for (const Member& member : group) {
    Instruction& access = *userOf(member);
    const std::int64_t offset = member.offset - lowest.offset;
    if (isWatched) watched.push_back({&access, advance(access, located.states, offset), inShared, &first});
    member.pointer->set(advance(access, located.bytes, offset));
  }
}

}  // namespace

bool castsSharedPointers(const Lowering& lowering) {
  return !constantSharedCasts(lowering).empty() || any_of(lowering.instructions(), [](const Instruction* instruction) {
    return isa<AddrSpaceCastInst>(instruction) && isShared(*instruction->getOperand(0));
  });
}

void lowerMemory(Lowering& lowering) {
  for (Function& function : lowering.module()) checkStackIfRecursive(lowering, function);
  const bool flatMayBeShared = castsSharedPointers(lowering);
  const SmallVector<Constant*> casts = constantSharedCasts(lowering);
  for (Function& function : lowering.module()) convertUsersOfConstantsToInstructions(casts, &function, false, true);

  const std::vector<Instruction*> instructions = lowering.instructions();
  const std::vector<Group> groups = groupAccesses(instructions);
  // Taken now, before the checks add branches of their own.
  const auto branches = to_vector(make_filter_range(instructions, IsaPred<BranchInst>));
  std::vector<WatchedAccess> watched;
  // Backwards, so that splitting a block moves few instructions, and a pointer still leads to its object.
  for (const Group& group : reverse(groups)) lowerGroup(lowering, group, flatMayBeShared, watched);
  followUnwrittenValues(lowering, watched, branches);
  for (Instruction* instruction : reverse(instructions)) {
    if (auto* call = dyn_cast<MemIntrinsic>(instruction)) {
      lowerCopyOrFill(lowering, *call);
    } else if (auto* fence = dyn_cast<FenceInst>(instruction)) {
      lowerFence(*fence);
    } else if (auto* cast = dyn_cast<AddrSpaceCastInst>(instruction)) {
      lowerSharedCast(*cast);
    }
  }

  Builder builder(lowering.module().getContext());
  for (GlobalVariable& variable : make_early_inc_range(lowering.module().globals())) {
    if (!isShared(variable)) continue;
    variable.replaceAllUsesWith(
        ConstantExpr::getIntToPtr(builder.getInt32(lowering.sharedOffset(variable)), variable.getType()));
    variable.eraseFromParent();
  }
}

}  // namespace hipshift::sim
