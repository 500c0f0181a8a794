"""What hipify-perl and hipify-clang share: each file named gets one output, and includes keep their names."""

from __future__ import annotations

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from hipshift.command import HipshiftError, Translation, executable, source_path, translate, write_if_changed
from hipshift.units import CONFIG_NAME, find_root

from . import compat


class Parser(argparse.ArgumentParser):
    """Flags take one dash or two. Those in `refused` end the run with their name and the reason."""

    def __init__(self, refused: Mapping[str, str]) -> None:
        super().__init__(add_help=False, description="Translates CUDA to HIP with hipshift.")
        self._refused = {"hip-kernel-execution-syntax": "launches keep <<< >>>, which every HIP compiler accepts",
                         "roc": "calls are mapped to the hip* libraries, not the roc* ones", **refused}
        self.add_argument("files", nargs="*", type=Path)
        self.flag("help", "show this text", action="help")
        self.flag("version", "show hipshift's version")
        self.flag("o", "the output file", type=Path)
        self.flag("inplace", "replace each file, and keep the original as FILE.prehip")
        self.flag("no-output", "write no translation")
        self.flag("print-stats", "count each file's edits, errors and warnings")
        self.flag("examine", "-no-output and -print-stats")
        self.flag("cuda-kernel-execution-syntax", "always on: launches keep <<< >>>")
        self.flag("experimental", "always on: every mapping is used")
        self.flag("miopen", "always on: cuDNN becomes MIOpen")

    def flag(self, name: str, meaning: str, **options: Any) -> None:
        options.setdefault("action", "store" if "type" in options else "store_true")
        self.add_argument(f"-{name}", f"--{name}", help=meaning, **options)

    def parse(self, words: Sequence[str]) -> argparse.Namespace:
        for word in words:
            if word.startswith("-") and (reason := self._refused.get(word.lstrip("-").partition("=")[0])):
                raise HipshiftError(f"{word.partition('=')[0]} is not supported: {reason}")
        given = self.parse_intermixed_args(words)
        if given.version:
            sys.exit(subprocess.run([executable(), "--version"]).returncode)
        given.no_output |= given.examine
        given.print_stats |= given.examine
        if not given.files:
            self.error("no file is given")
        if given.o and (given.inplace or given.no_output or len(given.files) > 1):
            self.error("-o takes one file, and goes with neither -inplace nor -no-output")
        for file in given.files:
            if not file.is_file():
                raise HipshiftError(f"{file} is not a file")
        return given


def backup_of(file: Path) -> Path:
    return file.with_name(file.name + ".prehip")


def _with_source_names(text: bytes, translation: Translation) -> bytes:
    """hipshift turns #include "x.cu" into "x.hip", a name that these tools never make."""
    for file in translation.files.values():
        if file.output.name != file.source.name:
            pattern = rb'(#\s*include\s*["<](?:[^">\n]*/)?)%s(?=[">])' % re.escape(os.fsencode(file.output.name))
            text = re.sub(pattern, lambda found: found[1] + os.fsencode(file.source.name), text)
    return text


def translate_files(outputs: Mapping[Path, Path | None], given: argparse.Namespace, options: Sequence[str] = (), *,
                    keeps_backup: bool = True, shows_warnings: bool = True,
                    allowed_names: Collection[str] = ()) -> tuple[int, str]:
    """Translates each file to its output, or to standard output for None. Returns the exit status and statistics."""
    sources = {source_path(file): output for file, output in outputs.items()}
    for source, output in sources.items():
        if output and not given.inplace and output.exists() and any(map(output.samefile, sources)):
            raise HipshiftError(f"the output {output} is a source; use -inplace")
    root = find_root(sources)
    status, statistics, written = 0, "", set[Path]()
    with tempfile.TemporaryDirectory(prefix="hipshift-") as scratch:
        translation = translate(sources, root, Path(scratch), options)
        for source, output in sources.items():
            if source not in translation.files:
                print(f"{source} is left out by {root / CONFIG_NAME}", file=sys.stderr)
                continue
            file = translation.files[source]
            findings = [each for each in translation.findings
                        if each.file == source and each.subject not in allowed_names]
            errors = sum(finding.severity == "error" for finding in findings)
            sys.stderr.writelines(each.text for each in findings if shows_warnings or each.severity == "error")
            statistics += f"{source}: {file.edits} edits, {errors} errors, {len(findings) - errors} other findings\n"
            status |= errors > 0
            if given.no_output or not file.output.is_file():
                continue
            text = _with_source_names(file.output.read_bytes(), translation)
            if output is None:
                sys.stdout.buffer.write(compat.inlined(text, translation.folder))
            elif output.exists() and not output.is_file():  # such as /dev/stdout
                output.write_bytes(compat.inlined(text, translation.folder))
            else:
                if given.inplace and keeps_backup and not backup_of(source).exists():
                    shutil.copy2(source, backup_of(source))
                place = output.resolve()
                write_if_changed(place, compat.beside(text, place, translation.folder, place.parent, written))
    sys.stdout.flush()
    return status, statistics if given.print_stats else ""
