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
