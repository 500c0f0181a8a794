// The memory that kernels may touch.
//
// Every allocation starts on a 64 KB granule and has an empty granule on each side. A table holds, for each granule,
// the address at which its allocation ends, or 0. So a kernel checks an access with one comparison, exact to the byte,
// and ordinary host memory always fails. The table has a part for each zone of 4 GB; zones without device memory share
// one.
//
// The address that the program gets from hipMalloc is only reserved, so that host code faults on it. The bytes are
// stored at a distance from it, which the table also gives. Their states (written.h) lie at a second distance.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace hipshift::sim {

inline constexpr unsigned kGranuleBits = 16;
inline constexpr unsigned kZoneBits = 32;
inline constexpr std::uint64_t kZoneGranules = std::uint64_t{1} << (kZoneBits - kGranuleBits);
// Higher addresses count as in this zone, which stays empty.
inline constexpr std::uint64_t kLastZone = std::uint64_t{1} << (47 - kZoneBits);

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

struct Granule {
  std::uintptr_t limit = 0;
  std::size_t lastingBytes = 0;  // those below the limit that stay valid while a kernel runs
  std::size_t toStorage = 0;
  std::size_t toStates = 0;  // 0 for memory that always counts as written
};

// Indexed by zone, then by granule within the zone.
const Granule* const* granuleTable();
const Granule& granuleAt(std::uintptr_t address);

// Where the byte at one of the program's addresses is kept. Any address but one of device memory is its own storage.
std::byte* storageAt(const void* address);
// Null for memory that always counts as written.
std::uint8_t* statesAt(const void* address);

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
// Completes "host read ...". Nothing if the address is not one that is closed to the host.
std::optional<std::string> describeClosedAddress(std::uintptr_t address);
// Completes "write of 4 bytes ...".
std::string describeBadAddress(std::uintptr_t address);

}  // namespace hipshift::sim
