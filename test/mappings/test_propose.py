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

    def test_differences_are_found_by_reading_and_by_compiling(self):
        differences = self.propose("compare")
        self.assertIn("nvrtcVersion: minor: argument 1 -> 2", differences)
        self.assertIn("nvrtcGetProgramLog: log: const char * -> char *", differences)
        self.assertRegex(self.propose("calls", status=1), r"\AnvrtcGetProgramLog: no matching function[^\n]*\n\Z")
