"""The toolkit's libraries. Each is a linker script that names its counterpart."""

from __future__ import annotations

import ctypes
import os
import re
import subprocess
from pathlib import Path

from .. import nvcc_flags, session
from ..command import write_if_changed
from .headers import Entry

# Builds look for these while they configure, also for targets that nobody builds.
_ONLY_NVIDIAS = ("nvJitLink nvvm nvjpeg nvfatbin nvptxcompiler nvrtc-builtins cufile cupti cufftw cudla nppc nppial "
                 "nppicc nppidei nppif nppig nppim nppist nppisu nppitc npps").split()
_SIMULATED = {"amdhip64": "hipshift_sim", **dict.fromkeys(("hipblas", "hipblaslt", "hiprand"), "hipshift_sim_blas")}
_HEADERS = {"roctx64": "roctracer/roctx.h"}

# The runtime answers as on a machine without a GPU, so that a build can run its probes.
_STUB_START = """#include <stdio.h>
#include <stdlib.h>
static const char cause[] = "no GPU: this program was started with a ROCm that can only compile";
static void stop(void) { fprintf(stderr, "%s\\n", cause); exit(1); }
"""

_PROBED = "libhipshift_probed.a"
_PROBED_START = r"""#include <stdio.h>
#include <stdlib.h>
#define CAUSE "hipshift: a function of CUDA's is called by code that was not translated"
static void stop(void) { fputs(CAUSE "\n", stderr); exit(1); }
#define PROBED(name) __attribute__((weak, alias("stop"), visibility("hidden"))) void name(void); \
  __asm__(".pushsection .gnu.warning." #name "\n.string \"" CAUSE ": " #name "\"\n.popsection");
"""


def _can_load(library: Path) -> bool:
    try:
        return bool(ctypes.CDLL(str(library), os.RTLD_LAZY))
    except OSError:
        return False


def _functions(hip: str, library: Path, settings: session.Session) -> set[str]:
    if library.exists():
        symbols = subprocess.run(["nm", "-D", "--defined-only", library], stdout=subprocess.PIPE, text=True).stdout
        return set(re.findall(r" [TW] (\w+)", symbols))
    pattern = _HEADERS.get(hip, f"{hip.lower()}/**/*.h")
    headers = [path for folder in settings.header_folders() for path in folder.glob(pattern)]
    return {name for path in headers for name in re.findall(r"\b((?:hip|miopen|nccl|roctx)\w+)\s*\(", path.read_text())}


def _write_stub(stub: Path, functions: set[str], is_runtime: bool, compiler: str) -> None:
    def body(name: str) -> str:
        if not is_runtime:
            return "stop();"
        return "return (long)cause;" if re.search("ErrorString|ErrorName", name) else "return 100;"  # hipErrorNoDevice

    text = _STUB_START + "".join(f"long {name}(void) {{ {body(name)} }}\n" for name in sorted(functions))
    subprocess.run([compiler, "-x", "c", "-", "-w", "-shared", "-fPIC", f"-Wl,-soname,{stub.name}", "-o", stub],
                   input=text, text=True, check=True)


def _provide(hip: str, folder: Path, settings: session.Session) -> str | None:
    """Puts the library into the folder, under the name by which programs load it. The compile-only SDK has none that
    can be loaded, so there it is a stub with the same name, and the program gets the real one where ROCm is."""
    library = Path(settings.library_folder, f"lib{_SIMULATED.get(hip, hip) if settings.simulator else hip}.so")
    if not os.path.lexists(library):
        return None
    name = os.path.basename(os.readlink(library)) if library.is_symlink() else library.name
    if not os.path.lexists(folder / name):
        if settings.simulator or (library.exists() and (hip != "amdhip64" or _can_load(library))):
            (folder / name).symlink_to(library)
        else:
            _write_stub(folder / name, _functions(hip, library, settings), hip == "amdhip64", settings.compiler[0])
    return name


def _write_probed_names(archive: Path, entries: list[Entry], compiler: str) -> None:
    """A build asks for a function by linking a call with no header, and may leave CUDA out if that fails. A program
    that really calls one of these gets the linker's warning, and stops."""
    names = sorted({entry["cuda"] for entry in entries if entry.get("kind") == "function" and
                    re.fullmatch(r"(cu|nv)\w+", entry["cuda"]) and entry["hip"] not in (None, entry["cuda"])})
    text = _PROBED_START + "".join(f"PROBED({name})\n" for name in names)
    member = archive.with_suffix(".o")
    subprocess.run([compiler, "-x", "c", "-", "-c", "-fPIC", "-o", member], input=text, text=True, check=True)
    subprocess.run(["ar", "qcs", archive, member], check=True)
    member.unlink()


def write_libraries(folder: Path, settings: session.Session, entries: list[Entry]) -> None:
    (folder / "lib64").mkdir(parents=True, exist_ok=True)
    if settings.library_folder:
        _write_probed_names(folder / "lib64" / _PROBED, entries, settings.compiler[0])
    for cuda in [*nvcc_flags.LIBRARIES, *_ONLY_NVIDIAS]:
        found = settings.library_folder and _provide(nvcc_flags.library(cuda), folder / "lib64", settings)
        # Builds name more libraries than they call, and the linker reports any call that is left.
        script = (f'INPUT(AS_NEEDED("{settings.toolkit}/lib64/{found}") "{settings.toolkit}/lib64/{_PROBED}")\n'
                  if found else "/* ROCm has no counterpart here. */\n")
        for name in (f"lib{cuda}.so", f"lib{cuda}.a", f"lib{cuda}_static.a"):
            write_if_changed(folder / "lib64" / name, os.fsencode(script))
    (folder / "lib").symlink_to("lib64")
    (folder / "lib64/stubs").symlink_to(".")


def link_flags(settings: session.Session) -> list[str]:
    """ROCm's own folder comes second, so that a program also runs on a machine without this toolkit."""
    own = f"{settings.toolkit}/lib64"
    return [f"-L{own}", f"-Wl,-rpath,{own}", f"-Wl,-rpath,{settings.library_folder}"]
