// It has no header of the toolkit, and its numbers are its own.
#include "check.h"

void checkOwn(int result) { CHECK(result); }
