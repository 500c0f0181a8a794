"""The stand-in and the simulator behind it, as Python calls them. native/stand_in.h declares the same."""

from __future__ import annotations

import atexit
import ctypes
import os
import sys
from pathlib import Path
from typing import Any

FAULT_STATUS = 134

# Null until PyTorch is imported.
library: Any = None


def load(path: Path) -> None:
    global library
    # An extension that CMake built is linked with the CPU's libraries alone.
    library = ctypes.CDLL(str(path), ctypes.RTLD_GLOBAL)
    for name in ("hipGetErrorString", "hipshiftSimTakeFault", "hipshiftSimTakeFaultLog", "hipshiftTorchProperties",
                 "hipshiftTorchMemoryStats"):
        getattr(library, name).restype = ctypes.c_char_p
    library.hipshiftTorchStream.restype = library.hipshiftTorchPoolStream.restype = ctypes.c_void_p
    library.hipshiftTorchDefaultGenerator.restype = ctypes.c_void_p
    library.hipshiftTorchIsCapturing.restype = ctypes.c_bool
    library.hipshiftSimLimitTime.argtypes = [ctypes.c_double]
    library.hipshiftSimSurviveFaults()
    atexit.register(_fail_for_unseen_fault)


def hip(name: str, *arguments: object) -> None:
    if status := getattr(library, name)(*arguments):
        library.hipGetLastError()
        reason = library.hipshiftSimTakeFault() or b"HIP error in %b: %b" % (name.encode(),
                                                                             library.hipGetErrorString(status))
        raise RuntimeError(reason.decode(errors="replace"))


def finish_work() -> str:
    """Runs all that was submitted. Gives the faults since the last call, also those that were raised and caught."""
    if library is None:
        return ""
    library.hipDeviceSynchronize()
    library.hipshiftSimTakeFault()
    return bytes(library.hipshiftSimTakeFaultLog() or b"").decode(errors="replace")


def limit_time(seconds: float) -> None:
    if library is not None:
        library.hipshiftSimLimitTime(seconds)


def _fail_for_unseen_fault() -> None:
    """A process that had a fault must not end as a success, even if it caught the exception."""
    if faults := finish_work():
        sys.stdout.flush()
        print(faults, end="", file=sys.stderr, flush=True)
        os._exit(FAULT_STATUS)
