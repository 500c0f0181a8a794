#pragma once

#include <cstdint>
#include <string_view>

namespace hipshift {

enum class SourceKind : uint8_t { None, CudaUnit, HipUnit, HostUnit, CudaHeader, Header };

// By suffix, in any case. A file of another suffix is a source only if one of these includes it.
SourceKind sourceKindOf(std::string_view path);

inline bool isUnit(SourceKind kind) {
  return kind == SourceKind::CudaUnit || kind == SourceKind::HipUnit || kind == SourceKind::HostUnit;
}

}  // namespace hipshift
