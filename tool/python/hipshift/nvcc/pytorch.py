"""What PyTorch's extension builder would add, for a unit that reaches PyTorch through another build system."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .. import session
from ..command import HipshiftError

_VERSION_HEADERS = ("torch/headeronly/version.h", "torch/csrc/api/include/torch/version.h")


@dataclass(frozen=True)
class PyTorch:
    options: list[str] = field(default_factory=list)  # for the translation
    flags: list[str] = field(default_factory=list)  # for the compiler, before the build's own


def _simulated_headers(headers: Path) -> list[str]:
    """A CPU-only PyTorch has no headers for HIP."""
    simulator = session.current().simulator
    if not simulator:
        return []
    from ..simulated import home

    # pip keeps the headers in the package, and conda in its prefix.
    packages = [headers.parent, *headers.parent.glob("lib/python3*/site-packages/torch")]
    package = next((folder for folder in packages if (folder / "version.py").is_file()), None)
    if package is None:
        raise HipshiftError(f"--simulate needs PyTorch's Python package, and the headers in {headers} are not of one")
    folder = home.find(package.resolve(), simulator)
    return ["-I", str(folder / "first"), "-idirafter", str(folder / "include")]


def find(folders: Sequence[Path]) -> PyTorch:
    """Adds nothing if no include folder is PyTorch's."""
    for folder in folders:
        header = next((path for name in _VERSION_HEADERS if (path := folder / name).is_file()), None)
        if header and (folder / "c10").is_dir():
            version = ".".join(re.findall(r"define TORCH_VERSION_(?:MAJOR|MINOR) (\d+)", header.read_text()))
            return PyTorch(["--torch", version], ["-DUSE_ROCM=1", "-DHIPBLAS_V2", *_simulated_headers(folder)])
    return PyTorch()
