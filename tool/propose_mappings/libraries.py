"""Each CUDA library's headers, its ROCm counterpart's, and the regular ways in which their names differ."""

import dataclasses
import re


@dataclasses.dataclass
class Library:
    file: str  # under mappings/, without .json
    cuda_headers: list[str]
    hip_headers: list[str]
    public: str  # the start of every public name, as a regular expression
    renames: list[tuple[str, str]]  # tried in turn

    def owns(self, name: str) -> bool:
        return bool(re.match(self.public, name)) and not re.search(r"_H_*$", name)

    def guesses(self, name: str) -> list[str]:
        spellings = [re.sub(old, new, name) for old, new in self.renames if re.search(old, name)]
        for suffix in r"_v\d(?=_64$|$)", r"_(st|enum|t)(_v\d)?$":
            spellings += [re.sub(suffix, "", spelling) for spelling in spellings]
        return spellings


def _prefixed(cuda: str, hip: str) -> list[tuple[str, str]]:
    return [(f"^{cuda}", hip), (f"^{cuda.upper()}", hip.upper())]


_RUNTIME = ["hip/hip_runtime.h", "hip/hip_gl_interop.h"]
# HIP_SUCCESS and HIP_ERROR_* exist, but are no hipError_t and have other values.
_DRIVER_RENAMES = [("^cu", "hipDrv"), ("^cu(?=Launch|Occupancy)", "hipModule"), ("^cu", "hip"),
                   ("^CUDA_(?=ERROR|SUCCESS)", "hip"), ("^CU(?!DA_ERROR|DA_SUCCESS)(DA)?", "HIP"),
                   ("^CU_JIT_", "hipJitOption")]

# A name belongs to the first library that declares it.
LIBRARIES = [
    Library("runtime", ["cuda_runtime.h", "cuda_profiler_api.h", "library_types.h"], _RUNTIME,
            "(make_)?cuda[A-Z]|CUDA_|CUDART_|libraryPropertyType",
            [("cuda", "hip"), ("^CUDA", "HIP"), ("^cudaDevAttr", "hipDeviceAttribute"),
             ("^cudaJit", "hipJitOption"), ("^library", "hipLibrary")]),
    Library("driver", ["cuda.h", "cudaProfiler.h"], _RUNTIME + ["hip/hiprtc.h"], "cu[A-Z]|CU|cuuint|cudaError_enum",
            _DRIVER_RENAMES),
    Library("cucomplex", ["cuComplex.h"], ["hip/hip_complex.h"], "(make_)?cu[A-Z]", [("cu", "hip")]),
    Library("cublas", ["cublas_v2.h", "cublasXt.h"], ["hipblas/hipblas.h"], "cublas|CUBLAS",
            _prefixed("cublas", "hipblas")),
    Library("cublaslt", ["cublasLt.h"], ["hipblaslt/hipblaslt.h"], "cublas|CUBLAS", _prefixed("cublas", "hipblas")),
    Library("cusparse", ["cusparse.h"], ["hipsparse/hipsparse.h"], r"cusparse|CUSPARSE|\w+Info(_t)?$",
            _prefixed("cusparse", "hipsparse") + [("^(?=[bcp].*Info(_t)?$)", "")]),
    Library("curand", ["curand.h", "curand_kernel.h", "curand_mtgp32_host.h"],
            ["stdio.h", "hip/hip_runtime.h", "hiprand/hiprand.h", "hiprand/hiprand_kernel.h",
             "hiprand/hiprand_mtgp32_host.h"],
            "curand|CURAND", _prefixed("curand", "hiprand")),
    Library("cufft", ["cufft.h", "cufftXt.h"], ["hipfft/hipfft.h", "hipfft/hipfftXt.h"],
            "cufft|CUFFT|cudaLibXt|cudaXt", _prefixed("cufft", "hipfft") + [("^cuda", "hip")]),
    Library("cusolver", ["cusolverDn.h", "cusolverSp.h", "cusolverRf.h", "cusolverMg.h",
                         "cusolverSp_LOWLEVEL_PREVIEW.h"], ["hipsolver/hipsolver.h"],
            r"cusolver|CUSOLVER|(syevj|gesvdj)Info",
            _prefixed("cusolver", "hipsolver") + [("^(?=.*jInfo)", "hipsolver")]),
    Library("nvrtc", ["nvrtc.h"], ["hip/hiprtc.h"], "nvrtc|NVRTC", _prefixed("nvrtc", "hiprtc")),
    Library("nccl", ["nccl.h"], ["rccl/rccl.h"], "nccl|NCCL", [("^", "")]),
    Library("nvtx", ["nvtx3/nvToolsExt.h", "nvtx3/nvToolsExtCuda.h", "nvtx3/nvToolsExtCudaRt.h"],
            ["roctracer/roctx.h"],
            r"nvtx(?!Impl|Init|Etid|Eti|Globals|Export|Function|Callback|Extern|\w*_impl_|\w*_fake)"
            "|NVTX_(VERSION$|COLOR|MESSAGE|PAYLOAD|EVENT|RESOURCE)", _prefixed("nvtx", "roctx")),
    Library("cudnn", ["cudnn.h"], ["miopen/miopen.h"], "cudnn|CUDNN", _prefixed("cudnn", "miopen")),
]
