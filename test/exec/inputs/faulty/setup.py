from setuptools import setup
from torch.utils.cpp_extension import CUDA_HOME, BuildExtension, CUDAExtension

assert CUDA_HOME is not None
flags = ["-std=c++17", "-DFACTOR=fmaxf(1.f\\,2.f)", "-gencode", "arch=compute_86,code=sm_86", "--offload-arch=native"]
setup(name="faulty", py_modules=[], cmdclass={"build_ext": BuildExtension},
      ext_modules=[CUDAExtension("faulty_ops", ["ops.cu"], libraries=["cublas"], extra_compile_args={"nvcc": flags})])
