// Included in the host pass of -fgpu-rdc. Clang registers a unit only if it has a kernel or a device variable, but
// other units may need one that has nothing but device functions.
#pragma once

static __attribute__((device, used)) char hipshiftRelocatableUnit;

// Newer Clangs leave the unit's handle for the device link to define, and the simulator has no such step.
asm(".comm " HIPSHIFT_UNIT_HANDLE ", 8, 8");
