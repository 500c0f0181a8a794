"""Runs the hipshift command and reads its report."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any


class HipshiftError(RuntimeError):
    """The translation could not run, or errors remain among its findings."""


@dataclass(frozen=True)
class File:
    source: Path
    output: Path
    targets: list[str]
    port_flags: list[str]
    edits: int


@dataclass(frozen=True)
class Finding:
    file: Path
    severity: str
    code: str
    subject: str
    text: str


@dataclass(frozen=True)
class Settings:
    files: list[Path]  # hipshift.json and the mapping files
    replacements: dict[Path, Path]
    names_torch: bool
    cuda_arch: int
    cuda_version: str
    ports: str  # empty if nothing says


@dataclass(frozen=True)
class Translation:
    """`folder` mirrors `root`. The files are keyed by their `source_path`."""

    root: Path
    folder: Path
    files: dict[Path, File]
    findings: list[Finding]

    def mirror_of(self, folder: Path) -> Path | None:
        """Where the translated files of an include folder are, if it has any."""
        real = folder.resolve()
        if not any(source.is_relative_to(real) for source in self.files) or not real.is_relative_to(self.root):
            return None
        return self.folder / real.relative_to(self.root)

    def keeping(self, matters: Callable[[Finding], bool]) -> Translation:
        return Translation(self.root, self.folder, self.files, list(filter(matters, self.findings)))

    def show_findings(self) -> None:
        """Prints the findings, and raises if one is an error."""
        sys.stderr.writelines(finding.text for finding in self.findings)
        errors = [finding.text for finding in self.findings if finding.severity == "error"]
        if errors:
            raise HipshiftError(f"{len(errors)} of the findings are errors; the first: {errors[0].splitlines()[0]}")


def source_path(path: str | os.PathLike[str]) -> Path:
    """The path by which the report names a file: its folder is resolved, but a linked file keeps its name."""
    return Path(path).parent.resolve() / Path(path).name


def executable() -> str:
    """$HIPSHIFT_EXECUTABLE, else the command installed with this package, else the one on the PATH."""
    here = Path(__file__).resolve().parent
    # From PREFIX/lib/python3.N/site-packages or PREFIX/share/hipshift/python, and from a checkout.
    beside = (os.path.normpath(here / path) for path in ("../../../../bin/hipshift", "../../../build/bin/hipshift"))
    named = os.environ.get("HIPSHIFT_EXECUTABLE")
    for candidate in [named] if named else [*beside, "hipshift"]:
        if found := shutil.which(candidate):
            return found
    raise HipshiftError(f"cannot run {named or 'hipshift'}: put hipshift on the PATH or name it in HIPSHIFT_EXECUTABLE")


def command_macro() -> str:
    """NAME=VALUE, by which a program finds the command when it compiles at run time. Escapes keep the value one word
    for every tool that it passes through."""
    path = os.fsencode(os.path.abspath(executable()))
    return 'HIPSHIFT_COMMAND="{}"'.format(re.sub(rb"[^\w/.+-]", lambda byte: b"\\%03o" % byte[0][0], path).decode())


def _ask(words: Sequence[str]) -> Any:
    result = subprocess.run([executable(), *words], capture_output=True)
    if result.returncode not in (0, 1):
        reason = result.stderr.decode(errors="replace").strip().removeprefix("hipshift: ")
        raise HipshiftError(reason or f"hipshift ended with status {result.returncode}")
    return json.loads(result.stdout)


def _printable(text: str) -> str:
    """On one line and without commands, so that a source cannot steer a terminal or a CI job."""
    return re.sub(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]|#(?=#(vso)?\[)", "?", text)


def settings_for(root: Path, options: Sequence[str]) -> Settings:
    """What the nearest hipshift.json and the options say together. Only the command reads that file."""
    shown = _ask([str(root), "--show-settings", *options])
    root, values = Path(shown["root"]), shown["settings"]
    files = [source_path(root / path) for path in [shown["file"], *values.get("mappings", [])] if path]
    pairs = {source_path(root / cuda): source_path(root / hip) for cuda, hip in values.get("replace", {}).items()}
    return Settings(files, pairs, shown["torchOrigin"] == "as asked", values["cuda-arch"], values["cuda-version"],
                    values.get("ports", ""))


def translate(sources: Iterable[Path], root: Path, folder: Path, options: Sequence[str]) -> Translation:
    """Brings `folder` up to date with the sources and all that they include."""
    report = _ask([*map(str, sources), "--root", str(root), "--with-includes", "-o", str(folder), "--force", *options,
                   "--format", "json", "--quiet"])
    root, folder = Path(report["root"]), folder.resolve()
    files = [File(root / file["source"], folder / file["output"], file["targets"], file.get("portFlags", []),
                  file["edits"]) for file in report["files"]]
    place = "{path}:{line}:{column}: {severity}: {message} [{code}]"
    findings = [Finding(root / each["file"], each["severity"], each["code"], each["subject"],
                        f"{_printable(place.format(path=root / each['file'], **each))}\n"
                        f"      = {_printable(each['nextStep'])}\n") for each in report["findings"]]
    return Translation(root, folder, {file.source: file for file in files}, findings)


def write_if_changed(path: Path, content: bytes) -> bool:
    """Keeps the time stamp of a file that already has this content. Returns whether it wrote."""
    if path.is_file() and path.read_bytes() == content:
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        temporary.write_bytes(content)
        if path.is_file():
            shutil.copymode(path, temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
    return True
