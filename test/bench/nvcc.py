#!/usr/bin/env python3
"""Measures what the stand-in for nvcc adds to a plain HIP compile of the same translation.

    test/bench/nvcc.py [--runs N] FILE.cu... [-- FLAGS]

The flags, such as -I and -D, go to both. A time is the least processor time of the runs.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from support import HIPCXX, HIPSHIFT, SDK  # noqa: E402


def seconds(command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def stand_in(scratch):
    """One whose compiler does nothing, since the noise of a real compile is larger than all that is measured."""
    idle = scratch / "clang++"
    idle.write_text(f'#!/bin/sh\ncase " $* " in *" -x hip "*" -c "*) ;; *) exec "{HIPCXX}" "$@" ;; esac\n')
    idle.chmod(0o755)
    command = [HIPSHIFT, "exec", "--arch", "gfx942", "--rocm-path", SDK / "rocm", "--hip-compiler", idle, "--",
               "sh", "-c", "command -v nvcc"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True,
                          env={**os.environ, "XDG_CACHE_HOME": str(scratch / "cache")}).stdout.strip()


def measure(source, flags, runs, scratch):
    nvcc, out = stand_in(scratch), scratch / "out"
    seconds([HIPSHIFT, source, "--root", "/", "--with-includes", "-o", out, *flags])
    unit = (out / source.relative_to("/")).with_suffix(".hip")
    mirrored = [f"-I{out}{os.path.abspath(flag[2:])}" for flag in flags if flag.startswith("-I")]
    tail = ["-O3", "-c", "-o", scratch / "unit.o"]
    plain, first, again = [], [], []
    for _ in range(runs):
        plain.append(seconds([HIPCXX, "--offload-arch=gfx942", f"@{out}/hipshift/flags", *mirrored, f"-I{out}", *flags,
                              "-x", "hip", unit, *tail]))
        shutil.rmtree(scratch / "cache/hipshift/units", ignore_errors=True)
        first.append(seconds([nvcc, *flags, source, *tail]))
        again.append(seconds([nvcc, *flags, source, *tail]))
    return min(plain), min(first), min(again)


def main():
    words = sys.argv[1:]
    end = words.index("--") if "--" in words else len(words)
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("sources", nargs="+", type=Path)
    options = parser.parse_args(words[:end])
    print(f"{'':32} {'plain':>7} {'first':>7} {'cached':>7}")
    rows = []
    for source in options.sources:
        with tempfile.TemporaryDirectory() as scratch:
            rows.append(measure(source.resolve(), words[end + 1:], options.runs, Path(scratch)))
        show(source.name, *rows[-1])
    show("all", *map(sum, zip(*rows)))


def show(name, plain, first, again):
    print(f"{name:32} {plain:6.2f}s {first / plain:+7.1%} {again / plain:+7.1%}", flush=True)


if __name__ == "__main__":
    main()
