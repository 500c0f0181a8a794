"""What nvcc and a host compiler do alike with a command line: compile each source, and then perhaps link."""

from __future__ import annotations

import dataclasses
import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path

from ..command import HipshiftError
from .invocation import Invocation, in_two_words
from .translated import Compilation, compile_translated

_SUFFIXES = {"cu": ".cu", "c++": ".cpp"}


def compile_sources(call: Invocation, common: Compilation, scratch: Path) -> list[str]:
    """Gives the inputs of the link, with an object in place of each source."""
    if call.stops_before_link() and "-o" in call.values and len(call.sources) > 1:
        raise HipshiftError("-o names one file, but there are several sources")
    objects = {}
    for index, source in enumerate(call.sources):
        modes = sorted(call.steps & {"-E", "-M", "-MM", "-S", "-fsyntax-only"}) or ["-c"]
        beside = str(Path(call.values.get("-odir", ""), Path(source).with_suffix(".s" if "-S" in modes else ".o").name))
        output = call.values.get("-o", beside if modes in (["-c"], ["-S"]) else "")
        if not call.stops_before_link():
            output = objects[source] = str(scratch / f"{index}.o")
        tail, depfile = [*modes, *call.dependency_flags, *["-o", output] * bool(output)], call.values.get("-MF", "")
        if "-odir" in call.values and {"-M", "-MM"} & call.steps and not {"-MT", "-MQ"} & set(tail):
            tail += ["-MQ", beside]
        if {"-MD", "-MMD"} & set(tail):
            depfile = depfile or str(Path(call.values.get("-o", beside)).with_suffix(".d"))
        tail += ["-MF", depfile] * bool(depfile)
        language = call.values.get("-x", "cu" if source.endswith(".cu") else "")
        flags = [*in_two_words(common.flags), *["-x", language] * (language not in ("", "cu"))]
        if not os.path.isfile(source):  # a probe's pipe, or /dev/null
            text = sys.stdin.buffer.read() if source == "-" else Path(source).read_bytes()
            source, flags = str(scratch / f"input{_SUFFIXES.get(language, '.c')}"), [*flags, "-iquote", "."]
            Path(source).write_bytes(text)
        job = dataclasses.replace(common, source=source, is_device=language == "cu", tail=tail, flags=flags,
                                  depfile=depfile or output * bool({"-M", "-MM"} & call.steps))
        if status := compile_translated(job):
            sys.exit(status)
        # A unit that could use it would not meet CUDA's header, and so would go untranslated.
        if language.endswith("-header") and os.path.isfile(output):
            os.truncate(output, 0)
    return [objects.get(word, word) for word in call.linked]


def run_as(name: str, main: Callable[[str, list[str]], int]) -> None:
    """The first argument is the real host compiler."""
    gc.freeze()  # or Python spends a tenth of its time here on collecting the modules as it exits
    try:
        sys.exit(main(sys.argv[1], sys.argv[2:]))
    except (HipshiftError, OSError) as error:
        sys.exit(f"{name} (hipshift): {error}")
