// How device code finds a block's dynamic shared memory, which is in LDS or in a slot of global memory.
//
// A kernel and its twin call the same functions, so those must ask which of the two runs. The launch tells them, at any
// level of optimisation. Once they are inlined, a promise at the kernel's start answers instead, and the test is gone.
#pragma once

#ifndef HIPSHIFT_SPILLS
// The linker may take an inline function from any relocatable unit, so all must agree.
#if defined(__CLANG_RDC__) && __has_include(<hipshift/spill/unit.h>)
#define HIPSHIFT_SPILLS 1
#else
#define HIPSHIFT_SPILLS 0
#endif
#endif

#ifdef __cplusplus
#include <stdint.h>

namespace hipshift {
namespace spill {

// More than any GPU's shared memory. Slots have this size and alignment, and smaller shared addresses are LDS's.
constexpr uint32_t kSlotBytes = 1U << 18;
// A twin is launched with a size of LDS that ends in these bits.
constexpr uint32_t kTwinBits = 0xfd3, kTwinMask = 0xfff;

// All that a twin keeps in dynamic LDS.
struct Block {
  uint64_t seal;  // tells it from the data of a launch that has those bits by chance
  uint64_t slot;
  uint32_t bytes;
  uint32_t threadsAtWork;
};

}  // namespace spill
}  // namespace hipshift
#endif

#ifdef __HIP__
#include <hipshift/language/promises.h>

// The first statement of a kernel that has no twin. It only makes the code faster.
#define HIPSHIFT_SHARED_FITS hipshiftSharedFits()

namespace hipshift {
namespace spill {

// The dispatch packet's group_segment_size.
__device__ __forceinline__ uint32_t launchedLdsBytes() {
  constexpr size_t kWordInPacket = 7;
  return ((const uint32_t*)__builtin_amdgcn_dispatch_ptr())[kWordInPacket];
}

#if HIPSHIFT_SPILLS
constexpr uint64_t kSeal = 0x8f3a61c5d27be940;

__device__ __forceinline__ Block& block() {
  extern __shared__ __attribute__((aligned(16))) Block hipshiftSpilledBlock[];
  return hipshiftSpilledBlock[0];
}

__device__ __forceinline__ bool launchSpills() {
  return (launchedLdsBytes() & kTwinMask) == kTwinBits && block().seal == kSeal;
}

__device__ __forceinline__ bool isActive() {
  return !wasPromised(kSharedFits) && (wasPromised(kSharedSpills) || launchSpills());
}

// An address of 32 bits counts only modulo the slot's size, so it may also be a truncated pointer.
__device__ __forceinline__ char* pointerInSlot(uint32_t address) {
  return (char*)((__attribute__((address_space(1))) char*)block().slot + address % kSlotBytes);
}

__device__ __forceinline__ uint32_t addressInSlot(const void* pointer) {
  return kSlotBytes + (uint32_t)(uintptr_t)pointer % kSlotBytes;
}

__device__ __forceinline__ bool isInSlot(const void* pointer) {
  return isActive() && (uintptr_t)pointer - block().slot < kSlotBytes;
}
#endif

}  // namespace spill

// An `extern __shared__` array, wherever this launch has it.
template <class Array>
__device__ __forceinline__ Array& spillable(Array& inLds) {
#if HIPSHIFT_SPILLS
  if (spill::isActive()) return *reinterpret_cast<Array*>(spill::pointerInSlot(0));
#endif
  return inLds;
}

}  // namespace hipshift

__device__ __forceinline__ void hipshiftSharedFits() {
#if HIPSHIFT_SPILLS
  hipshift::promise(hipshift::kSharedFits);
#endif
}
#endif
