"""What test/cases/shared-large-* cannot record: messages, machine code, and builds with other flags."""

import re

from support import HIPCXX, ROOT, SDK, SIM_CXX, ScratchTest, only_with_all

CASES = ROOT / "test" / "cases"
KERNEL = """
    __device__ inline unsigned loadWord(const void* pointer) {
      unsigned word;
      asm volatile("ld.shared.u32 %0, [%1];" : "=r"(word) : "r"(unsigned(__cvta_generic_to_shared(pointer))));
      return word;
    }
    __global__ void reverse(unsigned* out, int count) {
      __shared__ unsigned first[256];
      extern __shared__ unsigned tile[];
      first[threadIdx.x] = out[0];
      for (int i = threadIdx.x; i < count; i += blockDim.x) tile[i] = out[i];
      __syncthreads();
      out[threadIdx.x] = loadWord(tile + count - 1 - threadIdx.x) + first[255 - threadIdx.x];
    }
"""
MEMORY_CALLS_AND_RESOURCES = re.compile(
    r"^\s+((?:ds|flat|global|scratch|s_load|s_swappc)_\w+|\.amdhsa_(?:group|user)\w+ \d+)", re.MULTILINE)
RAISE = "cudaFuncSetAttribute(reverse, cudaFuncAttributeMaxDynamicSharedMemorySize, {})"


class SpillTest(ScratchTest):
    def test_the_warning_gives_the_kernel_and_the_sizes(self):
        self.write("src/a.cu", KERNEL + f"void f() {{ int bytes = 96 * 1024; {RAISE.format('bytes')}; }}")
        report = self.hipshift("src", "-o", "out", "--arch", "gfx942,gfx950,gfx1100").stderr
        self.assertIn("warning: `reverse` takes 99328 bytes of shared memory, and a block has 65536 on gfx942, gfx1100 "
                      "and 163840 on gfx950", report)

    def test_a_twin_leaves_the_kernel_its_accesses_and_resources(self):
        def accesses(name, bytes_):
            self.write(f"{name}/a.cu", KERNEL + f"void f() {{ {RAISE.format(bytes_)}; }}")
            self.hipshift(name, "-o", f"{name}-out")
            text = self.execute(HIPCXX, "--offload-arch=gfx942", "-O3", "--cuda-device-only", "-S", "-o", "-", "-I",
                                f"{name}-out", f"@{name}-out/hipshift/flags", f"{name}-out/a.hip").stdout
            kernel = text[text.index("\n_Z7reversePji:"):].partition(".end_amdhsa_kernel")[0]
            return text.count(".end_amdhsa_kernel"), MEMORY_CALLS_AND_RESOURCES.findall(kernel)

        (alone, plain), (together, twinned) = accesses("small", 1024), accesses("large", 96 * 1024)
        self.assertEqual((alone, together), (1, 2))
        self.assertIn("ds_read_b32", plain)
        self.assertEqual(twinned, plain)

    def test_a_launch_that_has_no_twin_fails_and_says_why(self):
        self.write("src/kernel.cu", KERNEL)
        self.write("src/main.cu", f"""
            #include <cstdio>
            __global__ void reverse(unsigned*, int);
            int main(int count, char**) {{
              printf("%d", {RAISE.format("count * 98304")} != cudaSuccess);
              cudaGetLastError();
              reverse<<<1, 256, count * 98304>>>(nullptr, 0);
              printf(" %d", cudaGetLastError() != cudaSuccess);
            }}""")
        result = self.hipshift("run", "src", "--arch", "gfx942")
        self.assertEqual(result.stdout, "1 1")
        self.assertIn("fails, since the kernel is not defined in this unit", result.stderr)
        self.assertIn("was refused 98304 bytes of dynamic shared memory, since it can have 64512", result.stderr)

    def test_the_device_can_report_nvidias_shared_memory(self):
        self.write("src/a.cu", """
            #include <cstdio>
            int main() {
              cudaDeviceProp device;
              int most = 0;
              cudaGetDeviceProperties(&device, 0);
              cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);
              printf("%d %zu %zu", most, device.sharedMemPerBlockOptin, device.sharedMemPerMultiprocessor);
            }""")
        # An A100's 163 KB and 164 KB, from the table of compute capabilities in CUDA's programming guide.
        self.assertEqual(self.hipshift("run", "src", "--arch", "gfx942", "-DHIPSHIFT_NVIDIA_SHARED_MEMORY").stdout,
                         "166912 166912 167936")

    @only_with_all
    def test_other_flags(self):
        for case, flag in (("addresses", "-O0"), ("addresses", "-fgpu-rdc"), ("forms", "-O0"),
                           ("launches", "-fgpu-default-stream=per-thread")):
            with self.subTest(case=case, flag=flag):
                folder = CASES / f"shared-large-{case}"
                self.hipshift(folder, "-o", case)
                self.execute(SIM_CXX, f"--rocm-path={SDK / 'rocm'}", "--offload-arch=gfx942", "--check-real=gfx942",
                             flag, "-w", "-I", case, f"@{case}/hipshift/flags", f"{case}/case.hip", "-o", "program")
                self.assertEqual(self.execute("./program").stdout, (folder / "expected.txt").read_text())
