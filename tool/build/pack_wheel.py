"""Packs a finished CMake build as a wheel for this machine: pack_wheel.py BUILD FOLDER [LICENCES].

The wheel holds the tree of `cmake --install`, and pip unpacks it into the environment's prefix. So `hipshift` is the
native program itself, and each part finds the others as in any installation. LICENCES is a folder of the licences of
what was linked in.
"""

from __future__ import annotations

import base64
import csv
import hashlib
import io
import platform
import re
import stat
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION, SUMMARY = re.findall(r'project\(hipshift VERSION (\S+) DESCRIPTION "(.*?)"',
                              (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))[0]
NAME = f"hipshift-{VERSION}"
# No extension module is among the files, so any Python will do.
TAG = f"py3-none-linux_{platform.machine()}"


def metadata() -> str:
    return (f"Metadata-Version: 2.1\nName: hipshift\nVersion: {VERSION}\nSummary: {SUMMARY}\nLicense: MIT\n"
            "Requires-Python: >=3.9\nDescription-Content-Type: text/markdown\n\n"
            + (ROOT / "README.md").read_text(encoding="utf-8"))


def _files_below(folder: Path, place: str) -> dict[str, Path]:
    return {f"{place}/{path.relative_to(folder)}": path for path in sorted(folder.rglob("*")) if path.is_file()}


def _write(wheel: Path, files: dict[str, Path]) -> None:
    record = io.StringIO()
    rows = csv.writer(record, lineterminator="\n")
    with zipfile.ZipFile(wheel, "w") as archive:
        def add(name: str, content: bytes, mode: int = 0o644) -> None:
            entry = zipfile.ZipInfo(name)  # with a fixed date, so that equal builds give equal wheels
            entry.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
            rows.writerow([name, f"sha256={digest}", len(content)])

        for name, path in files.items():
            add(name, path.read_bytes(), 0o755 if path.stat().st_mode & stat.S_IXUSR else 0o644)
        add(f"{NAME}.dist-info/METADATA", metadata().encode())
        add(f"{NAME}.dist-info/WHEEL",
            f"Wheel-Version: 1.0\nGenerator: hipshift\nRoot-Is-Purelib: false\nTag: {TAG}\n".encode())
        rows.writerow([f"{NAME}.dist-info/RECORD", "", ""])
        add(f"{NAME}.dist-info/RECORD", record.getvalue().encode())


def pack(build: Path, folder: Path, licences: Path | None = None) -> Path:
    wheel = folder / f"{NAME}-{TAG}.whl"
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch)
        subprocess.run(["cmake", "--install", build, "--prefix", prefix, "--strip"], check=True,
                       stdout=subprocess.DEVNULL)
        # The helper is there twice. `hipshift exec` gives its own copy to other Pythons, which must not see all of
        # this environment's packages.
        files = _files_below(prefix / "share/hipshift/python/hipshift", "hipshift")
        files |= _files_below(prefix / "bin", f"{NAME}.data/scripts")
        for part in sorted(prefix.iterdir()):
            if part.name != "bin":
                files |= _files_below(part, f"{NAME}.data/data/{part.name}")
        files[f"{NAME}.dist-info/licenses/LICENSE"] = ROOT / "LICENSE"
        if licences:
            files |= _files_below(licences, f"{NAME}.dist-info/licenses")
        folder.mkdir(parents=True, exist_ok=True)
        _write(wheel, files)
    return wheel


if __name__ == "__main__":
    print(pack(*map(Path, sys.argv[1:])))
