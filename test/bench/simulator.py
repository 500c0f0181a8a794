#!/usr/bin/env python3
"""The simulator beside a plain CPU loop, and `hipshift run` beside compiling for the real target.

    PYTHONPATH=test test/bench/simulator.py

Exits with 1 if a ratio misses its target.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from support import HIPCXX, HIPSHIFT, ROOT, SIM_CXX

KERNEL_TARGETS = {"vector add": 15, "shuffle reduction": 100}
SMALL_CASE = ROOT / "test" / "cases" / "warp-reduce-32"


def execute(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def seconds(*command):
    start = os.times()
    execute(*command)
    end = os.times()
    return end.children_user + end.children_system - start.children_user - start.children_system


def measure(folder):
    """Yields the name, the simulator's seconds, the peer's seconds and the largest ratio allowed."""
    program = folder / "throughput"
    execute(SIM_CXX, "-O2", Path(__file__).with_suffix("") / "throughput.hip", "-o", program)
    for line in execute(program).splitlines():
        name, simulated, plain = line.split(",")
        yield name, float(simulated), float(plain), KERNEL_TARGETS[name]

    out = folder / "out"
    execute(HIPSHIFT, SMALL_CASE, "--quiet", "-o", out)
    rounds = [(seconds(HIPSHIFT, "run", SMALL_CASE, "--simulate"),
               seconds(HIPCXX, "--offload-arch=gfx942", "-O2", "-w", f"-I{out}", "-c", out / "case.hip",
                       "-o", out / "o"))
              for _ in range(3)]
    yield "source to result", *map(min, zip(*rounds)), 2


def main():
    missed = False
    print(f"{'':32}{'simulator':>12}{'peer':>12}{'ratio':>8}{'target':>8}")
    with tempfile.TemporaryDirectory(prefix="hipshift-bench-") as folder:
        for name, simulated, peer, target in measure(Path(folder)):
            print(f"{name:32}{simulated * 1e3:9.1f} ms{peer * 1e3:9.1f} ms{simulated / peer:8.1f}{target:8}")
            missed |= simulated / peer > target
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
