#!/usr/bin/env python3
"""Counts the machine instructions of translated warp code beside the same kernels written by hand in HIP.

Run it with PYTHONPATH=test. It exits with 1 if a ratio is above its limit.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from support import HIPCXX, HIPSHIFT

SOURCES = Path(__file__).resolve().parent / "warp"
LIMITS = {"sumDown": 1.1, "sumAcross": 1.1, "scanUp": 1.1, "noWarpFunction": 1.0}


def instruction_counts(source, arch):
    assembly = subprocess.run([HIPCXX, "-x", "hip", f"--offload-arch={arch}", "--cuda-device-only", "-O3", "-S",
                               "-I", source.parent, source, "-o", "-"], check=True, stdout=subprocess.PIPE, text=True)
    bodies = {name: re.search(rf"^{name}:(.*?)^\.Lfunc_end", assembly.stdout, re.M | re.S)[1] for name in LIMITS}
    return {name: len(re.findall(r"^\t[a-z]+_\w+", body, re.M)) for name, body in bodies.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--arch", default="gfx942")
    arch = parser.parse_args().arch
    with tempfile.TemporaryDirectory() as output:
        subprocess.run([HIPSHIFT, SOURCES, "-o", output], check=True, stdout=subprocess.DEVNULL)
        translated = instruction_counts(Path(output) / "translated.hip", arch)
    by_hand = instruction_counts(SOURCES / "by_hand.hip", arch)
    print(f"{'kernel':16}{'translated':>11}{'by hand':>9}{'ratio':>7}{'limit':>7}")
    for name, limit in LIMITS.items():
        print(f"{name:16}{translated[name]:11}{by_hand[name]:9}{translated[name] / by_hand[name]:7.2f}{limit:7.2f}")
    return int(any(translated[name] > limit * by_hand[name] for name, limit in LIMITS.items()))


if __name__ == "__main__":
    sys.exit(main())
