// The programs in this folder print a line for each expectation that fails, and "done" at the end.
#pragma once

#include <stdio.h>

#define EXPECT(condition) ((condition) ? 0 : printf("line %d: %s\n", __LINE__, #condition))
#define OK(call) EXPECT((call) == 0)
