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
    as_cuda: bool = False
    cache: str = ""
    simulator: Simulator | None = None

    def cache_folder(self) -> Path:
        return Path(self.cache or Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "hipshift"))


def is_active() -> bool:
    return VARIABLE in os.environ


def parse(text: str) -> Session:
    values = json.loads(text)
    if "simulator" in values:
        values["simulator"] = Simulator(**values["simulator"])
    return Session(**values)


@functools.cache
def current() -> Session:
    """Outside `hipshift exec`, one that asks for nothing."""
    return parse(os.environ.get(VARIABLE, "{}"))
