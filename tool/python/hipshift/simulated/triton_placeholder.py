"""A GPU build of PyTorch brings Triton, so projects import it freely. Where it is not installed, this lets them, and
skips a test that goes on to launch a Triton kernel."""

from __future__ import annotations

import importlib
import sys
import unittest
from importlib.machinery import ModuleSpec
from types import FrameType
from typing import Any
from unittest.mock import MagicMock

REASON = "Triton is not simulated"


class _Kernel:
    def __init__(self, function: Any) -> None:
        self.fn, self.__name__ = function, function.__name__

    def __getitem__(self, grid: object) -> None:
        raise unittest.SkipTest(f"{REASON}: {self.__name__}")


def _jit(function: Any = None, **_: object) -> Any:
    return _Kernel(function) if function else _jit


def _importer() -> str:
    frame: FrameType | None = sys._getframe(2)
    while frame and frame.f_globals.get("__name__", "").startswith(("importlib", "_frozen_importlib")):
        frame = frame.f_back
    return str(frame.f_globals.get("__name__", "")) if frame else ""


class _Finder:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name.partition(".")[0] != "triton" or _importer().partition(".")[0] == "torch":
            return None
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True)

    def create_module(self, spec: ModuleSpec) -> Any:
        # PyTorch's compiler must first have seen that there is none.
        importlib.import_module("torch._dynamo")
        importlib.import_module("torch.utils._triton").has_triton_package()
        return MagicMock(name=spec.name, __name__=spec.name, __spec__=spec, __path__=[], __version__="3.0.0", jit=_jit,
                         autotune=lambda *_, **__: _jit, heuristics=lambda *_, **__: _jit,
                         cdiv=lambda a, b: -(-a // b), next_power_of_2=lambda n: 1 << (n - 1).bit_length())

    def exec_module(self, module: object) -> None:
        pass


def install() -> None:
    """Last in line, so that a real Triton wins."""
    if importlib.machinery.PathFinder.find_spec("triton") is None:
        sys.meta_path.append(_Finder())
