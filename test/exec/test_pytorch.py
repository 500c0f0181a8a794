"""`hipshift exec --simulate` with a real CPU-only PyTorch, in a folder with a space and the word CUDA in its name."""

import os
import re
import shutil
from pathlib import Path

from support import SDK, ScratchTest, needs_pytorch, only_with_all

INPUTS = Path(__file__).resolve().parent / "inputs"
OVERRUN = (r"out of bounds: at offset 400 .*\n +in kernel twice.*\n +block \(1, 0, 0\), thread \(36, 0, 0\).*\n"
           r" +at (/.*/my CUDA ops/)?ops.cu:9 ")
PLANTED = {
    "overrun_in_backward": OVERRUN,
    "unwritten_output": r"Greatest absolute difference: nan at index \(99,\)",
    "cpu_pointer": "uses a host pointer",
    "missing_wait": "Mismatched elements: 100 / 100",
    "wrong_stream": "Mismatched elements: 100 / 100",
    "fault_that_nobody_looks_at": OVERRUN,
    "fault_that_is_caught": OVERRUN,
    "host_read": "host read of device memory",
    "call_that_is_not_simulated": "hipIpcCloseMemHandle is not simulated",
}


@needs_pytorch
class PyTorchTest(ScratchTest):
    version = "2.14"

    def setUp(self):
        super().setUp()
        self.project = self.folder / "my CUDA ops"
        shutil.copytree(INPUTS / "faulty", self.project)

    def python(self, *arguments, options=(), status=0):
        environment = {**os.environ, "TORCH_EXTENSIONS_DIR": str(self.folder / "extensions"),
                       "HIPSHIFT_SIM_CACHE": str(self.folder / "kernels")}
        return self.hipshift("exec", "--simulate", *options, "--", SDK / f"pytorch-{self.version}/bin/python",
                             *arguments, cwd=self.project, env=environment, status=status)

    def test_each_planted_fault_fails_its_own_test(self):
        self.python("setup.py", "build_ext", "--inplace")
        output = self.python("-m", "pytest", options=["--time-limit", "6"], status=1).stdout
        self.assertCountEqual(re.findall(r"^FAILED test_ops.py::test_(\w+)", output, re.MULTILINE),
                              [f"planted_{name}" for name in PLANTED], output)
        reports = dict(re.findall(r"^_+ test_planted_(\w+) _+\n(.*?)(?=^[_=]{3,} )", output, re.MULTILINE | re.DOTALL))
        for name, message in PLANTED.items():
            self.assertRegex(reports[name], message)
        self.assertIn("Not run: 0 outside the sample, 1 over the time limit, 1 with Triton.", output)
        self.assertIn("9 failed, 12 passed, 2 skipped", output)

        kept = {path: path.stat().st_mtime for path in (self.folder / "kernels").glob("llvmcache-*")}
        output = self.python("-m", "pytest", "-k", "test_wait or test_backward", options=["--sample", "1"]).stdout
        self.assertIn("Not run: 1 outside the sample", output)
        self.assertTrue(kept)
        self.assertEqual({path: path.stat().st_mtime for path in (self.folder / "kernels").glob("llvmcache-*")}, kept)

        output = self.python("-m", "pytest", "-k", "mixed_devices", status=1).stdout
        self.assertIn("no translated kernel ran", output)
        script = "import test_ops, torch; test_ops.twice(torch.ones(100, device='cuda'), extra=1)"
        self.assertRegex(self.python("-c", script, status=134).stderr, OVERRUN)

    def test_an_extension_that_cmake_builds(self):
        self.write("my CUDA ops/CMakeLists.txt", """
            cmake_minimum_required(VERSION 3.25)
            project(ops LANGUAGES CXX CUDA)
            add_library(ops SHARED twice.cu)
            target_compile_options(ops PRIVATE -std=c++20)
            target_include_directories(ops SYSTEM PRIVATE ${TORCH}/include)
            """)
        self.write("my CUDA ops/twice.cu", """
            #include <c10/cuda/CUDAStream.h>
            __global__ void twice(int* data) { data[threadIdx.x] *= 2; }
            extern "C" void run(int* data) { twice<<<1, 3, 0, c10::cuda::getCurrentCUDAStream()>>>(data); }
            """)
        output = self.python("-c", f"""if True:
            import ctypes, subprocess, torch
            subprocess.run(["cmake", "-Bbuild", "-DTORCH={SDK}/pytorch-{self.version}"], check=True)
            subprocess.run(["cmake", "--build", "build"], check=True)
            data = torch.tensor([1, 2, 3], dtype=torch.int, device="cuda")
            ctypes.CDLL("build/libops.so").run(ctypes.c_void_p(data.data_ptr()))
            print(data.tolist())""").stdout
        self.assertIn("[2, 4, 6]", output)

    def test_load_inline_as_cuda(self):
        output = self.python("-c", """if True:
            import ctypes, subprocess, torch
            from torch.utils.cpp_extension import CUDA_HOME, load_inline
            kernel = '''__global__ void lanes(int* out) { *out = __popc(__activemask()) + __CUDA_ARCH_LIST__; }
                extern "C" void run(int* out) { lanes<<<1, 64>>>(out); }'''
            library = load_inline("inline", "", kernel, no_implicit_headers=True, is_python_module=False)
            out = torch.empty(1, dtype=torch.int, device="cuda")
            ctypes.CDLL(library).run(ctypes.c_void_p(out.data_ptr()))
            print(out.item(), torch.version.hip, torch.version.cuda, torch.cuda.get_device_capability())
            print(subprocess.check_output([CUDA_HOME + "/bin/nvcc", "-V"], text=True).splitlines()[-1])""",
                             options=["--as-cuda", "--cuda-arch", "89", "--cuda-version", "12.4"]).stdout
        self.assertCountEqual(output.splitlines(),
                              ["922 None 12.4 (8, 9)", "Cuda compilation tools, release 12.4, V12.4.0"])

    def test_int4_operators_match_an_nvidia_gpu(self):
        printed = self.python(INPUTS / "int4.py", options=["--as-cuda"]).stdout
        self.assertEqual(printed, (INPUTS / "int4.txt").read_text())


@only_with_all
class OlderPyTorchTest(PyTorchTest):
    version = "2.13"
