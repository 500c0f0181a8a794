"""As much of a ROCm or CUDA PyTorch as its real cpp_extension.py, which the test links into utils/, asks for."""

import ctypes
import os
import sys
from types import SimpleNamespace as Names

__version__ = os.environ["TORCH_VERSION"] + "+test"
_hip = os.environ["TORCH_HIP"] or None
version = Names(hip=_hip, cuda=None if _hip else "12.4", xpu=None, __version__=__version__)
cuda = Names(_is_compiled=lambda: True, is_available=lambda: False, device_count=lambda: 0,
             get_device_capability=lambda device=None: (9, 4))
xpu = Names(_is_compiled=lambda: False, is_available=lambda: False)
backends = Names(cuda=Names(is_built=lambda: True), mps=Names(is_built=lambda: False))
distributed = Names(is_available=lambda: False)
ops = Names(load_library=ctypes.CDLL)
_C = Names(_GLIBCXX_USE_CXX11_ABI=True, _PYBIND11_COMPILER_TYPE=None, _PYBIND11_STDLIB=None, _PYBIND11_BUILD_ABI=None)
_appdirs = Names()


class _Lock:
    def __init__(self, *arguments, **options):
        pass

    def __enter__(self):
        return True

    def __exit__(self, *arguments):
        pass

    try_acquire, release = __enter__, __exit__


sys.modules.update({
    "torch._appdirs": _appdirs,
    "torch._utils_internal": Names(get_file_path=lambda *parts: os.path.join(os.path.dirname(__path__[0]), *parts)),
    "torch.torch_version": Names(TorchVersion=str, Version=str),
    "torch.utils._filelock": Names(FileLock=_Lock),
    "torch.utils.file_baton": Names(FileBaton=_Lock),
    "typing_extensions": Names(deprecated=lambda *arguments, **options: lambda function: function),
})
