// For a translated file that may pass a status of cuBLAS or cuSOLVER to other files in a field or through C. It has
// ROCm's number here, and CUDA's in a file that reads <hipshift/runtime/untranslated_numbers.h>. Valid C.
#pragma once

#ifndef __HIP_DEVICE_COMPILE__
#include <stdio.h>
#include <stdlib.h>

// Such a file defines it, if it names the type.
extern const char hipshiftUntranslatedStatus __asm__("_ZN8hipshift12UntranslatedIvE5kMarkE")
    __attribute__((weak, visibility("default")));

// When the program starts, since that file may be in another library.
__attribute__((constructor)) static void hipshiftStopAtUntranslatedStatus(void) {
  if (!&hipshiftUntranslatedStatus) return;
  fputs(
      "hipshift: files that are translated and files that are not may share a status of cuBLAS or cuSOLVER, and "
      "would read other numbers; build them all under hipshift exec\n",
      stderr);
  abort();
}
#endif  // !__HIP_DEVICE_COMPILE__
