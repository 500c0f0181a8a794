"""Under `hipshift exec`, changes PyTorch as it is imported. A Python that never imports it is left alone."""

from __future__ import annotations

import importlib
import importlib.util
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from typing import Any

from . import session
from .command import HipshiftError

_Action = Callable[[Any], object]


class _Watcher:
    """Runs one action with a module's spec before it is loaded, and one with the module afterwards."""

    def __init__(self, name: str, before: _Action | None = None, after: _Action | None = None) -> None:
        self._name, self._before, self._after = name, before, after
        self._is_searching = False

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != self._name or self._is_searching:
            return None
        self._is_searching = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self._is_searching = False
        if spec is None or spec.loader is None:
            return None
        loader: Any = spec.loader
        load = loader.exec_module

        # A spec may be asked for without an import, so nothing happens before this.
        def exec_module(module: Any) -> None:
            if self._before:
                self._before(spec)
            load(module)
            sys.meta_path.remove(self)
            if self._after:
                self._after(module)

        loader.exec_module = exec_module
        return spec


def _simulated() -> Any:
    return importlib.import_module("hipshift.simulated.device")


def _finish_torch(torch: Any) -> None:
    from . import virtual_device

    if session.current().simulator:
        _simulated().finish(torch)
    elif torch.version.hip:
        virtual_device.present_capability(torch.cuda)
    else:
        raise HipshiftError("hipshift exec needs a ROCm build of PyTorch, or --simulate and a CPU-only build")
    if session.current().as_cuda:
        virtual_device.present_cuda_build(torch.version)


def _replace_builder(_: Any) -> None:
    # If that module is the one that is importing PyTorch's, it takes over when it is through.
    importlib.import_module("hipshift.cpp_extension")


def install() -> None:
    if not session.is_active():
        return
    watchers = [_Watcher("torch.utils.cpp_extension", after=_replace_builder)]
    if session.current().simulator:
        watchers += [_Watcher("torch", lambda spec: _simulated().load(spec), _finish_torch),
                     _Watcher("torch.cuda", lambda _: _simulated().complete(sys.modules["torch"]))]
    else:
        watchers.append(_Watcher("torch", after=_finish_torch))
    sys.meta_path[:0] = watchers
