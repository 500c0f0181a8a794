"""Finds the macros that each of many headers brings, from one run of the preprocessor over all of them."""

import collections
import os
import pathlib
import re
import subprocess
import tempfile

_LINE = re.compile(r'^(?:# \d+ "(?P<file>[^"]*)"|#define (?P<define>\w+)|#undef (?P<undef>\w+)'
                   r'|#include (?P<open>["<])(?P<include>[^">]+))', re.MULTILINE)


def _preprocess(command: list[str], headers: list[str]) -> str:
    """Errors are passed over, and a header that is absent counts as empty, so one odd header spoils no other."""
    with tempfile.TemporaryDirectory() as folder:
        source = pathlib.Path(folder, "all.cpp")
        source.write_text("".join(f"#include <{header}>\n" for header in headers))
        listing = subprocess.run([*command, "-M", "-MG", str(source)], text=True, capture_output=True).stdout
        for absent in re.findall(r"(?<= )\w[\w/.+-]*(?=\s)", listing):
            stub = pathlib.Path(folder, "absent", absent)
            stub.parent.mkdir(parents=True, exist_ok=True)
            stub.touch()
        return subprocess.run([*command, f"-I{folder}/absent", "-E", "-dD", "-dI", str(source)], text=True,
                              errors="replace", capture_output=True).stdout


class IncludeTrace:
    """The preprocessor prints an #include even where a guard skips the file, so the trace holds the whole graph."""

    def __init__(self, command: list[str], folders: list[pathlib.Path], headers: list[str]) -> None:
        self._folders = [str(folder) for folder in folders]
        self._includers: dict[str, set[str]] = collections.defaultdict(set)
        self._definers: dict[str, set[str]] = collections.defaultdict(set)
        file = ""
        for line in _LINE.finditer(_preprocess([*command, *(f"-I{folder}" for folder in folders)], headers)):
            if line["file"]:
                file = os.path.normpath(line["file"])
            elif line["define"]:
                self._definers[line["define"]].add(file)
            elif line["undef"]:
                self._definers[line["undef"]].discard(file)
            else:
                beside = [os.path.dirname(file)] if line["open"] == '"' else []
                self._includers[self._find(line["include"], beside)].add(file)
        self._paths = {header: self._find(header, []) for header in headers}

    def _find(self, header: str, first: list[str]) -> str:
        paths = (os.path.normpath(os.path.join(folder, header)) for folder in first + self._folders)
        return next((path for path in paths if os.path.isfile(path)), header)

    def macros(self) -> set[str]:
        """Those that a file in the folders defines."""
        return {name for name, files in self._definers.items()
                if any(file.startswith(tuple(self._folders)) for file in files)}

    def brought(self, names: set[str]) -> dict[str, set[str]]:
        """Which of these names each header defines, itself or through its includes."""
        by_definers = collections.defaultdict(set)
        for name in names & self.macros():
            by_definers[frozenset(self._definers[name])].add(name)
        result: dict[str, set[str]] = {header: set() for header in self._paths}
        for definers, group in by_definers.items():
            reached, pending = set(definers), list(definers)
            while pending:
                new = self._includers[pending.pop()] - reached
                reached |= new
                pending += new
            for header, path in self._paths.items():
                if path in reached:
                    result[header] |= group
        return result
