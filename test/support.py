"""What the end-to-end tests share. Run one by hand with `ctest --test-dir build -R AREA.NAME`."""

import os
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("HIPSHIFT_BUILD", ROOT / "build"))
HIPSHIFT = BUILD / "bin" / "hipshift"
SDK = Path(os.environ.get("HIPSHIFT_SDK")
           or Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "hipshift" / "sdk")
HIPCXX = SDK / "bin" / "hipcxx"
OLDER_SDK = SDK / "6.4"  # the same layout, with ROCm 6.4
OLDER_HIPCXX = OLDER_SDK / "bin" / "hipcxx"
SIM_CXX = BUILD / "bin" / "hipshift-sim-cxx"
# The simulated targets, with the lanes of a wave.
TARGETS = {"gfx90a": 64, "gfx942": 64, "gfx950": 64, "gfx1100": 32, "gfx1201": 32}
RUN_ALL = os.environ.get("HIPSHIFT_TEST_ALL") == "1"  # test/run --all
TESTED_TARGETS = list(TARGETS) if RUN_ALL else ["gfx942", "gfx1100"]
only_with_all = unittest.skipUnless(RUN_ALL, "runs under test/run --all")
PYTORCH = SDK / "pytorch-2.14" / "bin" / "python"
needs_pytorch = unittest.skipUnless(PYTORCH.exists(), "tool/setup/make-pytorch has not installed PyTorch")


def torch_flag_files():
    """The SDK's PyTorch versions, oldest first, each with the file of flags that compiles against it."""
    found = {path.parent.name.removeprefix("torch-"): path for path in SDK.glob("torch-*/flags")}
    return dict(sorted(found.items(), key=lambda item: [int(part) for part in item[0].split(".")]))


class ScratchTest(unittest.TestCase):
    """A test with a folder of its own, `self.folder`, in which its commands run."""

    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="hipshift-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())
        return path

    def read(self, name):
        return (self.folder / name).read_text()

    def execute(self, *command, status=0, **options):
        """Runs a command and asserts its exit status, unless that is None."""
        options.setdefault("cwd", self.folder)
        result = subprocess.run([str(word) for word in command], capture_output=True, text=True, errors="replace",
                                timeout=1200, **options)
        if status is not None:
            self.assertEqual(result.returncode, status, f"{command}\n{result.stdout[-4000:]}{result.stderr[-4000:]}")
        return result

    def hipshift(self, *arguments, **options):
        return self.execute(HIPSHIFT, *arguments, **options)
