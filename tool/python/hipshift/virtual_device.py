"""The NVIDIA device and toolkit that translated code is shown, for the Python beside it to see as well."""

from __future__ import annotations

import functools
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from . import session
from .command import settings_for, write_if_changed

DATABASE_NAME = "devices.json"

_databases: list[Path] = []  # of this process's own builds


def follow_build(database: Path) -> None:
    if database.is_file():
        _databases.append(database)
        _settings.cache_clear()


@functools.cache
def _settings() -> tuple[int, str]:
    """A build's -gencode can raise the device, so the latest build in this folder has a say."""
    earlier = sorted(Path("build/hipshift").glob(f"*/{DATABASE_NAME}"), key=lambda path: path.stat().st_mtime)
    latest = [word for path in (earlier + _databases)[-1:] for word in ("-p", str(path))]
    settings = settings_for(Path.cwd(), [*latest, *session.current().options])
    return settings.cuda_arch, settings.cuda_version


def capability() -> tuple[int, int]:
    return divmod(_settings()[0], 10)


def cuda_version() -> str:
    return _settings()[1]


def toolkit_folder() -> str:
    """For CUDA_HOME. A setup.py tests that it is there, and asks its nvcc for the version."""
    if session.current().toolkit:
        return session.current().toolkit
    version = cuda_version()
    nvcc = session.current().cache_folder() / f"toolkit-{version}/bin/nvcc"
    write_if_changed(nvcc, f"""#!/bin/sh
case $1 in
  -V | --version) echo "Cuda compilation tools, release {version}, V{version}.0" ;;
  *) echo "hipshift: this nvcc only gives its version; for one that compiles, use hipshift exec" >&2 && exit 2 ;;
esac
""".encode())
    nvcc.chmod(0o755)
    return str(nvcc.parent.parent)


def _is_asked_by_project() -> bool:
    """PyTorch and hipshift must go on seeing the real build and the real GPU."""
    return sys._getframe(2).f_globals.get("__name__", "").partition(".")[0] not in ("torch", "hipshift")


def present_capability(cuda: Any) -> None:
    real = cuda.get_device_capability

    @functools.wraps(real)
    def get_device_capability(device: Any = None) -> Any:
        answer = real(device)
        return capability() if _is_asked_by_project() else answer

    cuda.get_device_capability = get_device_capability


def present_cuda_build(version: ModuleType) -> None:
    class Version(ModuleType):
        def __getattribute__(self, name: str) -> Any:
            if name in ("hip", "rocm", "cuda") and _is_asked_by_project():
                return cuda_version() if name == "cuda" else None
            return super().__getattribute__(name)

    version.__class__ = Version
