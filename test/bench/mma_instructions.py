#!/usr/bin/env python3
"""Counts the gfx942 instructions that a wave runs in one round of a GEMM's inner loop.

The CUDA kernel mma/gemm.cu is translated and compiled for each tensor-core path, beside mma/gemm_mfma.hip, which does
the same work with MFMA directly. The exit status is 1 if a kernel uses scratch memory, or if the tuned path of the
first table runs more than a fifth of the portable path's instructions. Run it with PYTHONPATH=test.
"""

import functools
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from support import HIPCXX, HIPSHIFT

KERNELS = Path(__file__).resolve().parent / "mma"
PORTABLE_ROUNDS = 4  # of the one loop in the portable routine, which visits the lanes of a group
PATHS = {"portable": ["-DHIPSHIFT_PORTABLE_MMA"], "tuned": [], "tuned, whole waves": ["-DHIPSHIFT_MMA_WHOLE_WAVES"]}


class Count(NamedTuple):
    instructions: int
    mfma: int
    scratch_bytes: int


def count_loop(assembly: str) -> Count:
    """Follows the loop from its header back to it. At a branch it takes the way that a full wave takes: the one with
    the most MFMA, and of those the shortest. A call adds what the function runs."""
    lines = [line.split(";")[0].strip() for line in assembly.splitlines()]
    header = re.findall(r"^(\.LBB\w+):.*Inner Loop Header", assembly[assembly.index("\ngemm:"):], re.MULTILINE)[0]
    labels = {line[:-1]: index for index, line in enumerate(lines) if line.endswith(":")}

    def is_instruction(line: str) -> bool:
        return re.match(r"[a-z]\w+( |$)", line) is not None

    def length_of_callee(call: int) -> int:
        names = (re.search(r"(\w+)@rel32@lo", line) for line in reversed(lines[:call]))
        start = labels[next(name[1] for name in names if name)]
        body = lines[start:lines.index("s_setpc_b64 s[30:31]", start) + 1]
        (branch,) = (index for index, line in enumerate(body) if "branch" in line)
        loop = body[body.index(body[branch].split()[1] + ":"):branch + 1]
        return sum(map(is_instruction, body)) + (PORTABLE_ROUNDS - 1) * sum(map(is_instruction, loop))

    @functools.cache
    def best_from(start: int) -> tuple[float, int]:
        """The negated number of MFMA, and the number of instructions; infinite if the way leaves the loop."""
        mfma = instructions = 0
        for index in range(start, len(lines)):
            line = lines[index]
            if index == labels[header]:
                return -mfma, instructions
            if line == "s_endpgm":
                break
            instructions += is_instruction(line) + (length_of_callee(index) if line.startswith("s_swappc") else 0)
            mfma += line.startswith("v_mfma")
            if branch := re.fullmatch(r"s_(c?)branch\w* (\S+)", line):
                ways = [labels[branch[2]]] + ([index + 1] if branch[1] else [])
                rest = min(map(best_from, ways))
                return rest[0] - mfma, rest[1] + instructions
        return float("inf"), 0

    negated_mfma, instructions = best_from(labels[header] + 1)
    scratch = max(map(int, re.findall(r"; ScratchSize: (\d+)", assembly)))
    return Count(instructions, -int(negated_mfma), scratch)


def measure(source: Path, flags: list[str]) -> Count:
    command = [str(HIPCXX), "-x", "hip", "--offload-arch=gfx942", "--cuda-device-only", "-O3", "-S"]
    return count_loop(subprocess.check_output([*command, *flags, str(source), "-o", "-"], text=True))


def report(translated: Path, min_blocks: int) -> dict[str, Count]:
    flags = [f"-DMIN_BLOCKS={min_blocks}", f"-I{translated}"]
    counts = {name: measure(translated / "gemm.hip", flags + extra) for name, extra in PATHS.items()}
    counts["hand-written"] = measure(KERNELS / "gemm_mfma.hip", flags)
    print(f"__launch_bounds__(256, {min_blocks})  instructions  MFMA  scratch  of portable  of hand-written")
    for name, count in counts.items():
        portable, by_hand = (count.instructions / counts[peer].instructions for peer in ("portable", "hand-written"))
        print(f"{name:25} {count.instructions:13} {count.mfma:5} {count.scratch_bytes:8}",
              f"{portable:12.3f} {by_hand:16.1f}")
    return counts


def main() -> int:
    sys.setrecursionlimit(10000)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([HIPSHIFT, KERNELS, "-o", folder], check=True, stdout=subprocess.DEVNULL)
        tables = [report(Path(folder), min_blocks) for min_blocks in (2, 1)]
    spills = any(count.scratch_bytes for table in tables for count in table.values())
    return int(spills or 5 * tables[0]["tuned"].instructions > tables[0]["portable"].instructions)


if __name__ == "__main__":
    sys.exit(main())
