#include "sim/machine/memory.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <mutex>
#include <vector>

#include "sim/machine/fault.h"
#include "sim/machine/host_access.h"
#include "sim/settings.h"

namespace hipshift::sim {
namespace {

constexpr std::size_t kGranule = std::size_t{1} << kGranuleBits;
constexpr std::size_t kHugePage = std::size_t{2} << 20;
// Freed addresses stay out of use for this many further releases, so that a stale pointer is recognised.
constexpr std::size_t kQuarantineLength = 1024;
// Each closed allocation takes two of the 65,530 mappings that Linux allows a process. Further ones stay open.
constexpr std::size_t kMostClosed = 16384;
// Keeps bytes and their states out of each other's cache sets.
constexpr std::size_t kStatesStagger = 2048 + 64;

struct Region {
  Allocation allocation;
  std::byte* mapping = nullptr;  // null for registered memory
  std::size_t mappedBytes = 0;
  std::size_t addressBytes = 0;  // the start of the mapping: the program's addresses, with their empty granules
  std::size_t toStorage = 0;
  std::size_t toStates = 0;
};

std::uintptr_t addressOf(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

std::byte* mapPages(std::size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return pages == MAP_FAILED ? nullptr : static_cast<std::byte*>(pages);
}

Granule* newZone() {
  std::byte* pages = mapPages(kZoneGranules * sizeof(Granule));
  if (pages == nullptr) stop("the host is out of memory");
  return reinterpret_cast<Granule*>(pages);
}

struct AddressSpace {
  Granule& entryOf(std::uintptr_t granule) {
    Granule*& zone = zones.at(granule / kZoneGranules);
    if (zone == emptyZone) zone = newZone();
    return zone[granule % kZoneGranules];
  }

  // Registered ranges can share a granule, so a limit only grows here.
  void open(const Region& region) {
    const Allocation& allocation = region.allocation;
    const std::size_t lastingBytes = allocation.kind != MemoryKind::Heap ? allocation.size : 0;
    const std::uintptr_t end = addressOf(allocation.base) + allocation.size;
    for (auto granule = addressOf(allocation.base) >> kGranuleBits; granule << kGranuleBits < end; ++granule) {
      if (entryOf(granule).limit < end) entryOf(granule) = {end, lastingBytes, region.toStorage, region.toStates};
    }
  }

  void close(const Allocation& allocation) {
    const std::uintptr_t end = addressOf(allocation.base) + allocation.size;
    for (auto granule = addressOf(allocation.base) >> kGranuleBits; granule << kGranuleBits < end; ++granule) {
      entryOf(granule) = {};
    }
  }

  void reuseOldestFreed() {
    munmap(freed.front().mapping, freed.front().mappedBytes);
    if (freed.front().toStorage != 0) --closedRegions;
    freed.pop_front();
  }

  // Under a limit on the address space (ulimit -v), freed addresses may be all that is left.
  std::byte* map(std::size_t bytes) {
    std::byte* pages = mapPages(bytes);
    for (; pages == nullptr && !freed.empty(); pages = mapPages(bytes)) reuseOldestFreed();
    return pages;
  }

  void add(const Region& region) {
    open(region);
    live.emplace(addressOf(region.allocation.base), region);
    bytesByKind[region.allocation.kind] += region.allocation.size;
  }

  std::mutex mutex;
  Granule* emptyZone = newZone();
  std::vector<Granule*> zones = std::vector(kLastZone + 1, emptyZone);
  std::map<std::uintptr_t, Region> live;
  std::deque<Region> freed;
  std::map<MemoryKind, std::size_t> bytesByKind;
  std::size_t closedRegions = 0;
};

// Never destroyed: the program's own static objects free device memory at exit.
AddressSpace& space() {
  static AddressSpace& instance = *new AddressSpace;
  return instance;
}

bool surrounds(const Region& region, std::uintptr_t address) {
  if (region.mapping != nullptr) return address - addressOf(region.mapping) < region.addressBytes;
  return address - addressOf(region.allocation.base) <= region.allocation.size;
}

std::string describePlace(const Allocation& allocation, std::uintptr_t address) {
  constexpr std::array kNames{"a device allocation",  "a pinned allocation",   "a managed allocation",
                              "a graph's allocation", "registered memory",     "a device variable",
                              "a managed variable",   "a heap allocation",     "shared memory",
                              "private memory",       "the kernel's arguments"};
  return fmt::format("at offset {} of {} of {} bytes", static_cast<std::int64_t>(address - addressOf(allocation.base)),
                     kNames.at(static_cast<std::size_t>(allocation.kind)), allocation.size);
}

bool isClosedToHost(MemoryKind kind) { return kind == MemoryKind::Device || kind == MemoryKind::Graph; }

// The others have initial values, or the host writes to them unseen.
bool startsUnwritten(MemoryKind kind) {
  return isClosedToHost(kind) || kind == MemoryKind::Heap || kind == MemoryKind::Shared;
}

Region layOut(std::size_t size, MemoryKind kind) {
  Region region;
  region.mappedBytes = region.addressBytes = (size / kGranule + 4) * kGranule;
  if (!checksHazards()) return region;
  if (isClosedToHost(kind) && space().closedRegions < kMostClosed) {
    region.toStorage = region.mappedBytes;
    region.mappedBytes += region.addressBytes;
  }
  if (startsUnwritten(kind)) {
    region.toStates = region.mappedBytes + kStatesStagger;
    region.mappedBytes += region.addressBytes;
  }
  return region;
}

void closeToHost(Region& region) {
  reportHostAccesses();
  if (mprotect(region.mapping, region.addressBytes, PROT_NONE) == 0) {
    ++space().closedRegions;
  } else {
    region.toStorage = 0;
  }
}

}  // namespace

const Granule* const* granuleTable() { return space().zones.data(); }

const Granule& granuleAt(std::uintptr_t address) {
  return space().zones[std::min(address >> kZoneBits, kLastZone)][(address >> kGranuleBits) % kZoneGranules];
}

std::byte* storageAt(const void* address) {
  return reinterpret_cast<std::byte*>(addressOf(address) + granuleAt(addressOf(address)).toStorage);
}

std::uint8_t* statesAt(const void* address) {
  const std::size_t distance = granuleAt(addressOf(address)).toStates;
  return distance != 0 ? reinterpret_cast<std::uint8_t*>(addressOf(address) + distance) : nullptr;
}

std::byte* allocate(std::size_t size, MemoryKind kind, unsigned flags) {
  if (size >= kLastZone << kZoneBits) return nullptr;
  const std::scoped_lock lock(space().mutex);
  Region region = layOut(size, kind);
  region.mapping = space().map(region.mappedBytes);
  if (region.mapping == nullptr) return nullptr;
  if (region.toStorage != 0) closeToHost(region);
  // Large arrays are mostly used in full, but fibers touch only a page or two of each stack.
  if (size >= kHugePage)
    madvise(region.mapping, region.mappedBytes, kind == MemoryKind::Private ? MADV_NOHUGEPAGE : MADV_HUGEPAGE);
  std::byte* base = region.mapping + (2 * kGranule) - (addressOf(region.mapping) % kGranule);
  region.allocation = {base, size, kind, flags};
  space().add(region);
  return base;
}

std::byte* allocateOrStop(std::size_t size, MemoryKind kind) {
  std::byte* base = allocate(size, kind);
  if (base == nullptr) stop("the host is out of memory");
  return base;
}

void registerHostMemory(void* base, std::size_t size, unsigned flags) {
  const Region region{.allocation = {static_cast<std::byte*>(base), size, MemoryKind::Registered, flags}};
  const std::scoped_lock lock(space().mutex);
  space().add(region);
}

void resize(std::byte* base, std::size_t size) {
  const std::scoped_lock lock(space().mutex);
  Region& region = space().live.at(addressOf(base));
  Allocation& allocation = region.allocation;
  space().close(allocation);
  space().bytesByKind[allocation.kind] += size - allocation.size;
  allocation.size = size;
  space().open(region);
}

void release(const void* base) {
  AddressSpace& all = space();
  const std::scoped_lock lock(all.mutex);
  const auto node = all.live.extract(addressOf(base));
  if (node.empty()) return;
  const Region& region = node.mapped();
  all.close(region.allocation);
  all.bytesByKind[region.allocation.kind] -= region.allocation.size;
  if (region.mapping == nullptr) {
    for (const auto& [address, other] : all.live) {
      if (other.mapping == nullptr) all.open(other);
    }
    return;
  }
  madvise(region.mapping, region.mappedBytes, MADV_DONTNEED);
  all.freed.push_back(region);
  if (all.freed.size() > kQuarantineLength) all.reuseOldestFreed();
}

void releaseAll(MemoryKind kind) {
  std::vector<const void*> bases;
  {
    const std::scoped_lock lock(space().mutex);
    for (const auto& [address, region] : space().live) {
      if (region.allocation.kind == kind) bases.push_back(region.allocation.base);
    }
  }
  for (const void* base : bases) release(base);
}

std::optional<Allocation> findAllocation(const void* address) {
  const std::scoped_lock lock(space().mutex);
  const auto after = space().live.upper_bound(addressOf(address));
  if (after == space().live.begin()) return std::nullopt;
  const Allocation& allocation = std::prev(after)->second.allocation;
  if (addressOf(address) - addressOf(allocation.base) >= allocation.size) return std::nullopt;
  return allocation;
}

std::size_t allocatedBytes(MemoryKind kind) {
  const std::scoped_lock lock(space().mutex);
  return space().bytesByKind[kind];
}

std::optional<std::string> describeClosedAddress(std::uintptr_t address) {
  const std::scoped_lock lock(space().mutex);
  const auto closes = [&](const Region& region) { return region.toStorage != 0 && surrounds(region, address); };
  for (const auto& [base, region] : space().live) {
    if (closes(region)) return "of device memory: " + describePlace(region.allocation, address);
  }
  for (const Region& region : space().freed) {
    if (closes(region)) return "of freed device memory: " + describePlace(region.allocation, address);
  }
  return std::nullopt;
}

std::string describeBadAddress(std::uintptr_t address) {
  const std::scoped_lock lock(space().mutex);
  for (const auto& [base, region] : space().live) {
    if (surrounds(region, address)) return "is out of bounds: " + describePlace(region.allocation, address);
  }
  for (const Region& region : space().freed) {
    if (surrounds(region, address)) return "uses freed memory: " + describePlace(region.allocation, address);
  }
  if (address < kGranule) return fmt::format("uses a null pointer: address {:#x}", address);
  return fmt::format("uses a host pointer, or is far out of bounds: {:#x} is not device memory", address);
}

}  // namespace hipshift::sim
