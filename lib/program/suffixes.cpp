#include "program/suffixes.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Path.h>

namespace hipshift {

SourceKind sourceKindOf(std::string_view path) {
  const std::string suffix = llvm::sys::path::extension(path).lower();
  return llvm::StringSwitch<SourceKind>(suffix)
      .Case(".cu", SourceKind::CudaUnit)
      .Case(".hip", SourceKind::HipUnit)
      .Cases({".cpp", ".cc", ".cxx", ".c++", ".c"}, SourceKind::HostUnit)
      .Cases({".cuh", ".cuhpp", ".cuinl"}, SourceKind::CudaHeader)
      .Cases({".h", ".hpp", ".hh", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".tcc"}, SourceKind::Header)
      .Default(SourceKind::None);
}

}  // namespace hipshift
