"""The recorded cases: folders of test/cases, whose files docs/simulator.md lists."""

import difflib
import json
import re
from pathlib import Path

from support import ROOT, TARGETS

CASES = ROOT / "test" / "cases"
LIBRARIES = json.loads((ROOT / "tool/python/hipshift/libraries.json").read_text())


class Case:
    def __init__(self, name):
        """`name` is a case's, or the path of any folder laid out as one."""
        self.folder = Path(name).resolve() if "/" in name else CASES / name
        self.name = self.folder.name

    def lines(self, file):
        path = self.folder / file
        return [line for line in path.read_bytes().splitlines() if line.strip()] if path.exists() else []

    def words(self, file):
        return b" ".join(self.lines(file)).decode().split()

    def targets(self):
        return self.words("targets.txt") or list(TARGETS)

    def libraries(self):
        """ROCm's counterparts of those that nvcc needs, without the runtime."""
        wanted = [LIBRARIES[word[2:]] for word in self.words("libs.txt") if word.startswith("-l")]
        return [name for name in wanted if name != "amdhip64"]

    def runs_on_simulator(self):
        return not self.lines("compile-only.txt") and set(self.libraries()) <= {"hipblas", "hipblaslt"}

    def accepts_refusal(self, messages):
        """Whether the translation may stop so: with one of the [codes] that the file gives, or else with any error."""
        allowed = re.findall(r"\[([a-z-]+)\]", " ".join(self.words("may-refuse.txt")))
        errors = re.findall(r"^\S.*?: error: .*\[([a-z-]+)\]$", messages, re.MULTILINE)
        return bool(self.lines("may-refuse.txt")) and any(code in allowed or not allowed for code in errors)

    def difference_from(self, printed):
        """Empty if that is what the NVIDIA GPU printed."""
        expected = (self.folder / "expected.txt").read_bytes()
        texts = [text.decode(errors="backslashreplace").splitlines(keepends=True) for text in (expected, printed)]
        return list(difflib.unified_diff(*texts, "recorded", "printed", n=1))
