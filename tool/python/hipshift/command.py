"""Runs the hipshift command and reads its report."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path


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
    beside = (os.path.normpath(here / path) for path in ("../../../../bin/hipshift", "../../../build/bin/hipshift"))
    named = os.environ.get("HIPSHIFT_EXECUTABLE")
    for candidate in [named] if named else [*beside, "hipshift"]:
        if found := shutil.which(candidate):
            return found
    raise HipshiftError(f"cannot run {named or 'hipshift'}: put hipshift on the PATH or name it in HIPSHIFT_EXECUTABLE")


def translate(sources: Iterable[Path], root: Path, folder: Path, options: Sequence[str]) -> Translation:
    """Brings `folder` up to date with the sources and all that they include. `root` may hold a hipshift.json."""
    words = [*map(str, sources), "--root", str(root), "--with-includes", "-o", str(folder), "--force", *options]
    result = subprocess.run([executable(), *words, "--format", "json", "--quiet"], capture_output=True)
    if result.returncode not in (0, 1):
        reason = result.stderr.decode(errors="replace").strip().removeprefix("hipshift: ")
        raise HipshiftError(reason or f"hipshift ended with status {result.returncode}")
    report = json.loads(result.stdout)
    root, folder = Path(report["root"]), folder.resolve()
    files = [File(root / file["source"], folder / file["output"], file["targets"], file.get("portFlags", []),
                  file["edits"]) for file in report["files"]]
    layout = "{path}:{line}:{column}: {severity}: {message} [{code}]\n      = {nextStep}\n"
    findings = [Finding(root / each["file"], each["severity"], each["code"], each["subject"],
                        layout.format(path=root / each["file"], **each)) for each in report["findings"]]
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
