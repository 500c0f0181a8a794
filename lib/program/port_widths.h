// Whether a program's AMD port works on whole waves; see wave_evidence.h.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include "program/source_tree.h"

namespace hipshift {

using IsInPort = llvm::function_ref<bool(FileId, uint32_t offset)>;

std::optional<NativeReason> findWaveEvidence(const SourceTree& tree, const std::vector<FileId>& program,
                                             IsInPort isInPort);

}  // namespace hipshift
