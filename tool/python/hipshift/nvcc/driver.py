"""nvcc: translates and compiles each source, and links with the HIP compiler."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from .. import nvcc_flags, session, virtual_device
from ..command import HipshiftError
from . import libraries, whole_program
from .invocation import LONG_NAMES, Invocation, parse
from .steps import compile_sources, run_as
from .translated import Compilation

# The older driver keeps relocatable device code in a form that a link of its own can gather.
_RELOCATABLE = ["-fgpu-rdc", "--no-offload-new-driver"]
_RELOCATABLE_SECTION = b"__CLANG_OFFLOAD_BUNDLE__hip-amdgcn"
_GCCS_BYTECODE = b".gnu.lto_"
_NVIDIAS_OUTPUTS = ("ptx", "cubin", "fatbin", "optix-ir", "ltoir", "cuda")


def _print_version() -> None:
    version = virtual_device.cuda_version()
    # Builds look for the first line, and read the version from the last.
    print(f"nvcc: NVIDIA (R) Cuda compiler driver\nThis is hipshift, which stands in for it and builds for AMD GPUs\n"
          f"Cuda compilation tools, release {version}, V{version}.0")


def _print_devices(prefix: str) -> None:
    """A build may take the newest, so none is newer than the virtual device."""
    major, minor = virtual_device.capability()
    print("\n".join(f"{prefix}_{device}" for device in nvcc_flags.DEVICES if 50 <= device <= 10 * major + minor))


def _print_help() -> None:
    """Builds search it for a flag or a device."""
    print("Usage: nvcc [options] <inputfile>\n\nThis is hipshift's stand-in for nvcc. It takes these options:\n")
    print("\n".join(sorted({*LONG_NAMES, *nvcc_flags.long_names()})), "\n\nIt builds for these devices:\n")
    _print_devices("compute")
    _print_devices("sm")


def _print_settings(folder: str) -> None:
    """CMake learns from these lines where the toolkit is, which device is the default, and how to link."""
    libraries = f'"-L{folder}/lib64"'
    arch = "".join(map(str, virtual_device.capability()))
    for line in (f"TOP={folder}", f"NVVMIR_LIBRARY_DIR={folder}/nvvm/libdevice", f"PATH={folder}/bin",
                 f'INCLUDES="-I{folder}/include"', f"LIBRARIES={libraries}", f"hipshift -arch compute_{arch}",
                 f"{shlex.quote(folder + '/bin/g++')} {libraries} -lcudadevrt -lcudart_static -lrt -lpthread -ldl"):
        print("#$", line, file=sys.stderr)


def _object_files(inputs: list[str]) -> list[Path]:
    folders = [word[2:] for word in inputs if word.startswith("-L")]
    archives = [Path(folder, f"lib{word[2:]}.a") for word in inputs if word.startswith("-l") for folder in folders]
    files = [*(Path(word) for word in inputs if word.endswith((".o", ".a"))), *archives]
    return [file for file in files if file.is_file()]


def _has_section(inputs: list[str], name: bytes) -> bool:
    return any(name in file.read_bytes() for file in _object_files(inputs))


def _has_relocatable_code(inputs: list[str]) -> bool:
    return _has_section(inputs, _RELOCATABLE_SECTION)


def _gathering_source(inputs: list[str], scratch: Path) -> str:
    """The simulator links device code when the program runs, so it needs every relocatable unit, also one in a library
    that no host code calls. A linker takes this object for any unit's handle, and with it all the other units."""
    symbols = os.fsdecode(subprocess.run(["nm", os.devnull, *_object_files(inputs)], capture_output=True).stdout)
    units = sorted(set(re.findall(r" C __hip_gpubin_handle_(\w+)", symbols)))
    source = scratch / "gather.s"
    source.write_text('.section .note.GNU-stack, "", @progbits\n.data\n.balign 8\n' + "".join(
        f".globl __hip_gpubin_handle_{unit}\n.type __hip_gpubin_handle_{unit}, @object\n"
        f".size __hip_gpubin_handle_{unit}, 8\n__hip_gpubin_handle_{unit}: .quad 0\n.quad __hip_cuid_{unit}\n"
        for unit in units))
    return str(source)


def _link_command(inputs: list[str]) -> list[str]:
    settings = session.current()
    archs = [f"--offload-arch={arch}" for arch in settings.archs()]
    device_link = [*_RELOCATABLE, "--hip-link", "-no-hip-rt", *archs] if _has_relocatable_code(inputs) else []
    return [*settings.compiler, "-Qunused-arguments", *device_link, *libraries.link_flags(settings)]


def _link_device_code(inputs: list[str], output: str, scratch: Path) -> int:
    """The object has the device code alone. The host's link adds it to the objects that it came from."""
    inputs = [word for word in inputs if word.endswith((".o", ".a")) or word.startswith(("-L", "-l"))]
    if not _has_relocatable_code(inputs):
        return subprocess.run([*session.current().compiler, "-c", _gathering_source(inputs, scratch), "-o",
                               output]).returncode
    archive = str(scratch / "linked.a")
    if status := subprocess.run([*_link_command(inputs), "--emit-static-lib", *inputs, "-o", archive]).returncode:
        return status
    members = subprocess.run(["ar", "t", archive], check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    with open(output, "wb") as file:
        return subprocess.run(["ar", "p", archive, members[-1]], stdout=file).returncode


def _link(call: Invocation, flags: list[str], inputs: list[str], host_compiler: str, scratch: Path) -> int:
    if "-lib" in call.steps:
        output = Path(call.values.get("-o", "a.a"))
        output.unlink(missing_ok=True)
        return subprocess.run(["ar", "qcs", output, *(word for word in inputs if word.endswith(".o"))]).returncode
    whole_program.check(_object_files(inputs))
    if "-dlink" in call.steps:
        return _link_device_code(inputs, call.values.get("-o", "a_dlink.o"), scratch)
    if session.current().simulator:
        inputs = [_gathering_source(inputs, scratch), *inputs]
    for_link = [flag for flag in flags if flag.startswith(("-Wl,", "-fopenmp", "-fsanitize", "-static", "-pg", "-fPI"))]
    # The host compiler has instrumented the files that are not CUDA's.
    inputs = inputs + ["-lgcov"] * bool({"--coverage", "-fprofile-arcs"} & set(flags))
    needs_gcc = _has_section(inputs, _GCCS_BYTECODE) and not _has_relocatable_code(inputs)
    linker = [host_compiler, *libraries.link_flags(session.current())] if needs_gcc else _link_command(inputs)
    return subprocess.run([*linker, *for_link, *["-shared"] * ("-shared" in call.steps), *inputs,
                           "-lcudart", "-pthread", "-o", call.values.get("-o", "a.out")]).returncode


def _run(call: Invocation, program: list[str]) -> int:
    arguments = nvcc_flags.items(call.values["-run-args"]) if "-run-args" in call.values else []
    return subprocess.run([*(os.path.abspath(path) for path in program or ["a.out"]), *arguments]).returncode


_QUERIES: dict[str, Callable[[], None]] = {
    "-V": _print_version, "-h": _print_help, "-arch-ls": lambda: _print_devices("compute"),
    "-code-ls": lambda: _print_devices("sm")}


def _main(host_compiler: str, words: list[str]) -> int:
    before, after = (shlex.split(os.environ.get(f"NVCC_{end}_FLAGS", "")) for end in ("PREPEND", "APPEND"))
    call = parse([*before, *words, *after], is_nvcc=True)
    if query := next((step for step in _QUERIES if step in call.steps), None):
        _QUERIES[query]()
        return 0
    if unknown := next((each for each in nvcc_flags.devices(call.flags) if int(each) not in nvcc_flags.DEVICES), None):
        raise HipshiftError(f"Unsupported gpu architecture 'sm_{unknown}'")
    if {"-v", "-dryrun"} & call.steps:
        _print_settings(session.current().toolkit)
    if "-dryrun" in call.steps:
        return 0
    if "-run" in call.steps and not call.sources and not _object_files(call.linked):
        # nvcc hands this to a shell, so Meson puts quotes around its program.
        return _run(call, shlex.split(" ".join(call.linked)))
    if made := next((flag for flag in call.flags if flag.lstrip("-") in _NVIDIAS_OUTPUTS), None):
        raise HipshiftError(f"{made} asks for NVIDIA's machine code, which an AMD GPU cannot load")
    forwards = any("forward-unknown-" in flag for flag in call.flags)
    flags = nvcc_flags.convert([*call.flags, *["-dc"] * ("-dc" in call.steps)], forwards)
    if missing := next((word for word in call.sources if word != "-" and not os.path.exists(word)), None):
        raise HipshiftError(f"{missing}: no such file")
    if not call.sources and all(word.startswith("-") for word in call.linked):
        raise HipshiftError("no input file is given")
    if os.path.isfile(chosen := call.values.get("-ccbin", os.environ.get("NVCC_CCBIN", ""))):
        host_compiler = chosen
    device_flags = [*flags, *_RELOCATABLE[1:]] if "-fgpu-rdc" in flags else flags
    with tempfile.TemporaryDirectory(prefix="hipshift-") as scratch:
        common = Compilation("", device_flags, host_compiler, device_choice=call.flags)
        inputs = compile_sources(call, common, Path(scratch))
        status = 0 if call.stops_before_link() else _link(call, flags, inputs, host_compiler, Path(scratch))
    return status if status or "-run" not in call.steps else _run(call, [call.values.get("-o", "a.out")])


if __name__ == "__main__":
    run_as("nvcc", _main)
