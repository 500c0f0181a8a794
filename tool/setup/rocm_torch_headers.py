"""Turns an unpacked CPU package of PyTorch into the headers of its ROCm build, which Debian does not have.

That build makes c10/hip and ATen/hip by running PyTorch's own translator over c10/cuda and ATen/cuda, so the same is
done here. Usage: rocm_torch_headers.py UNPACKED/usr SDK/torch-VERSION
"""

import importlib
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

CUDA_FOLDERS = ["c10/cuda", "aten/src/ATen/cuda", "aten/src/ATen/native/cuda", "aten/src/ATen/native/sparse/cuda",
                "torch"]

# What torch.utils.cpp_extension passes on ROCm.
DEFINITIONS = ["USE_ROCM=1", "HIPBLAS_V2", "CUDA_HAS_FP16=1", "__HIP_NO_HALF_OPERATORS__=1",
               "__HIP_NO_HALF_CONVERSIONS__=1", "HIP_ENABLE_WARP_SYNC_BUILTINS=1", "TORCH_EXTENSION_NAME=ext"]


def translate_headers(headers: Path, python: Path) -> None:
    sys.path.insert(0, str(python))
    translator = importlib.import_module("torch_hipify.hipify_python")
    expected_place = headers / "aten/src/ATen"
    expected_place.parent.mkdir(parents=True)
    (headers / "ATen").rename(expected_place)
    translator.hipify(str(headers), output_directory=str(headers),
                      includes=[f"{headers}/{folder}/*" for folder in CUDA_FOLDERS],
                      ignores=["*/hip/*", f"{expected_place}/core/*"], show_progress=False, hip_clang_launch=True)
    expected_place.rename(headers / "ATen")
    shutil.rmtree(headers / "aten")


def write_generated_headers(headers: Path) -> None:
    """The two that PyTorch's CMake generates."""
    (headers / "c10/hip/impl/hip_cmake_macros.h").write_text("#pragma once\n#define C10_HIP_BUILD_SHARED_LIBS\n")
    absent = "".join(f"#define AT_{name}_ENABLED() 0\n" for name in ["CUDNN", "CUSPARSELT", "HIPSPARSELT", "MAGMA"])
    (headers / "ATen/hip/HIPConfig.h").write_text(f"#pragma once\n#define AT_ROCM_ENABLED() 1\n{absent}")


def main() -> None:
    package, home = Path(sys.argv[1]), Path(sys.argv[2])
    headers = home / "include"
    utilities = package / "lib/python3/dist-packages/torch/utils"
    shutil.copytree(utilities / "hipify", home / "python/torch_hipify")
    for name in ["cpp_extension.py", "_cpp_extension_versioner.py"]:
        shutil.copy(utilities / name, home / "python")
    (package / "include").rename(headers)
    translate_headers(headers, home / "python")
    write_generated_headers(headers)

    version = [int(part) for part in home.name.removeprefix("torch-").split(".")[:2]]
    flags = ["-std=c++20" if version >= [2, 11] else "-std=c++17", *(f"-D{name}" for name in DEFINITIONS)]
    for folder in [headers, headers / "torch/csrc/api/include", sysconfig.get_path("include")]:
        flags += ["-isystem", shlex.quote(str(folder))]
    (home / "flags").write_text("\n".join(flags) + "\n")


if __name__ == "__main__":
    main()
