"""The simulator's MFMA, SMFMAC, WMMA and SWMMAC."""

import re

from simulated import FAULT, INPUTS, SimulatorTest
from support import TARGETS


class MatrixCores(SimulatorTest):
    def test_results_follow_the_published_layouts_and_a_partial_wave_stops(self):
        expected = dict(re.findall(r"# (\w+)\n([^#]+)", (INPUTS / "matrix_cores.txt").read_text()))
        self.build(INPUTS / "matrix_cores.hip", targets=TARGETS)
        for arch in TARGETS:
            with self.subTest(arch=arch):
                self.assertEqual(self.simulate(arch=arch).stdout, expected[arch])
                self.assertIn("partial EXEC", self.simulate("half", arch=arch, status=FAULT).stderr)
