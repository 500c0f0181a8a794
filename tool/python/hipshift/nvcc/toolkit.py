"""Makes the folder that builds take for CUDA's toolkit, and prints its path: python -m hipshift.nvcc.toolkit.

Its programs carry the settings of the `hipshift exec` that made it, so a configured build goes on working without it.
"""

from __future__ import annotations

import dataclasses
import hashlib
import json
import os
import re
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from .. import session, virtual_device
from ..command import executable, settings_for
from . import cache
from .headers import CAN_TRANSLATE, NEEDS_TRANSLATION, mappings, write_headers
from .libraries import link_flags, write_libraries

_WRAPPED = re.compile(r"meson|(\w+-linux-gnu-)?(cc|c\+\+|gcc|g\+\+|clang|clang\+\+)(-\d+)?")
_MARK = "hipshift-toolkit"


def _write(path: Path, text: str, mode: int = 0o644) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(mode)


def _real_programs() -> dict[str, str]:
    folders = [folder for folder in os.get_exec_path() if not Path(folder, "..", _MARK).exists()]
    programs = (path for folder in reversed(folders) for path in sorted(Path(folder).glob("*")))
    return {path.name: str(path) for path in programs if _WRAPPED.fullmatch(path.name) and path.is_file()}


def _attempt(command: str, fallback: str) -> str:
    """The end of a script. It gives its arguments to the command, and to the fallback if a CUDA header stops that.

    What the first has printed by then is dropped. -MG would take the header that stops it for one still to be made.
    """
    return f"""case " $* " in
  *" - "*) input=$(cat); feed() {{ printf '%s\\n' "$input" | "$@"; }} ;;
  *) feed() {{ "$@"; }} ;;
esac
exec 3>&1
printed=
case " $* " in
  *" -MG "*) feed {fallback} "$@"; exit ;;
  *" -E "* | *" -M "* | *" -MM "*) printed=$(mktemp) && exec 3>"$printed" 4<"$printed" && rm "$printed" ;;
esac
messages=$(feed {command} "$@" 2>&1 >&3)
status=$?
case $messages in
  *{shlex.quote(NEEDS_TRANSLATION)}* | *"fatal error: "*thrust/* | *"fatal error: "*c10/cuda/* | *"not a PCH file"*)
    feed {fallback} "$@"
    exit ;;
  ?*) printf '%s\\n' "$messages" >&2 ;;
esac
[ -z "$printed" ] || cat <&4
exit $status
"""


def _write_gcc_stages(folder: Path, settings: session.Session, python: str) -> None:
    """For COMPILER_PATH, where any GCC looks first for the programs that it runs."""
    start = '#!/bin/sh\nreal=$(unset COMPILER_PATH; "$COLLECT_GCC" -print-prog-name="${0##*/}")\n'
    again = f'env -u COMPILER_PATH {python} hipshift.nvcc.gcc_stage "$COLLECT_GCC" "$real"'
    for name in ("cc1", "cc1plus"):
        _write(folder / name, f"""{start}case " $* " in *{CAN_TRANSLATE}*) exec "$real" "$@" ;; esac
""" + _attempt(f'"$real" -D{CAN_TRANSLATE}', again), 0o755)
    flags = shlex.join(word for flag in link_flags(settings) for word in flag.removeprefix("-Wl,").split(",", 1))
    _write(folder / "collect2", f"""{start}case " $* " in *" -lcu"* | *libcu*) set -- "$@" {flags} ;; esac
exec "$real" "$@"
""", 0o755)


def _write_programs(folder: Path, settings: session.Session, compilers: dict[str, str]) -> None:
    variables = {session.VARIABLE: json.dumps(dataclasses.asdict(settings)), "HIPSHIFT_EXECUTABLE": executable(),
                 "PYTHONPATH": str(Path(__file__).resolve().parents[2])}
    python = shlex.join(["env", *(f"{name}={value}" for name, value in variables.items()), sys.executable, "-S", "-m"])
    default = shlex.quote(compilers.get("g++") or compilers.get("c++") or "c++")
    _write(folder / "bin/nvcc", f'#!/bin/sh\nexec {python} hipshift.nvcc.driver {default} "$@"\n', 0o755)
    # Meson asks this one for its version.
    _write(folder / "bin/nvlink", f'#!/bin/sh\nexec {shlex.quote(settings.toolkit + "/bin/nvcc")} "$@"\n', 0o755)
    # Meson would record bare names, which are other programs outside `hipshift exec`.
    if meson := compilers.pop("meson", None):
        _write(folder / "meson.ini", f"[binaries]\ncuda = {settings.toolkit + '/bin/nvcc'!r}\n")
        _write(folder / "bin/meson", f"""#!/bin/sh
[ "$1" = setup ] && shift && set -- setup --native-file {shlex.quote(settings.toolkit + "/meson.ini")} "$@"
export CC=${{CC:-{shlex.quote(settings.toolkit + "/bin/cc")}}} CXX=${{CXX:-{shlex.quote(settings.toolkit + "/bin/c++")}}}
exec {shlex.quote(meson)} "$@"
""", 0o755)
    # A file that uses no CUDA header costs nothing but this script. CMake takes it as a launcher.
    _write(folder / "bin/hipshift-host", f"""#!/bin/sh
compiler=$1
shift
case $compiler in {shlex.quote(settings.toolkit)}/*) exec "$compiler" "$@" ;; esac
case " $* " in
  *" -c "* | *" -E "* | *" -S "* | *" -M "* | *" -MM "*) ;;
  *" -lcu"* | *libcu* | *" @"*) set -- "$@" {shlex.join(link_flags(settings))} ;;
esac
# CMake asks with -v which folders the compiler knows by itself, and would never name those.
case " $* " in *" -v "*) include= ;; *) include=-I{shlex.quote(settings.toolkit + "/include")} ;; esac
""" + _attempt(f'"$compiler" -D{CAN_TRANSLATE} ${{include:+"$include"}}', f'{python} hipshift.nvcc.host "$compiler"'),
           0o755)
    _write_gcc_stages(folder / "libexec", settings, python)
    for name, real in compilers.items():
        command = shlex.join([settings.toolkit + "/bin/hipshift-host", real])
        _write(folder / "bin" / name, f'#!/bin/sh\nexec {command} "$@"\n', 0o755)


def _main() -> None:
    settings, compilers = session.current(), _real_programs()
    cache.prune()
    uses_ports = settings_for(Path.cwd(), settings.options).ports == "use"
    inputs = (compilers, executable(), os.stat(executable()).st_mtime, sys.executable, virtual_device.cuda_version(),
              virtual_device.capability(), uses_ports,
              [Path(__file__).with_name(name).read_bytes() for name in ("toolkit.py", "headers.py", "libraries.py")])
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
        entries = mappings()
        write_libraries(fresh, settings, entries)
        write_headers(fresh / "include", uses_ports, entries)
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
