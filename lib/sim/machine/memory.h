// The memory that kernels may touch.
//
// Every allocation starts on a 64 KB granule and has an empty granule on each side. One sparse table over the whole
// address space holds, for each granule, the address at which its allocation ends, or 0. So a kernel checks an access
// with one load and one comparison, exact to the byte, and ordinary host memory always fails.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace hipshift::sim {

inline constexpr unsigned kGranuleBits = 16;
// Higher addresses use this entry, which stays 0.
inline constexpr std::uint64_t kLastGranule = std::uint64_t{1} << (47 - kGranuleBits);

enum class MemoryKind : std::uint8_t {
  Device,
  Pinned,
  Managed,
  Graph,       // of an allocation node
  Registered,  // the program's own, from hipHostRegister
  Variable,    // __device__, __constant__, or a literal
  ManagedVariable,
  Heap,  // malloc in a kernel
  Shared,
  Private,
  Arguments,
};

struct Allocation {
  std::byte* base = nullptr;
  std::size_t size = 0;
  MemoryKind kind = MemoryKind::Device;
  unsigned flags = 0;
};

const std::uintptr_t* granuleLimits();

// Zeroed memory; null if the host has none left.
std::byte* allocate(std::size_t size, MemoryKind kind, unsigned flags = 0);
// For the simulator's own needs: stops the program instead of failing.
std::byte* allocateOrStop(std::size_t size, MemoryKind kind);
void registerHostMemory(void* base, std::size_t size, unsigned flags);
// Moves the end of an allocation, within the size that it was made with.
void resize(std::byte* base, std::size_t size);
void release(const void* base);
void releaseAll(MemoryKind kind);

std::optional<Allocation> findAllocation(const void* address);
std::size_t allocatedBytes(MemoryKind kind);
// Completes "write of 4 bytes ...".
std::string describeBadAddress(std::uintptr_t address);

}  // namespace hipshift::sim
