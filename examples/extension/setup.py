from glob import glob

from hipshift.cpp_extension import BuildExtension, CUDAExtension
from setuptools import setup

setup(
    name="nibbles",
    version="0.1.0",
    description="4-bit and 2:4 sparse weights for PyTorch",
    packages=["nibbles"],
    install_requires=["torch>=2.4"],
    ext_modules=[
        CUDAExtension(
            "nibbles._C",
            sources=["csrc/binding.cpp", *sorted(glob("csrc/*.cu"))],
            depends=sorted(glob("csrc/*.h") + glob("csrc/*.cuh")),
            extra_compile_args={"cxx": ["-O2"], "nvcc": ["-O3"]},
        )
    ],
    cmdclass={"build_ext": BuildExtension},
)
