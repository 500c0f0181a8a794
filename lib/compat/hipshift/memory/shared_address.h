// CUDA's conversions between ordinary ("generic") pointers and addresses inside one memory space.
//
// A shared address is the 32-bit offset into the block's LDS, and a local one the offset into the thread's scratch,
// so both survive a trip through uint32_t as they do on NVIDIA GPUs. Global and constant addresses are the pointer.
// Shared memory that is kept in global memory has the addresses above LDS's; see <hipshift/spill/room.h>.
#pragma once

#ifdef __HIP__
#include <hip/hip_runtime.h>
#include <hipshift/spill/room.h>
#include <stddef.h>
#include <stdint.h>

namespace hipshift {

using SharedByte = __attribute__((address_space(3))) char;
using LocalByte = __attribute__((address_space(5))) char;

__device__ __forceinline__ bool isInLds(const void* pointer) {
#ifdef __HIP_DEVICE_COMPILE__  // in the host pass the built-in takes another pointer type
  return __builtin_amdgcn_is_shared(pointer);
#else
  return pointer == nullptr;
#endif
}

__device__ __forceinline__ uint32_t sharedAddress(const void* pointer) {
#if HIPSHIFT_SPILLS
  if (spill::isActive() && !isInLds(pointer)) return spill::addressInSlot(pointer);
#endif
  return (uint32_t)(uintptr_t)(SharedByte*)const_cast<void*>(pointer);
}

template <class Pointee>
__device__ __forceinline__ Pointee* sharedPointer(uint32_t address) {
#if HIPSHIFT_SPILLS
  if (spill::isActive() && address >= spill::kSlotBytes) return (Pointee*)spill::pointerInSlot(address);
#endif
  return (Pointee*)(char*)(SharedByte*)(uintptr_t)address;
}

}  // namespace hipshift

template <class = void>
__device__ __forceinline__ size_t __cvta_generic_to_shared(const void* pointer) {
  return hipshift::sharedAddress(pointer);
}
template <class = void>
__device__ __forceinline__ void* __cvta_shared_to_generic(size_t address) {
  return hipshift::sharedPointer<void>(static_cast<uint32_t>(address));
}

template <class = void>
__device__ __forceinline__ size_t __cvta_generic_to_local(const void* pointer) {
  return (uint32_t)(uintptr_t)(hipshift::LocalByte*)const_cast<void*>(pointer);
}
template <class = void>
__device__ __forceinline__ void* __cvta_local_to_generic(size_t address) {
  return (char*)(hipshift::LocalByte*)address;
}

template <class = void>
__device__ __forceinline__ size_t __cvta_generic_to_global(const void* pointer) {
  return reinterpret_cast<size_t>(pointer);
}
template <class = void>
__device__ __forceinline__ void* __cvta_global_to_generic(size_t address) {
  return reinterpret_cast<void*>(address);
}

template <class = void>
__device__ __forceinline__ size_t __cvta_generic_to_constant(const void* pointer) {
  return reinterpret_cast<size_t>(pointer);
}
template <class = void>
__device__ __forceinline__ void* __cvta_constant_to_generic(size_t address) {
  return reinterpret_cast<void*>(address);
}

template <class = void>
__device__ __forceinline__ unsigned __isShared(const void* pointer) {
#if HIPSHIFT_SPILLS
  if (hipshift::spill::isInSlot(pointer)) return 1;
#endif
  return hipshift::isInLds(pointer);
}
template <class = void>
__device__ __forceinline__ unsigned __isCtaShared(const void* pointer) {
  return __isShared<>(pointer);
}
template <class = void>
__device__ __forceinline__ unsigned __isLocal(const void* pointer) {
#ifdef __HIP_DEVICE_COMPILE__
  return __builtin_amdgcn_is_private(pointer);
#else
  return pointer == nullptr;
#endif
}
// True of __constant__ variables too: on AMD GPUs they are global memory.
template <class = void>
__device__ __forceinline__ unsigned __isGlobal(const void* pointer) {
  return !__isShared<>(pointer) && !__isLocal<>(pointer);
}

// Programs declare this nvcc built-in themselves, with C linkage, so the definition has to match that declaration.
extern "C" __device__ inline uint32_t __nvvm_get_smem_pointer(void* pointer) {
  return hipshift::sharedAddress(pointer);
}
#endif
