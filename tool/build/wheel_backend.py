"""What pip calls to build hipshift from source (PEP 517), with this machine's compiler and LLVM.

It needs no other Python package, so pip has nothing to download. The build stays in build-wheel/, or in the folder
that `--config-settings build-dir=FOLDER` names. CMAKE_ARGS holds more arguments for a new build's configuration.
"""

from __future__ import annotations

import io
import os
import platform
import shlex
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from pack_wheel import NAME, ROOT, metadata, pack

_SOURCES = ("CMakeLists.txt", "LICENSE", "README.md", "pyproject.toml", "docs", "lib", "mappings", "tool")
_HAS_SIMULATOR = platform.machine() == "x86_64"


def _run(failure: str, *command: str | Path) -> None:
    if subprocess.run(command).returncode != 0:
        sys.exit(f"hipshift: {failure}; the reason is above")


def _preferred_tools() -> list[str]:
    """Those of the default preset, where they are installed and the user has chosen no others."""
    words = []
    if shutil.which("ninja") and "CMAKE_GENERATOR" not in os.environ:
        words += ["-G", "Ninja"]
    if shutil.which("clang++-22") and "CXX" not in os.environ:
        words += ["-DCMAKE_C_COMPILER=clang-22", "-DCMAKE_CXX_COMPILER=clang++-22"]
    if shutil.which("ccache") and "CMAKE_CXX_COMPILER_LAUNCHER" not in os.environ:
        words += ["-DCMAKE_CXX_COMPILER_LAUNCHER=ccache"]
    return words


def _lacks_hip_headers(build: Path) -> bool:
    return "HIPSHIFT_HIP_INCLUDE-NOTFOUND" in (build / "CMakeCache.txt").read_text(errors="replace")


def _configure(build: Path) -> None:
    if not any((build / name).exists() for name in ("build.ninja", "Makefile")):
        _run("cannot configure the build", "cmake", "--fresh", "-S", ROOT, "-B", build, *_preferred_tools(),
             "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_CXX_FLAGS_RELEASE=-O2", "-DHIPSHIFT_TESTS=OFF",
             *shlex.split(os.environ.get("CMAKE_ARGS", "")))
    # CMake alone would leave the simulator out, and pip would hide the line that says so.
    if _HAS_SIMULATOR and _lacks_hip_headers(build):
        _run("cannot fetch HIP's headers, which the simulator needs", ROOT / "tool/setup/make-sdk")
        _run("cannot configure the build", "cmake", build)


def build_wheel(wheel_directory: str, config_settings: dict[str, str] | None = None,
                metadata_directory: str | None = None) -> str:
    if sys.platform != "linux":
        sys.exit("hipshift: the command runs only on Linux; for the Python helper alone, install tool/python")
    if not shutil.which("cmake"):
        sys.exit("hipshift: building from source needs CMake 3.25 and LLVM 22. In a checkout, tool/setup/install "
                 "installs them on Debian, and tool/build/wheel builds a wheel with conda-forge's on any Linux.")
    build = ROOT / (config_settings or {}).get("build-dir", "build-wheel")
    _configure(build)
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
    targets = ["hipshift", "hipshift-sim-cxx"] if _HAS_SIMULATOR else ["hipshift"]
    _run("the build failed", "cmake", "--build", build, "--parallel", jobs, "--target", *targets)
    return pack(build, Path(wheel_directory)).name


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: dict[str, str] | None = None) -> str:
    """Without this, pip would build everything just to learn the version."""
    folder = Path(metadata_directory, f"{NAME}.dist-info")
    folder.mkdir()
    (folder / "METADATA").write_text(metadata(), encoding="utf-8")
    return folder.name


def build_sdist(sdist_directory: str, config_settings: dict[str, str] | None = None) -> str:
    name = f"{NAME}.tar.gz"
    with tarfile.open(Path(sdist_directory, name), "w:gz") as archive:
        for source in _SOURCES:
            archive.add(ROOT / source, f"{NAME}/{source}", filter=lambda it: None if "__pycache__" in it.name else it)
        description, entry = metadata().encode(), tarfile.TarInfo(f"{NAME}/PKG-INFO")
        entry.size = len(description)
        archive.addfile(entry, io.BytesIO(description))
    return name
