"""Makes the folder that builds take for CUDA's toolkit, and prints its path: python -m hipshift.nvcc.toolkit.

Its programs carry the settings of the `hipshift exec` that made it, so a configured build goes on working without it.
"""

from __future__ import annotations

import dataclasses
import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from .. import nvcc_flags, session, virtual_device
from ..command import executable

# Each of CUDA's headers includes a file of this name, which does not exist. That stops a compiler at once.
NEEDS_TRANSLATION = "this file needs translation: compile it with the g++ or gcc that hipshift exec puts on the PATH"
HOST_COMPILERS = ("cc", "c++", "gcc", "g++")
# Builds look for these while they configure, also for targets that nobody builds.
_ONLY_NVIDIAS = ("nvidia-ml nvJitLink nvvm nvjpeg nvfatbin nvptxcompiler nvrtc-builtins cufile cupti cufftw cudla nppc "
                 "nppial nppicc nppidei nppif nppig nppim nppist nppisu nppitc npps").split()
_MARK = "hipshift-toolkit"


def _write(path: Path, text: str, mode: int = 0o644) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(mode)


def _real_compilers() -> dict[str, str]:
    folders = [folder for folder in os.get_exec_path() if not Path(folder, "..", _MARK).exists()]
    found = {name: shutil.which(name, path=os.pathsep.join(folders)) for name in HOST_COMPILERS}
    return {name: path for name, path in found.items() if path}


def _write_programs(folder: Path, settings: session.Session, compilers: dict[str, str]) -> None:
    variables = {session.VARIABLE: json.dumps(dataclasses.asdict(settings)), "HIPSHIFT_EXECUTABLE": executable(),
                 "PYTHONPATH": str(Path(__file__).resolve().parents[2])}
    python = shlex.join(["env", *(f"{name}={value}" for name, value in variables.items()), sys.executable, "-S", "-m"])
    default = shlex.quote(compilers.get("g++") or compilers.get("c++") or "c++")
    _write(folder / "bin/nvcc", f'#!/bin/sh\nexec {python} hipshift.nvcc.driver {default} "$@"\n', 0o755)
    link = shlex.join(link_flags(settings))
    for name, real in compilers.items():
        # A file that uses no CUDA header costs nothing but this script.
        _write(folder / "bin" / name, f"""#!/bin/sh
case " $* " in
  *" -c "* | *" -E "* | *" -S "* | *" -M "* | *" -MM "*) ;;
  *" -lcu"* | *libcu* | *" @"*) set -- "$@" {link} ;;
esac
{{ messages=$({shlex.quote(real)} -I{shlex.quote(settings.toolkit + "/include")} "$@" 2>&1 >&3); }} 3>&1
status=$?
case $messages in
  *{shlex.quote(NEEDS_TRANSLATION)}* | *"fatal error: "*thrust/*)
    exec {python} hipshift.nvcc.host {shlex.quote(real)} "$@" ;;
  ?*) printf '%s\\n' "$messages" >&2 ;;
esac
exit $status
""", 0o755)


def link_flags(settings: session.Session) -> list[str]:
    return [f"-L{settings.toolkit}/lib64", f"-Wl,-rpath,{settings.library_folder}", "-Wl,--allow-shlib-undefined"]


def _write_libraries(folder: Path, settings: session.Session) -> None:
    """Each is a linker script that names its counterpart."""
    simulated = {"amdhip64": "hipshift_sim", "hipblas": "hipshift_sim_blas", "hipblaslt": "hipshift_sim_blas"}
    for cuda in [*nvcc_flags.LIBRARIES, *_ONLY_NVIDIAS]:
        hip = nvcc_flags.library(cuda)
        library = Path(settings.library_folder, f"lib{simulated.get(hip, hip) if settings.simulator else hip}.so")
        # Builds name more libraries than they call, and the linker reports any call that is left.
        script = f'INPUT(AS_NEEDED("{library}"))\n' if library.exists() else "/* ROCm has no counterpart here. */\n"
        for name in (f"lib{cuda}.so", f"lib{cuda}.a", f"lib{cuda}_static.a"):
            _write(folder / "lib64" / name, script)
    (folder / "lib").symlink_to("lib64")
    (folder / "lib64/stubs").symlink_to(".")


def _write_headers(folder: Path) -> None:
    listing = subprocess.run([executable(), "mappings", "list", "--format", "json"], check=True, stdout=subprocess.PIPE)
    for entry in json.loads(listing.stdout):
        name = entry["cuda"]
        is_torchs = name.startswith(("ATen/", "c10/", "torch/"))
        if entry.get("kind") == "header" and entry["hip"] and not name.endswith("/") and not is_torchs:
            _write(folder / "include" / name, f'#include "{NEEDS_TRANSLATION}"\n')


def _main() -> None:
    settings, compilers = session.current(), _real_compilers()
    inputs = (compilers, executable(), sys.executable, virtual_device.cuda_version(), Path(__file__).read_bytes())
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
        _write_programs(fresh, settings, compilers)
        _write_libraries(fresh, settings)
        _write_headers(fresh)
        _write(fresh / "version.txt", f"CUDA Version {virtual_device.cuda_version()}.0\n")
        _write(fresh / _MARK, "")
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
