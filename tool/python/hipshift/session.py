"""What `hipshift exec` asked for. It hands that to every process below it in one environment variable."""

from __future__ import annotations

import functools
import json
import os
from dataclasses import dataclass, field
from pathlib import Path

VARIABLE = "HIPSHIFT_EXEC"


@dataclass(frozen=True)
class Simulator:
    driver: str
    libraries: str
    rocm: str
    compiler: str
    sample: int  # 0 for all tests
    time_limit: float  # 0 for none


@dataclass(frozen=True)
class Session:
    options: list[str] = field(default_factory=list)  # for every translation
    arch: str = ""
    default_arch: str = ""  # for nvcc, if `arch` is empty
    as_cuda: bool = False
    cache: str = ""
    simulator: Simulator | None = None
    compiler: list[str] = field(default_factory=list)  # for HIP, with its flags; empty if there is no ROCm
    header_flags: list[str] = field(default_factory=list)  # with which any compiler reads HIP's headers
    library_folder: str = ""  # of ROCm's libraries, or the simulator's
    toolkit: str = ""  # the folder that stands in for CUDA's, once it is made

    def archs(self) -> list[str]:
        return (self.arch or self.default_arch).split(",")

    def header_folders(self) -> list[Path]:
        return [Path(flag.removeprefix("-isystem")) for flag in self.header_flags if flag.startswith("-isystem")]

    def cache_folder(self) -> Path:
        return Path(self.cache or Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "hipshift"))


def is_active() -> bool:
    return VARIABLE in os.environ


def parse(text: str) -> Session:
    values = json.loads(text)
    if values.get("simulator"):
        values["simulator"] = Simulator(**values["simulator"])
    return Session(**values)


@functools.cache
def current() -> Session:
    """Outside `hipshift exec`, one that asks for nothing."""
    return parse(os.environ.get(VARIABLE, "{}"))
