// Opens a unit in which both warps of a wave reach each matrix instruction together.
#pragma once

// The linker may give a relocatable unit's functions to another.
#ifndef __CLANG_RDC__
#ifndef HIPSHIFT_MMA_WHOLE_WAVES
#define HIPSHIFT_MMA_WHOLE_WAVES
#endif
#define HIPSHIFT_TENSOR_PROVED_WHOLE
#endif
