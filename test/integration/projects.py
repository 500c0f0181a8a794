"""A CMake project outside the checkout, in a path with a space."""

import re
import shutil
import time
from pathlib import Path

import support

INPUTS = Path(__file__).parent / "inputs"
# warpSum(1) * kScale + OWN + FOR_CUDA + FROM_INTERFACE, then made() and GREETING.
EXPECTED = "32123 7 a b\n"


class ProjectTest(support.ScratchTest):
    def setUp(self):
        super().setUp()
        self.source, self.binary = self.folder / "my project" / "source", self.folder / "my project" / "out"

    def copy_project(self, get_hipshift):
        shutil.copytree(INPUTS / "project", self.source)
        (self.source / "get_hipshift.cmake").write_text(get_hipshift)

    def configure(self, *flags, generator="Ninja", **options):
        return self.execute("cmake", "-S", self.source, "-B", self.binary, "-G", generator, *flags, **options)

    def build(self):
        """The targets that were translated, and the sources that were compiled."""
        log = self.execute("cmake", "--build", self.binary).stdout
        time.sleep(0.02)  # so that the next edit is newer
        return set(re.findall(r"Translating (\w+)", log)), set(re.findall(r"Building \w+ object .*/(\w+\.\w+)\.", log))

    def edit(self, name, old, new):
        path = self.source / name
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def program_output(self):
        return self.execute(self.binary / "app" / "app").stdout
