"""Turns an unpacked CPU package of PyTorch into the headers of its ROCm build, which Debian does not have.

Usage: rocm_torch_headers.py UNPACKED/usr SDK/torch-VERSION, with tool/python on the PYTHONPATH.
"""

import importlib
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

from hipshift.rocm_headers import add_hip_headers

# What torch.utils.cpp_extension passes on ROCm.
DEFINITIONS = ["USE_ROCM=1", "HIPBLAS_V2", "CUDA_HAS_FP16=1", "__HIP_NO_HALF_OPERATORS__=1",
               "__HIP_NO_HALF_CONVERSIONS__=1", "HIP_ENABLE_WARP_SYNC_BUILTINS=1", "TORCH_EXTENSION_NAME=ext"]


def main() -> None:
    package, home = Path(sys.argv[1]), Path(sys.argv[2])
    headers = home / "include"
    utilities = package / "lib/python3/dist-packages/torch/utils"
    shutil.copytree(utilities / "hipify", home / "python/torch_hipify")
    for name in ["cpp_extension.py", "_cpp_extension_versioner.py"]:
        shutil.copy(utilities / name, home / "python")
    (package / "include").rename(headers)
    sys.path.insert(0, str(home / "python"))
    add_hip_headers(headers, importlib.import_module("torch_hipify.hipify_python"))

    version = [int(part) for part in home.name.removeprefix("torch-").split(".")[:2]]
    flags = ["-std=c++20" if version >= [2, 11] else "-std=c++17", *(f"-D{name}" for name in DEFINITIONS)]
    for folder in [headers, headers / "torch/csrc/api/include", sysconfig.get_path("include")]:
        flags += ["-isystem", shlex.quote(str(folder))]
    (home / "flags").write_text("\n".join(flags) + "\n")


if __name__ == "__main__":
    main()
