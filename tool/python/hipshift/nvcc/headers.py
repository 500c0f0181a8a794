"""The toolkit's headers, for a host compiler that no script of the toolkit reaches, and that gets no translation.

Each includes its counterpart and renames CUDA's names with macros. A name that needs more than that stops the compiler.
"""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from .. import session, virtual_device
from ..command import command_macro, executable, translate, write_if_changed

# The compilers on the toolkit's PATH define this macro. Each header then includes a file that does not exist, which
# stops them at once, and they start again on a translation.
CAN_TRANSLATE = "HIPSHIFT_CAN_TRANSLATE"
NEEDS_TRANSLATION = "this file needs translation: compile it under hipshift exec, with GCC or the Clang on the PATH"
_STOP = f'#include "{NEEDS_TRANSLATION}"\n'

# The others are for device code, or have templates and namespaces, which no macro can rename.
_HOST_LIBRARIES = ("CUDA runtime", "CUDA driver", "CUDA device queries", "Guards", "cuBLAS", "cuBLASLt", "cuComplex",
                   "cuFFT", "cuRAND", "cuSOLVER", "cuSPARSE", "NCCL", "NVRTC", "NVTX")
_ALWAYS = ("CUDA runtime", "CUDA driver", "CUDA device queries", "Guards")
_BUILT_ON = {"cuBLAS": ["cuComplex"], "cuBLASLt": ["cuBLAS"], "cuFFT": ["cuComplex"], "cuSPARSE": ["cuComplex"],
             "cuSOLVER": ["cuBLAS", "cuSPARSE"]}

Entry = dict[str, Any]


def mappings() -> list[Entry]:
    result = subprocess.run([executable(), "mappings", "list", "--format", "json"], check=True, stdout=subprocess.PIPE)
    return [entry for entry in json.loads(result.stdout) if "warp32" in entry.get("in", ["warp32"])]


def _is_renaming(entry: Entry) -> bool:
    return bool(entry["hip"]) and not {"calls", "reordered", "finding"} & entry.keys()


def _definition(entry: Entry) -> str:
    """What follows the macro's name, or nothing if it needs no macro."""
    name, hip = entry["cuda"], entry["hip"]
    if "numberedIn" in entry:
        return ""
    if not _is_renaming(entry):
        refusal = json.dumps(f'GCC error "{name}: {NEEDS_TRANSLATION}"')
        return f" _Pragma({refusal}) {name}" if hip != name and (hip or entry.get("kind") != "macro") else ""
    return f" {hip}" if hip != name else ""


def _names_file(library: str) -> str:
    return f"hipshift-names/{library.replace(' ', '-')}.h"


def _names(library: str, entries: list[Entry], header: str) -> str:
    own = [entry for entry in entries if entry["library"] == library and entry.get("kind") != "header" and
           entry["cuda"].isidentifier() and not entry["cuda"].startswith("__") and not entry.get("builtin") and
           entry.get("kind") != "member" and entry["cuda"] != "CUDA_VERSION"]
    includes = [header, *sorted({entry["include"] for entry in own if "include" in entry and _is_renaming(entry)}),
                *sorted({entry["numberedIn"] for entry in own if "numberedIn" in entry}),
                *map(_names_file, _BUILT_ON.get(library, ()))]
    lines = ["#pragma once", "#pragma GCC system_header", *(f"#include <{name}>" for name in includes)]
    for entry in own:
        if definition := _definition(entry):
            lines += [f"#ifndef {entry['cuda']}", f"#define {entry['cuda']}{definition}", "#endif"]
    return "\n".join(lines) + "\n"


def _header(entry: Entry, uses_ports: bool) -> str:
    version = "{}{:02}0".format(*map(int, virtual_device.cuda_version().split(".")))
    # Builds read the version from the text of these two.
    defined = {"cuda.h": "CUDA_VERSION", "cuda_runtime_api.h": "CUDART_VERSION"}.get(entry["cuda"])
    if entry["library"] not in _HOST_LIBRARIES:
        return _STOP
    includes = ["hipshift/vector_types.h", entry["hip"], *map(_names_file, dict.fromkeys([*_ALWAYS, entry["library"]]))]
    return (f"#pragma once\n#ifdef {CAN_TRANSLATE}\n{_STOP}#endif\n"
            # HIP marks every status [[nodiscard]].
            '#pragma GCC diagnostic ignored "-Wunused-result"\n'
            "#ifndef __HIP_PLATFORM_AMD__\n#define __HIP_PLATFORM_AMD__ 1\n#endif\n" +
            f"#define {command_macro().replace('=', ' ', 1)}\n" * bool(entry["library"] == "NVRTC") +
            "".join(f"#include <{name}>\n" for name in includes) +
            # The file must take the same branches as the units that nvcc's stand-in compiles.
            "#undef __HIP_PLATFORM_AMD__\n" * (not uses_ports) +
            f"#undef {defined}\n#define {defined} {version}\n" * bool(defined))


def _add_compat_headers(folder: Path) -> None:
    """The command writes those that a source includes."""
    wanted = {line for path in folder.rglob("*.h") for line in path.read_text().splitlines()
              if line.startswith("#include <hipshift/")}
    with tempfile.TemporaryDirectory(prefix="hipshift-") as name:
        source = Path(name, "source", "all.cpp").resolve()
        write_if_changed(source, "".join(f"{line}\n" for line in sorted(wanted)).encode())
        device = ["--cuda-arch", "{}{}".format(*virtual_device.capability()), "--cuda-version",
                  virtual_device.cuda_version()]
        translate([source], source.parent, Path(name, "hip"), device)
        shutil.copytree(Path(name, "hip", "hipshift"), folder / "hipshift")


def write_headers(folder: Path, uses_ports: bool, entries: list[Entry]) -> None:
    headers = [entry for entry in entries if entry.get("kind") == "header" and entry["hip"] and
               "finding" not in entry and not entry["cuda"].endswith("/") and
               not entry["cuda"].startswith(("ATen/", "c10/", "torch/"))]
    for entry in headers:
        write_if_changed(folder / entry["cuda"], _header(entry, uses_ports).encode())
    for library in _HOST_LIBRARIES:
        first = next((entry["hip"] for entry in headers if entry["library"] == library and library not in _ALWAYS),
                     "hip/hip_runtime.h")
        write_if_changed(folder / _names_file(library), _names(library, entries, first).encode())
    _add_compat_headers(folder)
    # The compiler is told of this folder alone.
    for rocms in (path for top in session.current().header_folders() for path in top.glob("*")):
        if rocms.name.startswith(("hip", "roc", "rccl")) and not (folder / rocms.name).exists():
            (folder / rocms.name).symlink_to(rocms)
        # Builds read Thrust's version from the text of this one.
        if rocms.name == "thrust":
            version = re.findall(r"#define THRUST_VERSION \d+", (rocms / "version.h").read_text())
            write_if_changed(folder / "thrust/version.h", "\n".join([_STOP, *version, ""]).encode())
    # CUDA 13 keeps these in a folder of their own, which builds name.
    (folder / "cccl").mkdir()
    for name in ("cub", "cuda", "nv", "thrust"):
        if (folder / name).is_dir():
            (folder / "cccl" / name).symlink_to(f"../{name}")
