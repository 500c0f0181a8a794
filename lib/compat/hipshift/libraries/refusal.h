// For a library call whose arguments turn out, at run time, to ask for what ROCm would compute wrongly. Many programs
// ignore a status, so the reason is also printed. Valid C.
#pragma once

#include <stdio.h>

static inline void hipshiftSayRefused(const char* library, const char* what) {
  fprintf(stderr, "hipshift: a call was refused, since %s cannot compute %s\n", library, what);
}
