"""The borders of textures in software. The cases named texture-* check what they compute."""

import unittest

from support import HIPCXX, OLDER_SDK, ROOT, SDK, SIM_CXX, ScratchTest

HOST_FLAGS = ["-Wall", "-Wextra", "-Wshadow", "-Werror", "-D__HIP_PLATFORM_AMD__", "-I", "out", "-c"]
DEVICE_PASS = ["-I", "out", "--offload-arch=gfx90a", "--offload-device-only"]

HOST_CODE = """
    #include <cuda.h>
    #include <cuda_runtime.h>
    int NAME(const struct cudaResourceDesc* resource, const struct cudaTextureDesc* how, const CUDA_MEMCPY2D* rows,
             const CUDA_MEMCPY3D* box, const CUDA_ARRAY_DESCRIPTOR* shape, const struct cudaMemcpy3DParms* copy) {
      cudaTextureObject_t texture;
      CUarray array;
      return cudaCreateTextureObject(&texture, resource, how, 0) || cuArrayCreate(&array, shape) || cuMemcpy2D(rows) ||
             cuMemcpy3DAsync(box, 0) || cudaMemcpy3D(copy) || cudaDestroyTextureObject(texture);
    }
    """


class TexturesTest(ScratchTest):
    def test_c_and_a_host_compiler_take_the_calls(self):
        self.write("src/a.c", HOST_CODE.replace("NAME", "inC"))
        self.write("src/b.cpp", HOST_CODE.replace("NAME", "inCpp"))
        self.hipshift("src", "-o", "out")
        for sdk in SDK, OLDER_SDK:
            with self.subTest(sdk):
                flags = [*HOST_FLAGS, "-fPIC", "-isystem", sdk / "rocm" / "include"]
                self.execute("gcc", "-std=c99", *flags, "out/a.c")
                self.execute("g++", "-std=c++14", *flags, "out/b.cpp")
                self.execute("g++", "-shared", "a.o", "b.o")

    def test_hips_own_objects_keep_the_hardware_and_do_not_mix(self):
        own = """
            #include <hip/hip_runtime.h>
            __global__ void own(hipTextureObject_t t, float* out) { *out = tex2D<float>(t, 0, 0); }
            hipError_t make(hipArray_t* a, hipChannelFormatDesc* format) { return hipMallocArray(a, format, 4); }
            """
        written = self.write("src/own.hip", own).read_text()
        self.write("src/both.cu", """
            __global__ void own(hipTextureObject_t t, float* out) { *out = tex2D<float>(t, 0, 0); }
            __global__ void translated(cudaTextureObject_t t, float* out) { *out = tex2D<float>(t, 0, 0); }
            #ifdef __HIP_PLATFORM_AMD__
            __global__ void ported(cudaSurfaceObject_t s) { surf2Dwrite(1, s, 0, 0); }
            #endif
            #ifdef MIX
            __device__ hipTextureObject_t mix(cudaTextureObject_t t) { return t; }
            #endif
            """)
        self.hipshift("src", "-o", "out", "--arch", "gfx90a")
        self.assertEqual(self.read("out/own.hip"), written)
        code = self.execute(HIPCXX, *DEVICE_PASS, "-O2", "-S", "-o", "-", "out/both.hip").stdout
        self.assertEqual(code.count("image_sample"), 1)
        mixed = self.execute(HIPCXX, *DEVICE_PASS, "-DMIX", "-fsyntax-only", "out/both.hip", status=1)
        self.assertIn("cannot initialize return object", mixed.stderr)

    def test_gradients_and_references_to_arrays_are_errors_on_every_target(self):
        self.write("src/a.cu", """
            __device__ float f(cudaTextureObject_t t, float2 step) { return tex2DGrad<float>(t, 0, 0, step, step); }
            void bind(textureReference* t, cudaArray_t array) { cudaBindTextureToArray(t, array, 0); }
            """)
        report = self.hipshift("src", "-o", "out", "--arch", "gfx1100", status=1).stderr
        for line in 1, 2:
            self.assertRegex(report, rf"a.cu:{line}:\d+: error: .*\[texture\]")

    def test_arrays_are_copied_by_graphs_between_devices_and_in_batches(self):
        # It is no case of test/cases, which must also compile with ROCm 6.4.
        self.execute(ROOT / "test/run-case", ROOT / "test/compat/inputs/array-copies", "--arch", "gfx942")

    def test_calls_that_mix_the_two_kinds_of_array_are_errors_only_if_the_tree_can_mix_them(self):
        self.write("src/a.cpp", """
            #include <cuda_runtime.h>
            void map(cudaArray_t* a, cudaGraphicsResource_t r) { cudaGraphicsSubResourceGetMappedArray(a, r, 0, 0); }
            void read(cudaGraphNode_t node, cudaMemcpy3DParms* copy) { cudaGraphMemcpyNodeGetParams(node, copy); }
            """)
        self.write("src/b.cu", "// cudaCreateSurfaceObject cudaMallocArray\n")
        report = self.hipshift("src", "-o", "out", "--arch", "gfx1100").stderr
        self.assertRegex(report, r"a.cpp:2:\d+: warning: .*\[texture\]")
        self.write("src/b.cu", "auto objects = cudaCreateSurfaceObject;\nauto arrays = cudaMalloc3DArray;\n")
        report = self.hipshift("src", "-o", "out", "--arch", "gfx1100", status=1).stderr
        for line in 2, 3:
            self.assertRegex(report, rf"a.cpp:{line}:\d+: error: .*\[texture\]")

    def test_what_is_not_provided_fails_aloud(self):
        self.write("src/a.cu", """
            #include <cstdio>
            __global__ void outside(cudaSurfaceObject_t surface) { surf2Dwrite(1, surface, 16, 0); }
            int main() {
              const cudaChannelFormatDesc format = cudaCreateChannelDesc<uchar4>();
              cudaResourceDesc resource = {}, foreign = {};
              cudaMallocArray(&resource.res.array.array, &format, 4, 4);
              foreign.res.array.array = reinterpret_cast<cudaArray_t>(&resource);
              cudaTextureDesc plain = {};
              const cudaResourceViewDesc view = {};
              cudaTextureObject_t made;
              const bool refused = cudaCreateTextureObject(&made, &resource, &plain, &view) == cudaErrorNotSupported &&
                                   cudaCreateSurfaceObject(&made, &foreign) == cudaErrorNotSupported;
              fprintf(stderr, "refused %d\\n", refused);
              cudaCreateSurfaceObject(&made, &resource);
              outside<<<1, 1>>>(made);
              cudaDeviceSynchronize();
            }
            """)
        self.hipshift("src", "-o", "out")
        self.execute(SIM_CXX, "--offload-arch=gfx942", "-I", "out", "@out/hipshift/flags", "out/a.hip", "-o", "a")
        said = self.execute("./a", status=None).stderr
        self.assertRegex(said, r"(?s)use a resource view.*use an array that HIP made.*refused 1.*trap")


if __name__ == "__main__":
    unittest.main()
