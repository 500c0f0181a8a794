"""Takes over from GCC's compiler proper, cc1 or cc1plus, that has met one of CUDA's headers.

GCC looks for it in COMPILER_PATH, so this reaches a GCC that a build calls by its full path.
"""

from __future__ import annotations

import os
import shlex
import tempfile
from pathlib import Path

from ..command import HipshiftError
from .invocation import parse
from .steps import compile_sources, run_as
from .translated import Compilation

_SIDE_FILES = ("-dumpdir", "-dumpbase", "-dumpbase-ext")


def _main(compiler: str, words: list[str]) -> int:
    """Has the driver do this stage again, for one source and on its translation."""
    call, stage = parse(shlex.split(os.environ["COLLECT_GCC_OPTIONS"]), is_nvcc=False), parse(words, is_nvcc=False)
    if precompiled := next((path for flag, path in zip(words, words[1:]) if flag.startswith("--output-pch")), None):
        # As in compile_sources, units are to read the header's text.
        for path in precompiled, stage.values.get("-o", os.devnull):
            Path(path).write_bytes(b"")
        return 0
    if not stage.sources:
        raise HipshiftError("a file with this suffix can be translated only by the g++ or gcc on the PATH")
    call.sources = stage.sources[:1]
    target = call.values.get("-o", Path(call.sources[0]).with_suffix(".o").name)
    if flag := next((flag for flag in ("-MD", "-MMD") if flag in words), None):
        call.dependency_flags.append(flag)
        call.values.setdefault("-MF", words[words.index(flag) + 1])
        call.dependency_flags += ["-MQ", target] * (not {"-MT", "-MQ"} & set(call.dependency_flags))
    if "-E" in words:
        call.steps = call.steps & {"-M", "-MM"} or {"-E"}
    else:
        call.steps = {"-S"}
    call.values = {**{name: value for name, value in call.values.items() if name == "-MF"},
                   "-x": "c++" if Path(words[0]).name == "cc1plus" else "c",
                   **({"-o": stage.values["-o"]} if "-o" in stage.values else {})}
    # These name the files for coverage and the like.
    names = [word for pair in zip(words, words[1:]) if pair[0] in _SIDE_FILES and "-E" not in words for word in pair]
    with tempfile.TemporaryDirectory(prefix="hipshift-") as scratch:
        compile_sources(call, Compilation("", [*call.flags, *names], compiler), Path(scratch))
    return 0


if __name__ == "__main__":
    run_as("the host compiler", _main)
