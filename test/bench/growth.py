#!/usr/bin/env python3
"""Measures how hipshift's time and memory grow with inputs of awkward shapes.

    test/bench/growth.py [--runs N] [SHAPE...]

A time is the least processor time of the runs, so a busy machine changes it little.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from support import HIPSHIFT  # noqa: E402

KERNEL = "__global__ void k(int* p) { *p = warpSize; }\n"


def includes(names):
    return "".join(f'#include "{name}"\n' for name in names)


def header(index):
    return f"#pragma once\n__device__ inline int f{index}(int x) {{ return x + warpSize; }}\n"


def missing_includes(count):
    return {"a.cu": includes(f"gone{index}.h" for index in range(count)) + KERNEL}


def include_chain(count):
    chain = {f"h{index}.h": includes([f"h{index + 1}.h"]) + header(index) for index in range(count)}
    return {**chain, f"h{count}.h": "", "a.cu": includes(["h0.h"]) + KERNEL}


def headers_of_one_name(count):
    return {name: text for index in range(count) for name, text in [
        (f"m{index}/include/util.h", header(index)), (f"m{index}/src/a.cu", includes(["util.h"]) + KERNEL)]}


def umbrella_header(count):
    parts = {f"part{index}.h": header(index) for index in range(count)}
    return {**parts, "all.h": "#pragma once\n" + includes(parts),
            **{f"u{index}.cu": includes(["all.h"]) + KERNEL for index in range(count)}}


def redefined_macro(count):
    return {"a.cu": "".join(f"#define N {index}\n__global__ void k{index}(int* p) {{ *p = N + warpSize; }}\n#undef N\n"
                            for index in range(count))}


def launches(count):
    return {"a.cu": KERNEL + "void f(int* p) {\n" + "  k<<<1, 1>>>(p); cudaFree(p);\n" * count + "}\n"}


def asm_statements(count):
    return {"a.cu": "__device__ void f(int a) {\n" + '  asm("add.s32 %0, %0, 1;" : "+r"(a));\n' * count + "}\n"}


def table(count):
    return {"a.cu": "__constant__ int table[] = {" + "1," * count + "};\n" + KERNEL}


SHAPES = {missing_includes: 500, include_chain: 400, headers_of_one_name: 500, umbrella_header: 200,
          redefined_macro: 500, launches: 5000, asm_statements: 5000, table: 1_550_000}


def measure(command, out, runs):
    """Processor seconds, and the peak memory in MB."""
    results = []
    for _ in range(runs):
        shutil.rmtree(out, ignore_errors=True)
        process = subprocess.Popen([HIPSHIFT, *command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1):
            sys.exit(f"hipshift {command} ended with status {process.returncode}")
        results.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(results)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shapes", nargs="*", help=", ".join(shape.__name__ for shape in SHAPES))
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    for shape, count in SHAPES.items():
        if arguments.shapes and shape.__name__ not in arguments.shapes:
            continue
        with tempfile.TemporaryDirectory() as scratch:
            small, large, out = (Path(scratch, name) for name in ["small", "large", "out"])
            for tree, files in [(small, shape(count)), (large, shape(10 * count))]:
                for name, text in files.items():
                    (tree / name).parent.mkdir(parents=True, exist_ok=True)
                    (tree / name).write_text(text)
            megabytes = sum(path.stat().st_size for path in large.rglob("*") if path.is_file()) / 2**20
            commands = {"translate": lambda tree: [tree, "-o", out], "check": lambda tree: ["check", tree]}
            for work, command in commands.items():
                (before, _), (after, peak) = (measure(command(tree), out, arguments.runs) for tree in (small, large))
                print(f"{shape.__name__}, {count} to {10 * count}, {work}: {after / before:.1f} times the time "
                      f"({after:.2f} s); {peak:.0f} MB for {megabytes:.1f} MB of sources", flush=True)


if __name__ == "__main__":
    main()
