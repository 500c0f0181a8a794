"""hipify-perl: files as arguments, the translation on standard output."""

from __future__ import annotations

import sys
from pathlib import Path

from hipshift.command import write_if_changed

from .per_file import Parser, backup_of, translate_files


def _names(text: str) -> list[str]:
    return [name for name in text.split(",") if name]


def main(words: list[str]) -> int:
    parser = Parser(refused={})
    parser.flag("quiet-warnings", "show only errors")
    parser.flag("whitelist", "names that get no finding", type=_names, action="extend", default=[])
    parser.flag("exclude-dirs", "skip the files of these folders", type=_names, action="extend", default=[])
    parser.flag("exclude-files", "skip these files", type=_names, action="extend", default=[])
    given = parser.parse(words)

    excluded = {Path(name).resolve() for name in given.exclude_dirs + given.exclude_files}
    outputs: dict[Path, Path | None] = {}
    for file in given.files:
        if excluded & {file.resolve(), file.resolve().parent}:
            print(f"skipping {file}, which is excluded", file=sys.stderr)
        else:
            outputs[file] = file if given.inplace else given.o
    if not outputs:
        return 0

    # With -inplace, an earlier backup is the source.
    replaced = {file: file.read_bytes() for file in outputs
                if given.inplace and not given.no_output and backup_of(file).is_file()}
    try:
        for file in replaced:
            write_if_changed(file.resolve(), backup_of(file).read_bytes())
        status, statistics = translate_files(outputs, given, shows_warnings=not given.quiet_warnings,
                                             allowed_names=given.whitelist)
    except BaseException:
        for file, text in replaced.items():
            write_if_changed(file.resolve(), text)
        raise
    sys.stderr.write(statistics)
    return status
