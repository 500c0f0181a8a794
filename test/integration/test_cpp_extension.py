"""hipshift.cpp_extension under the real torch.utils.cpp_extension of each convention, with the simulator as ROCm."""

import os
import shutil
import sys
from pathlib import Path

import support

PACKAGE = support.ROOT / "tool" / "python"
sys.path.insert(0, str(PACKAGE))

from hipshift import HipshiftError, nvcc_flags  # noqa: E402

SYSTEM_PYTHON = "/usr/bin/python3"  # the one that has setuptools and pip from the set-up
FLAGS = '["-DWITH_CUDA=5", "--use_fast_math", "-gencode", "arch=compute_80,code=sm_80", "-Xptxas=-v"]'


class FlagTest(support.ScratchTest):
    CASES = {
        "-O3 --expt-relaxed-constexpr -gencode arch=compute_80,code=sm_80 -arch=sm_90 --threads 4 -t2": "-O3",
        "-Xptxas -v --ptxas-options=-O3 -Xcudafe --diag_suppress=1 -maxrregcount=64 -lineinfo": "-gline-tables-only",
        "-Xcompiler -fPIC,-ffast-math --compiler-options=-Wall": "-fPIC -Xarch_host -ffast-math -Wall",
        "--fmad=false -ftz true": "-Xarch_device -ffp-contract=off -fgpu-flush-denormals-to-zero",
        "--use_fast_math": "-fgpu-flush-denormals-to-zero -fno-hip-fp32-correctly-rounded-divide-sqrt "
                           "-fgpu-approx-transcendentals -D HIPSHIFT_FAST_DIVISION",
        "--default-stream per-thread -rdc=true --std c++14": "-fgpu-default-stream=per-thread -fgpu-rdc -std=c++17",
        "-U__CUDA_NO_HALF_OPERATORS__ -DA=1,2 -I a,b": "-U __HIP_NO_HALF_OPERATORS__ -D A=1,2 -I a -I b",
        "-DD=1,B -DC=1\\,2 -I a\\,b": "-D D=1 -D B -D C=1,2 -I a,b",
        "-Werror all-warnings -Werror -Werror=reorder -Werror=return-type": "-Werror -Werror=return-type",
    }

    def test_conversions(self):
        for nvcc, clang in self.CASES.items():
            with self.subTest(nvcc):
                self.assertEqual(nvcc_flags.convert(nvcc.split()), clang.split())
        self.assertEqual(nvcc_flags.convert(["-gencode arch=compute_80,code=sm_80", "-DA=b c"]), ["-D", "A=b c"])
        for flags in (["-Xcompiler"], ["--fmad=maybe"]):
            self.assertRaisesRegex(HipshiftError, flags[0], nvcc_flags.convert, flags)

    def test_the_virtual_device_follows_gencode(self):
        self.write("src/k.cu", "")
        for flags, device in ("-gencode arch=compute_89,code=sm_89 -arch=sm_90a", 89), ("-DFOR_sm_90", 80):
            options = nvcc_flags.device_options(flags.split(), self.folder / "devices.json")
            self.assertIn(f'"cuda-arch": {device}', self.hipshift("src", "--show-settings", *options).stdout)

    def test_coherent_loads_are_refused(self):
        for flags in ("-Xptxas -dlcm=cg", "-Xptxas=-v,-dlcm=cv", "--ptxas-options=--def-load-cache=cg"):
            self.assertRaisesRegex(HipshiftError, "__ldcg", nvcc_flags.convert, flags.split())
        self.assertEqual(nvcc_flags.convert(["-Xptxas", "-dlcm=ca"]), [])

    def test_clang_accepts_them(self):
        self.write("a.hip", "")
        self.execute(support.HIPCXX, *" ".join(self.CASES.values()).split(), "--offload-arch=gfx942", "-c", "a.hip")


class ExtensionTest(support.ScratchTest):
    def setUp(self):
        super().setUp()
        self.write("project/include/scale.cuh", """
            constexpr int kScale = 100;
            inline cudaError_t finish() { return cudaDeviceSynchronize(); }
            """)
        self.write("project/cuda/sum_cuda.cu", b"// caf\xe9\n" + b"""#include <scale.cuh>
            #ifdef WITH_BINDING
            void check() { C10_CUDA_CHECK(finish()); }
            #endif
            __global__ void count(int* x) { *x = __popc(__ballot_sync(~0u, true)) * kScale + WITH_CUDA + __LINE__; }
            extern "C" int run() {
              int* x;
              cudaMallocManaged(&x, 4);
              count<<<1, 64>>>(x);
              return finish() == cudaSuccess ? *x : -1;
            }
            #if defined(__CUDA_ARCH__) && (__FINITE_MATH_ONLY__ || !defined(HIPSHIFT_FLAGS))
            #error "device code has the host's flags, or lacks the translation's"
            #endif
            """)
        self.write("project/host.cpp", "#include <cuda_runtime.h>\ncudaError_t status = cudaSuccess;\n")
        self.write("project/setup.py", f"""
            from setuptools import setup
            from hipshift.cpp_extension import BuildExtension, CUDAExtension
            setup(name="ops", packages=[], cmdclass={{"build_ext": BuildExtension}}, ext_modules=[
                CUDAExtension("ops", ["cuda/sum_cuda.cu", "host.cpp"], include_dirs=["include"], libraries=["cudart"],
                              extra_compile_args={{"cxx": [], "nvcc": {FLAGS}}})])
            """)
        self.project = self.folder / "project"

    def install_torch(self, version, hip="6.4.1"):
        site, rocm, real = self.folder / "site", self.folder / "rocm", support.SDK / f"torch-{version}" / "python"
        shutil.copytree(Path(__file__).parent / "inputs" / "torch", site / "torch")
        shutil.copytree(real / "torch_hipify", site / "torch/utils/hipify")
        for name in ("cpp_extension.py", "_cpp_extension_versioner.py"):
            shutil.copy(real / name, site / "torch/utils")
        for name in ("c10", "c10_hip", "torch", "torch_cpu", "torch_hip", "torch_python"):
            self.write(site / f"torch/lib/lib{name}.so", "/* an empty linker script */")
        self.write(rocm / "bin/hipcc", f'#!/bin/sh\nROCM_PATH="{support.SDK}/rocm" exec "{support.SIM_CXX}" "$@"\n')
        (rocm / "bin/hipcc").chmod(0o755)
        (rocm / "include").symlink_to(support.SDK / "rocm/include")
        self.write(rocm / "lib/libamdhip64.so", f'INPUT("{support.BUILD}/lib/hipshift/libhipshift_sim.so")')
        self.environment = dict(os.environ, PYTHONPATH=f"{site}:{PACKAGE}", TORCH_VERSION=version, TORCH_HIP=hip,
                                ROCM_HOME=str(rocm), CUDA_HOME=str(rocm), PYTORCH_ROCM_ARCH="gfx942",
                                HIPSHIFT_EXECUTABLE=str(support.HIPSHIFT), PYTHONDONTWRITEBYTECODE="1",
                                LD_LIBRARY_PATH=f"{support.BUILD}/lib/hipshift",
                                TORCH_EXTENSIONS_DIR=str(self.folder / "cache"))

    def python(self, *arguments):
        return self.execute(SYSTEM_PYTHON, *arguments, cwd=self.project, env=self.environment).stdout

    def check_version(self, version, macro):
        self.install_torch(version)
        before = set(self.project.rglob("*"))
        run = "import ctypes, glob; print(ctypes.CDLL(glob.glob('build/lib*/ops*.so')[0]).run())"
        self.python("setup.py", "build_ext")
        self.assertEqual(self.python("-c", run), "3211\n")  # 32 lanes * 100, WITH_CUDA, and line 6
        self.assertIn(macro.encode(), (self.project / "build/hipshift/ops/hip/cuda/sum_cuda.hip").read_bytes())
        self.assertNotIn("hipcc", self.python("setup.py", "build_ext"))

        header = self.project / "include/scale.cuh"
        header.write_text(header.read_text().replace("100", "200"))
        self.python("setup.py", "build_ext")
        self.assertEqual(self.python("-c", run), "6411\n")

        loaded = self.python("-c", f"""if True:
            import ctypes, glob
            from hipshift.cpp_extension import load
            load("jit", ["cuda/sum_cuda.cu", "host.cpp"], ["-ffast-math"], {FLAGS}, extra_include_paths=["include"],
                 extra_ldflags=["-lcudart"], is_python_module=False)
            print(ctypes.CDLL(glob.glob("../cache/jit/jit.so")[0]).run())""")
        self.assertEqual(loaded.splitlines()[-1], "6411")
        self.assertEqual({path for path in self.project.rglob("*") if "/build" not in str(path)}, before)

    def test_before_2_11(self):
        self.check_version(next(iter(support.torch_flag_files())), "C10_HIP_CHECK")

    def test_from_2_11(self):
        self.check_version(list(support.torch_flag_files())[-1], "C10_CUDA_CHECK")

    def check_relocatable_code(self, version):
        self.install_torch(version)
        self.write("project/a.cu", "__device__ int answer() { return 42; }")
        self.write("project/b.cu", """
            __device__ int answer();
            __global__ void ask(int* x) { *x = answer(); }
            extern "C" int run() {
              int* x;
              cudaMallocManaged(&x, 4);
              ask<<<1, 1>>>(x);
              return cudaDeviceSynchronize() == cudaSuccess ? *x : -1;
            }
            """)
        self.write("project/setup.py", """
            from setuptools import setup
            from torch.utils.cpp_extension import BuildExtension, CUDAExtension
            setup(name="ops", packages=[], cmdclass={"build_ext": BuildExtension}, ext_modules=[
                CUDAExtension("ops", ["a.cu", "b.cu", "host.cpp"], dlink=True, extra_compile_args={"nvcc": ["-dc"]})])
            """)

        def python(*arguments):
            return self.hipshift("exec", "--", SYSTEM_PYTHON, *arguments, cwd=self.project, env=self.environment).stdout

        python("setup.py", "build_ext")
        printed = python("-c", """if True:
            import ctypes, glob, torch
            from torch.utils.cpp_extension import load
            load("jit", ["a.cu", "b.cu", "host.cpp"], extra_cuda_cflags=["-rdc=true"], is_python_module=False)
            print(ctypes.CDLL("../cache/jit/jit.so").run(), torch.cuda.get_device_capability())""")
        self.assertEqual(printed.splitlines()[-1], "42 (8, 0)")
        run = "import ctypes, glob; print(ctypes.CDLL(glob.glob('build/lib*/*.so')[0]).run())"
        self.assertEqual(python("-c", run), "42\n")

        # The real compiler makes the same link.
        self.write(self.folder / "rocm/bin/hipcc", f'#!/bin/sh\nexec "{support.HIPCXX}" "$@"\n')
        shutil.rmtree(self.project / "build")
        python("setup.py", "build_ext")
        self.assertIn(b"amdhsa--gfx942", next(self.project.glob("build/lib*/*.so")).read_bytes())

    def test_an_unedited_project_with_relocatable_code(self):
        self.check_relocatable_code(list(support.torch_flag_files())[-1])

    @support.only_with_all
    def test_relocatable_code_before_2_11(self):
        self.check_relocatable_code(next(iter(support.torch_flag_files())))

    def test_installed_package_changes_nothing_for_cuda(self):
        self.install_torch(list(support.torch_flag_files())[-1], hip="")
        shutil.copytree(PACKAGE, self.folder / "package")
        self.python("-m", "pip", "install", "--no-index", "--no-build-isolation", "--target", self.folder / "site",
                    self.folder / "package")
        version = self.hipshift("--version").stdout.split()[1]
        for name in ("hipshift/py.typed", f"hipshift-{version}.dist-info"):
            self.assertTrue((self.folder / "site" / name).exists(), name)
        self.environment.update(PYTHONPATH=str(self.folder / "site"), HIPSHIFT_EXECUTABLE="/absent")
        self.python("-c", f"""if True:
            import hipshift.cpp_extension as ours, torch.utils.cpp_extension as theirs
            made = [vars(each.CUDAExtension("ops", ["a.cu"], extra_compile_args={{"nvcc": {FLAGS}}}))
                    for each in (ours, theirs)]
            assert made[0] == made[1] and ours.BuildExtension is theirs.BuildExtension, made""")
