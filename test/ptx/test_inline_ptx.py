"""The inline-PTX rule from the outside: its findings, and what the real AMD back end makes of its output."""

import re
import shutil

from support import HIPCXX, ROOT, SDK, ScratchTest


class InlinePtxTest(ScratchTest):
    def translate(self, source, *options, status=0):
        self.write("src/k.cu", source)
        self.hipshift("src", "-o", "out", *options, status=status)
        return self.read("out/k.hip")

    def findings(self, *options):
        report = self.hipshift("src", "-o", "reported", *options, status=None).stderr
        return [(int(line), code, severity, message) for line, severity, message, code
                in re.findall(r"^\S+?:(\d+):\d+: (\w+): (.*) \[(.*)\]$", report, re.MULTILINE)]

    def assemble(self, *flags, arch="gfx942", status=0):
        return self.execute(HIPCXX, "-O2", "-Wall", "-Wextra", "-Werror", f"--offload-arch={arch}", "-Iout",
                            "--cuda-device-only", "-S", "-o-", "out/k.hip", *flags, status=status)

    def test_what_cannot_be_lowered_stops_the_build_only_if_it_is_compiled(self):
        self.translate("""
            template <int kGroups> __device__ void wait(int unused) {
              asm volatile("wgmma.wait_group.sync.aligned %0;" :: "n"(kGroups), "r"(unused));
            }
            __device__ void unreached() { asm volatile("cp.async.bulk.commit_group;"); }
            __global__ void kernel(int* out) {
              if (HOPPER) wait<0>(*out);
            }
            """, status=1)
        errors = [finding for finding in self.findings() if finding[1] == "inline-ptx"]
        self.assertEqual([(line, severity) for line, _, severity, _ in errors], [(2, "error"), (4, "error")])
        self.assertIn("`wgmma.wait_group.sync.aligned`", errors[0][3])
        self.assemble("-DHOPPER=0")
        self.assertRegex(self.assemble("-DHOPPER=1", status=1).stderr, r"k\.\w+:2:.*no AMD equivalent")

    def test_ports_newer_gpus_and_host_code_raise_nothing(self):
        output = self.translate("""
            __device__ int f(int x) {
            #if defined(__HIP_PLATFORM_AMD__)
              asm("v_not_b32 %0, %0" : "+v"(x));
            #elif __CUDA_ARCH__ >= 900
              asm volatile("wgmma.fence.sync.aligned;");
            #endif
              return x;
            }
            int host(int x) { asm volatile("" : "+r"(x)); return x; }
            """)
        self.assertEqual(self.findings(), [])
        self.assertIn('asm("v_not_b32 %0, %0" : "+v"(x));', output)
        self.assertIn('asm volatile("" : "+r"(x));', output)

    def test_differences_are_reported(self):
        self.translate("""
            __global__ void kernel(unsigned* out) {
              asm volatile("bar.sync 1, 64;");
              asm volatile(TEXT_FROM_THE_COMMAND_LINE : "=r"(*out));
              asm("mov.u32 %0, %laneid;" : "=r"(*out));
              [] { asm("exit;"); }();
            }
            """, status=1)
        self.assertEqual([finding[:3] for finding in self.findings("--warp=native")],
                         [(2, "behaviour-differs", "warning"), (3, "inline-ptx", "warning"),
                          (4, "wave-width", "warning"), (5, "inline-ptx", "error")])

    def test_common_statements_cost_what_hand_written_code_does(self):
        self.translate("""
            __global__ void kernel(const uint4* in, unsigned* out) {
              extern __shared__ uint4 tile[];
              const unsigned at = __cvta_generic_to_shared(tile + threadIdx.x);
              asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" :: "r"(at), "l"(in + threadIdx.x));
              __syncthreads();
              unsigned a, b;
              asm volatile("ld.shared.v2.u32 {%0, %1}, [%2+24];" : "=r"(a), "=r"(b) : "r"(at));
              asm("lop3.b32 %0, %0, %1, %2, 0xea;" : "+r"(a) : "r"(out[0]), "r"(b));
              asm("fma.rn.f16x2 %0, %0, %1, %1;" : "+r"(a) : "r"(b));
              asm("prmt.b32 %0, %0, %1, 0x5140;" : "+r"(a) : "r"(b));
              asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
              asm volatile("addc.u32 %0, %1, %2;" : "=r"(out[threadIdx.x]) : "r"(a), "r"(b));
            }
            """)
        for arch in "gfx90a", "gfx1100":
            assembly = self.assemble(arch=arch).stdout
            for wanted in ("global_load_(dwordx4|b128)", "ds_(write|store)_b128", "ds_(read|load)_b64 .* offset:24",
                           "v_and_or_b32", "v_pk_fma_f16", "v_perm_b32", r"\.group_segment_fixed_size: 0\n"):
                self.assertRegex(assembly, wanted)
            self.assertEqual(re.findall(r"\t(?:flat|scratch)_\w+", assembly), [])

    def test_a_host_file_can_include_a_header_with_ptx(self):
        self.write("src/shared.cuh", """
            #include <cuda_runtime.h>
            __device__ inline unsigned bits(unsigned x) { asm("popc.b32 %0, %0;" : "+r"(x)); return x; }
            """)
        self.write("src/host.cpp", '#include "shared.cuh"\n')
        self.translate('#include "shared.cuh"\n__global__ void kernel(unsigned* p) { p[threadIdx.x] = bits(*p); }\n')
        self.execute("g++", "-fsyntax-only", "-D__HIP_PLATFORM_AMD__", "-isystem", SDK / "rocm/include", "-Iout",
                     "out/host.cpp")
        self.assertIn("bcnt", self.assemble().stdout)

    def test_a_changed_use_in_another_file_is_noticed(self):
        self.write("src/op.cuh", '#define OP(name, x) asm(#name ".s32 %0, %0;" : "+r"(x))\n')
        for name, function in ("neg", "neg<"), ("abs", "absolute<"):
            self.translate(f'#include "op.cuh"\n__global__ void kernel(int* p) {{ OP({name}, *p); }}\n')
            self.assertIn(function, self.read("out/op.cuh"))

    def test_translating_again_changes_nothing(self):
        shutil.copytree(ROOT / "test/cases/ptx-statement-forms", self.folder / "src")
        self.hipshift("src", "-o", "out")
        self.hipshift("out", "-o", "again")
        for name in "case.hip", "operations.cuh":
            self.assertEqual(self.read(f"again/{name}"), self.read(f"out/{name}"))
