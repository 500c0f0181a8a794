#!/usr/bin/env python3
"""Models the cycles that a wave takes for one round of a kernel's main loop. Run it with PYTHONPATH=test.

    mma_cycles.py [--arch gfx942]                       mma/gemm.cu in each form, beside one written for that GPU
    mma_cycles.py FILE.hip KERNEL [COMPILER_FLAG...]    each kernel of a translation whose symbol matches

The model takes the busiest of three units, and knows neither latency nor bank conflicts.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple, Optional

from support import HIPCXX, HIPSHIFT

KERNELS = Path(__file__).resolve().parent / "mma"
FORMS = {"portable": ["-DHIPSHIFT_PORTABLE_MMA"], "whole waves": ["-DHIPSHIFT_PLAIN_MMA_LAYOUT"], "held": []}
PORTABLE_ROUNDS = 4  # of the one loop in the portable routine, which visits the lanes of a group


class Rates(NamedTuple):
    vector: int
    lds_word: int  # the cycles that 32 banks take for a wave, times the waves that share them


CDNA, RDNA = Rates(vector=4, lds_word=2 * 4), Rates(vector=1, lds_word=1 * 2)


class Cost(NamedTuple):
    products: int = 0
    instructions: int = 0
    matrix: int = 0
    vector: int = 0
    lds: int = 0

    def plus(self, other: "Cost", times: int = 1) -> "Cost":
        return Cost(*(own + times * more for own, more in zip(self, other)))

    @property
    def cycles(self) -> int:
        return max(self.matrix, self.vector, self.lds)


def cost_of(line: str, rates: Rates) -> Cost:
    """A 16x16 product lasts 16 cycles. It blocks the vector unit for 4 of them, 8 if it is sparse, or all on RDNA."""
    name = line.partition(" ")[0]
    if not re.fullmatch(r"[a-z]\w+", name):
        return Cost()
    if name.startswith(("v_mfma", "v_smfmac")):
        return Cost(1, 1, matrix=16, vector=8 if "smfmac" in name else 4)
    if name.startswith(("v_wmma", "v_swmmac")):
        return Cost(1, 1, matrix=16, vector=16)
    if name.startswith("ds_"):
        bits = re.search(r"_[bui](\d+)", name)
        words = max(int(bits[1]) // 32 if bits else 1, 1) * (2 if re.search("(read|write)2|_2addr", name) else 1)
        return Cost(0, 1, lds=rates.lds_word * words)
    return Cost(0, 1, vector=rates.vector if name.startswith("v_") else 0)


class Assembly:
    def __init__(self, text: str, rates: Rates) -> None:
        self.rates = rates
        # The test of a promised wave jumps over its trap.
        self.raw = re.sub(r"s_cbranch_scc1 1\s+s_trap 2", "s_nop 0", text).splitlines()
        self.lines = [line.split(";")[0].strip() for line in self.raw]
        self.labels = {line[:-1]: index for index, line in enumerate(self.lines) if line.endswith(":")}

    def total(self, lines: list[str]) -> Cost:
        return Cost(*map(sum, zip(Cost(), *(cost_of(line, self.rates) for line in lines))))

    def kernels(self) -> list[str]:
        return [line.split()[1] for line in self.lines if line.startswith(".amdhsa_kernel ")]

    def scratch_bytes(self, kernel: str) -> int:
        found = (re.match(r"; ScratchSize: (\d+)", line) for line in self.raw[self.labels[kernel]:])
        return int(next(size for size in found if size)[1])

    def callee(self, call: int) -> Cost:
        names = (re.search(r"(\w+)@rel32@lo", line) for line in reversed(self.lines[:call]))
        start = self.labels[next(name[1] for name in names if name)]
        body = self.lines[start:self.lines.index("s_setpc_b64 s[30:31]", start) + 1]
        loops = [body[body.index(line.split()[1] + ":"):index + 1] for index, line in enumerate(body)
                 if "branch" in line and line.split()[1] + ":" in body[:index]]
        return self.total(body).plus(self.total(loops[0] if loops else []), PORTABLE_ROUNDS - 1)

    def round_from(self, header: int) -> Optional[Cost]:
        """From a loop's header back to it, by the way with the most products, and of those the shortest."""
        known: dict[int, Optional[Cost]] = {header: Cost()}

        def best_from(start: int) -> Optional[Cost]:
            if start in known:
                return known[start]
            known[start] = None
            cost = Cost()
            for index in range(start, len(self.lines)):
                line = self.lines[index]
                if line == "s_endpgm" or line.startswith(("s_trap", ".Lfunc_end")):
                    return None
                cost = cost.plus(cost_of(line, self.rates))
                cost = cost.plus(self.callee(index) if line.startswith("s_swappc") else Cost())
                branch = re.fullmatch(r"s_(c?)branch\w* (\S+)", line)
                ways = [self.labels[branch[2]]] if branch else []
                ways += [index + 1] * bool(branch[1] if branch else index + 1 == header)
                if ways:
                    rests = [cost.plus(rest) for rest in map(best_from, ways) if rest is not None]
                    known[start] = max(rests, key=lambda way: (way.products, -way.instructions), default=None)
                    break
            return known[start]

        return best_from(header + 1)

    def main_loop(self, kernel: str) -> Cost:
        start = self.labels[kernel]
        end = next(index for index in range(start, len(self.lines)) if self.lines[index].startswith(".Lfunc_end"))
        headers = [index for index in range(start, end) if self.lines[index].endswith(":") and
                   any("Loop Header" in line for line in self.raw[index:index + 4])]
        rounds = [cost for cost in map(self.round_from, headers) if cost]
        return max(rounds, key=lambda cost: (cost.products, cost.instructions * (1 if cost.products == 0 else -1)))


def compiled(source: Path, arch: str, flags: list[str]) -> Assembly:
    command = [str(HIPCXX), "-x", "hip", f"--offload-arch={arch}", "--cuda-device-only", "-O3", "-S"]
    text = subprocess.check_output([*command, *flags, str(source), "-o", "-"], text=True)
    return Assembly(text, RDNA if arch.startswith("gfx12") else CDNA)


def show(name: str, assembly: Assembly, kernel: str, peer: Optional[Cost] = None) -> None:
    cost = assembly.main_loop(kernel)
    ratio = f"  {cost.cycles / peer.cycles:.2f} times hand-written" if peer else ""
    print(f"{cost.instructions:12} {cost.products:8} {cost.matrix:6} {cost.vector:6} {cost.lds:6}",
          f"{assembly.scratch_bytes(kernel):7}  {name}{ratio}")


def compare_with_hand_written(arch: str) -> None:
    by_hand = compiled(KERNELS / ("gemm_wmma.hip" if arch.startswith("gfx12") else "gemm_mfma.hip"), arch, [])
    show("hand-written", by_hand, "gemm")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([HIPSHIFT, KERNELS / "gemm.cu", "-q", "-o", folder], check=True)
        for name, flags in FORMS.items():
            assembly = compiled(Path(folder, "gemm.hip"), arch, [f"-I{folder}", f"@{folder}/hipshift/flags", *flags])
            show(name, assembly, "gemm", by_hand.main_loop("gemm"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--arch", default="gfx942")
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("kernel", nargs="?", default="")
    parser.add_argument("flags", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    sys.setrecursionlimit(100000)
    print("instructions products matrix vector    LDS scratch")
    if options.file is None:
        compare_with_hand_written(options.arch)
        return
    assembly = compiled(options.file, options.arch, options.flags)
    for kernel in assembly.kernels():
        if re.search(options.kernel, kernel):
            show(kernel, assembly, kernel)


if __name__ == "__main__":
    main()
