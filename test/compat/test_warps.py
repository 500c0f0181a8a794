"""Warp behaviour that test/cases/warp-functions cannot record: older names, native waves, PyTorch, device queries."""

import json
import shutil
from pathlib import Path

from support import HIPCXX, OLDER_SDK, ROOT, SDK, SIM_CXX, ScratchTest, torch_flag_files

INPUTS = Path(__file__).resolve().parent / "inputs" / "warps"


class ProgramTest(ScratchTest):
    def program(self, name):
        (self.folder / "src").mkdir(exist_ok=True)
        for file in (name, "expect.cuh"):
            shutil.copy(INPUTS / file, self.folder / "src")
        return "src"

    def test_names_that_cuda_13_dropped(self):
        self.assertEqual(self.hipshift("run", self.program("older_names.cu"), "--arch", "gfx942").stdout, "ok\n")

    def test_a_programs_own_names_and_other_spellings(self):
        self.assertEqual(self.hipshift("run", self.program("spellings.cu"), "--arch", "gfx942").stdout, "ok\n")

    def test_native_waves(self):
        source = self.program("both_widths.cu")
        for arch, lanes in (("gfx942", 64), ("gfx1100", 32)):
            with self.subTest(arch):
                result = self.hipshift("run", source, "--arch", arch, "--warp=native")
                self.assertEqual(result.stdout, f"{lanes} lanes, 8.0\nok\n")

    def test_pytorch_helpers(self):
        source = self.program("torch_helpers.cu")
        for version, flags in torch_flag_files().items():
            with self.subTest(version):
                self.hipshift(source, "-o", "out", "--torch", version)
                # The older PyTorch's own block_reduce.cuh needs the constant warpSize of ROCm 6.
                rocm = (OLDER_SDK if version == next(iter(torch_flag_files())) else SDK) / "rocm"
                self.execute(SIM_CXX, *flags.read_text().split(), f"--rocm-path={rocm}", "--offload-arch=gfx942",
                             "-Iout", "out/torch_helpers.hip", "-o", "program")
                self.assertEqual(self.execute("./program").stdout, "32 lanes, 8.0\nok\n")


class DeviceQueryTest(ScratchTest):
    """A C program against a stand-in for HIP that answers as ROCm 6.0 does on gfx90a."""

    def test_the_virtual_device_and_the_repaired_fields(self):
        self.write("src/query.c", r"""
            #include <cuda.h>
            #include <cuda_runtime_api.h>
            #include <stdio.h>
            int main(void) {
              cudaDeviceProp p;
              int warp = 0, major = 0, minor = 0, optIn = 0, units = 0;
              cudaGetDeviceProperties(&p, 0);
              printf("%d %d.%d %zu %zu %d %d\n", p.warpSize, p.major, p.minor, p.sharedMemPerBlockOptin,
                     p.sharedMemPerMultiprocessor, p.unifiedAddressing, p.multiProcessorCount);
              cuDeviceGetAttribute(&warp, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 0);
              cuDeviceComputeCapability(&major, &minor, 0);
              cudaDeviceGetAttribute(&optIn, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);
              cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0);
              printf("%d %d.%d %d %d\n", warp, major, minor, optIn, units);
              major = minor = -1;
              cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0);
              int refused = cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 1) != cudaSuccess;
              printf("%d %d %d\n", minor, refused, major);
            }
        """)
        self.write("rocm.c", """
            #include <hip/hip_runtime_api.h>
            hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
              *properties = (hipDeviceProp_t){.warpSize = 64, .major = 9, .multiProcessorCount = 104,
                                              .sharedMemPerBlock = 65536, .sharedMemPerMultiprocessor = 104 * 65536,
                                              .maxSharedMemoryPerMultiProcessor = 65536};
              return device == 0 ? hipSuccess : hipErrorInvalidDevice;
            }
            hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
              if (device != 0) return hipErrorInvalidDevice;
              *value = attribute == hipDeviceAttributeWarpSize                  ? 64
                       : attribute == hipDeviceAttributeMaxSharedMemoryPerBlock ? 65536
                       : attribute == hipDeviceAttributeMultiprocessorCount     ? 104 : 0;
              return hipSuccess;
            }
        """)
        for options, lanes in (([], 32), (["--warp=native"], 64)):
            with self.subTest(options):
                self.hipshift("src", "-o", "out", "--cuda-arch", "86", *options)
                self.execute("gcc", "-Wall", "-Werror", "-D__HIP_PLATFORM_AMD__", "-isystem", SDK / "rocm" / "include",
                             "-Iout", "out/query.c", "rocm.c", "-o", "query")
                self.assertEqual(self.execute("./query").stdout,
                                 f"{lanes} 8.6 65536 65536 1 104\n{lanes} 8.6 65536 104\n6 1 -1\n")


class TranslationTest(ScratchTest):
    def test_an_amd_branch_keeps_the_wave_functions(self):
        self.write("src/port.cu", """
            #ifdef __HIP_PLATFORM_AMD__
            #include <hipcub/hipcub.hpp>
            namespace cub = hipcub;
            namespace cuda { namespace std = ::std; }
            #define WIDTH warpSize
            #define ACROSS(value, step) __shfl_xor(value, step)
            #else
            #include <cub/cub.cuh>
            #define WIDTH 32
            #define ACROSS(value, step) __shfl_xor_sync(0xffffffff, value, step)
            #endif
            __global__ void sums(int* values) {
              cuda::std::int32_t items[2];
              cub::BlockLoad<int, 32, 2, cub::BLOCK_LOAD_WARP_TRANSPOSE>().Load(values, items);
              for (int step = WIDTH / 2; step > 0; step /= 2) items[0] += ACROSS(items[0], step);
              __syncwarp();
              values[threadIdx.x] = items[0];
            }
        """)
        self.hipshift("src", "-o", "out")
        self.assertIn("#define WIDTH hipshift_waveSize\n#define ACROSS(value, step) __shfl_xor(value, step)\n",
                      self.read("out/port.hip"))
        self.execute(HIPCXX, "-std=c++17", "--offload-arch=gfx942", "--cuda-device-only", "-fsyntax-only", "-Iout",
                     "out/port.hip")

    def test_what_is_not_provided_gets_a_finding(self):
        lines = {
            "#include <cuda/semaphore>": "unmapped-header",
            "#include <cub/agent/agent_scan.cuh>": "unmapped-header",
            "using A = cub::BlockRadixRankMatch<64, 4, false>;": None,
            "using B = cub::AgentScanPolicy<64>;": "unmapped-name",
            "using C = cuda::std::mdspan<int>;": "unmapped-name",
            "using D = cuda::latch<>;": "unmapped-name",
            "using E = cooperative_groups::cluster_group;": "cluster",
            "using F = cuda::barrier<cuda::thread_scope_block>;": None,
            "void g() { at::cuda::exclusiveBinaryPrefixScan(); }": "wave-width",
            "using H = cub::WarpReduce<cuda::std::int32_t>;": None,
        }
        self.write("src/names.cu", "".join(line + "\n" for line in lines))
        findings = json.loads(self.hipshift("src", "-o", "out", "--format", "json", status=1).stdout)["findings"]
        self.assertEqual({(finding["line"], finding["code"]) for finding in findings},
                         {(number, code) for number, code in enumerate(lines.values(), 1) if code})

    def test_every_listed_member_exists(self):
        names = [f"{entry['hip']}::{member}"
                 for library in ("cub", "cooperative-groups", "libcudacxx")
                 for entry in json.loads((ROOT / "mappings" / f"{library}.json").read_text())["entries"]
                 for member in entry.get("members", []) if member != "experimental"]
        self.assertGreater(len(names), 500)
        self.write("names.hip", "#include <hipcub/hipcub.hpp>\n#include <hipshift/groups/cooperative_groups.h>\n"
                   "#include <hipshift/cuda/std.h>\n" +
                   "".join(f"namespace n{number} {{ using {name}; }}\n" for number, name in enumerate(names)))
        self.execute(HIPCXX, "-std=c++17", "--offload-arch=gfx942", "--cuda-device-only", "-fsyntax-only",
                     "-I", ROOT / "lib" / "compat", "names.hip")
