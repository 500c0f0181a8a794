#include "shared.h"

void onHost() { report("host"); }
