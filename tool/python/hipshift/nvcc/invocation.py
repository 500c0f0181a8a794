"""A command line of nvcc or of a host compiler, taken apart into files, steps and flags."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from .. import nvcc_flags
from ..command import HipshiftError

_SOURCE_SUFFIXES = (".cu", ".c", ".cc", ".cpp", ".cxx", ".c++", ".C")

# nvcc's long names for what both kinds of compiler have.
LONG_NAMES = {
    "--compile": "-c", "--output-file": "-o", "--library": "-l", "--library-path": "-L", "--shared": "-shared",
    "--preprocess": "-E", "--generate-dependencies": "-M", "--generate-nonsystem-dependencies": "-MM",
    "--generate-dependencies-with-compile": "-MD", "--generate-nonsystem-dependencies-with-compile": "-MMD",
    "--dependency-output": "-MF", "--dependency-target-name": "-MT", "--generate-dependency-targets": "-MP",
    "--x": "-x", "--linker-options": "-Xlinker", "--device-link": "-dlink", "--lib": "-lib", "--device-c": "-dc",
    "--device-w": "-dw", "--compiler-bindir": "-ccbin", "--options-file": "-optf", "--verbose": "-v", "--version": "-V",
    "--output-directory": "-odir", "--link": "-link", "--run": "-run", "--run-args": "-run-args", "--dryrun": "-dryrun",
    "--help": "-h", "--list-gpu-arch": "-arch-ls", "--list-gpu-code": "-code-ls"}
_NVCC_STEPS = {"-dc", "-dw", "-dlink", "-lib", "-link", "-run", "-v", "-V", "-dryrun", "-h", "-arch-ls", "-code-ls"}
_HOST_PAIRS = ("-I", "-D", "-U", "-isystem", "-iquote", "-idirafter", "-include", "-imacros", "-isysroot", "-Xclang",
               "--param", "-dumpdir", "-dumpbase", "-dumpbase-ext")


@dataclass
class Invocation:
    sources: list[str] = field(default_factory=list)
    linked: list[str] = field(default_factory=list)  # sources, objects, libraries and linker flags, in their order
    flags: list[str] = field(default_factory=list)
    steps: set[str] = field(default_factory=set)  # -c, -dlink, -v and the like
    values: dict[str, str] = field(default_factory=dict)  # of -o, -x, -MF, -ccbin and -odir
    dependency_flags: list[str] = field(default_factory=list)

    def stops_before_link(self) -> bool:
        return bool(self.steps & {"-c", "-dc", "-dw", "-E", "-M", "-MM", "-S", "-fsyntax-only"})


def _words_in(file: str) -> list[str]:
    try:
        return shlex.split(Path(file).read_text(errors="surrogateescape"))
    except (OSError, ValueError) as error:
        raise HipshiftError(f"cannot read the options in {file}: {error}") from None


def _preprocessor_words(flag: str) -> list[str]:
    """`-Wp,-MD,file` names its file without -MF."""
    return re.sub(r"(,-MM?D),", r"\1,-MF,", flag).split(",")[1:]


def in_two_words(flags: Iterable[str]) -> list[str]:
    """A host compiler's flags, with each folder, macro and forced header apart from its flag."""
    words: list[str] = []
    for flag in (word for flag in flags for word in (_preprocessor_words(flag) if flag.startswith("-Wp,") else [flag])):
        is_value = bool(words) and words[-1] in (*_HOST_PAIRS, "-Xarch_host", "-Xarch_device")
        pair = None if is_value else re.fullmatch(r"(-[IDU]|-isystem|-iquote|-idirafter)=?(.+)", flag)
        words += pair.groups() if pair else [flag]
    return words


def parse(words: Iterable[str], is_nvcc: bool) -> Invocation:
    call, pending = Invocation(), list(words)[::-1]
    steps = {"-c", "-E", "-M", "-MM", "-shared"} | (_NVCC_STEPS if is_nvcc else {"-S", "-fsyntax-only"})
    single = {"-o", "-x", "-MF"} | ({"-ccbin", "-odir", "-run-args"} if is_nvcc else set())
    while pending:
        word = pending.pop()
        name, equals, joined = word.partition("=") if is_nvcc else (word, "", "")
        name = LONG_NAMES.get(name, name) if is_nvcc else name

        def value() -> str:
            if not equals and not pending:
                raise HipshiftError(f"{word} needs a value")
            return joined if equals else pending.pop()

        def listed() -> list[str]:
            return nvcc_flags.items(value()) if is_nvcc else [value()]

        if word.startswith("@") or (is_nvcc and name == "-optf"):
            files = [word[1:]] if word.startswith("@") else listed()
            pending += [word for file in files for word in _words_in(file)][::-1]
        elif word == "-" or not word.startswith("-"):
            call.linked.append(word)
            is_named_source = word == "-" or word.endswith(_SOURCE_SUFFIXES)
            if is_named_source or ("-x" in call.values and not re.search(r"\.(o|a|so[.\d]*)$", word)):
                call.sources.append(word)
        elif name in steps:
            call.steps.add(name)
        elif name in single:
            call.values[name] = value()
        elif name in ("-MD", "-MMD", "-MP", "-MG"):
            call.dependency_flags.append(name)
        elif name in ("-MT", "-MQ"):
            call.dependency_flags += [name, value()]
        elif name in ("-l", "-L"):
            call.linked += [name + item.strip('"') for item in listed()]
        elif name == "-Xlinker":
            parts = [part for item in listed() for part in (item.strip('"').split() if is_nvcc else [item])]
            call.linked += [word for part in parts for word in ("-Xlinker", part)]
        elif re.match("-L|-Wl,", word) or (word.startswith("-l") and not (is_nvcc and word in ("-lineinfo", "-lto"))):
            call.linked += [word[:2] + item for item in word[2:].split(",")] if is_nvcc and word[1] != "W" else [word]
        elif word.startswith("-Wp,"):
            pending += _preprocessor_words(word)[::-1]
        elif word == "-Xclang" and pending[-2:] in (["-Xclang", "-include"], ["-Xclang", "-include-pch"]):
            # CMake's precompiled header for Clang. Its text is enough.
            flag, _, header = pending.pop(), pending.pop(), pending.pop()
            call.flags += [flag, header] * (flag == "-include")
        elif is_nvcc:
            call.flags += [word, *([pending.pop()] if nvcc_flags.takes_value(word) and pending else [])]
        elif word in _HOST_PAIRS:
            call.flags += [word, value()]
        else:
            call.flags.append(word)
    return call
