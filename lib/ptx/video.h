// PTX's video instructions, whose operands select bytes and half-words: `vadd.u32.u32.u32 %0, %1.b2, %2;`.
#pragma once

#include <string>

#include "ptx/lowering.h"

namespace hipshift::ptx {

std::string lowerVideo(Lowering& lowering);      // vadd, vsub, vabsdiff, vmin, vmax, vshl, vshr, vset
std::string lowerVideoMad(Lowering& lowering);   // vmad
std::string lowerSimdVideo(Lowering& lowering);  // vadd2, vadd4 and their kin

}  // namespace hipshift::ptx
