"""Building and running programs on the simulator."""

import os
from pathlib import Path

from support import SIM_CXX, ScratchTest

INPUTS = Path(__file__).resolve().parent / "inputs"
FAULT = 134


class SimulatorTest(ScratchTest):
    def build(self, *arguments, targets=("gfx942",)):
        self.execute(SIM_CXX, f"--offload-arch={','.join(targets)}", "-I", INPUTS, *arguments, "-o", "program")

    def simulate(self, *arguments, status=0, **settings):
        """Runs what build() made. arch="gfx90a" sets HIPSHIFT_SIM_ARCH, and so on."""
        variables = {f"HIPSHIFT_SIM_{name.upper()}": str(value) for name, value in settings.items()}
        return self.execute("./program", *arguments, status=status, env={**os.environ, **variables})
