"""Relocatable device code. PyTorch has no device link step on ROCm, so the HIP compiler links such an extension."""

from __future__ import annotations

import contextlib
import os
import subprocess
from collections.abc import Iterator, Sequence
from typing import Any
from unittest import mock

RELOCATABLE = "-fgpu-rdc"


def _hipcc(builder: Any) -> str:
    return str(builder._join_rocm_home("bin", "hipcc"))


def _link_flags(builder: Any, device_flags: Sequence[str]) -> list[str]:
    flags = [*device_flags, *builder._get_rocm_arch_flags(list(device_flags))]
    return [RELOCATABLE, "--hip-link", *(flag for flag in flags if flag.startswith("--offload-arch"))]


def teach(build_extension: Any, builder: Any) -> None:
    """Changes PyTorch's BuildExtension for extensions that have the flag, and for no others."""
    build_one, arch_flags = build_extension.build_extension, builder._get_rocm_arch_flags

    # Older versions switch it off again whatever the flags say.
    def keep_relocatable(flags: Any = None) -> list[str]:
        return [flag for flag in arch_flags(flags) if flag != "-fno-gpu-rdc" or RELOCATABLE not in (flags or ())]

    def build(self: Any, extension: Any) -> None:
        flags = extension.extra_compile_args
        device_flags = flags.get("nvcc", ()) if isinstance(flags, dict) else ()
        if RELOCATABLE not in device_flags:
            build_one(self, extension)
            return
        usual = self.compiler.link_shared_object

        def link(objects: list[str], output: str, **options: Any) -> None:
            if output != self.get_ext_fullpath(extension.name):
                usual(objects, output, **options)
                return
            os.makedirs(os.path.dirname(output) or ".", exist_ok=True)
            words = [f"{flag}{value}" for flag, key in (("-L", "library_dirs"), ("-Wl,-rpath,", "runtime_library_dirs"),
                                                        ("-l", "libraries")) for value in options.get(key) or ()]
            subprocess.run([_hipcc(builder), "-shared", *_link_flags(builder, device_flags), *objects, *words,
                            *(options.get("extra_postargs") or ()), "-o", output], check=True)

        self.compiler.link_shared_object = link
        build_one(self, extension)

    build_extension.build_extension, builder._get_rocm_arch_flags = build, keep_relocatable


@contextlib.contextmanager
def while_loading(call: dict[str, Any], device_flags: Sequence[str], builder: Any) -> Iterator[None]:
    """`load` has one compiler for host files and for the link, so the HIP compiler does both."""
    if RELOCATABLE not in device_flags:
        yield
        return
    call["extra_ldflags"] += _link_flags(builder, device_flags)
    with mock.patch.dict(os.environ, CXX=_hipcc(builder)):
        yield
