"""Where ROCm 6.4 and 7.2 differ from CUDA or from each other in ways that a recorded case on one target cannot show."""

import re

from support import HIPCXX, OLDER_HIPCXX, OLDER_SDK, ROOT, ScratchTest


class RocmVersions(ScratchTest):
    def kernels_of(self, source, compiler, arch):
        """The assembly of each kernel, by name."""
        self.write("src/k.cu", source)
        self.hipshift("src", "-o", "out")
        assembly = self.execute(compiler, "-O2", f"--offload-arch={arch}", "-Iout", "--cuda-device-only", "-S", "-o-",
                                "out/k.hip").stdout
        functions = re.findall(r"^(\w+):.*?\n(.*?)^\.Lfunc_end", assembly, re.MULTILINE | re.DOTALL)
        return {name: code for name, code in functions if "s_endpgm" in code}

    def test_rocm_6_keeps_the_last_error(self):
        case = ROOT / "test/cases/error-kept-after-success"
        printed = self.hipshift("run", case, "--simulate", "--rocm-path", OLDER_SDK / "rocm").stdout
        self.assertEqual(printed, (case / "expected.txt").read_text())

    def test_a_grid_that_turns_out_too_long_fails_and_says_why(self):
        self.write("src/k.cu", """
            #include <cstdio>
            __global__ void k() { printf("ran\\n"); }
            int main(int count, char**) {
              k<<<count << 22, 1024>>>();
              printf("%s\\n", cudaGetErrorName(cudaGetLastError()));
              printf("%s\\n", cudaGetErrorName(cudaLaunchKernel(k, count << 23, 512, nullptr)));
              k<<<count, 1>>>();
              return cudaDeviceSynchronize();
            }""")
        result = self.hipshift("run", "src", "--simulate")
        self.assertEqual(result.stdout.split(), ["hipErrorInvalidConfiguration"] * 2 + ["ran"])
        self.assertEqual(re.findall(r"a launch of (\d+) blocks", result.stderr), ["4194304", "8388608"])

    def test_a_grid_barrier_ends_with_an_acquire_on_rocm_6(self):
        kernel = self.kernels_of("""
            #include <cooperative_groups.h>
            extern "C" __global__ void pass(int* p) {
              p[blockIdx.x] = threadIdx.x;
              cooperative_groups::this_grid().sync();
              p[blockIdx.x + 64] = p[threadIdx.x];
            }""", OLDER_HIPCXX, "gfx942")["pass"]
        self.assertRegex(kernel.rpartition("s_barrier")[2], r"(?s)buffer_inv sc1.*global_load_dword")

    def test_atomics_work_on_the_memory_that_hips_own_do_and_a_cg_copy_passes_the_cache(self):
        kernels = self.kernels_of("""
            #include <cuda/atomic>
            #define KERNEL(name, Type) extern "C" __global__ void name(Type* p, Type v)
            KERNEL(hipSystem, int) { atomicOr_system(p, v); }
            KERNEL(refSystem, int) { cuda::atomic_ref<int>(*p).fetch_or(v); }
            KERNEL(ptxSystem, int) { asm volatile("red.sys.global.or.b32 [%0], %1;" :: "l"(p), "r"(v)); }
            KERNEL(longSystem, long long) { atomicMax_system(p, v); }
            KERNEL(hipFloat, float) { atomicAdd(p, v); }
            KERNEL(refFloat, float) { cuda::atomic_ref<float, cuda::thread_scope_device>(*p).fetch_add(v); }
            KERNEL(ptxFloat, float) { asm volatile("red.global.add.f32 [%0], %1;" :: "l"(p), "f"(v)); }
            KERNEL(hipDevice, int) { atomicOr(p, v); }
            KERNEL(refDevice, int) { cuda::atomic_ref<int, cuda::thread_scope_device>(*p).fetch_or(v); }
            #define COPY(cache) extern __shared__ int4 tile[]; \\
              asm volatile("cp.async." cache ".shared.global [%0], [%1], 16;" \\
                           :: "r"(unsigned(__cvta_generic_to_shared(tile))), "l"(p + threadIdx.x))
            KERNEL(coherentCopy, int) { COPY("cg"); }
            KERNEL(cachedCopy, int) { COPY("ca"); }
            """, HIPCXX, "gfx90a")
        self.assertEqual({name for name, code in kernels.items() if "cmpswap" in code},
                         {name for name in kernels if name.endswith(("System", "Float"))})
        self.assertRegex(kernels["coherentCopy"], "global_load_dwordx4 .* glc")
        self.assertRegex(kernels["cachedCopy"], "global_load_dwordx4 .*]\n")

    def test_the_host_side_of_an_amd_branch_sees_the_gpus_wave(self):
        self.write("src/port.cu", r"""
            #include <cstdio>
            #ifdef __HIP_PLATFORM_AMD__
            #define WARP_SIZE warpSize
            #else
            #define WARP_SIZE 32
            #endif
            #if WARP_SIZE == 16
            #error
            #endif
            __global__ void show() {
              __shared__ char lanes[WARP_SIZE];
              if (threadIdx.x == 0) printf("%d %d\n", int(sizeof lanes), int(blockDim.x));
            }
            int main() { show<<<1, WARP_SIZE>>>(); }""")
        result = self.hipshift("run", "src", "--simulate", "--arch", "gfx1201")
        self.assertEqual(result.stdout, "32 32\n")
        self.assertRegex(result.stderr, r"port.cu:3:.*\[wave-width\]")

    def test_a_per_thread_default_stream_can_be_captured(self):
        self.write("flag/main.cu", r"""
            #include <cstdio>
            __device__ int count;
            __global__ void add(int step) { count += step; }
            int main() {
              int step = 1, seen = 40;
              void* arguments[] = {&step};
              cudaGraph_t graph;
              size_t nodes = 0;
              cudaMemcpyToSymbol(count, &seen, sizeof seen);
              cudaLaunchCooperativeKernel(add, 1, 1, arguments, 0, 0);
              cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal);
              add<<<1, 1>>>(100);
              cudaMemcpyFromSymbolAsync(&seen, count, sizeof seen);
              cudaStreamEndCapture(cudaStreamPerThread, &graph);
              cudaGraphGetNodes(graph, nullptr, &nodes);
              cudaMemcpyFromSymbol(&seen, count, sizeof seen);
              printf("%zu %d\n", nodes, seen);
            }""")
        self.assertEqual(self.hipshift("run", "flag", "-D", "CUDA_API_PER_THREAD_DEFAULT_STREAM").stdout, "2 41\n")
        self.write("source/main.cpp", """
            #define CUDA_API_PER_THREAD_DEFAULT_STREAM
            #include <cuda_runtime.h>
            int main() { return cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal); }""")
        self.hipshift("run", "source")
