"""What `hipshift exec` does whatever the PyTorch is."""

import os
import sys

from support import HIPSHIFT, ROOT, ScratchTest


class CommandTest(ScratchTest):
    def test_it_passes_on_the_status_and_the_words(self):
        result = self.hipshift("exec", "--arch", "gfx90a,gfx1100", "--",
                               "sh", "-c", 'echo "$0 $PYTORCH_ROCM_ARCH"; exit 7', "--help $x", status=7)
        self.assertEqual(result.stdout, "--help $x gfx90a;gfx1100\n")

    def test_mistakes(self):
        for words, message in {"pytest": "put -- before the command", "--simulate": "no command",
                               "-- absent-program": "cannot start",
                               "--simulate --arch gfx803 -- true": "not one of the simulated",
                               "--sample 5 -- true": "need --simulate", "--simulate --sample 0 -- true": "from 1",
                               "--simulate --time-limit nan -- true": "seconds"}.items():
            with self.subTest(words):
                self.assertIn(message, self.hipshift("exec", *words.split(), status=2).stderr)

    def python(self, code, *options, status=0):
        return self.hipshift("exec", *options, "--", sys.executable, "-c", code, status=status,
                             env={**os.environ, "PYTHONPATH": str(self.folder / "site")})

    def test_another_pytorch_is_refused_by_name(self):
        self.write("site/torch/__init__.py", "from . import version")
        for about, message in (('"2.6.0"; hip = None', r"2\.13 or 2\.14, and .* is 2\.6\.0$"),
                               ('"2.14.0"; hip = None; cuda = "13.0"', r"is 2\.14\.0 for a GPU$")):
            self.write("site/torch/version.py", f"__version__ = {about}")
            self.assertRegex(self.python("import torch", "--simulate", status=1).stderr, message)
        self.assertIn("needs a ROCm build of PyTorch, or --simulate", self.python("import torch", status=1).stderr)

    def test_the_installations_own_start_up_file_still_runs(self):
        self.write("site/sitecustomize.py", "print('own')")
        self.assertEqual(self.python("").stdout, "own\n")

    def test_the_action_runs_its_tests_for_each_gpu(self):
        inputs = {"INPUT_EXECUTABLE": str(HIPSHIFT), "INPUT_ARCH": "gfx942,gfx1100",
                  "INPUT_TEST_ARGUMENTS": "--sample\n3",
                  "INPUT_TESTS": "echo $HIPSHIFT_SIM_ARCH; test $HIPSHIFT_SIM_ARCH = gfx942; echo passed"}
        result = self.execute(ROOT / "tool/action/test", env={**os.environ, **inputs}, status=1)
        self.assertEqual(result.stdout.split(), ["gfx942", "passed", "gfx1100"])
