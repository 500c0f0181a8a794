"""Makes the headers of PyTorch's ROCm build from those of a CPU package.

That build gets c10/hip and ATen/hip by running PyTorch's own translator over c10/cuda and ATen/cuda, so the same is
done here.
"""

import shutil
from pathlib import Path
from typing import Any

CUDA_FOLDERS = ["c10/cuda", "ATen/cuda", "ATen/native/cuda", "ATen/native/sparse/cuda"]


def add_hip_headers(headers: Path, translator: Any) -> None:
    """`translator` is torch.utils.hipify.hipify_python. What is in torch/ keeps its name, and is changed in place."""
    expected_place = headers / "aten/src/ATen"
    expected_place.parent.mkdir(parents=True)
    (headers / "ATen").rename(expected_place)
    folders = [folder.replace("ATen", "aten/src/ATen") for folder in [*CUDA_FOLDERS, "torch"]]
    translator.hipify(str(headers), output_directory=str(headers),
                      includes=[f"{headers}/{folder}/*" for folder in folders],
                      ignores=["*/hip/*", f"{expected_place}/core/*"], show_progress=False, hip_clang_launch=True)
    expected_place.rename(headers / "ATen")
    shutil.rmtree(headers / "aten")

    # The two that PyTorch's CMake generates.
    (headers / "c10/hip/impl/hip_cmake_macros.h").write_text("#pragma once\n#define C10_HIP_BUILD_SHARED_LIBS\n")
    absent = "".join(f"#define AT_{name}_ENABLED() 0\n" for name in ["CUDNN", "CUSPARSELT", "HIPSPARSELT", "MAGMA"])
    (headers / "ATen/hip/HIPConfig.h").write_text(f"#pragma once\n#define AT_ROCM_ENABLED() 1\n{absent}")
