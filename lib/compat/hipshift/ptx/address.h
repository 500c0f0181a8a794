// PTX address operands. `[base+offset]` in a state space becomes an ordinary pointer; after inlining, the compiler
// sees where it came from and picks the LDS, global or scratch instruction.
#pragma once

#include <hipshift/memory/shared_address.h>
#include <hipshift/ptx/core.h>

#ifdef __HIP__
namespace hipshift::ptx {

template <class Base>
HIPSHIFT_PTX_FUNCTION char* genericAt(Base base, ptrdiff_t offset = 0) {
  return as<char*>(base) + offset;
}

template <class Base>
HIPSHIFT_PTX_FUNCTION char* globalAt(Base base, ptrdiff_t offset = 0) {
  return (char*)(__attribute__((address_space(1))) char*)genericAt(base, offset);
}

// Only the low 32 bits count, so a 64-bit operand may hold either a shared address or a pointer to shared memory.
template <class Base>
HIPSHIFT_PTX_FUNCTION char* sharedAt(Base base, ptrdiff_t offset = 0) {
#if HIPSHIFT_SPILLS
  if (!wasPromised(kSharedFits)) {
    const bool isPointer = std::is_pointer_v<Base> && as<uint64_t>(base) >> 32;
    return isPointer ? genericAt(base, offset) : sharedPointer<char>(as<uint32_t>(base) + offset);
  }
#endif
  if constexpr (std::is_pointer_v<Base>) {
    if (as<uint64_t>(base) >> 32) return (char*)(SharedByte*)genericAt(base, offset);
  }
  return (char*)((SharedByte*)(uintptr_t)as<uint32_t>(base) + offset);
}

template <class Base>
HIPSHIFT_PTX_FUNCTION char* localAt(Base base, ptrdiff_t offset = 0) {
  return (char*)((LocalByte*)(uintptr_t)as<uint32_t>(base) + offset);
}

}  // namespace hipshift::ptx
#endif
