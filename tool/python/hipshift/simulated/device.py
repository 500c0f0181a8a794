"""The three steps by which `import torch` gives a PyTorch that reports ROCm and one GPU."""

from __future__ import annotations

import ctypes
import os
from importlib.machinery import ModuleSpec
from pathlib import Path
from typing import Any

from .. import session
from . import cuda_bindings, home, packed_int4, runtime, triton_placeholder


def _simulator() -> session.Simulator:
    simulator = session.current().simulator
    assert simulator
    return simulator


def load(torch: ModuleSpec) -> None:
    """Before PyTorch is loaded, since it looks for its CUDA hooks only once."""
    folder = home.find(Path(str(torch.origin)).parent.resolve(), _simulator())
    os.environ["ROCM_HOME"] = os.environ["ROCM_PATH"] = str(folder)
    runtime.load(folder / "lib" / home.STAND_IN)
    runtime.library.hipshiftTorchRegisterOperators()


def complete(torch: Any) -> None:
    """Before torch.cuda is loaded. That works as it is, given the part of torch._C that it looks for."""
    vars(torch._C).update(cuda_bindings.bindings_for(torch))


def finish(torch: Any) -> None:
    torch.version.hip = torch.version.rocm = home.hip_version(_simulator().rocm)
    torch._C._has_cuda = True
    torch.cuda.default_generators = (_default_generator(torch),)
    torch.cuda._get_device_properties = cuda_bindings.properties
    cuda_bindings.refuse_the_rest(torch)
    _allow_device_storages(torch)
    if session.current().as_cuda:
        packed_int4.register(torch)
    triton_placeholder.install()


def _default_generator(torch: Any) -> Any:
    """Through THPGenerator_Wrap, since Python has no binding for it before PyTorch 2.14."""
    wrap = ctypes.PyDLL(torch._C.__file__)["_Z17THPGenerator_WrapRKN2at9GeneratorE"]
    wrap.argtypes, wrap.restype = [ctypes.c_void_p], ctypes.py_object
    return wrap(runtime.library.hipshiftTorchDefaultGenerator())


def _allow_device_storages(torch: Any) -> None:
    """For torch.load and deepcopy. The CUDA branch of this constructor is compiled out."""
    def new_storage(cls: Any, *arguments: Any, device: Any = None, **more: Any) -> Any:
        if device is None or torch.device(device).type != "cuda":
            return torch._C.StorageBase.__new__(cls, *arguments, **more, **({"device": device} if device else {}))
        content = arguments[0] if arguments else 0
        make = torch.empty if isinstance(content, int) else torch.tensor
        return make(content, dtype=torch.uint8, device=device).untyped_storage()

    torch.UntypedStorage.__new__ = new_storage
