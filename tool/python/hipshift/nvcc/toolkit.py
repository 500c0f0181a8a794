"""Makes the folder that builds take for CUDA's toolkit, and prints its path: python -m hipshift.nvcc.toolkit.

Its programs carry the settings of the `hipshift exec` that made it, so a configured build goes on working without it.
"""

from __future__ import annotations

import dataclasses
import hashlib
import os
import shutil
import sys
import tempfile
from pathlib import Path

from .. import session, virtual_device
from ..command import executable, settings_for
from . import cache
from .headers import mappings, write_headers
from .libraries import write_libraries
from .programs import MARK, real_programs, write_programs


def _main() -> None:
    settings, compilers = session.current(), real_programs()
    cache.prune()
    uses_ports = settings_for(Path.cwd(), settings.options).ports == "use"
    inputs = (compilers, executable(), os.stat(executable()).st_mtime, sys.executable, virtual_device.cuda_version(),
              virtual_device.capability(), uses_ports,
              [Path(__file__).with_name(f"{name}.py").read_bytes()
               for name in ("toolkit", "programs", "headers", "libraries")])
    # Tests are sampled and limited without a new toolkit, which a build would take for a new compiler.
    if settings.simulator:
        simulator = dataclasses.replace(settings.simulator, sample=0, time_limit=0)
        settings = dataclasses.replace(settings, simulator=simulator)
    key = hashlib.sha256(repr((settings, inputs)).encode()).hexdigest()[:16]
    folder = settings.cache_folder() / "toolkits" / key
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        fresh = Path(tempfile.mkdtemp(dir=folder.parent))
        settings = dataclasses.replace(settings, toolkit=str(folder))
        write_programs(fresh, settings, compilers)
        entries = mappings()
        write_libraries(fresh, settings, entries)
        write_headers(fresh / "include", uses_ports, entries)
        (fresh / "version.txt").write_text(f"CUDA Version {virtual_device.cuda_version()}.0\n")
        (fresh / MARK).touch()
        (fresh / "nvvm/libdevice").mkdir(parents=True)
        (fresh / "nvvm/lib64").symlink_to("../lib64")
        fresh.chmod(0o755)
        try:
            fresh.rename(folder)
        except OSError:  # another process was faster
            shutil.rmtree(fresh)
    print(folder)


if __name__ == "__main__":
    _main()
