"""Stands in for torch.utils.cpp_extension. On a CUDA or CPU PyTorch, every call goes there unchanged.

On ROCm, the sources are translated first, and PyTorch is given their units (see units.py) to compile. Under
`hipshift exec`, what is defined here also takes the place of PyTorch's own.
"""

from __future__ import annotations

import hashlib
import importlib
import inspect
import os
import re
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType
from typing import Any

from . import device_link, nvcc_flags, session, virtual_device
from .command import HipshiftError, source_path, write_if_changed
from .units import DEVICE_FLAGS, HOST_FLAGS, TORCH_MARKER, Units, find_root

_torch = importlib.import_module("torch")
_original = importlib.import_module("torch.utils.cpp_extension")
_theirs = dict(vars(_original))  # as they were before any was replaced

__all__ = list(_original.__all__)

BuildExtension: Any = _original.BuildExtension
if _torch.version.hip:
    device_link.teach(BuildExtension, _original)

_Paths = Iterable["str | os.PathLike[str]"]


def __getattr__(name: str) -> Any:
    """Every other name is PyTorch's own."""
    if name == "CUDA_HOME" and _torch.version.hip:
        return virtual_device.toolkit_folder()
    return getattr(_original, name)


@dataclass(frozen=True)
class _Build:
    sources: list[Path]
    include_folders: list[str]
    host_flags: list[str]
    device_flags: list[str]


def _torch_version() -> tuple[int, ...]:
    return tuple(int(part) for part in str(_torch.__version__).split(".")[:2])


def _with_standard(flags: Iterable[str]) -> list[str]:
    """From 2.11 on, PyTorch's headers refuse the C++17 that many projects ask for."""
    least = "20" if _torch_version() >= (2, 11) else "17"
    return [re.sub(r"^(-std=(?:c|gnu)\+\+)(11|14|17|1[yz])$", rf"\g<1>{least}", flag) for flag in flags]


def _with_archs(device_flags: Sequence[str]) -> tuple[list[str], list[str]]:
    """The flags, and the GPUs that PyTorch will compile for: those of `hipshift exec`, else those in the flags, else
    PYTORCH_ROCM_ARCH, else its default."""
    def names_gpu(flag: str) -> bool:
        return re.match("--(offload-arch|amdgpu-target)", flag) is not None

    def named_in(flags: Iterable[str]) -> list[str]:
        return re.findall(r"gfx[\w:+-]+", " ".join(filter(names_gpu, flags)))

    if named_in(device_flags) and not session.current().arch:
        return list(device_flags), named_in(device_flags)
    return [flag for flag in device_flags if not names_gpu(flag)], named_in(_original._get_rocm_arch_flags())


def _translate(given: _Paths, folder: Path, default_root: Path | None, include_folders: _Paths, host_flags: list[str],
               cuda_flags: Sequence[str], options: Sequence[str]) -> _Build:
    sources = list(dict.fromkeys(map(source_path, given)))
    host_flags = _with_standard(host_flags)
    device_flags, archs = _with_archs(_with_standard(nvcc_flags.convert(cuda_flags)))
    options = [*session.current().options, *options]
    among_flags = nvcc_flags.values_of("-I", nvcc_flags.convert(host_flags) + device_flags)
    folders = [Path(os.path.abspath(path)) for path in (*include_folders, *among_flags)]
    version = ".".join(map(str, _torch_version()))
    database = folder / virtual_device.DATABASE_NAME
    rocm = ".".join(_torch.version.hip.split(".")[:2])
    defines = [f"-D{name}" for name in nvcc_flags.values_of("-D", device_flags)]
    units = Units(sources, find_root(sources, default_root), folder / "hip", folders, archs,
                  ["--torch", version, "--rocm-version", rocm, *defines,
                   *nvcc_flags.device_options(cuda_flags, database), *options])
    virtual_device.follow_build(database)
    units.translation.show_findings()

    # Each is two words, as in nvcc_flags.
    common = nvcc_flags.convert(units.flags_for(sources))
    host_flags = [*host_flags, *nvcc_flags.per_thread_flags([*options, *common, *host_flags], on_device=False)]
    device_flags += nvcc_flags.per_thread_flags([*options, *common, *device_flags], on_device=True)
    build = _Build([], [str(path) for path in units.search_folders()], [*common, *host_flags, *HOST_FLAGS],
                   [*common, *nvcc_flags.EXACT_DEVICE_MATH, *device_flags, *DEVICE_FLAGS, *units.hip_compiler_flags(),
                    *units.source_name_flags()])
    for source in sources:
        suffix = ".hip" if source.suffix in (".cu", ".cuh") or units.needs_hip_compiler(source) else source.suffix
        unit = folder / f"{source.stem}-{_digest(os.fsencode(source))}{suffix}"
        write_if_changed(unit, TORCH_MARKER + units.text(source, salt=repr((build.host_flags, build.device_flags))))
        build.sources.append(unit)
    return build


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _link_flags(flags: Iterable[str] | None) -> list[str]:
    return [f"-l{nvcc_flags.library(flag[2:])}" if flag.startswith("-l") else flag for flag in flags or ()]


def CppExtension(name: str, sources: _Paths, *args: Any, **kwargs: Any) -> Any:
    """torch.utils.cpp_extension.CppExtension."""
    flags = kwargs.get("extra_compile_args")
    if flags and _torch.version.hip:
        kwargs["extra_compile_args"] = ({key: _with_standard(value) for key, value in flags.items()}
                                        if isinstance(flags, dict) else _with_standard(flags))
    return _theirs["CppExtension"](name, sources, *args, **kwargs)


def CUDAExtension(name: str, sources: _Paths, *args: Any, hipshift_options: Sequence[str] = (), **kwargs: Any) -> Any:
    """torch.utils.cpp_extension.CUDAExtension. `hipshift_options` are further flags of the hipshift command."""
    if not _torch.version.hip:
        return _theirs["CUDAExtension"](name, sources, *args, **kwargs)
    if args:
        raise HipshiftError("CUDAExtension: pass the arguments after `sources` by keyword")
    # The one link by the HIP compiler is the device link too.
    kwargs.pop("dlink", None)
    kwargs["libraries"] = [*(kwargs.get("libraries") or ()), *(kwargs.pop("dlink_libraries", None) or ())]
    flags = kwargs.get("extra_compile_args") or []
    flags = flags if isinstance(flags, dict) else {"cxx": flags, "nvcc": flags}
    include_dirs = [os.path.abspath(path) for path in kwargs.get("include_dirs") or ()]
    defines = [f"-D{macro}={1 if value is None else value}" for macro, value in kwargs.get("define_macros") or ()]
    build = _translate(sources, Path("build", "hipshift", name).absolute(), Path.cwd(), include_dirs,
                       list(flags.get("cxx", ())), flags.get("nvcc", ()), [*defines, *hipshift_options])
    kwargs.update(include_dirs=build.include_folders + include_dirs,
                  extra_compile_args={"cxx": build.host_flags, "nvcc": build.device_flags},
                  libraries=[nvcc_flags.library(library) for library in kwargs.get("libraries") or ()],
                  extra_link_args=_link_flags(kwargs.get("extra_link_args")))
    return _theirs["CUDAExtension"](name, [os.path.relpath(unit) for unit in build.sources], **kwargs)


def _without_marker(unit: Path) -> str:
    """Older versions of `load` fail on a marked source. This one gives their translator nothing to change."""
    text = unit.read_bytes()
    inner = unit.with_name(_digest(os.fsencode(unit)) + ".unit")
    entry = unit.with_stem(unit.stem + "-entry")
    write_if_changed(inner, text)
    write_if_changed(entry, f'/* {_digest(text)} */\n#include "{inner.name}"\n'.encode())
    return str(entry)


def load(name: str, sources: str | _Paths, *args: Any, hipshift_options: Sequence[str] = (), **kwargs: Any) -> Any:
    """torch.utils.cpp_extension.load. `hipshift_options` are further flags of the hipshift command."""
    if not _torch.version.hip:
        return _theirs["load"](name, sources, *args, **kwargs)
    call = inspect.signature(_theirs["load"]).bind(name, sources, *args, **kwargs).arguments

    # `load` pastes its flags into a shell command.
    def words(key: str) -> list[str]:
        return shlex.split(" ".join(call.get(key) or ()))

    def pasted(flags: Iterable[str]) -> list[str]:
        return [shlex.quote(flag) for flag in flags]

    folder = os.path.abspath(call.get("build_directory") or _original._get_build_directory(name, call.get("verbose")))
    include_paths = [os.path.abspath(path) for path in call.get("extra_include_paths") or ()]
    # PyTorch's translator would visit every header in extra_include_paths, and all of the folder but build/.
    build = _translate([sources] if isinstance(sources, str) else sources, Path(folder, "build"), None, include_paths,
                       words("extra_cflags"), words("extra_cuda_cflags"), hipshift_options)
    includes = [f"-I{path}" for path in build.include_folders + include_paths]
    call.update(sources=[_without_marker(unit) for unit in build.sources], build_directory=folder,
                extra_include_paths=None, extra_cflags=pasted(includes + build.host_flags),
                extra_cuda_cflags=pasted(build.device_flags), extra_ldflags=_link_flags(call.get("extra_ldflags")))
    with device_link.while_loading(call, build.device_flags, _original):
        return _theirs["load"](**call)


def load_inline(*args: Any, hipshift_options: Sequence[str] = (), **kwargs: Any) -> Any:
    """torch.utils.cpp_extension.load_inline. `hipshift_options` are further flags of the hipshift command."""
    theirs = _theirs["load_inline"]
    if not _torch.version.hip:
        return theirs(*args, **kwargs)

    def compile_files(*args: Any, **kwargs: Any) -> Any:
        call = inspect.signature(_theirs["_jit_compile"]).bind(*args, **kwargs).arguments
        return load(**call, hipshift_options=hipshift_options)

    # PyTorch's own function writes the files, and then hands them to `load`.
    names = {**vars(_original), "_jit_compile": compile_files}
    return FunctionType(theirs.__code__, names, argdefs=theirs.__defaults__)(*args, **kwargs)


if session.is_active():
    vars(_original).update(CUDA_HOME=virtual_device.toolkit_folder(), CppExtension=CppExtension,
                           CUDAExtension=CUDAExtension, load=load, load_inline=load_inline)
