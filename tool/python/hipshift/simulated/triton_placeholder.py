"""A GPU build of PyTorch brings Triton, so projects import it freely. Where it is not installed, this lets them, and
skips a test that goes on to launch a Triton kernel."""

from __future__ import annotations

import builtins
import functools
import importlib
import sys
import unittest
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType, SimpleNamespace
from typing import Any
from unittest.mock import MagicMock

REASON = "Triton is not simulated"


class _Kernel:
    def __init__(self, function: Any, configs: list[Any] | None = None) -> None:
        self.fn, self.__name__, self.configs = function, function.__name__, configs

    def __getitem__(self, grid: object) -> None:
        raise unittest.SkipTest(f"{REASON}: {self.__name__}")


def _jit(function: Any = None, **_: object) -> Any:
    return _Kernel(function) if function else _jit


def _autotune(configs: list[Any], *_: object, **__: object) -> Any:
    return lambda kernel: _Kernel(kernel, configs)


def _config(kwargs: dict[str, Any], num_warps: int = 4, num_stages: int = 3, **more: object) -> SimpleNamespace:
    """Projects filter their lists of these as they are imported."""
    return SimpleNamespace(kwargs=kwargs, num_warps=num_warps, num_stages=num_stages, **more)


def _importer() -> str:
    frame: FrameType | None = sys._getframe(2)
    while frame and frame.f_globals.get("__name__", "").startswith(("importlib", "_frozen_importlib", __name__)):
        frame = frame.f_back
    return str(frame.f_globals.get("__name__", "")) if frame else ""


def _is_hidden(name: str, importer: str) -> bool:
    return name.partition(".")[0] == "triton" and importer.partition(".")[0] == "torch"


@functools.cache
def _hide_from_pytorch() -> None:
    """PyTorch's compiler must go on seeing none, and no finder is asked for what sys.modules holds."""
    original = builtins.__import__

    def checked(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        if level == 0 and _is_hidden(name, (globals or {}).get("__name__", "")):
            raise ModuleNotFoundError(f"No module named '{name}'", name=name)
        return original(name, globals, locals, fromlist, level)

    builtins.__import__ = checked
    vars(importlib.import_module("torch.utils._triton"))["has_triton_package"] = lambda: False


class _Finder:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name.partition(".")[0] != "triton" or _is_hidden(name, _importer()):
            return None
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True)

    def create_module(self, spec: ModuleSpec) -> Any:
        _hide_from_pytorch()
        return MagicMock(name=spec.name, __name__=spec.name, __spec__=spec, __path__=[], __version__="3.0.0", jit=_jit,
                         autotune=_autotune, heuristics=lambda *_, **__: _jit, Config=_config,
                         cdiv=lambda a, b: -(-a // b), next_power_of_2=lambda n: 1 << (n - 1).bit_length())

    def exec_module(self, module: object) -> None:
        pass


def install() -> None:
    installed = PathFinder.find_spec("triton")
    # A plain folder of that name, as among a project's tests, is no installation.
    if installed is None or installed.origin is None:
        sys.meta_path.insert(0, _Finder())
