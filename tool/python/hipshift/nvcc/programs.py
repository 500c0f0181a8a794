"""The toolkit's programs: shell scripts for nvcc, and for the host's compilers and Meson, which they wrap."""

from __future__ import annotations

import dataclasses
import json
import os
import re
import shlex
import sys
from pathlib import Path

from .. import session
from ..command import executable
from .headers import CAN_TRANSLATE, NEEDS_TRANSLATION
from .libraries import link_flags

_WRAPPED = re.compile(r"meson|(\w+-linux-gnu-)?(cc|c\+\+|gcc|g\+\+|clang|clang\+\+)(-\d+)?")
MARK = "hipshift-toolkit"


def _write(path: Path, text: str, mode: int = 0o644) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(mode)


def real_programs() -> dict[str, str]:
    folders = [folder for folder in os.get_exec_path() if not Path(folder, "..", MARK).exists()]
    programs = (path for folder in reversed(folders) for path in sorted(Path(folder).glob("*")))
    return {path.name: str(path) for path in programs if _WRAPPED.fullmatch(path.name) and path.is_file()}


def _attempt(command: str, fallback: str) -> str:
    """The end of a script. It gives its arguments to the command, and to the fallback if a CUDA header stops that.

    What the first has printed by then is dropped. -MG would take the header that stops it for one still to be made.
    """
    return f"""feed() {{ "$@"; }}
last=
for word; do
  case $last:$word in
    -o:- | -MF:- | -dumpbase:-) ;;
    "$last":-) input=$(cat); feed() {{ printf '%s\\n' "$input" | "$@"; }}; break ;;
  esac
  last=$word
done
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
    start = '#!/bin/sh\nreal=$(unset COMPILER_PATH; "${COLLECT_GCC:-gcc}" -print-prog-name="${0##*/}")\n'
    again = f'env -u COMPILER_PATH {python} hipshift.nvcc.gcc_stage "$COLLECT_GCC" "$real"'
    for name in ("cc1", "cc1plus"):
        _write(folder / name, f"""{start}case " $* " in *{CAN_TRANSLATE}*) exec "$real" "$@" ;; esac
""" + _attempt(f'"$real" -D{CAN_TRANSLATE}', again), 0o755)
    flags = shlex.join(word for flag in link_flags(settings) for word in flag.removeprefix("-Wl,").split(",", 1))
    _write(folder / "collect2", f"""{start}case " $* " in
  *" -lcu"[bdfs]* | *" -lcurand"* | *libcu[bdfs]* | *libcurand*) set -- "$@" {flags} ;;
esac
exec "$real" "$@"
""", 0o755)


def write_programs(folder: Path, settings: session.Session, compilers: dict[str, str]) -> None:
    variables = {session.VARIABLE: json.dumps(dataclasses.asdict(settings)), "HIPSHIFT_EXECUTABLE": executable(),
                 "PYTHONPATH": str(Path(__file__).resolve().parents[2]), "PYTHONDONTWRITEBYTECODE": ""}
    # Python would otherwise compile these modules for every unit, where it may not write beside them.
    bytecode = f"pycache_prefix={settings.cache_folder() / 'bytecode'}"
    python = shlex.join(["env", *(f"{name}={value}" for name, value in variables.items()), sys.executable, "-S", "-X",
                         bytecode, "-m"])
    default = shlex.quote(compilers.get("g++") or compilers.get("c++") or "c++")
    _write(folder / "bin/nvcc", f'#!/bin/sh\nexec {python} hipshift.nvcc.driver {default} "$@"\n', 0o755)
    # Meson asks this one for its version.
    _write(folder / "bin/nvlink", f'#!/bin/sh\nexec {shlex.quote(settings.toolkit + "/bin/nvcc")} "$@"\n', 0o755)
    # Meson would record bare names, which are other programs outside `hipshift exec`.
    if meson := compilers.pop("meson", None):
        _write(folder / "meson.ini", f"[binaries]\ncuda = {settings.toolkit + '/bin/nvcc'!r}\n")
        _write(folder / "bin/meson", f"""#!/bin/sh
[ "$1" = setup ] && shift && set -- setup --native-file {shlex.quote(settings.toolkit + "/meson.ini")} "$@"
export CC=${{CC:-{shlex.quote(settings.toolkit + "/bin/cc")}}}
export CXX=${{CXX:-{shlex.quote(settings.toolkit + "/bin/c++")}}}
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
# With this file CMake asks which folders the compiler knows by itself, and would never name those.
case " $* " in *CompilerABI.c*) include= ;; *) include=-I{shlex.quote(settings.toolkit + "/include")} ;; esac
""" + _attempt(f'"$compiler" -D{CAN_TRANSLATE} ${{include:+"$include"}}', f'{python} hipshift.nvcc.host "$compiler"'),
           0o755)
    _write_gcc_stages(folder / "libexec", settings, python)
    for name, real in compilers.items():
        command = shlex.join([settings.toolkit + "/bin/hipshift-host", real])
        _write(folder / "bin" / name, f'#!/bin/sh\nexec {command} "$@"\n', 0o755)
