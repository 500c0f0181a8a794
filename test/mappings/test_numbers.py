"""The headers that keep CUDA's numbers for the enumerations that ROCm numbers differently."""

import json
import signal

from support import HIPCXX, OLDER_HIPCXX, ROOT, SDK, ScratchTest

ENUMERATIONS = {path.stem: json.loads(path.read_text()) for path in sorted(ROOT.glob("mappings/numbers/*.json"))}
HOST_FLAGS = ["-D__HIP_PLATFORM_AMD__", "-isystem", SDK / "rocm/include", "-Iout"]


class Numbers(ScratchTest):
    def translate(self, name, source):
        self.write(f"src/{name}", source)
        self.hipshift("src", "-o", "out")

    def test_every_header_compiles_with_every_rocm_and_in_c(self):
        # hipBLASLt's header needs C++.
        in_c = [name for name in ENUMERATIONS if name != "cublaslt"]
        for name, libraries in ("all.cpp", ENUMERATIONS), ("all.c", in_c):
            self.translate(name, "".join(f"#include <hipshift/numbered/{library}.h>\n" for library in libraries))
        strict = ["-fsyntax-only", "-Wall", "-Werror"]
        for compiler in (HIPCXX, OLDER_HIPCXX):
            self.execute(compiler, "--offload-arch=gfx942", *strict, "-Iout", "-x", "hip", "out/all.cpp")
            self.execute(compiler, "-fsyntax-only", "-Iout", "-x", "c", "out/all.c")
        self.execute("gcc", *strict, *HOST_FLAGS, "out/all.c")
        self.execute("g++", "-std=c++14", *strict, *HOST_FLAGS, "out/all.cpp")

    def test_calls_convert_members_and_statuses(self):
        # cublas_api.h gives 1 to CUBLAS_OP_T, 7 to CUBLAS_STATUS_INVALID_VALUE and 1 to CUBLAS_TENSOR_OP_MATH.
        # hipblas-common.h gives 112 to HIPBLAS_OP_T and 3 to HIPBLAS_STATUS_INVALID_VALUE.
        self.translate("main.c", """#include <cublas_v2.h>
            #include <stdio.h>
            int main(void) {
              cublasMath_t mode = 0;
              cublasGetMathMode(0, &mode);
              printf("%d %d\\n", cublasSgemv(0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), mode);
            }""")
        self.write("model.c", """#include <hipblas/hipblas.h>
            hipblasStatus_t hipblasGetMathMode(hipblasHandle_t handle, hipblasMath_t* mode) {
              *mode = HIPBLAS_TENSOR_OP_MATH;
              return HIPBLAS_STATUS_SUCCESS;
            }
            hipblasStatus_t hipblasSgemv(hipblasHandle_t handle, hipblasOperation_t op, int m, int n,
                                         const float* alpha, const float* a, int lda, const float* x, int incx,
                                         const float* beta, float* y, int incy) {
              return op == 112 ? 3 : HIPBLAS_STATUS_SUCCESS;
            }""")
        self.execute("gcc", *HOST_FLAGS, "out/main.c", "model.c", "-o", "program")
        self.assertEqual(self.execute("./program").stdout, "7 1\n")

    def test_every_shared_enumeration_gives_cudas_numbers_with_every_rocm(self):
        lines = [f"#include <hipshift/numbered/{library}.h>" for library in [*ENUMERATIONS, "shared"]]
        targets = {entry["cuda"]: entry["hip"] for path in ROOT.glob("mappings/*.json")
                   for entry in json.loads(path.read_text()).get("entries", [])}
        for enumeration in (enumeration for library in ENUMERATIONS.values() for enumeration in library):
            name, number = next(member for member in enumeration["members"].items() if targets.get(member[0]))
            lines.append(f"static_assert(HIPSHIFT_CUDA_NUMBER(, {targets[name]}) == {number});")
        self.translate("all.hip", "\n".join(lines))
        for compiler in (HIPCXX, OLDER_HIPCXX):
            self.execute(compiler, "--offload-arch=gfx942", "-fsyntax-only", "-Iout", "out/all.hip")

    def test_a_port_prints_cudas_numbers(self):
        # The numbers are cublas_api.h's, as above.
        self.translate("main.c", """#include <cublas_v2.h>
            #include <stdio.h>
            #ifdef __HIP_PLATFORM_AMD__
            #define LAST_STATUS HIPBLAS_STATUS_INVALID_VALUE
            #endif
            #define SHOW(value) printf("%d ", (int)(value))
            int main(void) {
              cublasOperation_t op = CUBLAS_OP_T;
              cublasStatus_t status = LAST_STATUS;
              int kept = status;
              SHOW(op);
              printf("%d\\n", kept);
            }""")
        self.assertIn("hipblasOperation_t op", self.read("out/main.c"))
        for compiler in ("gcc", "g++"):
            self.execute(compiler, "-Wall", "-Werror", *HOST_FLAGS, "out/main.c", "-o", "program")
            self.assertEqual(self.execute("./program").stdout, "1 7\n")

    def test_a_member_that_rocm_lacks_stops_the_program(self):
        # driver_types.h gives 16 to cudaDevAttrMultiProcessorCount and 120 to cudaDevAttrClusterLaunch.
        self.translate("main.cu", """#include <cstdlib>
            int main(int, char** words) {
              int value = 0;
              return cudaDeviceGetAttribute(&value, cudaDeviceAttr(atoi(words[1])), 0);
            }""")
        self.hipshift("run", "src", "--", "16")
        self.hipshift("run", "src", "--", "9999", status=1)
        stopped = self.hipshift("run", "src", "--", "120", status=-signal.SIGABRT)
        self.assertIn("cudaDevAttrClusterLaunch, which ROCm lacks", stopped.stderr)
