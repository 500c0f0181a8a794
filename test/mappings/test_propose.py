"""tool/propose_mappings, on a few declarations in the manner of a new toolkit."""

import json
import sys

from support import HIPCXX, ROOT, ScratchTest


class Propose(ScratchTest):
    def setUp(self):
        super().setUp()
        self.write("cuda/nvrtc.h", """
            typedef enum { NVRTC_SUCCESS = 0, NVRTC_ERROR_NEW } nvrtcResult;
            typedef struct _nvrtcProgram* nvrtcProgram;
            nvrtcResult nvrtcVersion(int* minor, int* major);
            nvrtcResult nvrtcGetProgramLog(nvrtcProgram prog, const char* log);
            nvrtcResult nvrtcDestroyProgram(nvrtcProgram* prog);
            """)
        decided = {"cuda": "nvrtcDestroyProgram", "hip": None, "because": "A reason."}
        self.write("mappings/nvrtc.json", json.dumps({"verifyWith": ["hip/hiprtc.h"], "entries": [decided]}))
        self.propose("pairs", "--write")

    def propose(self, action, *more, **options):
        return self.execute(sys.executable, "-B", ROOT / "tool/propose_mappings", action, "nvrtc", "--cuda-include",
                            "cuda",
                            "--hipcxx", HIPCXX, "--mappings", "mappings", *more, **options).stdout

    def test_pairs_are_proposed_and_decisions_kept(self):
        targets = {entry["cuda"]: entry["hip"] for entry in json.loads(self.read("mappings/nvrtc.json"))["entries"]}
        self.assertEqual(targets, {
            "NVRTC_ERROR_NEW": None, "NVRTC_SUCCESS": "HIPRTC_SUCCESS", "nvrtcDestroyProgram": None,
            "nvrtcGetProgramLog": "hiprtcGetProgramLog", "nvrtcProgram": "hiprtcProgram", "nvrtcResult": "hiprtcResult",
            "nvrtcVersion": "hiprtcVersion"})

    def test_differences_in_type_and_order_are_found(self):
        differences = self.propose("compare")
        self.assertIn("nvrtcVersion: minor: argument 1 -> 2", differences)
        self.assertIn("nvrtcGetProgramLog: log: const char * -> char *", differences)

    def test_the_types_of_several_toolkits_are_recorded_together(self):
        self.write("newer/nvrtc.h", """
            typedef enum { NVRTC_SUCCESS = 0, NVRTC_ERROR_NEWER } nvrtcResult;
            typedef struct nvrtcBox_st { struct { int x; } corner; char name[4]; } nvrtcBox;
            nvrtcResult nvrtcVersion(int* minor, int* major, int* patch);
            """)
        self.propose("record", "--cuda-include", "newer")
        records = json.loads(self.read("mappings/cuda/nvrtc.json"))
        self.assertEqual(records["nvrtcVersion"],
                         {"calls": ["nvrtcResult(int*, int*)", "nvrtcResult(int*, int*, int*)"]})
        self.assertEqual(records["nvrtcResult"],
                         {"enumerators": ["NVRTC_SUCCESS", "NVRTC_ERROR_NEW", "NVRTC_ERROR_NEWER"]})
        self.assertEqual(records["nvrtcBox"], {"fields": [["corner", ""], ["corner.x", "int"], ["name", "char[4]"]]})
        self.assertEqual(records["nvrtcBox_st"], "nvrtcBox")


class Macros(ScratchTest):
    def test_each_header_is_recorded_with_what_it_includes(self):
        self.write("cuda/cuda_runtime_api.h", "#pragma once\n#define CUDART_VERSION 13000\n")
        self.write("cuda/cuda_runtime.h", '#include "cuda_runtime_api.h"\n')
        self.write("cuda/cuda.h", "#pragma once\n#define CUDA_VERSION 13000\n#define GONE\n#undef GONE\n")
        self.write("torch/c10/first.h", "#include <cuda.h>\n#include <absent.h>\n")
        self.write("torch/c10/second.h", "#include <cuda.h>\n")
        self.write("torch/c10/odd.h", "#ifdef __CUDACC__\n#include <cuda.h>\n#endif\n")
        entries = [{"cuda": name, "hip": "hip.h", "kind": "header"} for name in ("cuda.h", "cuda_runtime.h")]
        entries += [{"cuda": name, "hip": "HIP"} for name in ("CUDA_VERSION", "CUDART_VERSION", "GONE")]
        self.write("mappings/all.json", json.dumps({"entries": entries}))
        self.write("mappings/cuda/macros.json", "")
        self.execute(sys.executable, "-B", ROOT / "tool/propose_mappings", "macros", "--cuda-include", "cuda",
                     "--torch-include", "torch", "--mappings", "mappings")
        record = json.loads(self.read("mappings/cuda/macros.json"))
        self.assertEqual([(group["macros"], group["givenByNvcc"]) for group in record["groups"]],
                         [(["CUDART_VERSION"], True), (["CUDA_VERSION"], False)])
        self.assertEqual(record["headers"], [
            {"paths": ["c10/odd.h"], "groups": [], "groupsUnderNvcc": ["CUDA_VERSION"]},
            {"paths": ["cuda_runtime.h"], "groups": ["CUDART_VERSION"], "groupsUnderNvcc": []},
            {"paths": ["c10/", "cuda.h"], "groups": ["CUDA_VERSION"], "groupsUnderNvcc": []}])
