"""Takes over from a host compiler that has met one of CUDA's headers."""

import subprocess
import tempfile
from pathlib import Path

from .invocation import parse
from .steps import compile_sources, run_as
from .translated import Compilation


def _main(compiler: str, words: list[str]) -> int:
    call = parse(words, is_nvcc=False)
    with tempfile.TemporaryDirectory(prefix="hipshift-") as scratch:
        inputs = compile_sources(call, Compilation("", call.flags, compiler), Path(scratch))
        if call.stops_before_link():
            return 0
        shared = ["-shared"] * ("-shared" in call.steps)
        output = call.values.get("-o", "a.out")
        return subprocess.run([compiler, *call.flags, *shared, *inputs, "-o", output]).returncode


if __name__ == "__main__":
    run_as("the host compiler", _main)
