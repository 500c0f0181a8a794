"""Compiles one source through its translation, so that all that comes out names the user's own files."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from .. import nvcc_flags, session
from ..command import Finding, HipshiftError, settings_for, source_path, write_if_changed
from ..units import DEVICE_FLAGS, Units, find_root
from . import cache, pytorch, whole_program
from .names import Names

# nvcc's -O is the host's. Device code is always optimised.
_DEVICE_OPTIMISATION = ["-Xarch_device", "-O3"]

# The driver chooses the compiler itself, and the link looks at callers in other units.
_SETTLED_HERE = ("host-compiler", "unseen-callers")


@dataclass
class Compilation:
    source: str
    flags: list[str]  # Clang's and GCC's, with each -I, -isystem, -D and -include in two words
    host_compiler: str
    is_device: bool = False
    device_choice: Sequence[str] | None = None  # nvcc's flags, for their -gencode; none for a host compiler
    depfile: str = ""  # where -MF, or the compiler's default, puts it
    tail: list[str] = field(default_factory=list)  # what the compiler is to make: -c, -o and the like


def _is_of_a_toolkit(folder: Path) -> bool:
    return any((path / "cuda_runtime_api.h").exists() for path in (folder, folder.parent))


def _take_folders(flags: list[str], is_c: bool) -> tuple[list[tuple[str, str]], list[str]]:
    """Gives each folder that the compiler would search, as it is written and with its flag, and the other flags."""
    folders, others, words = [], [], iter(flags)
    for word in words:
        if word in ("-I", "-isystem", "-iquote", "-idirafter"):
            folders.append((word, next(words)))
        else:
            others.append(word)
    for flag, variable in ("-I", "CPATH"), ("-isystem", "C_INCLUDE_PATH" if is_c else "CPLUS_INCLUDE_PATH"):
        if listed := os.environ.get(variable):
            folders += [(flag, folder or ".") for folder in listed.split(":")]
    folders.append(("-isystem", "/usr/local/include"))
    return [(flag, folder) for flag, folder in folders if not _is_of_a_toolkit(Path(os.path.abspath(folder)))], others


def _matters(finding: Finding) -> bool:
    # The unit that hands a string to NVRTC is translated apart from the one that holds it.
    return finding.code not in _SETTLED_HERE and (finding.code, finding.subject) != ("kernel-string", "no compiler")


def _translate(job: Compilation, files: list[Path], options: list[str], folders: list[Path], scratch: Path) -> Units:
    settings = session.current()
    device = nvcc_flags.device_options(job.device_choice or (), scratch / "devices.json")
    units = Units(files, find_root(files[:1]), scratch / "hip", folders, settings.archs(),
                  [*options, *device, *settings.options])
    try:
        units.translation.keeping(_matters).show_findings()
    except HipshiftError as error:
        advice = "\na branch for AMD is taken only if hipshift exec is given --ports use"
        raise HipshiftError(f"{error}{advice * ('--ports=ignore' in options)}") from None
    return units


def _holds_nvidias_thrust(folder: Path) -> bool:
    return (folder / "thrust/system/cuda").is_dir() and not (folder / "thrust/system/hip").is_dir()


def _search_flags(units: Units, folders: list[tuple[str, Path]]) -> list[str]:
    mirrors = [(flag, units.mirrors[folder]) for flag, folder in folders if folder in units.mirrors]
    # A build's own copy of Thrust gives way to ROCm's, as the toolkit's does.
    last = [("-idirafter", folder) for _, folder in folders if _holds_nvidias_thrust(folder)]
    kept = [(flag, folder) for flag, folder in folders if ("-idirafter", folder) not in last]
    words = [str(word) for pair in (*mirrors, ("-I", units.translation.folder), *kept, *last) for word in pair]
    return words + session.current().header_flags * bool(last)


def _command(job: Compilation, units: Units, source: Path, flags: list[str]) -> list[str]:
    settings = session.current()
    is_hip = job.is_device or units.needs_hip_compiler(source)
    words = [*units.flags_for([source]), *flags, *nvcc_flags.per_thread_flags(flags, is_hip)]
    words = [word.replace("=THRUST_DEVICE_SYSTEM_CUDA", "=THRUST_DEVICE_SYSTEM_HIP") for word in words]
    if is_hip:
        if job.device_choice is None and "-S" in job.tail:
            raise HipshiftError(f"{job.source} needs the HIP compiler, which gives no assembly for GCC: compile it "
                                "with -c, and with the g++ that hipshift exec puts on the PATH")
        if {"--coverage", "-ftest-coverage"} & set(words):
            print(f"{job.source}: warning: hipshift cannot give GCC's coverage data for this file", file=sys.stderr)
        one_pass = ["--cuda-host-only"] * bool({"-M", "-MM"} & set(job.tail))
        return [*settings.compiler, *(f"--offload-arch={arch}" for arch in settings.archs()),
                *nvcc_flags.EXACT_DEVICE_MATH, *nvcc_flags.for_clang(words), *_DEVICE_OPTIMISATION, *DEVICE_FLAGS,
                *units.hip_compiler_flags(), "--system-header-prefix=hipshift/", *one_pass, "-x", "hip"]
    as_c = ["-x", "c"] * (job.device_choice is not None and source.suffix == ".c")
    as_nvcc = ["-DHIPSHIFT_UNDER_NVCC"] * (job.device_choice is not None)
    # The host compiler may be Clang too.
    return [job.host_compiler, *settings.header_flags, *as_c, *as_nvcc, *nvcc_flags.for_host(words), *DEVICE_FLAGS]


def _pass_on(result: subprocess.CompletedProcess[bytes], job: Compilation, names: Names) -> None:
    sys.stderr.buffer.write(os.fsencode(names.in_messages(os.fsdecode(result.stderr))))
    rename = names.in_rules if "-M" in job.tail or "-MM" in job.tail else names.in_messages
    sys.stdout.buffer.write(os.fsencode(rename(os.fsdecode(result.stdout))))
    if job.depfile and os.path.isfile(job.depfile):
        rules = Path(job.depfile)
        rules.write_bytes(os.fsencode(names.in_rules(os.fsdecode(rules.read_bytes()))))


def _forced_header(name: str) -> Path:
    """If the compiler would search for it, a file that includes it, so that the translation does."""
    if os.path.isfile(name):
        return source_path(name)
    header = cache.forced_headers() / f"{quote(name, safe='')}.h"
    write_if_changed(header, os.fsencode(f'#include "{name}"\n'))
    return source_path(header)


def compile_translated(job: Compilation) -> int:
    if not session.current().compiler:
        raise HipshiftError("cannot find ROCm: pass --rocm-path to hipshift exec, or set ROCM_PATH")
    source = source_path(job.source)
    written, flags = _take_folders(job.flags, source.suffix == ".c" and not job.is_device)
    folders = [(flag, Path(os.path.abspath(folder))) for flag, folder in written]
    forced = {word: _forced_header(word) for flag in ("-include", "-imacros")
              for word in nvcc_flags.values_of(flag, flags)}
    files = [source, *forced.values()]
    searched = [folder for _, folder in folders if folder != Path("/usr/include")]
    options = [f"{flag}{name}" for flag in ("-D", "-U") for name in nvcc_flags.values_of(flag, job.flags)]
    # The build was configured for nvcc, and would switch a port on only in part.
    options += ["--ports=ignore"] * (not settings_for(find_root([source]), []).ports)
    torch = pytorch.find(searched)
    options += torch.options
    choices = (files, searched, options, nvcc_flags.devices(job.device_choice or ()), job.is_device,
               "-fgpu-rdc" in flags, session.current().toolkit)
    with cache.entry(source, choices) as scratch:
        units = _translate(job, files, options, searched, scratch)
        # nvcc includes the runtime unasked.
        text = b"#include <hip/hip_runtime.h>\n" * (job.is_device and not units.starts_with_runtime(source))
        text += units.text(source)
        if job.is_device and "-fgpu-rdc" in flags:
            text += whole_program.record(source, [*options, *(f"-I{folder}" for folder in searched)])
        unit = scratch / "unit" / source.name
        write_if_changed(unit, text)
    flags = [str(units.translation.files[forced[word]].output) if word in forced else word for word in flags]
    names = Names(units, scratch, job.source, unit, [folder for _, folder in written])
    flags = [*torch.flags, *_search_flags(units, folders), *flags, *names.prefix_flags(flags)]
    command = _command(job, units, source, flags)
    result = subprocess.run([*command, str(unit), *job.tail], capture_output=True)
    _pass_on(result, job, names)
    return result.returncode
