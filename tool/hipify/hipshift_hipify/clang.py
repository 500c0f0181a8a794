"""hipify-clang: x.cu becomes x.cu.hip."""

from __future__ import annotations

import re
import sys
import tempfile
from pathlib import Path

from hipshift import HipshiftError

from .per_file import Parser, translate_files

_REFUSED = {
    name: reason for names, reason in {
        "default-preprocessor skip-excluded-preprocessor-conditional-blocks": "every #if branch is translated",
        "perl python o-hipify-perl-dir o-python-map-dir md csv doc-format doc-roc versions":
            "`hipshift mappings list` prints the tables",
        "print-stats-csv": "`hipshift --format json` gives a report for programs",
        "save-temps": "there are no intermediate files to keep",
        "no-undocumented-features": "there is one set of rules",
        "clang-resource-directory": "hipshift needs no Clang installation",
    }.items() for name in names.split()
}

# These only help hipify-clang to parse a file, and hipshift parses without them.
_PARSER_SETUP = re.compile(r"--?std=.*|-xcuda|-W(?![lp],).*|-w|-O.?|-g|-fPIC|-nocuda(inc|lib)|-ferror-limit=.*")


def _options_for(clang_flags: list[str]) -> list[str]:
    options: list[str] = []
    flags = iter(clang_flags)
    for flag in flags:
        flag += next(flags, "") if flag in ("-I", "-D", "-isystem", "-iquote", "-x") else ""
        if folder := re.fullmatch(r"-(?:I|isystem|iquote)(.+)", flag):
            options.append("-I" + folder[1])
        elif flag.startswith("-D"):
            options.append(flag)
        elif flag.startswith("--cuda-path="):
            continue
        elif flag.startswith("--cuda-gpu-arch="):
            options.append(flag.replace("-gpu", "", 1))
        elif not _PARSER_SETUP.fullmatch(flag):
            raise HipshiftError(f"the Clang flag {flag} is not supported")
    return options


def main(words: list[str]) -> int:
    parser = Parser(_REFUSED)
    parser.flag("o-dir", "the output folder", type=Path)
    parser.flag("o-stats", "write the statistics to this file too", type=Path)
    parser.flag("temp-dir", "the folder for temporary files", type=str)
    parser.flag("no-backup", "with -inplace, keep no FILE.prehip")
    parser.flag("I", "an include folder", type=str, action="append", default=[])
    parser.flag("D", "a macro", type=str, action="append", default=[])
    parser.flag("p", "the folder of a compile_commands.json", type=str)
    parser.flag("cuda-path", "not needed: the parse uses a built-in prelude", type=str)
    parser.flag("cuda-gpu-arch", "the compute capability that guards see", type=str)
    parser.flag("extra-arg", "a Clang flag, as after --", type=str, action="append", default=[])
    parser.flag("v", "show where each file goes")
    parser.flag("amap", "always on: every #if branch is translated")
    parser.flag("use-hip-data-types", "always on: cudaDataType becomes hipDataType")
    parser.flag("no-warnings-on-undocumented-features", "always on")
    end = words.index("--") if "--" in words else len(words)
    given = parser.parse(words[:end])
    if given.o_dir and (given.inplace or given.no_output):
        parser.error("-o-dir goes with neither -inplace nor -no-output")
    given.print_stats |= bool(given.o_stats)
    tempfile.tempdir = given.temp_dir

    options = [f"-I{folder}" for folder in given.I] + [f"-D{name}" for name in given.D]
    for flag, value in (("-p", given.p), ("--cuda-arch", given.cuda_gpu_arch)):
        options += [flag, value] if value else []
    options += _options_for(given.extra_arg + words[end + 1:])

    outputs: dict[Path, Path | None] = {}
    for file in dict.fromkeys(given.files):
        output = (given.o_dir or (Path() if given.o else file.parent)) / (given.o or file.name + ".hip")
        if output in outputs.values():
            raise HipshiftError(f"two files would both be written to {output}")
        outputs[file] = file if given.inplace else output
        if given.v:
            print(f"{file} -> {outputs[file]}", file=sys.stderr)
    status, statistics = translate_files(outputs, given, options, keeps_backup=not given.no_backup)
    sys.stderr.write(statistics)
    if given.o_stats:
        given.o_stats.write_text(statistics)
    return status
