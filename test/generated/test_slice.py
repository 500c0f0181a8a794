"""The first generated programs must print on the simulator what they printed on an NVIDIA GPU."""

import re
import sys
from pathlib import Path

from generator.unit import unit_text
from support import ROOT, ScratchTest

SEEDS = range(40)
RECORDING = Path(__file__).resolve().parent / "inputs" / "expected.txt"
HOW_TO_RECORD = f"""On a machine with an NVIDIA GPU, run:
    test/generated/generate.py /tmp/slice {SEEDS.start} {len(SEEDS)}
    test/record-case /tmp/slice
    cp /tmp/slice/expected.txt {RECORDING.relative_to(ROOT)}"""


class SliceTest(ScratchTest):
    def test_the_simulator_prints_what_was_recorded(self):
        if not RECORDING.exists():
            self.fail(f"There is no recording. {HOW_TO_RECORD}")
        text = unit_text(SEEDS)
        digest = re.search(r'TEXT_DIGEST "(\w+)"', text)[1]
        if not RECORDING.read_text().startswith(f"text {digest}\n"):
            self.fail(f"The generator's text has changed since the recording. {HOW_TO_RECORD}")
        self.write("slice/case.cu", text.encode())
        self.write("slice/expected.txt", RECORDING.read_bytes())
        self.execute(sys.executable, ROOT / "test" / "run-case", self.folder / "slice",
                     "--arch", "gfx942", "--arch", "gfx1100")
